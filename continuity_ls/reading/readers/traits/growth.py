"""Whether someone is bald or has hair, and is bearded or clean-shaven."""

from collections.abc import Iterator

from canon_store import Change
from continuity_ls.reading import modes, syntax
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.readers.traits.describing import before, is_modifier, is_possessive, listed, opener
from continuity_ls.reading.readers.traits.individuals import described, person
from continuity_ls.reading.readers.traits.owners import holder
from continuity_ls.reading.readers.traits.trait import Bearer, Detail, Reading, Sign, Slot, Trait
from continuity_ls.reading.tokens import Token

_PARTS = {"bald": "hair", "not bald": "hair", "clean-shaven": "beard", "bearded": "beard"}
_ADJECTIVES = {
    "bald": "bald",
    "hairless": "bald",
    "shaven": "clean-shaven",
    "beardless": "clean-shaven",
    "bearded": "bearded",
}
_HAIR = frozenset({"hair", "ponytail", "curl", "ringlet", "dreadlock"})
_HEADS = frozenset({"head", "scalp", "pate", "skull", "hair"})


@reads({*_ADJECTIVES, "shave", "beard"})
def bare_or_bearded(word: Token) -> Iterator[Claim]:
    is_partly = word.word(-1) in ("going", "nearly", "almost", "half", "partly", "slightly", "little")
    is_other_part = word.low == "shaven" and "clean" not in (word.word(-1), word.word(-2))
    if word.low not in _ADJECTIVES or is_partly or is_other_part:
        return
    head = next((noun for noun in word.sentence.find(_HEADS) if _describes(word, noun)), None)
    if whose := person(holder(head)) if head else described(word):
        sign = _sign(whose, _ADJECTIVES[word.low], Reading([word], word, bool(head) and word.dep == "amod"))
        yield from (sign, Detail.of(sign, sign.subject, sign.aspect))


def _describes(adjective: Token, noun: Token) -> bool:
    return noun.is_supplied or adjective in (*before(noun), *syntax.complements(noun))


@reads({"shave"})
def shaven_head(verb: Token) -> Iterator[Claim]:
    """A note's "shaves his head" is a habit, and so a lasting state."""
    head = verb.beside(2)
    if (
        verb.passage.in_bible
        and verb.low == "shaves"
        and head
        and head.low == "head"
        and (whose := person(holder(head)))
    ):
        sign = _sign(whose, "bald", Reading([verb, head], head))
        yield from (sign, Detail.of(sign, sign.subject, sign.aspect))


@reads({*_HAIR, "beard", "goatee"})
def growth(noun: Token) -> Iterator[Trait]:
    """Any mention of someone's hair or beard."""
    start = opener(noun)
    is_other = noun.is_plural == (noun.lemma in ("hair", "ponytail", "beard", "goatee"))  # "hairs", "a curl"
    if start is None or not noun.is_noun or is_other or noun.is_supplied or is_modifier(noun):
        return
    is_theirs = is_possessive(start) or start.low in ("a", "no") or before(noun)
    if is_theirs and not noun.sentence.has(listed("sparse")) and (whose := person(holder(noun))):
        verb = syntax.verb_of(noun)
        if noun.lemma in _HAIR:
            value = "bald" if start.low == "no" else "not bald"
        else:
            is_shaved = verb.lemma == "shave" and modes.stance(verb).is_so
            value = "clean-shaven" if is_shaved or start.low == "no" else "bearded"
        yield _sign(whose, value, Reading([*before(noun), noun], noun, is_possessive(start)))


def _sign(whose: Bearer, value: str, reading: Reading) -> Trait:
    is_news = reading.about.low != "shaven" and reading.about.sentence.has({"shave", "grow"})
    reading = reading._replace(change=Change.EXPLAINED if is_news else Change.UNEXPLAINED, is_literal=False)
    slot = Slot(_PARTS[value], _PARTS[value], "", "has hair" if value == "not bald" else "is {}")
    return slot.filled(whose, reading, value, [value], Sign)
