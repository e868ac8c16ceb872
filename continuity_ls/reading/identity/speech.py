"""Quotations, and who might be speaking them."""

from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import NamedTuple

from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.identity.memory import FAR, Context, Memory, Trace, Turn
from continuity_ls.reading.identity.nouns import LIVING, SUBJECTS, listed, subject_of
from continuity_ls.reading.identity.ranking import Option
from continuity_ls.reading.tokens import Token

_STOPS = (".", "!", "?")


class Quotation(NamedTuple):
    tokens: list[Token]
    tag: Token | None  # the subject of "she said"


def quotations(tokens: list[Token]) -> list[Quotation]:
    """The speeches in a paragraph. A word or title in quotation marks is none."""
    runs = [list(run) for _, run in groupby(tokens, key=lambda token: token.quoted)]
    found = []
    for at, run in enumerate(runs):
        if run[0].quoted:
            before, after = runs[at - 1] if at else [], runs[at + 1] if at + 1 < len(runs) else []
            tag = _tag_after(after, run) or _tag_before(before)
            if tag or not (before and before[-1].text.isalpha() and len(run) < 8):
                found.append(Quotation(run, tag))
    return found


def _tag_after(words: list[Token], quotation: list[Token]) -> Token | None:
    ending = quotation[-2].text if len(quotation) > 1 else ""
    if not words or (ending == "." and not words[0].text.islower()):
        return None
    runs_on = words[0].text.islower() or ending == ","
    words = list(takewhile(lambda word: word.text not in _STOPS, words[:9]))
    for at, word in enumerate(words):
        if word.lemma in listed("speech_verbs") or (runs_on and word.tag in ("VBD", "VBZ")):
            subject = next(filter(_is_phrase, words[:at] or words[1:]), None)
            if subject and subject.lemma == "voice":
                return subject.child("poss") or subject
            return subject or word.beside(-1 if at else 1)
    return None


def _is_phrase(token: Token) -> bool:
    if token.word(1) in ("'s", "-") or token.tag == "PRP$":
        return False
    return token.entity is not None or token.tag == "PRP" or (token.is_noun and token.dep != "compound")


def _tag_before(words: list[Token]) -> Token | None:
    if not words or words[-1].text not in (",", ":"):
        return None
    sentence = words[-1].sentence
    verbs = [t for t in words if t.sentence is sentence and t.lemma in listed("speech_verbs") and t.is_verb]
    subject = subject_of(verbs[-1]) if verbs else None
    return subject if subject and not subject.quoted else None


def turn_features(entity: Entity, turns: tuple[Turn, ...], addressed: Entity | None) -> Iterator[str]:
    """How a candidate for speaker stands in the conversation so far."""
    spoken = [turn for turn in turns if turn.is_speech]
    flow = "unbroken" if turns and turns[0].is_speech else "resumed"
    if addressed == entity:
        yield "addressed"
    if not spoken:
        return
    last = spoken[0].speaker
    other = next((turn.speaker for turn in spoken if turn.speaker not in (last, None)), None)
    if entity == last:
        yield "runs on" if turns[0].runs_on else f"spoke last, {flow}"
    elif entity == other:
        yield f"spoke before last, {flow}"
    elif any(turn.speaker == entity for turn in spoken):
        yield "spoke earlier"

    if entity == spoken[0].addressee:
        yield f"was {'hailed' if spoken[0].hails else 'addressed'}, {flow}"
        if spoken[0].asks:
            yield f"was asked, {flow}"
    if len(spoken) > 1 and entity == spoken[1].speaker:
        yield "alternates"


def _presence(traces: list[Trace]) -> Iterator[tuple[Trace, list[str]]]:
    """How lately each of some people was in the scene, and how that compares with the others."""
    order = sorted(traces, key=lambda trace: (trace.offstage, -trace.narrated))
    for trace in traces:
        ago = (
            trace.offstage
            if trace.offstage < 4
            else 4
            if trace.offstage < 8
            else 8
            if trace.offstage < 14
            else 14
        )
        standing = trace.standing or ("named" if trace.entity.is_named else "described")
        absence = [f"{standing}, absent"] if ago > 4 else []
        yield trace, [f"offstage {ago}", f"presence {min(order.index(trace), 3)}", standing, *absence]


