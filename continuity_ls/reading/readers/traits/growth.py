"""Whether someone is bald or has hair, and is bearded or clean-shaven."""

from collections.abc import Iterator
from dataclasses import replace

from canon_store import Change
from continuity_ls.reading import modes, syntax
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.readers.traits.describing import (
    before,
    descriptions,
    is_modifier,
    is_possessive,
    listed,
    opener,
)
from continuity_ls.reading.readers.traits.individuals import person
from continuity_ls.reading.readers.traits.owners import holder
from continuity_ls.reading.readers.traits.sitters import owner_of_part, portrayed, sitter
from continuity_ls.reading.readers.traits.trait import Bearer, Detail, Reading, Sign, Slot, Trait
from continuity_ls.reading.tokens import Token

_BALD, _HAIRY = ("hair", "bald"), ("hair", "not bald")
_SHAVEN, _BEARDED = ("beard", "clean-shaven"), ("beard", "bearded")
_BARE_LIPPED, _MOUSTACHED = ("moustache", "clean-shaven"), ("moustache", "moustached")
_WORDED = {_HAIRY: "has hair", _MOUSTACHED: "has a moustache"}
_ADJECTIVES = {
    "bald": _BALD,
    "hairless": _BALD,
    "beardless": _SHAVEN,
    "bearded": _BEARDED,
    "moustached": _MOUSTACHED,
    "mustached": _MOUSTACHED,
}
# Each growth, as having it and as lacking it
_GROWTHS = {
    **dict.fromkeys(
        ("hair", "ponytail", "curl", "ringlet", "dreadlock", "plait", "braid", "lock", "tress"),
        (_HAIRY, _BALD),
    ),
    **dict.fromkeys(("beard", "goatee"), (_BEARDED, _SHAVEN)),
    **dict.fromkeys(("moustache", "mustache"), (_MOUSTACHED, _BARE_LIPPED)),
}
_HEADS = frozenset({"head", "scalp", "pate", "skull", "hair", "crown", "dome"})
_SHAVED = {
    **dict.fromkeys(("chin", "jaw"), (_SHAVEN,)),
    **dict.fromkeys(("skull", "scalp", "head"), (_BALD,)),
    "face": (_SHAVEN, _BARE_LIPPED),
    "lip": (_BARE_LIPPED,),
}


@reads({*_ADJECTIVES, "beard"})
def bare_or_bearded(word: Token) -> Iterator[Claim]:
    is_partly = word.word(-1) in ("going", "nearly", "almost", "half", "partly", "slightly", "little")
    if word.low not in _ADJECTIVES or is_partly:
        return
    head = next((noun for noun in word.sentence.find(_HEADS) if _describes(word, noun)), None)
    about = word.beside(2) if (word.word(1), word.word(2)) == ("-", "headed") else word
    if about and (whose := owner_of_part(head) if head else portrayed(about)):
        yield from _shown(
            whose, _ADJECTIVES[word.low], Reading([word], word, head is not None and word.i < head.i)
        )


def _describes(adjective: Token, noun: Token) -> bool:
    return noun.is_supplied or adjective in (*before(noun), *syntax.complements(noun))


@reads({"shave", "shaven", "shaved"})
def clean_shaven(word: Token) -> Iterator[Claim]:
    is_clean = not {"clean", "smooth"}.isdisjoint((word.word(-1), word.word(-2)))
    if is_clean and word.low in ("shaven", "shaved") and (whose := portrayed(word)):
        yield from _shown(whose, _SHAVEN, Reading([word], word))
        yield _sign(whose, _BARE_LIPPED, Reading([word], word))


@reads(_SHAVED)
def shaven_part(noun: Token) -> Iterator[Trait]:
    """As in "his shaved jaw" and "his bare upper lip"."""
    is_lip = noun.lemma == "lip"
    bare = ("bare", "smooth", "hairless") if noun.lemma in ("chin", "jaw") or is_lip else ("beardless",)
    for reading in descriptions(noun) if noun.is_noun and (not is_lip or noun.word(-1) == "upper") else ():
        words = [word for word in reading.words if word.low in ("shaven", "shaved", *bare)]
        if words and (whose := owner_of_part(noun)):
            for state in _SHAVED[noun.lemma]:
                yield _sign(whose, state, reading._replace(words=words[-1:]))


@reads({"shave"})
def shaven_head(verb: Token) -> Iterator[Claim]:
    """A note's "shaves his head" is a habit, and so a lasting state."""
    head = verb.beside(2)
    is_habit = verb.passage.in_bible and verb.low == "shaves"
    if is_habit and head and head.low == "head" and (whose := person(holder(head))):
        yield from _shown(whose, _BALD, Reading([verb, head], head))


@reads(_GROWTHS)
def growth(noun: Token) -> Iterator[Trait]:
    """Any mention of someone's hair or beard."""
    start, verb = opener(noun), syntax.verb_of(noun)
    is_other = noun.low in ("hairs", "beards", "curl", "ringlet", "dreadlock", "lock")
    if start is None or not noun.is_noun or is_other or noun.is_supplied or is_modifier(noun):
        return
    had, lacked = _GROWTHS[noun.lemma]
    if verb.lemma == "grow" and modes.stance(verb).negated and verb is noun.head and had is not _HAIRY:
        yield from _never_grown(noun, lacked)
        return
    is_theirs = is_possessive(start) or start.low in ("a", "no") or before(noun)
    if noun.lemma in ("lock", "braid") and not (is_possessive(start) and before(noun)):
        return  # of a door, or a uniform
    is_sparse = noun.sentence.has(listed("sparse" if had is _HAIRY else "false"))
    if is_theirs and not is_sparse and (whose := owner_of_part(noun)) and whose.entity.kind is Kind.PERSON:
        is_shaved = had is not _HAIRY and verb.lemma == "shave" and modes.stance(verb).is_so
        state = lacked if is_shaved or start.low == "no" else had
        yield _sign(whose, state, Reading([*before(noun), noun], noun, is_possessive(start)))


@reads({"head"})
def curly_head(noun: Token) -> Iterator[Trait]:
    word = noun.beside(-1)
    if word and word.low in listed("hairy") and noun.is_noun and (whose := owner_of_part(noun)):
        yield _sign(whose, _HAIRY, Reading([word], noun, is_given=True))


def _never_grown(noun: Token, lacked: tuple[str, str]) -> Iterator[Trait]:
    """As in "he could not grow a beard"."""
    if modes.stance(noun.head).modal in ("", "can", "could") and (whose := sitter(syntax.subject(noun.head))):
        sign = _sign(whose, lacked, Reading([noun.head, noun], noun, is_given=True))
        yield replace(sign, change=Change.UNEXPLAINED)


def _shown(whose: Bearer, state: tuple[str, str], reading: Reading) -> Iterator[Claim]:
    yield (sign := _sign(whose, state, reading))
    if not whose.is_stranger:
        yield Detail.of(sign, sign.subject, sign.aspect)


def _sign(whose: Bearer, state: tuple[str, str], reading: Reading) -> Trait:
    part, value = state
    cues = reading.about.sentence.find({"shave", "grow"})
    is_news = any(cue.low != "shaven" and cue.word(-1) != "-" and cue.dep != "amod" for cue in cues)
    is_news |= (
        state is _BALD and reading.text.lower().startswith("shave") and not reading.about.passage.in_bible
    )
    reading = reading._replace(change=Change.EXPLAINED if is_news else Change.UNEXPLAINED, is_literal=False)
    return Slot(part, part, "", _WORDED.get(state, "is {}")).filled(whose, reading, value, [value], Sign)
