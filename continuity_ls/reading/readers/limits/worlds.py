"""The rules of a world: what nobody can do, what a kind cannot do, and what only some can."""

from collections.abc import Iterator
from functools import partial

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.claims import reads
from continuity_ls.reading.deeds import Deed, compound
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.readers.limits.bans import WORLD, Rule, asserted, individual, quoted
from continuity_ls.reading.readers.limits.denials import NEGATORS, Denial, Manner, denial_at
from continuity_ls.reading.readers.limits.terms import after, condition_in
from continuity_ls.reading.tokens import Token

_listed = partial(lexicon.words, "limits")
_WORKING = lexicon.words("deeds", "working")
_OPPOSITES: dict[str, str] = lexicon.data("deeds")["opposites"]
_CIRCUMSTANCES = lexicon.groups("deeds", "circumstances")
_TOLD = 0.85  # a rule that is only told in the story may be someone's belief


def noun_of(subject: Token) -> str:
    """What a subject is called. A note's "Cash: does not exist" is about its label."""
    if not subject.is_supplied:
        return compound(subject)
    paragraph = subject.passage.paragraph
    heading = paragraph.label or (paragraph.trail[-1] if paragraph.trail else "")
    return lexicon.lemma(heading.lower().rpartition(" ")[2], "NNS")


def _kind(subject: Token) -> str | None:
    """Whom a subject binds: "" for everyone, None if it is no kind."""
    noun = noun_of(subject)
    if noun in _listed("anybody") or (subject.low == "it" and subject.sentence.has({"impossible"})):
        return ""
    if subject.tag == "PRP":
        return (subject.entity.noun or None) if subject.entity and subject.passage.in_bible else None
    return noun if subject.is_noun and not subject.child("poss", "relcl") else None


def _is_general(subject: Token, deed: Deed, kind: str) -> bool:
    """Whether prose speaks of how the world works, rather than of how things happen to be."""
    is_bare = not any(word.low != "no" for word in subject.kids("det", "poss", "nummod"))
    return is_bare and (
        deed.verb in _listed("marvels") or str(deed) == "use magic" or kind in _listed("beings")
    )


def _rule(verb: Token, words: list[Token], stance: Stance, deed: Deed, **terms: object) -> Rule:
    span = quoted(*words)
    return Rule(
        subject=str(terms.get("kind") or WORLD),
        aspect="rule",
        value=span.text,
        token=verb,
        span=span,
        stance=stance,
        sure=1 if verb.passage.in_bible else _TOLD,
        deed=deed,
        **terms,  # type: ignore[arg-type]
    )


@reads(NEGATORS)
def denied_to_a_kind(negator: Token) -> Iterator[Rule]:
    denial = denial_at(negator)
    subject = denial.subject if denial else None
    if not (denial and subject) or individual(subject) or denial.terms.is_qualified:
        return
    kind, stance = _kind(subject), asserted(denial.verb)
    if kind is None or stance is None:
        return
    words = [subject, negator, denial.last, *subject.kids("det", "compound", "amod")]
    rule = partial(_rule, negator, words, stance, condition=denial.terms.condition, until=denial.terms.until)
    if kind and (denial.is_passive or (denial.verb.lemma in _WORKING and not denial.acts[0][1])):
        yield from (rule(deed, at_work=True) for deed in _undergone(denial, subject))
        return
    for deed in denial.deeds:
        is_law = denial.manner is not Manner.DOES_NOT or (
            denial.verb.tag not in ("VBD", "VBN") and "did" not in denial.lead
        )
        is_stated = negator.passage.in_bible or _is_general(subject, deed, kind)
        if is_law and is_stated and deed.verb not in _listed("vague") and not is_one_thing(subject):
            yield rule(deed, kind=kind)


def is_one_thing(subject: Token) -> bool:
    """ "The ship" or "the Heron", as against "ships", "no ship" or "the Lodger"."""
    if subject.entity and subject.entity.is_named:
        return (
            subject.entity.kind in (Kind.THING, Kind.PLACE)
            and lexicon.category(noun_of(subject)) != "person"
            and not subject.is_plural
        )
    is_definite = any(word.low == "the" for word in subject.kids("det")) and not subject.is_plural
    return is_definite and lexicon.category(subject.lemma) in ("artifact", "location", "object", "group")


