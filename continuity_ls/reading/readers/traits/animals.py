"""What a named animal is: "Biscuit, her beagle", "Deacon was a grey gelding", "the cat was black"."""

from collections.abc import Iterator

from continuity_ls.reading import qualities
from continuity_ls.reading.claims import reads
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.lexicon import indefinite
from continuity_ls.reading.readers.traits import kinds
from continuity_ls.reading.readers.traits.bearers import Bearer, bearer, said_to_be
from continuity_ls.reading.readers.traits.describing import before, is_modifier, listed, opener, predicates
from continuity_ls.reading.readers.traits.features import features
from continuity_ls.reading.readers.traits.trait import Reading, Trait, source
from continuity_ls.reading.tokens import Token

_SPECIES = kinds.general("species")
_BREEDS = kinds.table("species")
_CAPITALISED = frozenset(word for word, species in _SPECIES.items() if species <= {"dog", "cat"}) - {
    "tom",
    "kitty",
}
_SEXES = kinds.table("sex")


@reads(kinds.last_words("species"))
def kind_of_animal(noun: Token) -> Iterator[Trait]:
    found = kinds.term(noun, _BREEDS)
    is_name = noun.text.istitle() and (opener(noun) is None or noun.low not in _CAPITALISED)
    is_figure = (
        noun.dep == "attr" and noun.lemma in listed("figurative_animals") and not noun.passage.in_bible
    )
    if not found or noun.is_plural or is_name or is_figure or not (whose := _animal(noun)):
        return
    name, words = found
    is_given = noun.dep not in ("attr", "acomp") and not noun.passage.in_bible
    for dimension, families in _sorts(name) if not noun.is_supplied else ():
        yield Trait(
            subject=whose.name,
            aspect=dimension,
            value=name,
            dimension=dimension,
            families=families,
            lead=f"{whose.name} is",
            worded=f"{indefinite(name)} {name}",
            sure=whose.sure,
            **source(Reading(words, noun, is_given)),
        )
    if run := before(noun):
        yield from features(whose, "fur", Reading(run, noun, is_given))


def _sorts(name: str) -> Iterator[tuple[str, frozenset[str]]]:
    """What a word such as "mare" or "beagle" says of an animal."""
    yield "species", _SPECIES[name]
    if len(_BREEDS[name]) == 1 and _BREEDS[name] != _SPECIES[name]:
        yield "breed", _BREEDS[name]
    if name in _SEXES:
        yield "sex", _SEXES[name]


def _animal(noun: Token) -> Bearer | None:
    start = opener(noun)
    if is_modifier(noun) and noun.head.lemma not in _SPECIES:
        return None
    if noun.is_verb and not (start and start.tag in ("DT", "PRP$", "POS")):
        return None
    said = said_to_be(noun)
    whose = bearer(said) or bearer(noun)
    if whose is None or not whose.entity.is_named:
        return None
    # Said of a person, it is a figure of speech; but a pet that talks is taken for a person.
    is_pet = start is not None and start.tag in ("PRP$", "POS") and noun.dep != "attr" and not noun.quoted
    is_introduced = noun.word(1) in ("named", "called") or noun.passage.in_bible
    is_animal = whose.entity.kind is Kind.ANIMAL or (bearer(said) and (is_pet or is_introduced))
    return whose if is_animal else None


@reads(qualities.table("coat_colour"))
def colour_of_animal(colour: Token) -> Iterator[Trait]:
    """ "Biscuit was white all over"."""
    for word in colour.sentence.tokens:
        if word.i < colour.i and word.entity and word.entity.kind is Kind.ANIMAL and word.entity.is_named:
            for reading in predicates(word):
                if colour in reading.words:
                    traits = features(Bearer(word.entity, word.sure), "fur", reading)
                    yield from (trait for trait in traits if trait.token is colour)
