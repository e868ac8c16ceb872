"""How long the way between two places takes: "Orl is three days' ride from Tane"."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.durations import UNITS, Duration, duration_at
from continuity_ls.reading.entities import Entity
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.places.sites import called, is_site, landmark, listed, noun_after
from continuity_ls.reading.tokens import Token

_SLACK = 1.5  # one traveller may well be this much faster than another
_MEANS = lexicon.groups("places", "means")
_SLOWEST_FIRST = list(lexicon.data("places")["means"])


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Journey(Claim):
    ends: tuple[str, str]  # landmarks
    duration: Duration
    pace: int | None
    is_usual: bool  # how long the way takes, rather than how long one traveller took

    def agrees(self, other: Self) -> bool:
        shorter, longer = sorted((self, other), key=lambda journey: journey.duration.least)
        is_delayed = not longer.is_usual
        is_close = shorter.duration.most * _SLACK >= longer.duration.least
        return is_close or is_delayed or longer.is_outrun_at(shorter.pace)

    def is_outrun_at(self, other_pace: int | None) -> bool:
        """Whether a faster means would explain a shorter time."""
        if other_pace is None:
            return False
        return other_pace > (_SLOWEST_FIRST.index("horse") if self.pace is None else self.pace)


def pace(words: Iterable[Token]) -> int | None:
    """The fastest means of travel that some words name, by its rank."""
    return max((_SLOWEST_FIRST.index(_MEANS[w.lemma]) for w in words if w.lemma in _MEANS), default=None)


@reads(UNITS)
def travel_time(unit: Token) -> Iterator[Journey]:
    sentence = unit.sentence
    if not sentence.has({"from", "between"}) or not (duration := duration_at(unit)):
        return
    verb = syntax.verb_of(unit)
    is_way = any(unit.word(step) in listed("ways") for step in (1, 2, 3, 4))
    is_usual = is_way or verb.lemma in ("be", "lie") or (verb.lemma == "take" and verb.tag != "VBD")
    is_told = duration.words[0].word(-1) == "in" or verb.lemma == "take"
    if not (is_usual or is_told) or unit.word(1) in listed("dating") or not (ends := _ends(unit, verb)):
        return
    first, second = sorted(landmark(end) if isinstance(end, Token) else end.name for end in ends)
    if first != second:
        yield Journey(
            subject=first,
            aspect=f"journey to {called(second)}",
            value=_worded(duration),
            token=unit,
            span=Span.over(*(end for end in ends if isinstance(end, Token)), *duration.words),
            stance=modes.stance(verb),
            ends=(first, second),
            duration=duration,
            pace=pace(sentence.tokens),
            is_usual=is_usual or (verb.lemma == "take" and verb.passage.in_bible),
        )


def _worded(duration: Duration) -> str:
    """ "Ten minutes", for "ten-minute" too."""
    text = duration.span.text.lower()
    return (
        f"{text.removesuffix(f'-{duration.unit}')} {duration.unit}s"
        if text.endswith(f"-{duration.unit}")
        else text
    )


def _ends(unit: Token, verb: Token) -> tuple[Token, Token | Entity] | None:
    clause = [word for word in unit.sentence.tokens if word.i > unit.i or syntax.verb_of(word) is verb]

    def place_after(*prepositions: str) -> Token | None:
        nouns = (noun_after(word) for word in clause if word.low in prepositions)
        return next((noun for noun in nouns if noun and _is_somewhere(noun)), None)

    if (one := place_after("between")) and (other := one.child("conj")):
        return one, other
    if not (start := place_after("from")):
        return None
    reached = (word for word in clause if word.dep == "dobj" and word.head.lemma == "reach")
    subject = syntax.subject(verb) if verb.lemma in listed("standing") or unit.passage.in_bible else None
    goals = (place_after("to"), *reached, subject, _described(unit))
    goal = next((word for word in goals if word and _is_somewhere(word)), None)
    if found := goal or (unit.passage.topic if not verb.is_verb else None):
        return start, found
    return None


def _described(unit: Token) -> Token | None:
    """The place in "Orl, two days from the coast"."""
    comma = next(
        (word for step in range(-1, -5, -1) if (word := unit.beside(step)) and word.low == ","), None
    )
    return comma.beside(-1) if comma else None


def _is_somewhere(noun: Token) -> bool:
    entity = noun.entity
    if entity and entity.is_named:
        return not entity.gender and noun.low not in ("i", "you", "we")
    return noun.is_noun and is_site(noun.lemma)