def _undergone(denial: Denial, subject: Token) -> Iterator[Deed]:
    """What "phones do not work" or "no fire is ever lit" rules out."""
    verb, condition = denial.verb.lemma, denial.terms.condition
    is_working = verb in _WORKING
    is_stated = subject.passage.in_bible or (
        is_working and condition and not subject.child("poss") and not is_one_thing(subject)
    )
    if is_stated and (is_working or denial.manner is not Manner.DOES_NOT) and verb not in _listed("vague"):
        for each in syntax.conjuncts(subject):
            yield Deed.at_work(noun_of(each)) if is_working else Deed.named(verb, noun_of(each))


@reads({"only"})
def reserved(only: Token) -> Iterator[Rule]:
    """ "Only elders can fly", "can be opened only by the heir", "works only by day"."""
    verb = syntax.verb_of(only)
    subject, stance = syntax.subject(verb), asserted(verb)
    if (
        not (subject and stance and only.passage.in_bible)
        or modes.stance(verb).negated
        or verb.lemma in _listed("vague")
    ):
        return
    is_working = verb.lemma in _WORKING and not verb.child("dobj")
    thing = subject if syntax.is_passive(verb) or is_working else verb.child("dobj")
    deed = (
        Deed.at_work(noun_of(subject))
        if is_working
        else Deed.named(verb.lemma, noun_of(thing) if thing else "")
    )
    rule = partial(_rule, only, [only, subject, verb, verb.subtree()[-1]], stance, deed)
    if doer := _sole_doer(only, verb, subject):
        yield rule(only=doer.entity.name if doer.entity and individual(doer) else doer.lemma)
    elif only.i > subject.i and (condition := _opposite(only)):
        yield rule(
            kind="" if thing is subject else _kind(subject) or "", condition=condition, at_work=is_working
        )


def _sole_doer(only: Token, verb: Token, subject: Token) -> Token | None:
    if not any(word.lemma in ("can", "could", "able") for word in verb.sentence.tokens) and verb.tag not in (
        "VBP",
        "VBZ",
    ):
        return None
    doers = syntax.actors(verb)
    is_restricted = (
        only.word(1) == "by" or only.word(2) == "by" if syntax.is_passive(verb) else only.i < subject.i
    )
    return doers[0] if is_restricted and len(doers) == 1 and doers[0].is_noun else None


def _opposite(only: Token) -> frozenset[str]:
    named = (_CIRCUMSTANCES.get(word, word) for word in condition_in(after(only)) | {only.word(1)})
    return frozenset(_OPPOSITES[word] for word in named if word in _OPPOSITES)


@reads(_listed("harming"))
def bane(harm: Token) -> Iterator[Rule]:
    """ "Sunlight burns vampires", "iron is deadly to the fae", "trolls burn in sunlight"."""
    verb = syntax.verb_of(harm)
    subject, stance = syntax.subject(verb), modes.stance(harm)
    if not (harm.passage.in_bible and subject and stance.is_so) or verb.tag == "VBD":
        return
    others = [*verb.kids("dobj"), *syntax.objects_of(harm, "in", "to", "by")]
    for cause, victim in ((a, b) for other in others for a, b in ((subject, other), (other, subject))):
        if cause.lemma in _listed("banes") and (kind := _victim(victim)):
            deed = Deed.named("", cause.lemma)
            words = [subject, harm, *others]
            yield _rule(
                harm,
                words,
                stance,
                deed if deed.verb else Deed("touch", cause.lemma),
                kind=kind,
                is_bane=True,
            )
            return


def _victim(victim: Token) -> str:
    """The kind that a noun names, or that a note's "them" goes on about."""
    if victim.tag != "PRP":
        return noun_of(victim)
    earlier = [
        word.lemma for word in victim.passage.tokens[: victim.i] if word.is_plural and word.dep == "nsubj"
    ]
    heading = (victim.passage.paragraph.label, *reversed(victim.passage.paragraph.trail), "")
    return earlier[-1] if earlier else lexicon.lemma(next(filter(None, heading), "").lower(), "NNS")
