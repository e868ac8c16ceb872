"""The claim that a place is somewhere: on a floor, in a town, in a direction or at a distance."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from canon_store import Change
from continuity_ls.reading.claims import Claim
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.places.sites import Site, called, listed
from continuity_ls.reading.things import Thing
from continuity_ls.reading.tokens import Token

_NEAR = 8  # words: a place so close to what is said of it is underlined too


@dataclass(frozen=True, slots=True)
class Position:
    """Two of one dimension agree if their ranges overlap or their words do, whichever they have."""

    dimension: str
    origin: str = ""  # the landmark that it is measured from
    between: tuple[float, float] | None = None
    words: frozenset[str] = frozenset()
    span: Span | None = None  # the words to replace in a repair

    def agrees(self, other: Self) -> bool:
        if self.between and other.between:
            return self.between[0] <= other.between[1] and other.between[0] <= self.between[1]
        return self.words <= other.words or other.words <= self.words


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Whereabouts(Claim):
    site: Thing
    position: Position
    is_stated: bool

    def agrees(self, other: Self) -> bool:
        return self.position.agrees(other.position)


def locate(sites: Iterable[Site], position: Position, first: Token, last: Token) -> Iterator[Whereabouts]:
    """Claim that the words from `first` to `last` put each of these places in a position."""
    phrase = Span.over(first, last)
    has_moved = first.sentence.has(listed("moving")) and not first.passage.in_bible
    origin = f" from {called(position.origin)}" if position.origin else ""
    for site in sites:
        is_near = abs(first.i - site.token.i) < _NEAR
        yield Whereabouts(
            subject=site.key,
            aspect=position.dimension + origin,
            value=phrase.text
            if first.text[1:] != first.low[1:]
            else first.low + phrase.text[len(first.low) :],
            token=last,
            span=Span.over(site.token, first, last) if is_near else phrase,
            stance=site.stance(last),
            sure=site.sure,
            change=Change.EXPLAINED if has_moved and position.dimension != "number" else Change.UNEXPLAINED,
            site=site.thing,
            position=position,
            is_stated=site.is_stated,
        )


def governor(noun: Token, *prepositions: str) -> Token | None:
    """The word that opens a noun's phrase, also in "on the east end of the third floor"."""
    while noun.dep == "pobj" and noun.head.low == "of" and noun.head.head.lemma in listed("edges"):
        noun = noun.head.head
    if noun.dep == "dobj" and noun.head.lemma in ("occupy", "take"):
        return noun.subtree()[0]
    return noun.head if noun.dep == "pobj" and noun.head.low in prepositions else None
