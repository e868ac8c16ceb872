"""A journey made much faster than it can be, or given two different lengths."""

from collections.abc import Iterator
from typing import NamedTuple

from continuity_ls.checks.conflicts import Conflict, restate
from continuity_ls.checks.drift import drifts
from continuity_ls.checks.registry import each_history
from continuity_ls.findings import Code, Keep
from continuity_ls.reading import clock, modes, syntax
from continuity_ls.reading.durations import DAY, UNITS, duration_at
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.places.journeys import Journey
from continuity_ls.reading.readers.places.sites import landmark, listed
from continuity_ls.reading.tokens import Token
from continuity_ls.story.chronology import holds, where
from continuity_ls.story.story import Story

_HASTE = 0.6  # hard riding may cut a journey to this share
_LATER = frozenset({"later", "after", "next", "following"})


class Elapsed(NamedTuple):
    most: float  # minutes
    words: tuple[Token, ...]


@each_history(Journey)
def two_lengths(story: Story, history: list[Journey]) -> Iterator[Conflict]:
    for drift in drifts(story, history):
        claim, canon = drift.claim, drift.canon
        yield drift.conflict(
            Code.PLACE,
            f"{_way(canon)} takes {claim.value} here, but {canon.value} {drift.there}.",
            restate(claim, claim.duration.span, canon.value.lower(), Keep.BIBLE),
            restate(canon, canon.duration.span, claim.value.lower(), Keep.PROSE),
            reliability=0.85,
        )


@each_history(Journey)
def too_fast(story: Story, history: list[Journey]) -> Iterator[Conflict]:
    journey = next((claim for claim in history if claim.stance.is_so), None)
    if journey is None:
        return
    for goal, start in (journey.ends, journey.ends[::-1]):
        for arrival in _uses(story, goal):
            if (
                not _is_arrival(arrival)
                or arrival.passage.in_bible
                or arrival.sentence is journey.token.sentence
            ):
                continue
            trip = _trip(arrival, landmark(start))
            elapsed = _elapsed(trip)
            if elapsed and elapsed.most < journey.duration.least * _HASTE and holds(story, journey, arrival):
                if journey.is_by_shortcut or not any(word.lemma in listed("shortcuts") for word in trip):
                    yield _conflict(journey, arrival, elapsed)


def _way(journey: Journey) -> str:
    start, goal = (name if name[0].isupper() else f"the {name}" for name in map(landmark, journey.ends))
    return f"The way between {start} and {goal}"


def _uses(story: Story, place: Token) -> list[Token]:
    return (
        story.mentions(place.entity.name)
        if place.entity and place.entity.is_named
        else story.words([place.lemma])
    )


def _is_arrival(place: Token) -> bool:
    verb = syntax.verb_of(place)
    is_goal = (
        verb.lemma in ("reach", "enter", "make")
        if place.dep == "dobj"
        else place.head.low in ("in", "into", "at", "to")
    )
    return is_goal and verb.lemma in listed("arriving") and modes.stance(verb).is_so


def _trip(arrival: Token, start: str) -> list[Token]:
    """The words that tell of leaving `start` and arriving, or none if no such leaving is told close by."""
    sentences = arrival.passage.sentences[max(arrival.sentence.index - 1, 0) : arrival.sentence.index + 1]
    for told in (sentences[-1:], sentences):
        words = [token for sentence in told for token in sentence.tokens]
        if any(_is_departure(word, start) for word in words if word is not arrival):
            return words
    return []


def _is_departure(word: Token, start: str) -> bool:
    is_origin = (
        word.head.lemma in ("leave", "quit", "depart") or word.head.low == "from" or word.word(-2) == "out"
    )
    return is_origin and landmark(word) in (start, "town", "here")


def _elapsed(trip: list[Token]) -> Elapsed | None:
    """The longest that the words allow the trip to have taken."""
    for unit in (word for word in trip if word.lemma in UNITS):
        if duration := duration_at(unit):
            return Elapsed(duration.most, duration.words)
    times = [word for word in trip if clock.is_cue(word.lemma) and clock.time_at(word)]
    for word in (word for word in trip if word in times or word.lemma == "day"):
        if word.word(-1) in _LATER or word.word(1) == "after":
            return Elapsed(1.5 * DAY, (word,))
    is_dated = any(word.tag == "NNP" and word.low.endswith("day") for word in trip)
    is_counted = any(word.lemma == "day" and word.word(-1) not in ("same", "that") for word in trip)
    bounded = [word for word in times if word.word(-1) in ("by", "before", "that", "same")]
    return Elapsed(0.75 * DAY, (bounded[-1],)) if bounded and not (is_dated or is_counted) else None


def _conflict(journey: Journey, arrival: Token, elapsed: Elapsed) -> Conflict:
    took = Span.over(*elapsed.words).text.lower() if len(elapsed.words) > 1 else "a day or less"
    return Conflict(
        code=Code.PLACE,
        message=f"{_way(journey)} takes {took} here, but {journey.value} {where(journey.token, arrival)}.",
        at=Span.over(syntax.verb_of(arrival), arrival, *elapsed.words),
        evidence=(journey.span,),
        confidence=0.92 * journey.weight * modes.stance(arrival).trust,
        subject=journey.subject,
        point=f"{journey.aspect} faster than {journey.value}",
        against=journey,
    )
