"""Where a place is: on which floor, in which town or street, in what direction and how far from another."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from canon_store import Change
from continuity_ls.reading import lexicon, numbers, qualities, syntax
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.places.sites import (
    Site,
    is_site,
    landmark,
    listed,
    located_by,
    name_span,
    noun_after,
)
from continuity_ls.reading.things import Thing
from continuity_ls.reading.tokens import Token

_FLOORS: dict[str, list[int]] = lexicon.data("places")["floors"]
_LENGTHS: dict[str, float] = lexicon.data("places")["lengths"]
_ENDS = {
    word: (axis, end)
    for axis, ends in lexicon.data("places")["ends"].items()
    for end, others in ends.items()
    for word in (end, *others.split())
}
_BEARINGS = qualities.table("bearing")
_NEIGHBOURING = (0.0, 0.1)  # miles
_ROUGHLY = 0.3


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Whereabouts(Claim):
    """Two agree if their ranges overlap or they share a word, whichever they have."""

    site: Thing
    is_stated: bool
    value_span: Span | None = None  # the words to replace in a repair
    between: tuple[float, float] | None = None
    words: frozenset[str] = frozenset()

    def agrees(self, other: Self) -> bool:
        if self.between and other.between:
            return self.between[0] <= other.between[1] and other.between[0] <= self.between[1]
        return not (self.words and other.words) or self.words <= other.words or other.words <= self.words


def _claim(
    site: Site | None,
    aspect: str,
    first: Token,
    last: Token,
    value_span: Span | None = None,
    between: tuple[float, float] | None = None,
    words: frozenset[str] = frozenset(),
) -> Iterator[Whereabouts]:
    if site is None:
        return
    phrase = Span.over(first, last)
    is_near = 0 < first.i - site.token.i < 8 and site.token.tag not in ("WDT", "WP")
    has_moved = first.sentence.has(listed("moving")) or first.sentence.has({"now", "new"})
    yield Whereabouts(
        subject=site.key,
        aspect=aspect,
        value=phrase.text,
        token=last,
        span=Span.over(site.token, first, last) if is_near else phrase,
        stance=site.stance(last),
        sure=site.sure,
        change=Change.EXPLAINED if has_moved and not first.passage.in_bible else Change.UNEXPLAINED,
        site=site.thing,
        is_stated=site.is_stated,
        value_span=value_span,
        between=between,
        words=words,
    )


def _governor(noun: Token, *prepositions: str) -> Token | None:
    """The preposition that a noun follows, also in "on the east end of the third floor"."""
    while noun.dep == "pobj" and noun.head.low == "of" and noun.head.head.lemma in listed("edges"):
        noun = noun.head.head
    if noun.dep == "dobj" and noun.head.lemma in ("occupy", "take"):
        return min(noun.subtree(), key=lambda word: word.i)
    return noun.head if noun.dep == "pobj" and noun.head.low in prepositions else None


def _located(preposition: Token) -> Site | None:
    return located_by(preposition, preposition.head)


@reads(listed("storeys") | listed("decks"))
def numbered_floor(noun: Token) -> Iterator[Whereabouts]:
    before, after = noun.beside(-1), noun.beside(1)
    is_deck = noun.lemma in listed("decks")
    number = before if before and (numbers.is_ordinal(before.low) or before.low in _FLOORS) else None
    number = number or (after if is_deck and after and numbers.is_number(after.low) else None)
    if number is None:
        return
    counted = numbers.number_at(number)
    low, high = (counted[0],) * 2 if counted else _FLOORS[number.low]
    if number.low == "first" and not is_deck:
        low = 0
    head = number if number.i > noun.i and noun.head is number else noun
    value = Span.over(*counted[1]) if counted else Span.over(number)
    if preposition := _governor(head, "on", "at"):
        last = max(noun, number, key=lambda word: word.i)
        yield from _claim(_located(preposition), "floor", preposition, last, value, (low, high))
    elif noun.dep == "compound" and is_site(noun.head.lemma):
        yield from _claim(
            located_by(noun.head.beside(1) or noun, noun.head), "floor", number, noun, value, (low, high)
        )


@reads({"basement", "cellar", "attic", "garret", "loft"})
def named_floor(noun: Token) -> Iterator[Whereabouts]:
    if preposition := _governor(noun, "in"):
        low, high = _FLOORS[noun.lemma]
        yield from _claim(_located(preposition), "floor", preposition, noun, None, (low, high))


@reads({"above", "over", "under", "beneath", "below"})
def over_or_under(preposition: Token) -> Iterator[Whereabouts]:
    """ "A room over the baker's" is upstairs, and it is not over the chemist's."""
    noun = noun_after(preposition)
    if noun is None or (site := _located(preposition)) is None:
        return
    is_above = preposition.low in ("above", "over")
    is_premises = any(
        lexicon.is_a(noun.lemma, kind, most=2) for kind in ("place_of_business.1", "restaurant.1")
    )
    if is_premises:
        yield from _claim(site, "floor", preposition, noun, None, (1, 999) if is_above else (-9, -1))
    sort = [word for word in noun.kids("compound") if noun.lemma in ("shop", "store", "tree")] or [noun]
    if is_premises or lexicon.is_a(noun.lemma, "tree"):
        named = frozenset(word.lemma for word in sort) - {"shop", "store", "tree"}
        aspect = "what it is over" if is_above else "what it is under"
        yield from _claim(site, aspect, preposition, noun, Span.over(*sort, noun), words=named)


