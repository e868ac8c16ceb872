"""A month or a season that is not the one in which the story or the scene is set."""

from collections.abc import Iterator
from itertools import pairwise

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.registry import each_scene
from continuity_ls.checks.time.lapse import lapse
from continuity_ls.checks.time.marks import marks_before, marks_in
from continuity_ls.checks.time.wording import conflict, redate
from continuity_ls.findings import Keep
from continuity_ls.reading import lexicon
from continuity_ls.reading.dates import Date, Part
from continuity_ls.reading.durations import UNITS
from continuity_ls.reading.passages import Setting
from continuity_ls.reading.readers.time.hours import Hour
from continuity_ls.reading.readers.time.periods import Period
from continuity_ls.reading.readers.time.present import Manner, Now
from continuity_ls.reading.readers.time.signs import SeasonSign
from continuity_ls.reading.tokens import Token
from continuity_ls.story.chronology import where
from continuity_ls.story.placing import era
from continuity_ls.story.story import Story, derived

_NORTHERN = ({11, 12, 1, 2, 3}, {2, 3, 4, 5, 6}, {5, 6, 7, 8, 9}, {9, 10, 11, 12})  # generously, from winter
_SHORT_DAYS = {10, 11, 12, 1, 2, 3}
_WINTER_DARK = 20 * 60  # minutes after midnight
_NEARBY = 2500  # words


@derived
def _may_be_southern(story: Story) -> bool:
    return any(story.count(word) for word in sorted(lexicon.words("calendar", "southern")))


def months_of(story: Story, date: Date) -> set[int]:
    """The months that a date can fall in, or none if it does not tell."""
    month, season = date[Part.MONTH], date[Part.SEASON]
    if month:
        return {month}
    return set() if season is None or _may_be_southern(story) else _NORTHERN[season]


def _months_apart(story: Story, earlier: Date, later: Date) -> int:
    """The fewest months from one date on to the other."""
    first, second = earlier[Part.SEASON], later[Part.SEASON]
    if first is not None and second is not None:
        return max(3 * ((second - first) % 4) - 2, 0)
    return min(((b - a) % 12 for a in months_of(story, earlier) for b in months_of(story, later)), default=0)


def _is_seasonal(claim: object) -> bool:
    return isinstance(claim, Now | Period) and any(
        claim.date[part] is not None for part in (Part.MONTH, Part.SEASON)
    )


@derived
def _period(story: Story) -> Period | None:
    periods = [claim for claim in story.claims(Period) if _is_seasonal(claim)]
    return periods[0] if len(periods) == 1 and periods[0].is_whole and not periods[0].is_dateline else None


@each_scene
def out_of_season(story: Story, setting: Setting) -> Iterator[Conflict]:
    for claim in marks_in(story, setting):
        if isinstance(claim, Now) and _is_seasonal(claim):
            yield from [*_against_the_bible(story, claim), *_against_the_last_date(story, claim)][:1]


def _against_the_bible(story: Story, claim: Now) -> Iterator[Conflict]:
    period = _period(story)
    if period is None or era(story, claim.passage.setting):
        return
    apart = min(_months_apart(story, period.date, claim.date), _months_apart(story, claim.date, period.date))
    if apart > 1 and lapse(story, period.token, claim.token).told < UNITS["month"] * apart:
        message = f"It is {claim.value} here, but the bible sets the story in {period.value}."
        yield _clash(claim, period, message, 0.7 if claim.manner is Manner.MOVED_TO else 0.9)


def _against_the_last_date(story: Story, claim: Now) -> Iterator[Conflict]:
    """A month that is taken for granted, when nothing has moved the story on to it."""
    last = next((mark for mark in marks_before(story, claim.token) if _is_seasonal(mark)), None)
    if claim.manner is not Manner.IN_PASSING or not isinstance(last, Now):
        return
    if last.manner is Manner.MOVED_TO and not last.date[Part.MONTH]:
        return  # "in winter she read" may be any winter
    since, apart = lapse(story, last.token, claim.token), _months_apart(story, last.date, claim.date)
    opens_scene = claim.passage.setting is not last.passage.setting and claim.passage.index < 2
    if (
        since.words < _NEARBY
        and (apart - 1) * UNITS["month"] > since.told
        and apart > (4 if opens_scene else 2)
    ):
        message = f"It is {claim.value} here, but {last.value} {where(last.token, claim.token)}."
        yield _clash(claim, last, message, 0.75)


def _clash(claim: Now, canon: Now | Period, message: str, reliability: float) -> Conflict:
    proposals = [
        proposal
        for part in (Part.MONTH, Part.SEASON)
        if (value := canon.date[part]) is not None
        for proposal in redate(claim, claim.date, part, value, Keep.BIBLE)
    ]
    return conflict(claim, canon, message, reliability, proposals)


@each_scene
def nature_out_of_season(story: Story, setting: Setting) -> Iterator[Conflict]:
    claims = [claim for passage in story.passages(setting) for claim in passage.claims]
    for sign in (claim for claim in claims if isinstance(claim, SeasonSign)):
        season = _season_at(story, sign.token)
        if season and sign.months.isdisjoint(months_of(story, season.date)):
            there = where(season.token, sign.token)
            yield conflict(sign, season, f"This has {sign.value}, but it is {season.value} {there}.", 0.7)
    hours = [claim for claim in claims if isinstance(claim, Hour)]
    for hour, sun in pairwise(hours):
        is_late = not hour.time.is_ambiguous and hour.time.is_exact and hour.time.earliest >= _WINTER_DARK
        season = (
            _season_at(story, sun.token)
            if is_late and sun.is_sunlit and sun.passage is hour.passage
            else None
        )
        if season and months_of(story, season.date) <= _SHORT_DAYS:
            there = where(season.token, sun.token)
            message = f"The sun is up at {hour.value} here, but it is {season.value} {there}."
            yield conflict(sun, season, message, 0.8, also=[hour])


def _season_at(story: Story, word: Token) -> Now | Period | None:
    """What gives the time of year at a word, unless the story may have moved on from it."""
    last = next((mark for mark in marks_before(story, word) if _is_seasonal(mark)), None)
    found = last if isinstance(last, Now) else None if era(story, word.passage.setting) else _period(story)
    if found is None or _may_be_southern(story):
        return None
    since = lapse(story, found.token, word)
    is_near = found.in_bible or since.words < (_NEARBY if found.date[Part.DAY] is None else 3 * _NEARBY)
    return found if since.told < UNITS["month"] and is_near else None
