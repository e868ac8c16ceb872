"""How far one place is from another, or from where the story is: "Orl, twelve miles away"."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from continuity_ls.reading import modes
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.places.lengths import HOURS, UNITS, Length, length_at
from continuity_ls.reading.readers.places.names import Spot, spot, spot_before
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


@reads({*UNITS, *HOURS})
def distance(unit: Token) -> Iterator[Distance]:
    if not (length := length_at(unit)) or _is_part_of_the_way(length) or _is_a_size(length):
        return
    way = _way(length)
    origin, end = (way.origin, None) if way.origin else _ends_before(length.first)
    way.goal = way.goal or end
    start = spot(origin) if origin else None
    is_told = way.is_apart or length.is_time
    goal = spot(way.goal) if way.goal else _located(length.first, way) if is_told else None
    is_anchored = not origin or start or origin.low in listed("hereabouts")
    if not is_anchored:
        return
    if goal:
        yield from _claims(goal, start, length, way.last)
    if way.crossed and not length.is_time and (crossed := spot(way.crossed)):
        yield _claim(crossed, None, length, way.last, is_crossed=True)


@reads(listed("beside"))
def neighbours(word: Token) -> Iterator[Distance]:
    """ "Next door to the bank", "across the street from the bank"."""
    onward = (token for token in word.sentence.tokens if 0 <= token.i - word.i < 5)
    link = next((token for token in onward if token.low in ("to", "from", "opposite", "beside")), None)
    origin = link and noun_after(link)
    is_compared = "no" in (word.word(-1), word.word(-2))  # "is no place beside Orl"
    if origin and is_site(origin.lemma) and not is_compared and (start := spot(origin)):
        for each in (each for each in located_by(word) if each.is_stated):
            length = Length(0, _NEIGHBOURING, word, origin, None)
            yield from _claims(Spot(each.thing, each.token), start, length, origin)


def _is_part_of_the_way(length: Length) -> bool:
    """ "Still five miles off", "the last mile", "two miles farther"."""
    lead = (length.first.word(step) for step in range(-3, 0))
    rest = (length.last.word(step) for step in (1, 2))
    return not listed("under_way").isdisjoint((*lead, *rest))


def _is_a_size(length: Length) -> bool:
    lead = {length.first.word(step) for step in (-1, -2, -3)}
    is_radius = not listed("extents").isdisjoint(lead) or ("within" in lead and length.last.word(1) != "of")
    return is_radius or length.last.word(1) in listed("sizes")


def _way(length: Length) -> _Way:
    edge, is_within = length.last, length.first.word(-1) == "within"
    way = _Way(edge, is_apart="distance" in (length.first.word(-2), length.first.word(-3)))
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
        elif (
            word.low in ("that", "which")
            and (verb := word.beside(1))
            and verb.lemma in (*listed("parting"), "lie", "lay")
        ):
            way.goal = _noun_from(verb) if verb.lemma in listed("parting") else None
            way.last = way.goal or verb
        elif word.low in ("on", "the") and "side" in (word.word(2), word.word(3)) and not way.is_apart:
            way.last, way.is_apart = tokens[word.i + (2 if word.word(2) == "side" else 3)], True
        elif noun and word.low in listed("apart") and (word.low != "of" or way.is_apart or is_within):
            way.origin, way.last, way.is_apart = noun, noun, True
        elif noun and word.low in ("to", "into"):
            way.goal = way.last = noun
        elif noun and word.low in listed("along"):
            way.crossed = noun if word.low in ("across", "over") else None
            way.last, way.is_apart = noun, way.is_apart or word.low in ("up", "down")
        elif is_bearing or word.low in listed("away"):
            way.last, way.is_apart = word, True
        elif word.lemma in listed("ways") or word.low in (
            "road",
            "due",
            "-",
            "or",
            "so",
            "more",
            "'",
            "'s",
            "back",
        ):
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


def _ends_before(first: Token) -> tuple[Token | None, Token | None]:
    """The places in "from the mill it was two miles" and "from the mill to Orl was two miles"."""
    links = (word for word in first.sentence.tokens if word.low == "from" and 0 < first.i - word.i < _REACH)
    nouns = (noun for link in links if (noun := _noun_from(link)) and noun.word(1) in ("it", "to"))
    start = next(nouns, None)
    return start, _noun_from(start.passage.tokens[start.i + 1]) if start and start.word(1) == "to" else None


def _located(first: Token, way: _Way) -> Spot | None:
    """The place that is so far off: named just before, or as the subject of "lay" or "was"."""
    after = way.last.beside(2 if way.last.word(1) == "," else 1)
    if after and after.lemma in listed("standing") and (noun := _noun_from(after)):
        return spot(noun)
    noun = None if first.sentence.root.is_verb else _noun_from(way.last)
    return spot_before(first) or (spot(noun) if noun else None)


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
