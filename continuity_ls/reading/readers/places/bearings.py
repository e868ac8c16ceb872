"""Which way one place lies from another, and at which end of something."""

from collections.abc import Iterator

from continuity_ls.reading import lexicon, numbers, qualities, syntax
from continuity_ls.reading.claims import reads
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.places.lengths import UNITS
from continuity_ls.reading.readers.places.names import Spot, is_a_place, spot, spot_before
from continuity_ls.reading.readers.places.sites import (
    Site,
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
_COMPASS = qualities.table("bearing")
_BEARINGS = {word: {way} for word, way in lexicon.groups("places", "directions").items()} | dict(_COMPASS)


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
        dimension = "course of the river" if min(towards).endswith("stream") else dimension
        return Position(dimension, landmark(origin) if origin else "", words=towards, span=Span.over(word))

    if following and following.lemma in listed("edges"):
        if preposition := governor(following, "on", "at", "in"):
            whole = next(iter(syntax.objects_of(following, "of")), None)
            origin = whole or following.child("poss")
            yield from locate(located_by(preposition), position(origin), preposition, whole or following)
    elif (
        following
        and following.low in ("of", "from")
        and not _route(word)
        and (origin := noun_after(following))
    ):
        yield from locate(_lying(word), position(origin), word, origin)
    elif (verb := word.beside(-1)) and verb.lemma == "face" and (subject := syntax.subject(verb)):
        facing = filter(None, [site(subject, is_stated=True)])
        yield from locate(facing, position(None, "outlook"), verb, word)
    elif route := _route(word):
        start, end = route
        last = max(route, key=lambda each: each.i)
        yield from locate(filter(None, [site(end, is_stated=False)]), position(start), word, last)
    elif following and following.low in ("to", "toward", "towards") and (goal := noun_after(following)):
        yield from locate(_stated(spot(goal) if is_a_place(goal) else None), position(None), word, goal)
    elif word.word(-2) == "to" and word.word(-1) == "the" and not (following and following.is_noun):
        yield from locate(_lying(word), position(None), _opening(word), word)


def _lying(direction: Token) -> list[Site]:
    return list(located_by(_opening(direction))) or _stated(spot_before(_opening(direction)))


def _stated(found: Spot | None) -> list[Site]:
    return [Site(found.thing, found.token, is_stated=False)] if found else []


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
