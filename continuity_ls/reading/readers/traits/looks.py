"""The colour, material, stone, make and breed of what has no name: "her blue van", "the door was oak"."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import ClassVar

from continuity_ls.reading import lexicon, qualities, syntax, things
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.readers.traits import kinds
from continuity_ls.reading.readers.traits.animals import may_be_an_animal
from continuity_ls.reading.readers.traits.describing import (
    Valued,
    descriptions,
    is_modifier,
    is_possessive,
    listed,
    opener,
    valued,
)
from continuity_ls.reading.readers.traits.owners import holder
from continuity_ls.reading.readers.traits.trait import Detail, Reading, Trait
from continuity_ls.reading.things import Thing
from continuity_ls.reading.tokens import Token

_DIMENSIONS = ("colour", "material", "stone")
_SPECIES = {word: min(generals) for word, generals in kinds.general("species").items()}
_BREEDS = kinds.table("species")
_MAKES = lexicon.words("things", "makes")
_SAME_MAKE = {"chevy": "chevrolet", "vw": "volkswagen", "citroën": "citroen"}
_SENSES = 6
_MADE = ("make", "build", "carve", "forge", "cast", "weave", "fashion")


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Look(Trait):
    """A trait of a thing with no name. Its subject is the most general noun for the thing."""

    is_fact: ClassVar[bool] = False

    thing: Thing


@reads({word for dimension in _DIMENSIONS for word in qualities.table(dimension)})
def quality(word: Token) -> Iterator[Claim]:
    if word.text.istitle() and word.word(-1) not in ("", "“") and not word.passage.in_bible:
        return
    for noun, description in _described(word):
        if thing := _thing(whole := _whole(noun)):
            if word.low in listed("horse_colours") and thing.noun not in _SPECIES:
                return
            dimension = _dimension(word, thing)
            found = valued(description, dimension) if dimension else None
            if dimension and found and found.reading.words[0] is word:
                yield from _claims(thing, whole, dimension, found)
            return


def _described(word: Token) -> Iterator[tuple[Token, Reading]]:
    """The nouns that a word describes, nearest first, each with the description that it is part of."""
    tokens = word.sentence.tokens
    at = word.i - tokens[0].i
    for noun in filter(_is_head, (*tokens[at + 1 : at + 6], *reversed(tokens[max(at - 10, 0) : at]))):
        yield from ((noun, reading) for reading in descriptions(noun) if word in reading.words)
    if made := _made_of(word):
        yield made, Reading([word], made)


def _is_head(word: Token) -> bool:
    is_in_name = word.dep == "compound" and word.tag == "NNP"
    return word.low in ("it", "they") or (word.is_noun and not is_in_name and not is_modifier(word))


def _made_of(stuff: Token) -> Token | None:
    """As in "it was a ruby", "built of oak", "a band of gold" and "a ring with a ruby"."""
    link, governor = stuff.head, stuff.head.head
    if stuff.dep == "attr" and link.lemma == "be":
        return syntax.subject(link)
    is_set = link.low == "with" and stuff.lemma in qualities.table("stone")
    if stuff.dep != "pobj" or not (is_set or link.low in ("of", "from")):
        return None
    if governor.lemma in _MADE and not governor.is_noun:
        return syntax.subject(governor) or governor.head
    return governor if governor.is_noun else None


def _whole(noun: Token) -> Token:
    """The thing itself, for "its red paint" and "her car, a red hatchback"."""
    if noun.lemma in listed("surfaces") or (noun.is_supplied and noun.low in ("colour", "color", "material")):
        return _surfaced(noun) or noun
    if noun.dep == "appos" and noun.lemma in listed("renamings") and _is_set_beside(noun):
        return noun.head
    is_equated = noun.dep == "appos" and noun.head.child("poss") and not noun.child("poss")
    other = syntax.subject(noun.head) if noun.dep == "attr" else noun.head if is_equated else None
    whole = _thing(other) if other and other.is_noun else None
    if other is None or whole is None:
        return noun
    own = _thing(noun)
    return (
        noun if own and not whole.name and things.broadest(own.noun) != things.broadest(whole.noun) else other
    )


def _is_set_beside(noun: Token) -> bool:
    """As in "the ledger, a fat black volume", where it is no item of a list."""
    start = opener(noun)
    follows = start is not None and start.low in ("a", "an") and start.beside(-2) is noun.head
    return follows and not noun.child("conj", "appos")


def _surfaced(surface: Token) -> Token | None:
    start = opener(surface)
    if start and start.low in ("with", "its") and start.sure < things.SURE_OWNER:
        earlier = reversed([word for word in surface.sentence.tokens if word.i < start.i])
        return next((word for word in earlier if word.is_noun and _thing(word)), None)
    whole = holder(surface)
    return whole if whole and things.thing(whole) else None


def _thing(noun: Token) -> Thing | None:
    found = things.thing(noun)
    if found and found.name and noun.tag == "NNPS" and not noun.passage.in_bible:
        return None  # "the red Fords" are only some of them
    if found is None or found.name:
        return None if noun.entity and noun.entity.kind is Kind.ANIMAL else found
    if not (_is_lasting(found.noun) or _is_wrought(noun)):
        return None
    whose = _keeper(noun)
    keeper = whose.entity if whose and whose.sure >= things.SURE_OWNER else None
    if keeper and keeper.kind is Kind.ANIMAL:
        return None
    start = opener(noun)
    return replace(
        found,
        noun=_SPECIES.get(found.noun, found.noun),
        owner=keeper.name if keeper else found.owner,
        is_known=found.is_known or bool(start and (is_possessive(start) or start.low in ("the", "her"))),
    )


def _keeper(noun: Token) -> Token | None:
    """Whose a thing is. In a note, what someone drives is theirs."""
    start = opener(noun)
    if noun.passage.in_bible and noun.dep == "dobj" and noun.head.lemma in ("drive", "ride"):
        return syntax.subject(noun.head)
    whose = holder(noun) if noun.is_noun and not (start and start.low == "the") else None
    return None if whose is noun else whose


@lru_cache(1 << 14)
def _is_lasting(noun: str) -> bool:
    """Whether it keeps its colour, as a door does and the sky does not."""
    is_made = lexicon.category(noun) == "artifact" or things.broadest(noun) != noun
    is_stuff = lexicon.is_a(noun, "fabric") or noun in qualities.table("material")
    return (
        noun in _SPECIES
        or noun in listed("lasting")
        or (is_made and not is_stuff and noun not in listed("fleeting"))
    )


def _is_wrought(noun: Token) -> bool:
    """Whether its material shows a word to be meant as a device: "a tin whistle", "the brass scales"."""
    has_material = noun.word(-1) in qualities.table("material") and noun.word(-1) not in qualities.table(
        "colour"
    )
    return (
        has_material
        and noun.lemma not in listed("fleeting")
        and lexicon.is_a(noun.lemma, "device", most=_SENSES)
    )


def _dimension(word: Token, thing: Thing) -> str | None:
    if thing.noun in _SPECIES:
        return "coat_colour"
    if thing.noun in listed("stores") and word.lemma in listed("stored"):
        return None
    found = [dimension for dimension in _DIMENSIONS if word.lemma in qualities.table(dimension)]
    # A silver car is only painted so, and an emerald ring is not just green.
    return found[0 if things.broadest(thing.noun) == "vehicle" else -1]


@reads(_MAKES)
def make(word: Token) -> Iterator[Claim]:
    noun = word.head if word.dep in ("compound", "nmod") else word
    found = _thing(whole := _whole(noun)) if things.is_make(word) else None
    if found and things.broadest(found.noun) == "vehicle":
        family = _SAME_MAKE.get(word.low, word.low)
        yield from _claims(
            found, whole, "make", Valued(Reading([word], word), word.text, frozenset({family}))
        )


@reads(kinds.last_words("species"))
def breed(noun: Token) -> Iterator[Claim]:
    """As in "her spaniel", for a dog with no name."""
    name, words = kinds.term(noun, _BREEDS) or ("", [])
    whose = holder(noun) if _SPECIES.get(name) == "dog" and name != "dog" and not noun.is_plural else None
    if whose and whose.entity and whose.entity.kind is Kind.PERSON and may_be_an_animal(noun):
        dog = Thing("dog", owner=whose.entity.name, is_known=whose.dep == "poss")
        yield from _claims(
            dog, noun, "breed", Valued(Reading(words, noun, dog.is_known), name, _BREEDS[name])
        )


def _claims(thing: Thing, noun: Token, dimension: str, found: Valued) -> Iterator[Claim]:
    reading, value, families = found
    aspect = dimension.removeprefix("coat_")
    is_noun = dimension in ("make", "breed")
    look = Look(
        subject=thing.name or things.broadest(thing.noun),
        aspect=aspect,
        value=value,
        dimension=dimension,
        families=families,
        lead=f"{thing.label} {'are' if thing.is_plural else 'is'}",
        worded=f"{lexicon.indefinite(value)} {value}" if is_noun else value,
        sure=1.0 if noun.is_noun else noun.sure,
        thing=replace(thing, marks=thing.marks - {word.low for word in reading.words}),
        **reading.source,
    )
    yield look
    if thing.name:
        yield Detail.of(look, thing.name, aspect)
    elif look.in_bible:
        yield Detail.of(look, thing.owner or thing.label, f"{thing.noun} {aspect}" if thing.owner else aspect)
