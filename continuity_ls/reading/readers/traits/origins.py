"""What people someone belongs to, and where they come from: "an elf", "is Swedish", "born in Leeds"."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from continuity_ls.reading import lexicon, syntax
from continuity_ls.reading.claims import reads
from continuity_ls.reading.lexicon import indefinite
from continuity_ls.reading.readers.traits import kinds
from continuity_ls.reading.readers.traits.bearers import Bearer, described_by, person, said_to_be
from continuity_ls.reading.readers.traits.trait import Reading, Trait, source
from continuity_ls.reading.tokens import Token

_RACES = kinds.table("race")
_NATIONS = kinds.table("nationality")
_NOT_TOWNS = lexicon.words("traits", "provinces").union(
    lexicon.words("identity", "not_names"), lexicon.words("identity", "months")
)


def _belongs(whose: Bearer, dimension: str, families: frozenset[str], worded: str, reading: Reading) -> Trait:
    return Trait(
        subject=whose.name,
        aspect=dimension,
        value=reading.text,
        dimension=dimension,
        families=families,
        lead=f"{whose.name} is",
        worded=worded,
        sure=whose.sure,
        **source(reading),
    )


@reads(_RACES)
def race(noun: Token) -> Iterator[Trait]:
    is_figure = noun.word(-1) == "only" or noun.word(1) in ("of", "being", "'s") or noun.dep == "compound"
    is_adjective = noun.dep in ("amod", "acomp") and not noun.passage.in_bible
    if not (is_figure or is_adjective or noun.is_plural) and (whose := person(said_to_be(noun))):
        worded = f"{indefinite(noun.low)} {noun.low}"
        yield _belongs(whose, "race", _RACES[noun.lemma], worded, Reading([noun], noun))


@reads(_NATIONS)
def nationality(word: Token) -> Iterator[Trait]:
    is_mixed = "-" in (word.word(1), word.word(-1)) or word.sentence.has({"half", "part", "quarter"})
    is_name = word.dep == "compound" or (
        word.entity and word.entity.name.lower() != word.low and word.entity.is_named
    )
    if (
        is_mixed
        or (is_name and not word.low.endswith("man"))
        or not _is_capitalised(word)
        or word.word(1) == "'s"
    ):
        return
    if whose := person(described_by(word) if word.dep == "amod" else said_to_be(word)):
        reading = Reading([word], word)
        is_noun = word.word(-1) in ("a", "an") and word.dep == "attr"
        worded = f"{word.word(-1)} {reading.text}" if is_noun else reading.text
        yield _belongs(whose, "nationality", _NATIONS[word.lemma], worded, reading)


@reads({"bear", "born", "from", "native", "grow"})
def home_town(cue: Token) -> Iterator[Trait]:
    preposition = _preposition(cue)
    following = (word for word in cue.sentence.tokens if preposition and word.i > preposition.i)
    words = list(takewhile(lambda word: _is_capitalised(word) and word.low != "i", following))
    whose = person(said_to_be(cue) if cue.low == "native" else syntax.subject(syntax.verb_of(cue)))
    if not (words and whose) or words[-1].word(1) == "'s":
        return
    reading, place = Reading(words, words[-1]), " ".join(word.low for word in words)
    if place in _NOT_TOWNS and place not in _NATIONS:
        return
    dimension = "country" if place in _NATIONS else "origin"
    trait = _belongs(whose, dimension, _NATIONS.get(place, frozenset({place})), reading.text, reading)
    for aspect, lead in _homes(cue):
        yield replace(
            trait,
            aspect=f"{aspect} {'country' if place in _NATIONS else 'town'}",
            lead=f"{whose.name} {lead}",
        )


def _homes(cue: Token) -> Iterator[tuple[str, str]]:
    """One may be born in one place and grow up in another."""
    if cue.low in ("born", "native"):
        yield "native", "was born in"
    if cue.low != "born" or cue.sentence.has({"raise", "bring", "breed"}):
        yield "home", "is from"


def _is_capitalised(word: Token) -> bool:
    return word.passage.paragraph.text[word.start : word.end][:1].isupper()


def _preposition(cue: Token) -> Token | None:
    """The word before someone's place of origin."""
    if cue.low == "from":
        verb = cue.head
        is_home = verb.lemma in ("be", "hail") or (verb.lemma == "come" and verb.tag in ("VBZ", "VBP"))
        return cue if is_home and not verb.child("acomp", "attr") else None
    if cue.low == "native":
        return cue.beside(1) if cue.word(1) == "of" else None
    if cue.low == "born" or (cue.lemma == "grow" and cue.word(1) == "up"):
        ahead = (cue.beside(step) for step in range(1, 5))
        return next((word for word in ahead if word and word.low == "in"), None)
    return None
