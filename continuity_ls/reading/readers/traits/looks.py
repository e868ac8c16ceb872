"""The colour, material, stone, make and breed of what has no name: "her blue van", "the door was oak"."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import ClassVar

from continuity_ls.reading import lexicon, qualities, syntax, things
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.readers.traits import kinds
from continuity_ls.reading.readers.traits.bearers import holder
from continuity_ls.reading.readers.traits.describing import before, descriptions, is_modifier, listed, valued
from continuity_ls.reading.readers.traits.trait import Detail, Reading, Trait, source
from continuity_ls.reading.things import Thing
from continuity_ls.reading.tokens import Token

_DIMENSIONS = ("colour", "material", "stone")
_SPECIES = {word: min(generals) for word, generals in kinds.general("species").items()}
_BREEDS = kinds.table("species")
_MAKES = lexicon.words("things", "makes")
_SAME_MAKE = {"chevy": "chevrolet", "vw": "volkswagen", "citroën": "citroen"}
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
        whole = _whole(noun)
        if not (found := _thing(whole)):
            continue
        for dimension in _dimensions(word, found):
            if (value := valued(description, dimension)) and value[0].words[0] is word:
                yield from _claims(found, whole, dimension, value[1], value[0])
        return


def _described(word: Token) -> Iterator[tuple[Token, Reading]]:
    """The nouns that a word describes, nearest first, each with the description that it is part of."""
    tokens = word.sentence.tokens
    at = word.i - tokens[0].i
    for noun in (*tokens[at + 1 : at + 6], *reversed(tokens[max(at - 10, 0) : at])):
        if (
            noun.is_noun and not is_modifier(noun) and not (noun.dep == "compound" and noun.tag == "NNP")
        ) or noun.low in ("it", "they"):
            yield from ((noun, reading) for reading in descriptions(noun) if word in reading.words)
    if word.dep == "attr" and word.head.lemma == "be" and (subject := syntax.subject(word.head)):
        yield subject, Reading([word], subject)
    made = word.head.head
    is_set = word.head.low == "with" and word.lemma in qualities.table("stone")
    if (
        word.dep == "pobj"
        and (is_set or word.head.low in ("of", "from"))
        and (made.lemma in _MADE or made.is_noun)
    ):
        noun = made if made.is_noun else syntax.subject(made) or made.head
        yield noun, Reading([word], noun)


def _whole(noun: Token) -> Token:
    """The thing itself, for "its red paint" and "Car: a red hatchback"."""
    if noun.lemma in listed("surfaces") or (
        noun.is_supplied and noun.lemma in ("colour", "color", "material")
    ):
        whole = noun.head.head if noun.head.low == "with" and not noun.child("poss") else holder(noun)
        is_person = whole and whole.entity and whole.entity.kind is Kind.PERSON
        return whole if whole and not is_person else noun
    if noun.dep == "appos" and _thing(noun.head) and noun.child("det") and not noun.child("conj"):
        return noun.head if noun.head.child("poss") else noun
    subject = syntax.subject(noun.head) if noun.dep == "attr" and noun.head.lemma == "be" else None
    return subject if subject and subject.is_noun and _thing(subject) else noun


def _thing(noun: Token) -> Thing | None:
    found = things.thing(noun)
    if found is None or (found.name and noun.entity and noun.entity.kind is Kind.ANIMAL):
        return None
    if not (found.name or _is_lasting(found.noun)):
        return None
    whose = holder(noun) if not found.owner and not found.name else None
    is_theirs = whose and whose.entity and whose is not noun and _is_had(noun, whose)
    if whose and whose.entity and is_theirs and whose.sure >= 0.55:
        found = replace(found, owner=whose.entity.name)
    return replace(found, noun=_SPECIES.get(found.noun, found.noun))


def _is_had(noun: Token, whose: Token) -> bool:
    return noun.word(-len(before(noun)) - 1) != "the" or whose.i > noun.i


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


def _dimensions(word: Token, thing: Thing) -> list[str]:
    if thing.noun in _SPECIES:
        return ["coat_colour"]
    if thing.noun in listed("stores") and word.lemma in listed("stored"):
        return []
    found = [dimension for dimension in _DIMENSIONS if word.lemma in qualities.table(dimension)]
    # A silver car is only painted so, and an emerald ring is not just green.
    return found[:1] if things.broadest(thing.noun) == "vehicle" else found[-1:]


@reads(_MAKES)
def make(word: Token) -> Iterator[Claim]:
    noun = word.head if word.dep in ("compound", "nmod") else word
    found = _thing(whole := _whole(noun)) if things.is_make(word) else None
    if found and things.broadest(found.noun) == "vehicle":
        family = _SAME_MAKE.get(word.low, word.low)
        yield from _claims(found, whole, "make", frozenset({family}), Reading([word], word))


@reads(kinds.last_words("species"))
def breed(noun: Token) -> Iterator[Claim]:
    found, whose = kinds.term(noun, _BREEDS), holder(noun)
    if (
        found
        and _SPECIES[found[0]] == "dog" != found[0]
        and not noun.is_plural
        and whose
        and whose.entity
        and whose.entity.kind is Kind.PERSON
    ):
        name, words = found
        dog = Thing("dog", owner=whose.entity.name, is_known=whose.dep == "poss")
        yield from _claims(dog, noun, "breed", _BREEDS[name], Reading(words, noun, is_given=dog.is_known))


def _claims(
    thing: Thing, noun: Token, dimension: str, families: frozenset[str], reading: Reading
) -> Iterator[Claim]:
    aspect = dimension.removeprefix("coat_")
    value = reading.text if dimension == "make" else reading.text.lower()
    look = Look(
        subject=thing.name or things.broadest(thing.noun),
        aspect=aspect,
        value=value,
        dimension=dimension,
        families=families,
        lead=f"{thing.label} {'are' if thing.is_plural else 'is'}",
        worded=f"a {value}" if dimension in ("make", "breed") else value,
        sure=1.0 if noun.is_noun else noun.sure,
        thing=replace(thing, marks=thing.marks - {word.low for word in reading.words}),
        **source(reading),
    )
    yield look
    if thing.name or look.in_bible:
        yield Detail(
            subject=thing.name or thing.owner or thing.label,
            aspect=f"{thing.noun} {aspect}" if thing.owner and not thing.name else aspect,
            value=value,
            token=look.token,
            span=look.span,
            stance=look.stance,
        )
