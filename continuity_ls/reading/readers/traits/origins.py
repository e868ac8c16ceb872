"""What people someone belongs to, and where they come from: "an elf", "is Swedish", "born in Leeds"."""

from collections.abc import Iterator
from itertools import takewhile

from continuity_ls.reading import lexicon, syntax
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
_NOT_TOWNS = (
    listed("provinces") | lexicon.words("identity", "not_names") | lexicon.words("identity", "months")
)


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


@reads({"bear", "born", "from", "native", "grow"})
def home_town(cue: Token) -> Iterator[Trait]:
    if not (preposition := _preposition(cue)):
        return
    following = (word for word in cue.sentence.tokens if word.i > preposition.i)
    words = list(takewhile(lambda word: _is_capitalised(word) and word.low != "i", following))
    whose = person(said_to_be(cue) if cue.low == "native" else syntax.subject(syntax.verb_of(cue)))
    if not (words and whose) or words[-1].word(1) == "'s":
        return
    reading = Reading(words, words[-1])
    place = reading.text.lower()
    for slot in (
        _homes(cue, is_country=place in _NATIONS) if place in _NATIONS or place not in _NOT_TOWNS else ()
    ):
        yield slot.filled(whose, reading, reading.text, _NATIONS.get(place, {place}))


def _preposition(cue: Token) -> Token | None:
    """The word before someone's place of origin."""
    if cue.low == "from":
        verb = cue.head
        is_habit = verb.tag in ("VBZ", "VBP") and len(verb.kids("prep", "advcl", "prt")) == 1
        is_home = verb.lemma in ("be", "hail") or (verb.lemma == "come" and is_habit)
        return cue if is_home and verb.i < cue.i and not verb.child("acomp", "attr") else None
    if cue.low == "native":
        return cue.beside(1) if cue.word(1) == "of" else None
    if cue.low == "born" or (cue.lemma == "grow" and cue.word(1) == "up"):
        ahead = (cue.beside(step) for step in range(1, 5))
        return next((word for word in ahead if word and word.low == "in"), None)
    return None


def _homes(cue: Token, is_country: bool) -> Iterator[Slot]:
    """One may be born in one place and grow up in another."""
    size = "country" if is_country else "town"
    if cue.low in ("born", "native"):
        yield Slot(f"native {size}", size, " was born", "in {}")
    if cue.low != "born" or cue.sentence.has({"raise", "bring", "breed"}):
        yield Slot(f"home {size}", size, puts="from {}")


def _is_capitalised(word: Token) -> bool:
    """As the writer had it: a note's first word may have been put in lower case."""
    return Span.over(word).text[:1].isupper()
