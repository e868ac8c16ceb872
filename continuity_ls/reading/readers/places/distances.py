"""How far one place is from another, or from where the story is: "Orl, twelve miles away"."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from continuity_ls.reading import modes, syntax
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.places.lengths import UNITS, Length, length_at
from continuity_ls.reading.readers.places.names import Spot, spot
from continuity_ls.reading.readers.places.sites import is_site, listed, located_by, noun_after
from continuity_ls.reading.tokens import Token

_NEIGHBOURING = 0.1  # miles
_REACH = 12  # words after a length that may say from where and to where
_NEAR = 8  # words: a place so close to its distance is underlined too


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Distance(Claim):
    """One is made for each end of the way."""

    end: Spot
    other: Spot | None  # None for wherever the speaker or the story is
    length: Length
    is_crossed: bool = False  # `end` is what the way leads across

    @property
    def is_shown(self) -> bool:
        return self.other is not None and self.end.token.i < self.other.token.i

    def agrees(self, other: Self) -> bool:
        return self.length.least <= other.length.most and other.length.least <= self.length.most


@dataclass(slots=True)
class _Way:
    """What the words after a length say."""

    last: Token
    origin: Token | None = None
    goal: Token | None = None
    crossed: Token | None = None
    is_apart: bool = False  # "away", "to the north", "from the mill"


@reads(UNITS)
def distance(unit: Token) -> Iterator[Distance]:
    if not (length := length_at(unit)) or _is_part_of_the_way(length):
        return
    way = _way(length.last)
    origin = way.origin or _set_out_from(length.first)
    start = origin and spot(origin)
    goal = spot(way.goal) if way.goal else _located(length.first, way) if way.is_apart else None
    if origin and not start and origin.low not in listed("hereabouts"):
        return
    if goal:
        yield from _claims(goal, start, length, way.last)
    if way.crossed and (crossed := spot(way.crossed)):
        yield _claim(crossed, None, length, way.last, is_crossed=True)


@reads(listed("beside"))
def neighbours(word: Token) -> Iterator[Distance]:
    """ "Next door to the bank", "across the street from the bank"."""
    onward = (token for token in word.sentence.tokens if 0 <= token.i - word.i < 5)
    link = next((token for token in onward if token.low in ("to", "from", "opposite", "beside")), None)
    origin = link and noun_after(link)
    if origin and is_site(origin.lemma) and (start := spot(origin)):
        for each in (each for each in located_by(word) if each.is_stated):
            length = Length(0, _NEIGHBOURING, word, origin, None)
            yield from _claims(Spot(each.thing, each.token), start, length, origin)


def _is_part_of_the_way(length: Length) -> bool:
    """ "Still five miles off", "the last mile", "two miles farther"."""
    lead = (length.first.word(step) for step in range(-3, 0))
    rest = (length.last.word(step) for step in (1, 2))
    return not listed("under_way").isdisjoint((*lead, *rest))


def _way(edge: Token) -> _Way:
    way = _Way(edge)
    tokens = edge.passage.tokens
    while (word := way.last.beside(1)) and word.i - edge.i < _REACH:
        noun = _noun_from(word) if word.tag in ("IN", "TO", "RP", "RB") else None
        is_bearing = word.low.removesuffix("ward").removesuffix("wards") in listed("bearings")
        if word.low == "between" and noun and noun.word(1) == "and":
            way.origin, way.goal = noun, _noun_from(tokens[noun.i + 1])
            way.last = way.goal or noun
        elif (
            word.low == "to" and word.word(1) == "the" and word.word(2).startswith(tuple(listed("bearings")))
        ):
            way.last, way.is_apart = tokens[word.i + 2], True
        elif noun and word.low in listed("apart") and (word.low != "of" or way.is_apart):
            way.origin, way.last, way.is_apart = noun, noun, True
        elif noun and word.low in ("to", "into"):
            way.goal = way.last = noun
        elif noun and word.low in listed("along"):
            way.crossed = noun if word.low in ("across", "over") else None
            way.last, way.is_apart = noun, way.is_apart or word.low in ("up", "down")
        elif is_bearing or word.low in listed("away"):
            way.last, way.is_apart = word, True
        elif word.lemma in listed("ways") or word.low in ("due", "-", "or", "so", "more", "'", "'s", "back"):
            way.last = word
        else:
            break
    return way


def _noun_from(opener: Token) -> Token | None:
    """The head of the noun phrase that begins at the next word."""
    head, word = None, opener.beside(1)
    if word and word.low in listed("hereabouts"):
        return word
    while word and (
        word.is_noun or word.tag in ("POS", "HYPH") or (not head and word.tag in ("DT", "JJ", "PRP$"))
    ):
        head, word = word if word.is_noun else None, word.beside(1)
    return head


def _set_out_from(first: Token) -> Token | None:
    """The place in "from the mill it was two miles to Orl"."""
    links = (word for word in first.sentence.tokens if word.low == "from" and 0 < first.i - word.i < _REACH)
    nouns = (noun for link in links if (noun := _noun_from(link)) and noun.word(1) in ("it", "to"))
    return next(nouns, None)


def _located(first: Token, way: _Way) -> Spot | None:
    """The place that is so far off: named just before, or as the subject of "lay" or "was"."""
    word = first.beside(-1)
    while word and word.low in listed("links") | listed("roughly") | listed("at_least") | listed("at_most"):
        word = word.beside(-1)
    after = way.last.beside(2 if way.last.word(1) == "," else 1)
    if after and after.lemma in listed("standing") and (noun := _noun_from(after)):
        return spot(noun)
    if word and word.is_noun and (found := spot(word)):
        return _named_as(found)
    if word and word.is_verb and word.lemma in listed("standing"):
        subject = syntax.subject(word)
        if subject and (found := spot(subject)):
            return found
    if each := next(located_by(first), None):
        return Spot(each.thing, each.token)
    noun = None if first.sentence.root.is_verb else _noun_from(way.last)
    return noun and spot(noun)


def _named_as(found: Spot) -> Spot:
    """Orl, for the town in "Orl, a small town"."""
    name = found.token.head if found.token.dep == "appos" and not found.thing.name else None
    return (name and name.text.istitle() and spot(name)) or found


def _claims(goal: Spot, start: Spot | None, length: Length, last: Token) -> Iterator[Distance]:
    if start is None or start.key != goal.key:
        yield _claim(goal, start, length, last)
        if start:
            yield _claim(start, goal, length, last)


def _claim(end: Spot, other: Spot | None, length: Length, last: Token, is_crossed: bool = False) -> Distance:
    near = (each.token for each in (end, other) if each and abs(length.first.i - each.token.i) < _NEAR)
    stance = modes.stance(length.last)
    is_asked = length.last.sentence.has({"?"}) and length.last.head.lemma == "be"
    text = Span.over(length.first, length.last).text
    return Distance(
        subject=end.key,
        aspect=f"distance from {other.thing.label}" if other else "distance",
        value=text[:1].lower() + text[1:],
        token=length.last,
        span=Span.over(*near, length.first, last),
        stance=stance if is_asked else stance.given,
        end=end,
        other=other,
        length=length,
        is_crossed=is_crossed,
    )
