"""The values that a passage gives: the readers' claims, and the appearance that only clips are held to."""

from collections.abc import Iterator

from canon_store import Change
from continuity_ls.memory.appearance.looks import looks
from continuity_ls.memory.appearance.physique import physique
from continuity_ls.memory.appearance.sharing import shared
from continuity_ls.memory.appearance.wardrobe import worn
from continuity_ls.memory.figures import figure
from continuity_ls.memory.values import PRESENT, TIE, Value
from continuity_ls.reading import modes
from continuity_ls.reading.claims import Claim
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.readers.people.kinship import Kinship
from continuity_ls.reading.readers.traits.counts import Tally
from continuity_ls.reading.readers.traits.trait import Detail, Sign, Trait
from continuity_ls.reading.tokens import Token

_GUESSING = ("might", "may", "could")


def values_in(passage: Passage) -> list[Value]:
    """Appearance comes first: it is read by word order, which survives fragments that defeat a parse."""
    seen = [
        value
        for word in passage.tokens
        if not word.quoted
        for value in (*looks(word), *physique(word), *worn(word))
    ]
    seen += [other for value in seen for other in shared(value)]
    topics = {(value.subject, value.attribute) for value in seen}
    read = {(value.attribute, word) for value in seen for word in value.words}
    claimed = [value_of(claim) for claim in passage.claims if _is_compared(claim)]
    others = [*claimed, *(value for word in passage.tokens for value in figure(word))]
    new = {(v.subject, v.attribute): v for v in reversed(others) if (v.attribute, v.token) not in read}
    values = [*seen, *(value for topic, value in reversed(new.items()) if topic not in topics)]
    return sorted(values, key=lambda value: value.token.sentence.index)


def noted_values(passage: Passage) -> Iterator[Value]:
    """What a bible gives that a manuscript may change without a word, and so is no fact of the story."""
    for word in passage.tokens:
        yield from (*worn(word), *figure(word), *(looks(word) if word.low == "voice" else ()))


def value_of(claim: Claim) -> Value:
    source = _shown_by(claim) if isinstance(claim, Detail) else claim
    dimension = source.dimension if isinstance(source, Trait) else claim.aspect
    families = source.families if isinstance(source, Trait) else {claim.value}
    subject, attribute, value = claim.subject, claim.aspect, claim.value
    senses = frozenset(f"{dimension}:{family}" for family in families)
    if isinstance(claim, Kinship):
        attribute, value = f"{TIE}{claim.value}", claim.aspect.removesuffix(" of")
        senses = frozenset({f"tie:{value}"})
    elif isinstance(claim, Tally) and claim.holder:
        subject, attribute = claim.holder.name, claim.worded.split(maxsplit=1)[1]
    elif value == "bald":  # which any colour of hair contradicts
        attribute, senses = "hair colour", frozenset({"hair_colour:bald"})
    elif dimension == "site":
        senses |= PRESENT
    is_news = claim.narrates or (claim.change is Change.EXPLAINED and dimension != "site")
    return Value(subject, attribute, value, senses, dimension, claim.token, claim.span, is_news=is_news)


def _shown_by(detail: Detail) -> Claim:
    """The trait that a detail is there to show."""
    traits = (claim for claim in detail.passage.claims if isinstance(claim, Trait))
    return next((t for t in traits if t.token is detail.token and t.value == detail.value), detail)


def _is_compared(claim: Claim) -> bool:
    stance = claim.stance
    is_count = isinstance(claim, Tally) and bool(claim.holder and claim.holder.name)
    is_lasting = claim.is_fact or is_count or (type(claim) is Sign and claim.aspect == "beard")
    is_guess = stance.modal in _GUESSING and not stance.negated
    is_lack = type(claim) is Sign and claim.token.word(-1) == "no"
    return (
        is_lasting and not stance.long_ago and (stance.is_so or is_guess or is_lack or _is_asked(claim.token))
    )


def _is_asked(token: Token) -> bool:
    """Whether it is an instruction, such as "Dye her hair red"."""
    root = token.sentence.root
    return root.tag == "VB" and not token.quoted and not modes.stance(token).negated
