"""What people someone belongs to: "an elf", "is Swedish"."""

from collections.abc import Iterator

from continuity_ls.reading.claims import reads
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.traits import kinds
from continuity_ls.reading.readers.traits.describing import listed
from continuity_ls.reading.readers.traits.equated import is_name, is_taken_for_granted, said_to_be
from continuity_ls.reading.readers.traits.individuals import described, person
from continuity_ls.reading.readers.traits.owners import holder
from continuity_ls.reading.readers.traits.trait import Bearer, Reading, Slot, Trait
from continuity_ls.reading.tokens import Token

_RACE = Slot("race", "race", puts="{a} {}")
_NATIONALITY, _ACCENT = Slot("nationality", "nationality"), Slot("accent", "nationality", "'s accent is")
_RACES, _NATIONS = kinds.table("race"), kinds.table("nationality")
_SAME = 0.7


@reads(_RACES)
def race(noun: Token) -> Iterator[Trait]:
    is_figure = noun.word(-1) == "only" or noun.word(1) in ("of", "being", "'s") or noun.dep == "compound"
    is_adjective = noun.dep in ("amod", "acomp") and not noun.passage.in_bible
    if not (is_figure or is_adjective or noun.is_plural) and (whose := person(said_to_be(noun))):
        yield _RACE.filled(whose, Reading([noun], noun), noun.lemma, _RACES[noun.lemma])


@reads(_NATIONS)
def nationality(word: Token) -> Iterator[Trait]:
    is_mixed = "-" in (word.word(1), word.word(-1)) or word.sentence.has({"half", "part", "quarter"})
    if is_mixed or not _is_capitalised(word):
        return
    is_given = word.is_noun and is_taken_for_granted(word)
    reading, families = Reading([word], word, is_given), _NATIONS[word.lemma]
    accent = word.beside(1) if word.word(1) == "accent" else word.head.child("nsubj")
    if accent and accent.low == "accent":
        if whose := person(holder(accent)):
            yield _ACCENT.filled(whose, Reading([word], accent, word.i < accent.i), reading.text, families)
    elif _is_said_of_someone(word):
        whose = _of_that_nation(word) if word.dep == "amod" else person(said_to_be(word))
        is_noun = word.word(-1) in ("a", "an", "the") and word.dep != "amod"
        slot = _NATIONALITY._replace(puts="{a} {}") if is_noun else _NATIONALITY
        if whose:
            yield slot.filled(whose, reading._replace(is_literal=not is_noun), reading.text, families)


def _of_that_nation(adjective: Token) -> Bearer | None:
    """ "The French cook" is more often than not a different cook."""
    whose = described(adjective)
    is_picked_out = whose and whose.word is adjective.head and adjective.head.tag == "NN"
    return whose.doubted(_SAME) if whose and is_picked_out and not said_to_be(adjective.head) else whose


def _is_said_of_someone(word: Token) -> bool:
    """Rather than being part of a name, or the language that someone teaches."""
    entity = word.entity
    is_in_name = word.dep == "compound" or (entity and entity.is_named and entity.name.lower() != word.low)
    is_language = word.word(1) in listed("teachers") | listed("students")
    is_nickname = word.dep == "amod" and is_name(word.beside(1)) and word.word(-1) not in ("a", "an", "the")
    return (
        not (is_language or is_nickname)
        and word.word(1) != "'s"
        and (word.low.endswith("man") or not is_in_name)
    )


def _is_capitalised(word: Token) -> bool:
    """As the writer had it: a note's first word may have been put in lower case."""
    return Span.over(word).text[:1].isupper()
