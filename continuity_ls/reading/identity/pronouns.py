"""The candidates for "he" and "she", and what speaks for each."""

from collections.abc import Container, Iterator

from continuity_ls.reading import lexicon
from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.identity.memory import FAR, STRANGERS, Memory, Trace, back, presence, salience
from continuity_ls.reading.identity.names import namings_in
from continuity_ls.reading.identity.nouns import (
    LIVING,
    THIRD_PERSON,
    governor,
    kind_of,
    listed,
    role_of,
    subject_of,
)
from continuity_ls.reading.identity.ranking import Option
from continuity_ls.reading.syntax import SUBJECTS
from continuity_ls.reading.tokens import Token

_RIVALS = 4  # besides the leads


def pronoun_options(pronoun: Token, memory: Memory, barred: Container[str]) -> list[Option]:
    gender = THIRD_PERSON[pronoun.low]
    others = {_ruled_out(pronoun), *_named_below(pronoun)}
    traces = [
        trace
        for trace in memory.latest()
        if trace.entity.gender in ("", gender)
        and trace.entity.name not in barred
        and trace.entity not in others
    ]
    traces = [trace for rank, trace in enumerate(traces) if rank < _RIVALS or trace.standing]
    role = role_of(pronoun)
    case = "reflexive" if pronoun.low.endswith("self") else "possessive" if pronoun.dep == "poss" else role
    voice = "speech" if pronoun.quoted else "narration"
    now = pronoun.sentence.index
    verb = governor(pronoun)
    subject = subject_of(verb)
    options = [Option(None, ["nobody", f"nobody, {voice}", f"nobody, {case}"])]
    use = _use(pronoun, verb)
    named_next = _named_next(pronoun)
    opens = pronoun.sentence.index == 0 and case == "subject"
    weights = [salience(trace, now) for trace in traces]
    foremost = max(weights, default=0)
    for rank, (trace, weight) in enumerate(zip(traces, weights, strict=True)):
        entity = trace.entity
        distance = back(trace.sentence, now)
        features = [
            f"rank {min(rank, 3)}",
            f"{min(trace.paragraphs_ago, 3)} paragraphs back",
            f"{trace.role} {distance} back",
            f"{case} after {trace.role}",
            f"after {trace.form}, {'near' if distance < 2 else 'far'}",
            f"salience {min(int(weight * 2), 6)}",
            f"subject {back(trace.subject, now)} back",
            f"pronoun {back(trace.pronoun, now)} back",
            f"{voice} after {'speech' if trace.quoted else 'narration'}",
            f"anchored {back(trace.anchored, now)} back",
            f"{trace.mentions} mentions",
            f"{voice}, {presence(trace)}",
            _standing(trace, gender),
            f"{use} after {trace.role}, {'near' if distance < 2 else 'far'}",
            f"{use}, {trace.standing or ('newcomer' if trace.mentions < 3 else 'known')}",
        ]
        if entity in named_next:
            features.append(f"named {named_next[entity]}")
        if opens:
            features.append(f"opens, offstage {min(trace.offstage, 4)}")
        if not entity.is_named:
            features.append(f"described {trace.role}, {'once' if trace.mentions < 2 else 'again'}")
        if trace.subject >= 0 and not pronoun.quoted:
            features.append("subject in this paragraph")
        if trace.standing:
            features.append(f"{trace.standing}, {voice}, {'near' if distance < 3 else 'far'}")
        if trace.narrated == FAR:
            features.append(f"not in narration, {voice}")

        if weight == foremost:
            features.append("foremost")
        if subject and subject is not pronoun and subject.entity == entity:
            features.append(f"{case} under its subject")
            if case == "possessive" and pronoun.head.dep == "dobj":
                features.append(f"does it to its own, gender {'known' if entity.gender else 'open'}")
        if (last := memory.tokens.get(entity.name)) and last.sentence is pronoun.sentence:
            features += _syntax(pronoun, verb, last, case)
        options.append(Option(entity, features))
    return options


