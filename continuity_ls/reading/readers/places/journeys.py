"""How long the way between two places takes: "Orl is three days' ride from Tane"."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from continuity_ls.reading import modes, syntax
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.durations import UNITS, Duration, duration_at
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.places.sites import is_site, landmark, listed, noun_after
from continuity_ls.reading.tokens import Token

_SLACK = 1.5  # one traveller may well be this much faster than another


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Journey(Claim):
    ends: tuple[Token, Token]
    duration: Duration

    @property
    def is_by_shortcut(self) -> bool:
        return self.token.sentence.has(listed("shortcuts"))

    def agrees(self, other: Self) -> bool:
        shorter, longer = sorted((self.duration, other.duration), key=lambda duration: duration.least)
        return shorter.most * _SLACK >= longer.least or self.is_by_shortcut != other.is_by_shortcut


@reads(UNITS)
def travel_time(unit: Token) -> Iterator[Journey]:
    sentence = unit.sentence
    if not sentence.has({"from", "between"}) or not (duration := duration_at(unit)):
        return
    verb = syntax.verb_of(unit)
    is_usual = verb.lemma in ("be", "take", "lie") and unit.word(1) not in (
        "ago",
        "later",
        "after",
        "before",
        "old",
    )
    if not is_usual or not (ends := _ends(unit, verb)):
        return
    first, second = sorted(map(landmark, ends))
    if first != second:
        yield Journey(
            subject=first,
            aspect=f"journey to {second}",
            value=duration.span.text,
            token=unit,
            span=Span.over(*ends, *duration.words),
            stance=modes.stance(verb),
            ends=ends,
            duration=duration,
        )


def _ends(unit: Token, verb: Token) -> tuple[Token, Token] | None:
    def place_after(preposition: str) -> Token | None:
        nouns = (noun_after(word) for word in unit.sentence.find({preposition}))
        return next((noun for noun in nouns if noun and _is_somewhere(noun)), None)

    if (one := place_after("between")) and (other := one.child("conj")):
        return one, other
    start, subject = place_after("from"), syntax.subject(verb)
    goal = place_after("to") or (
        subject if subject and _is_somewhere(subject) and verb.lemma != "take" else None
    )
    return (start, goal) if start and goal else None


def _is_somewhere(noun: Token) -> bool:
    return is_site(noun.lemma) or bool(noun.entity and noun.entity.is_named and not noun.entity.gender)