@reads({"in", "on"})
def town_or_street(preposition: Token) -> Iterator[Whereabouts]:
    noun = noun_after(preposition)
    if noun and noun.lemma in ("middle", "centre", "center", "heart"):
        noun = next(iter(syntax.objects_of(noun, "of")), None)
    if noun is None or not noun.text.istitle() or not noun.entity or noun.child("det", "poss"):
        return
    name = name_span(noun)
    words = frozenset(name.text.lower().split())
    is_street = not words.isdisjoint(listed("streets"))
    if is_street or (preposition.low == "in" and noun.entity.kind is Kind.PLACE):
        aspect = "street" if is_street else "town"
        yield from _claim(_located(preposition), aspect, preposition, noun, name, words=words)


@reads(listed("streets"))
def address(noun: Token) -> Iterator[Whereabouts]:
    """ "14 Alder Close" has one number; "her ground, Mill Road" and "his ground is Mill Road" name a place."""
    name = name_span(noun)
    number, _, street = name.text.partition(" ")
    if noun.text.istitle() and number.isdigit() and " " in street:
        site = Site(Thing("house", f"the house in {street}"), noun, is_stated=False, sure=0.8)
        at = Span(noun.passage, name.start, name.start + len(number))
        first = next(
            word for word in noun.sentence.tokens if word.start == name.start and not word.is_supplied
        )
        yield from _claim(site, "number", first, noun, at, words=frozenset({number}))


@reads(_ENDS)
def end_of_something(noun: Token) -> Iterator[Whereabouts]:
    axis, end = _ENDS[noun.lemma]
    whole = next(iter(syntax.objects_of(noun, "of")), None)
    is_land = whole and lexicon.category(whole.lemma) == "object"
    if (preposition := _governor(noun, "at", "on", "in")) and (axis == "ship" or is_land):
        last = whole if whole and is_land else noun
        value = Span.over(noun) if axis == "ship" else None
        yield from _claim(
            _located(preposition), f"end ({axis})", preposition, last, value, words=frozenset({end})
        )


@reads(_BEARINGS)
def direction(word: Token) -> Iterator[Whereabouts]:
    if "-" in (word.word(-1), word.word(1)):
        return
    [bearing] = _BEARINGS[word.lemma]
    words, value, following = frozenset({bearing}), Span.over(word), word.beside(1)
    if following and following.lemma in listed("edges") and (preposition := _governor(following, "on", "at")):
        whole = next(iter(syntax.objects_of(following, "of")), None)
        aspect = f"direction from {landmark(whole)}" if whole else f"{following.lemma}"
        yield from _claim(_located(preposition), aspect, preposition, whole or following, value, words=words)
    elif following and following.low == "of" and (origin := noun_after(following)):
        first = _opening(word)
        site = located_by(first, word.head if word.head.i < first.i else syntax.verb_of(word))
        yield from _claim(site, f"direction from {landmark(origin)}", word, origin, value, words=words)
    elif route := _route(word):
        start, goal = route
        site = located_by(goal.beside(1) or goal, goal) if goal.entity else None
        last = max(start, goal, key=lambda end: end.i)
        yield from _claim(site, f"direction from {landmark(start)}", word, last, value, words=words)


def _opening(word: Token) -> Token:
    """The first word of "twelve miles due west"."""
    while (before := word.beside(-1)) and (
        before.low in ("due", "to", "the", "-") or before.lemma in _LENGTHS or numbers.is_number(before.low)
    ):
        word = before
    return word


def _route(word: Token) -> tuple[Token, Token] | None:
    """The two ends of "rode south from the mill to Orl"."""
    later = [token for token in word.sentence.tokens if 0 < token.i - word.i < 10]
    ends = [
        next((noun_after(t) for t in later if t.low == preposition), None) for preposition in ("from", "to")
    ]
    is_journey = lexicon.category(syntax.verb_of(word).lemma, "verb") == "motion"
    return (ends[0], ends[1]) if ends[0] and ends[1] and is_journey else None


@reads(_LENGTHS)
def distance(unit: Token) -> Iterator[Whereabouts]:
    before = unit.beside(-1)
    counted = before and numbers.number_at(before)
    if not counted or {counted[1][0].word(-1), counted[1][0].word(-2)} & {
        "than",
        "within",
        "over",
        "under",
        "last",
    }:
        return
    count, figure = counted
    onward = [token for token in unit.sentence.tokens if 0 < token.i - unit.i < 6]
    link = next((word for word in onward if word.low not in ("due", "to", "the", *_BEARINGS)), None)
    if link is None or link.low not in ("from", "of", "away", "off", "distant", "above", "below"):
        return
    origin = noun_after(link) if link.low not in ("away", "off", "distant") else None
    is_vague = origin is None or origin.tag == "PRP" or origin.low == "here"
    site = located_by(_opening(unit), syntax.verb_of(unit))
    if site and (site.thing.name or not is_vague):
        miles = count * _LENGTHS[unit.lemma]
        aspect = "distance" if origin is None or is_vague else f"distance from {landmark(origin)}"
        span = miles / (1 + _ROUGHLY), miles * (1 + _ROUGHLY)
        yield from _claim(site, aspect, figure[0], origin or link, Span.over(*figure), span)


@reads(listed("beside"))
def neighbours(word: Token) -> Iterator[Whereabouts]:
    """ "Next door to the bank", "across the street from the bank"."""
    onward = [token for token in word.sentence.tokens if 0 <= token.i - word.i < 5]
    link = next((t for t in onward if t.low in ("to", "from", "opposite", "beside")), None)
    origin = link and noun_after(link)
    if (
        origin
        and is_site(origin.lemma)
        and (site := located_by(word, syntax.verb_of(word)))
        and site.is_stated
    ):
        yield from _claim(site, f"distance from {landmark(origin)}", word, origin, None, _NEIGHBOURING)
