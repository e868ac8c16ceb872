"""Which way one place lies from another, and at which end of something."""

from collections.abc import Iterator

from continuity_ls.reading import lexicon, numbers, qualities, syntax
from continuity_ls.reading.claims import reads
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.places.lengths import UNITS
from continuity_ls.reading.readers.places.sites import (
    landmark,
    listed,
    located_by,
    noun_after,
    site,
)
from continuity_ls.reading.readers.places.whereabouts import Position, Whereabouts, governor, locate
from continuity_ls.reading.tokens import Token

DIRECTION = "direction"
_ENDS = {
    word: (axis, end)
    for axis, ends in lexicon.data("places")["ends"].items()
    for end, others in ends.items()
    for word in (end, *others.split())
}
_BEARINGS = qualities.table("bearing")


@reads(_ENDS)
def end_of_something(noun: Token) -> Iterator[Whereabouts]:
    axis, end = _ENDS[noun.lemma]
    head = noun.head if noun.word(1) in listed("edges") and noun.head.i == noun.i + 1 else noun
    whole = next(iter(syntax.objects_of(head, "of")), None)
    preposition = governor(head, "at", "on", "in", "near")
    if end == "halfway" and noun.word(1) == "up":
        preposition, whole = noun, noun_after(noun.passage.tokens[noun.i + 1])
    if preposition and (axis.startswith("ship") or (whole and _has_ends(whole, axis))):
        position = Position(axis, words=frozenset({end}), span=Span.over(noun))
        yield from locate(located_by(preposition), position, preposition, whole or head)


def _has_ends(whole: Token, axis: str) -> bool:
    if axis == "height":
        return lexicon.category(whole.lemma) == "object" or whole.lemma == "hill"
    if axis == "part of the town":
        return whole.lemma in listed("towns")
    return whole.lemma in listed("homes") or lexicon.is_a(whole.lemma, "building.1")


@reads(_BEARINGS)
def direction(word: Token) -> Iterator[Whereabouts]:
    following = word.beside(1)
    if "-" in (word.word(-1), word.word(1)) or word.word(-1) in _BEARINGS:
        return

    def position(origin: Token | None, dimension: str = DIRECTION) -> Position:
        towards = frozenset(_BEARINGS[word.lemma])
        return Position(dimension, landmark(origin) if origin else "", words=towards, span=Span.over(word))

    if following and following.lemma in listed("edges"):
        if preposition := governor(following, "on", "at", "in"):
            whole = next(iter(syntax.objects_of(following, "of")), None)
            origin = whole or following.child("poss")
            yield from locate(located_by(preposition), position(origin), preposition, whole or following)
    elif following and following.low == "of" and (origin := noun_after(following)):
        yield from locate(located_by(_opening(word)), position(origin), word, origin)
    elif (verb := word.beside(-1)) and verb.lemma == "face" and (subject := syntax.subject(verb)):
        facing = filter(None, [site(subject, is_stated=True)])
        yield from locate(facing, position(None, "outlook"), verb, word)
    elif route := _route(word):
        start, goal = route
        last = max(route, key=lambda end: end.i)
        yield from locate(filter(None, [site(goal, is_stated=False)]), position(start), word, last)
    elif word.word(-2) == "to" and word.word(-1) == "the" and not (following and following.is_noun):
        yield from locate(located_by(_opening(word)), position(None), _opening(word), word)


def _opening(word: Token) -> Token:
    """The first word of "twelve miles due west"."""
    while (before := word.beside(-1)) and (
        before.low in ("due", "to", "the", "-") or before.lemma in UNITS or numbers.is_number(before.low)
    ):
        word = before
    return word


def _route(word: Token) -> tuple[Token, Token] | None:
    """The two ends of "rode south from the mill to Orl"."""
    later = [token for token in word.sentence.tokens if 0 < token.i - word.i < 10]
    start, goal = (
        next((noun_after(token) for token in later if token.low in prepositions), None)
        for prepositions in (("from", "of"), ("to", "toward", "towards"))
    )
    left = (verb.child("dobj") for verb in word.sentence.find(listed("leaving")) if verb.i < word.i)
    start = start or next(left, None)
    is_journey = lexicon.category(syntax.verb_of(word).lemma, "verb") == "motion"
    return (start, goal) if start and goal and is_journey else None
