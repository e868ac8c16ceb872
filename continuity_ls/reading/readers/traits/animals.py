"""What a named animal is: "Biscuit, her beagle", "Juno was a grey mare", "Colour: black"."""

from collections.abc import Iterator

from continuity_ls.reading import qualities
from continuity_ls.reading.claims import reads
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.readers.traits import kinds
from continuity_ls.reading.readers.traits.describing import (
    before,
    descriptions,
    is_modifier,
    is_possessive,
    listed,
    opener,
    predicates,
)
from continuity_ls.reading.readers.traits.equated import is_name, said_to_be
from continuity_ls.reading.readers.traits.features import features
from continuity_ls.reading.readers.traits.individuals import bearer
from continuity_ls.reading.readers.traits.trait import Bearer, Reading, Slot, Trait
from continuity_ls.reading.tokens import Token

_SPECIES, _BREEDS, _SEXES = kinds.general("species"), kinds.table("species"), kinds.table("sex")


@reads(kinds.last_words("species"))
def kind_of_animal(noun: Token) -> Iterator[Trait]:
    found = kinds.term(noun, _BREEDS)
    if not (found and _means_an_animal(noun) and (whose := _animal(noun))):
        return
    name, words = found
    is_given = noun.dep not in ("attr", "acomp") and not noun.passage.in_bible
    for aspect, families in () if noun.is_supplied else _sorts(name):
        yield Slot(aspect, aspect, puts="{a} {}").filled(
            whose, Reading(words, noun, is_given), name, families
        )
    if run := before(noun):
        is_placed = noun.word(1) in ("from", "next") and not said_to_be(noun)  # "the white cat from the mill"
        yield from features(whose.doubted(0.5 if is_placed else 1), "fur", Reading(run, noun, is_given))


def _means_an_animal(noun: Token) -> bool:
    """Not so in "Robin", "the dog basket", "to duck" or "he was a pig"."""
    start = opener(noun)
    is_determined = start is not None and (start.tag == "DT" or is_possessive(start))
    is_breed = _SPECIES.get(noun.lemma, frozenset()) <= {"dog", "cat"} and noun.lemma not in ("tom", "kitty")
    is_name = noun.text.istitle() and not (start and is_breed)
    is_figure = (
        noun.dep == "attr" and noun.lemma in listed("figurative_animals") and not noun.passage.in_bible
    )
    is_sort = is_modifier(noun) and noun.head.lemma not in _SPECIES
    is_verb = noun.is_verb and not is_determined
    return not (is_name or is_figure or is_sort or noun.is_plural or is_verb) and may_be_an_animal(noun)


def may_be_an_animal(noun: Token) -> bool:
    """A "lab" is a room and a "pointer" a stick, unless the sentence has a coat or a dog's ways."""
    return noun.lemma not in listed("seldom_animals") or noun.sentence.has(listed("doggy"))


def _animal(noun: Token) -> Bearer | None:
    said, start = bearer(said_to_be(noun)), opener(noun)
    whose = said or bearer(noun)
    if whose is None or not whose.entity.is_named or _is_anothers_doing(noun):
        return None
    # Said of a person, it is a figure of speech; but a pet that talks is taken for a person.
    is_pet = start is not None and is_possessive(start) and noun.dep != "attr" and not noun.quoted
    is_coloured = not noun.quoted and any(word.low in qualities.table("coat_colour") for word in before(noun))
    is_introduced = noun.word(1) in ("named", "called") or noun.passage.in_bible or is_coloured
    return whose if whose.entity.kind is Kind.ANIMAL or (said and (is_pet or is_introduced)) else None


def _is_anothers_doing(noun: Token) -> bool:
    """In "he rode on the mare Ada had sent", the mare is not called Ada."""
    start = opener(noun)
    lead = start.beside(-1) if start else None
    is_no_subject = start is not None and (start.low in ("a", "an") or (lead and lead.dep == "prep"))
    return bool(is_no_subject) and is_name(noun.beside(1)) and noun.word(2) == "had"


def _sorts(name: str) -> Iterator[tuple[str, frozenset[str]]]:
    """What a word such as "mare" or "beagle" says of an animal."""
    yield "species", _SPECIES[name]
    if len(_BREEDS[name]) == 1 and _BREEDS[name] != _SPECIES[name]:
        yield "breed", _BREEDS[name]
    if name in _SEXES:
        yield "sex", _SEXES[name]


@reads(qualities.table("coat_colour"))
def colour_of_animal(colour: Token) -> Iterator[Trait]:
    """As in "Biscuit was white all over" and "Colour: white"."""
    for word in colour.sentence.tokens:
        is_field = word.is_supplied and word.low in ("colour", "color", "colouring", "coloring")
        named = word.child("poss") if is_field else word
        animal = named.entity if named and word.i < colour.i else None
        if named and animal and animal.kind is Kind.ANIMAL and animal.is_named:
            for reading in descriptions(word) if is_field else predicates(word):
                traits = features(Bearer(animal, named.sure, named), "fur", reading)
                yield from (trait for trait in traits if trait.token is colour)
