"""A journey made much faster than it can be, or given two different lengths."""

from collections.abc import Iterator
from typing import NamedTuple

from continuity_ls.checks.conflicts import Conflict, restate
from continuity_ls.checks.drift import drifts
from continuity_ls.checks.registry import each_history
from continuity_ls.findings import Code, Keep
from continuity_ls.reading import clock, modes, syntax
from continuity_ls.reading.dates import WEEKDAYS
from continuity_ls.reading.durations import DAY, UNITS, duration_at
from continuity_ls.reading.passages import Span, order
from continuity_ls.reading.readers.places.journeys import Journey, pace
from continuity_ls.reading.readers.places.sites import called, landmark, listed
from continuity_ls.reading.tokens import Token
from continuity_ls.story.chronology import holds, where
from continuity_ls.story.story import Story

_HASTE = 0.6  # hard riding may cut a journey to this share
_TOLD_WITHIN = 4  # sentences, from leaving to arriving
_LATER = frozenset({"later", "after", "next", "following"})


class Elapsed(NamedTuple):
    most: float  # minutes
    words: tuple[Token, ...]
    said: str


@each_history(Journey)
def two_lengths(story: Story, history: list[Journey]) -> Iterator[Conflict]:
    for drift in drifts(story, history):
        claim, canon = drift.claim, drift.canon
        if claim.token.sentence is not canon.token.sentence:
            yield drift.conflict(
                Code.PLACE,
                f"{_way(canon)} takes {claim.value} here, but {canon.value} {drift.there}.",
                restate(claim, claim.duration.span, canon.value, Keep.BIBLE),
                restate(canon, canon.duration.span, claim.value, Keep.PROSE),
                reliability=0.88,
            )


@each_history(Journey)
def too_fast(story: Story, history: list[Journey]) -> Iterator[Conflict]:
    journey = next((claim for claim in history if claim.stance.is_so and claim.is_usual), None)
    if journey is None:
        return
    measured = {claim.token.sentence for claim in history}
    for goal, start in (journey.ends, journey.ends[::-1]):
        for arrival in filter(_is_arrival, _uses(story, goal)):
            trip = [] if arrival.sentence in measured else _trip(story, arrival, start)
            elapsed = _elapsed(trip, arrival)
            is_hasty = elapsed and elapsed.most < journey.duration.least * _HASTE
            if (
                elapsed
                and is_hasty
                and not journey.is_outrun_at(pace(trip))
                and holds(story, journey, arrival)
            ):
                yield _conflict(journey, arrival, elapsed)


def _way(journey: Journey) -> str:
    return "The way between {} and {}".format(*map(called, journey.ends))


def _uses(story: Story, place: str) -> list[Token]:
    return story.mentions(place) if story.entity(place) else story.words([place])


def _is_arrival(place: Token) -> bool:
    if place.word(-1) == "of" and place.head.head.is_noun:
        place = place.head.head  # "the gates of Orl"
    verb = syntax.verb_of(place)
    is_reached = place.dep == "dobj" and verb.lemma in ("reach", "enter", "make")
    is_goal = is_reached or (
        place.head.low in ("in", "into", "at", "to") and verb.lemma in listed("arriving")
    )
    return is_goal and not place.passage.in_bible and modes.stance(verb).is_so


def _trip(story: Story, arrival: Token, start: str) -> list[Token]:
    """The words that tell of leaving `start` and arriving, or none if no such leaving is told close by."""
    near = (sentence for passage in story.around(arrival.passage, before=2) for sentence in passage.sentences)
    sentences = [sentence for sentence in near if order(sentence.tokens[0]) <= order(arrival)]
    words: list[Token] = []
    for sentence in reversed(sentences[-_TOLD_WITHIN:]):
        words = sentence.tokens + words
        if any(_is_departure(word, start) for word in sentence.tokens if word is not arrival):
            return words
    return []


def _is_departure(word: Token, start: str) -> bool:
    is_origin = word.head.lemma in listed("leaving") or word.head.low == "from" or word.word(-2) == "out"
    is_start = landmark(word) == start or word.lemma in listed("here")
    return is_origin and is_start and modes.stance(word).is_so


def _elapsed(trip: list[Token], arrival: Token) -> Elapsed | None:
    """The longest that the words allow the trip to have taken."""
    if durations := [found for unit in trip if unit.lemma in UNITS and (found := duration_at(unit))]:
        longest = max(durations, key=lambda duration: duration.most)
        return Elapsed(sum(each.most for each in durations), longest.words, longest.span.text.lower())
    if len(days := [word for word in trip if word.text in WEEKDAYS]) > 1:
        left, came = (WEEKDAYS.index(day.text) for day in (days[0], days[-1]))
        count = (came - left) % len(WEEKDAYS) or len(WEEKDAYS)
        return Elapsed((count + 0.5) * DAY, (days[-1],), f"from {days[0].text} to {days[-1].text}")
    if any(_is_another_day(word) for word in trip):
        return None
    times = [time for word in trip if clock.is_cue(word.lemma) and (time := clock.time_at(word))]
    marks = [*(time.words[-1] for time in times), *(word for word in trip if word.lemma == "day")]
    if morrow := next((word for word in marks if not _LATER.isdisjoint((word.word(-1), word.word(1)))), None):
        return Elapsed(1.5 * DAY, (morrow,), "about a day")
    exact = [time for time in times if time.is_exact]
    if len(exact) > 1 and (minutes := exact[0].until(exact[-1])):
        return Elapsed(minutes, exact[-1].words, f"from {exact[0].span.text} to {exact[-1].span.text}")
    bounds = [word for word in marks if word.word(-1) in ("by", "before", "that", "same", "for", "an", "one")]
    bounds = bounds or [
        word for word in arrival.sentence.find(listed("meals")) if word.word(-1) in ("by", "for")
    ]
    return Elapsed(0.75 * DAY, (bounds[-1],), "less than a day") if bounds else None


def _is_another_day(word: Token) -> bool:
    is_counted = word.lemma in ("day", "week") and word.word(-1) not in ("same", "that", *_LATER)
    return (
        word.text in WEEKDAYS or (is_counted and word.word(1) != "after") or word.lemma in listed("halting")
    )


def _conflict(journey: Journey, arrival: Token, elapsed: Elapsed) -> Conflict:
    there = where(journey.token, arrival)
    timing = (word for word in elapsed.words if word.sentence is arrival.sentence)
    return Conflict(
        code=Code.PLACE,
        message=f"{_way(journey)} takes {elapsed.said} here, but {journey.value} {there}.",
        at=Span.over(syntax.verb_of(arrival), arrival, *timing),
        evidence=(journey.span,),
        confidence=0.92 * journey.weight * modes.stance(arrival).trust,
        subject=journey.subject,
        point=f"{journey.aspect} faster than {journey.value}",
        against=journey,
    )