def _use(pronoun: Token, verb: Token) -> str:
    """Thoughts are likelier the viewpoint's, and looks those of whoever is looked at."""
    if pronoun.dep == "poss":
        is_body = lexicon.category(pronoun.head.lemma) == "body"
        return (
            "has looks"
            if is_body and (pronoun.head.dep in SUBJECTS or pronoun.head.child("amod"))
            else "owns"
        )
    if pronoun.dep not in SUBJECTS:
        return "undergoes"
    if verb.lemma in listed("appearing") and verb.child("attr", "acomp", "dobj", "oprd"):
        return "appears"
    return (
        "muses"
        if verb.lemma in listed("musing")
        else "speaks"
        if verb.lemma in listed("speech_verbs")
        else "does"
    )


def _named_next(pronoun: Token) -> dict[Entity, str]:
    """Someone who is named just afterwards was seldom "he" just before."""
    found: dict[Entity, str] = {}
    now = pronoun.sentence.index
    for naming in namings_in(pronoun.passage):
        head = naming.head
        if (
            head.entity
            and head.i > pronoun.i
            and head.quoted == pronoun.quoted
            and head.sentence.index < now + 2
        ):
            found.setdefault(head.entity, "next" if head.sentence.index > now else "later in its sentence")
    return found


def _ruled_out(pronoun: Token) -> Entity | None:
    """Whoever acts on "him" is someone else, and no one is her own sister."""
    head = pronoun.head
    if pronoun.word(-1) == "," and (name := pronoun.beside(-2)) and name.entity:
        after = (pronoun.beside(step) for step in range(1, 5))
        if any(word and word.entity == name.entity for word in after):
            return name.entity
    if pronoun.dep == "poss" and kind_of(head.lemma) in LIVING:
        same = head.head.child("nsubj") if head.dep == "attr" else head.head if head.dep == "appos" else head
        return same.entity if same else None
    if pronoun.low not in ("him", "her") or pronoun.dep not in ("dobj", "dative", "nsubj"):
        return None
    verb = head.head if pronoun.dep == "nsubj" else head
    subject = verb.child("nsubj") or (subject_of(verb) if verb.dep == "conj" or verb.tag == "VBG" else None)
    return subject.entity if subject and subject is not pronoun else None


def _named_below(pronoun: Token) -> Iterator[Entity | None]:
    """In "she looked round for Ana", she is not Ana."""
    if pronoun.dep in SUBJECTS:
        objects = pronoun.head.kids("dobj", "dative", "prep")
        for word in objects:
            objects += word.kids("pobj", "poss", "prep")
            if word.i > pronoun.i and word.tag == "NNP":
                yield word.entity


def _standing(trace: Trace, gender: str) -> str:
    entity = trace.entity
    if entity is STRANGERS[gender]:
        return "stranger"
    if entity.kind not in LIVING:
        return "vessel" if entity.noun in listed("vessels") else "lifeless"
    sort = f"{'named' if entity.is_named else 'described'} {entity.kind}"
    fit = (
        "known"
        if entity.gender
        else "open"
        if not trace.gender
        else "alike"
        if trace.gender == gender
        else "unlike"
    )
    if entity.leaning and not entity.gender:
        fit = f"leans {fit}"
    return f"{sort}, gender {fit}"


def _syntax(pronoun: Token, verb: Token, last: Token, case: str) -> Iterator[str]:
    """How a pronoun stands to a candidate's last mention in the same sentence."""
    yield f"{min((pronoun.i - last.i) // 4, 4)} steps apart"
    if governor(last) is verb:
        yield f"{case} in one clause with {role_of(last)}"
    above = list(pronoun.ancestors())
    if last in above:
        yield "within its phrase"
    elif last.head in above:
        yield f"{case} below {role_of(last)}"
    if last.low == pronoun.low:
        yield "same word"
    if last.i == pronoun.i - 2 and pronoun.word(-1) == "and":
        yield "paired"


def coming_option(pronoun: Token, mentions: list[Token], memory: Memory) -> Iterator[Option]:
    """Someone named only afterwards, as in "When she woke, Ines was alone"."""
    gender = THIRD_PERSON[pronoun.low]

    for token in mentions:
        entity = token.entity
        if token.i > pronoun.i and entity and entity.kind is Kind.PERSON and entity.gender in ("", gender):
            if not token.quoted and entity.name not in memory.traces:
                is_main = token.sentence is pronoun.sentence and role_of(token) == "subject"
                yield Option(entity, ["comes as subject" if is_main else "comes later"])
            return