def _people(memory: Memory) -> list[Trace]:
    return [
        t
        for t in memory.latest()
        if t.entity.kind is Kind.PERSON
        or (t.entity.is_named and t.offstage < 4 and t.entity.kind is Kind.ANIMAL)
    ]


def speaker_options(
    quotation: Quotation, narration: list[Token], addressed: Entity | None, context: Context, memory: Memory
) -> list[Option]:
    """Who might speak a quotation that has no tag."""
    beats = _beats(quotation, narration)
    kind = "with beat" if beats else "bare"
    options = [Option(None, ["nobody", f"nobody, {kind}"])]

    latest = max((trace.subject for trace in context.traces), default=FAR)
    hearers = [turn.addressee for turn in context.turns[:1]]
    named = {token.entity for token in quotation.tokens}
    for trace, presence in _presence(_people(memory)):
        entity = trace.entity
        turn = list(turn_features(entity, context.turns, addressed))
        features = [
            *presence,
            *turn,
            *(f"{feature}, {kind}" for feature in turn),
            *beats.get(entity.name, ()),
        ]
        if trace.quoted and trace.form != "self" and trace.paragraphs_ago == 1 and entity not in hearers:
            features.append("just spoken of")

        if entity.kind is Kind.ANIMAL:
            features.append("animal")
        if entity in named:
            features.append("spoken of")
        if entity == context.narrator and context.voice:
            features.append("narrator")
        if trace.paragraphs_ago == 1 and context.turns and not context.turns[0].is_speech:
            features.append(f"{'last to act' if trace.subject == latest > FAR else 'just told of'}, {kind}")
        options.append(Option(entity, features))
    return options


def _beats(quotation: Quotation, narration: list[Token]) -> dict[str, list[str]]:
    """Who acts in the narration round a quotation."""
    start = quotation.tokens[0].i
    actors = [
        token
        for token in narration
        if token.entity
        and token.entity.kind in LIVING
        and (token.dep in SUBJECTS or (token.dep == "poss" and token.head.dep in SUBJECTS))
    ]
    main = [t for t in actors if (t.head if t.dep == "poss" else t).head.dep in ("ROOT", "conj")] or actors
    before = [token for token in main if token.i < start]
    after = [token for token in main if token.i > start]
    beats: dict[str, list[str]] = {}
    places = ("acts", actors), ("acts first", before[:1]), ("acts just before", before[-1:])
    for feature, tokens in (*places, ("acts later" if before else "acts just after", after[:1])):
        for name in {token.entity.name for token in tokens if token.entity}:
            beats.setdefault(name, []).append(feature)
    return beats


def addressee_options(
    speaker: Entity | None, narration: list[Token], context: Context, memory: Memory
) -> list[Option]:
    """Who "you" might be, when the speech names no one."""
    options = [Option(None, ["nobody"] if speaker else ["nobody", "nobody, unknown speaker"])]
    spoken = [turn for turn in context.turns if turn.is_speech]
    others = [turn.speaker for turn in spoken if turn.speaker != speaker]
    own = next((turn for turn in spoken if turn.speaker == speaker), Turn())
    facing = {token.entity for token in narration if token.dep in ("dobj", "pobj", "dative")}
    for trace, presence in _presence([trace for trace in _people(memory) if trace.entity != speaker]):
        entity = trace.entity
        tests = {
            "spoke last": bool(spoken) and entity == spoken[0].speaker,
            "other speaker": entity in others[:1],
            "spoke earlier": entity in others[1:],
            "addressed before": entity == own.addressee,
            "faced": entity in facing,
            "narrator": entity == context.narrator and bool(context.voice),
            "animal": entity.kind is Kind.ANIMAL,
            "addressed the speaker": bool(spoken) and spoken[0][:2] == (entity, speaker),
            "only spoken of": trace.narrated == FAR and entity not in others,
            "just spoken of": trace.quoted and trace.form != "self" and not trace.paragraphs_ago,
        }
        features = [feature for feature, holds in tests.items() if holds]
        options.append(Option(entity, [*features, *presence]))
    return options
