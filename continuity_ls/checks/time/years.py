"""An age, or a count of years since an event, that does not fit the year in which it happened."""

from collections.abc import Iterator
from dataclasses import dataclass

from continuity_ls.checks.conflicts import Conflict, Proposal
from continuity_ls.checks.registry import each_subject, whole_story
from continuity_ls.checks.time.ages import ages_of
from continuity_ls.checks.time.lapse import lapse, year_at
from continuity_ls.checks.time.wording import HINT, conflict, redate, renumber
from continuity_ls.findings import Keep
from continuity_ls.reading.claims import Claim
from continuity_ls.reading.dates import Part
from continuity_ls.reading.durations import YEAR
from continuity_ls.reading.passages import Span, order
from continuity_ls.reading.readers.time.ages import Age, FormerAge
from continuity_ls.reading.readers.time.occasions import Occasion
from continuity_ls.reading.readers.time.periods import Period
from continuity_ls.reading.readers.time.present import STORY, Manner, Now, is_dateline
from continuity_ls.reading.readers.time.timings import Milestone, Timing
from continuity_ls.story.chronology import where
from continuity_ls.story.placing import era
from continuity_ls.story.story import Story
from continuity_ls.story.unmarked import is_out_of_tense

_GENERATION = 20  # years


@dataclass(frozen=True, slots=True)
class _Birth:
    """The years in which some words put a birth."""

    earliest: float
    latest: float
    claim: Claim
    year: int | None = None  # of the age that it is worked out from
    source: Claim | None = None  # of that year


@each_subject(Age)
def age_against_birth(story: Story, claims: list[Age]) -> Iterator[Conflict]:
    yield from _births_differ(story, claims[0].subject)


@each_subject(FormerAge)
def former_age_against_birth(story: Story, claims: list[FormerAge]) -> Iterator[Conflict]:
    if not story.claims(Age, claims[0].subject):
        yield from _births_differ(story, claims[0].subject)


def _births_differ(story: Story, subject: str) -> Iterator[Conflict]:
    formers = [age for age in story.claims(FormerAge, subject) if age.stance.is_so]
    implied = filter(None, (_implied(story, age) for age in (*ages_of(story, subject), *formers)))
    births = sorted([*_stated(story, subject), *implied], key=_precedence)
    for birth in births[1:]:
        canon = births[0]
        is_apart = birth.latest < canon.earliest or canon.latest < birth.earliest
        if is_apart and not _is_compared_elsewhere(birth, canon):
            yield _clash(birth, canon)


def _precedence(birth: _Birth) -> tuple[bool, bool, tuple[int, ...]]:
    """The bible first, and there a year of birth before an age."""
    in_bible = birth.claim.in_bible
    return not in_bible, in_bible and birth.year is not None, order(birth.claim.token)


def _is_compared_elsewhere(birth: _Birth, canon: _Birth) -> bool:
    """Two years of birth, or two ages in one year, need no arithmetic."""
    is_same_year = type(birth.claim) is Age and birth.source is canon.source
    return type(birth.claim) is type(canon.claim) and (birth.year is None or is_same_year)


def _stated(story: Story, subject: str) -> Iterator[_Birth]:
    for aspect in ("time of birth", "time of founding"):
        for timing in story.claims(Milestone, subject, aspect):
            if timing.stance.is_so and timing.date and (year := timing.date[Part.YEAR]):
                yield _Birth(year, year, timing)


def _implied(story: Story, age: Age) -> _Birth | None:
    source: Claim | None = None
    if isinstance(age, FormerAge):
        source = _dating(story, age.occasion) if age.occasion and not age.year else None
        earliest = latest = age.year or (
            source.date[Part.YEAR] if isinstance(source, Timing) and source.date else None
        )
    elif (now := year_at(story, age.token)) and not is_out_of_tense(story, age.token):
        earliest, latest, source = now.earliest, now.latest, now.source
    else:
        return None
    return (
        _Birth(earliest - age.most, latest - age.least, age, earliest, source)
        if earliest and latest
        else None
    )


def _dating(story: Story, occasion: Occasion) -> Milestone | None:
    """Where the year of an occasion is given."""
    timings = story.claims(Milestone, occasion.subject, f"time of {occasion.kind}")
    dated = (
        t for t in timings if t.stance.is_so and t.date and t.date[Part.YEAR] and t.occasion.may_be(occasion)
    )
    return next(dated, None)


def _clash(birth: _Birth, canon: _Birth) -> Conflict:
    claim, other = birth.claim, canon.claim
    proposals: list[Proposal] = []
    if isinstance(claim, Age) and birth.year:
        proposals += renumber(claim, claim.number, birth.year - canon.latest, Keep.BIBLE)
    if isinstance(other, Timing) and other.date and not other.is_in_label:
        proposals += redate(other, other.date, Part.YEAR, round(birth.latest), Keep.PROSE)
    message = f"{claim.subject} is {_put(birth)} here, but {_put(canon)} {where(other.token, claim.token)}."
    # A generation's difference is a narrator looking back, or a namesake.
    reliability = HINT if birth.year and abs(birth.latest - canon.latest) > _GENERATION else 0.92
    return conflict(claim, other, message, reliability, proposals, filter(None, (birth.source, canon.source)))


def _put(birth: _Birth) -> str:
    if birth.year:
        return f"{birth.claim.value} in {birth.year}"
    return f"{'born' if birth.claim.aspect.endswith('birth') else 'founded'} in {birth.earliest}"


@whole_story
def year_against_the_bible(story: Story) -> Iterator[Conflict]:
    """The manuscript gives only one year for its action, and the bible another."""
    periods = [claim for claim in story.claims(Period) if claim.date[Part.YEAR]]
    given = [now for now in story.claims(Now, STORY, "year") if now.manner is Manner.STATED]
    if len(periods) != 1 or not periods[0].is_whole or len({now.date[Part.YEAR] for now in given}) != 1:
        return
    period, now = periods[0], given[0]
    year, own = period.date[Part.YEAR] or 0, now.date[Part.YEAR] or 0
    is_apart = (
        own < year or own > year + 1 + lapse(story, period.token, now.token.sentence.tokens[0]).told / YEAR
    )
    if is_apart and era(story, now.passage.setting) is None and not is_dateline(now.passage):
        message = f"It is {own} here, but the bible sets the story in {year}."
        yield conflict(now, period, message, 0.7, redate(now, now.date, Part.YEAR, year, Keep.BIBLE))


@each_subject(Milestone)
def years_since_against_the_year(story: Story, timings: list[Milestone]) -> Iterator[Conflict]:
    for timing in timings:
        since = timing.since if timing.stance.is_so else None
        dated = _dating(story, timing.occasion) if since else None
        now = year_at(story, timing.token) if dated else None
        if not (since and now and dated and dated.date and (year := dated.date[Part.YEAR])):
            continue
        if since.most / YEAR + 1 < now.earliest - year or now.latest - year + 1 < since.least / YEAR:
            there = where(dated.token, timing.token)
            message = f"{timing.occasion.name} is {timing.value} here, in {now}, but is in {year} {there}."
            number = Span.over(*since.number) if since.number and since.unit == "year" else None
            proposals = renumber(timing, number, now.earliest - year, Keep.BIBLE)
            yield conflict(timing, dated, message, 0.92, proposals, [now.source])
