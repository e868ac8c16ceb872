"""How much story time can lie between two words, and what year it is at one."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from continuity_ls.reading.claims import Claim
from continuity_ls.reading.dates import Part, dates_of
from continuity_ls.reading.durations import DAY, UNITS, YEAR
from continuity_ls.reading.passages import Passage, Setting, order
from continuity_ls.reading.readers.time.periods import Period
from continuity_ls.reading.readers.time.present import STORY, Manner, Now
from continuity_ls.reading.readers.time.steps import Step
from continuity_ls.reading.tokens import Token
from continuity_ls.story.chronology import same_thread
from continuity_ls.story.placing import era
from continuity_ls.story.story import Story, derived

NEARBY = 5000  # words, within which "the house" or "the party" is still the same one
_NEW_AGE = re.compile(r"\b(?:epilog|coda|afterword|(?:part|book|volume) (?!one|1\b|i\b)\w)", re.I)
_GENERATION = 40 * YEAR
_OPENING = 2  # paragraphs
_FAR = 150_000  # words, beyond which any amount of time may have passed
_STILL_THAT_YEAR = 3000  # words, for a year that is only mentioned


@dataclass(frozen=True, slots=True)
class Lapse:
    """What a stretch of the manuscript says of time passing. Lengths are in minutes."""

    words: int = 0
    least: float = 0
    told: float = 0  # the most that its own words allow
    months: tuple[int, ...] = ()  # those that it moves through
    firm: float = 0  # what it counts out, as in "two years later"

    def __add__(self, other: "Lapse") -> "Lapse":
        return Lapse(
            self.words + other.words,
            self.least + other.least,
            self.told + other.told,
            self.months + other.months,
            self.firm + other.firm,
        )

    @property
    def most(self) -> float:
        """With the time that goes by unremarked, of which a long book holds far more than a short one."""
        unremarked = (self.words / 150 + (self.words / 2000) ** 2) * DAY
        turning = sum((later - month) % 12 for month, later in pairwise(self.months)) * UNITS["month"]
        return max(self.told, turning) + unremarked


@dataclass(frozen=True, slots=True)
class Year:
    earliest: int
    latest: int
    source: Claim

    def __str__(self) -> str:
        return str(self.earliest)


def lapse(story: Story, first: Token, second: Token) -> Lapse:
    """From one word to a later one. The bible speaks from the story's opening."""
    found = Lapse()
    for stretch in _stretches(story, first, second):
        found += stretch
        if found.words > _FAR:
            break
    years = [_last_year(story, word) for word in (first, second)]
    if years[1] and (start := years[0] or _first_year(story)):
        passed = (_year_in(years[1]) - _year_in(start)) * YEAR
        least = 0 if first.passage.in_bible else max(found.least, passed - YEAR)
        return replace(
            found,
            least=least,
            told=max(found.told, passed + YEAR * (passed > 0)),
            firm=max(found.firm, passed),
        )
    return replace(found, least=0) if first.passage.in_bible else found


def _stretches(story: Story, first: Token, second: Token) -> Iterator[Lapse]:
    start, end = first.passage.setting, second.passage.setting
    thread = era(story, end)
    for setting in story.between(start, end):
        if setting.in_bible or era(story, setting) != thread:
            continue
        if setting in (start, end):
            passages = story.passages(setting)
            begin = first.passage.index if setting is start else 0
            finish = second.passage.index + 1 if setting is end else len(passages)
            yield _told(passages[begin:finish], after=first)
        else:
            yield _scene(story, setting)


@derived
def _scene(story: Story, setting: Setting) -> Lapse:
    found = _told(story.passages(setting))
    return replace(found, words=round(found.words, -2))  # so that typing seldom changes it


def _told(passages: Iterable[Passage], after: Token | None = None) -> Lapse:
    words, least, told, months, firm = 0, 0.0, 0.0, [], 0.0
    for passage in passages:
        words += passage.paragraph.text.count(" ") + 1
        if passage.index < _OPENING and _NEW_AGE.match(passage.paragraph.text):
            told += _GENERATION
        for claim in passage.claims:
            if isinstance(claim, Step) and not (after and order(claim.token) < order(after)):
                told += claim.most
                firm += claim.duration.minutes if claim.is_counted and claim.duration else 0
                least += claim.least if passage.index < _OPENING and claim.span.start < len("SUPER: “") else 0
            elif isinstance(claim, Now) and (month := month_of(claim)):
                months.append(month)
    return Lapse(words, least, told, tuple(months), firm)


def month_of(claim: Now) -> int | None:
    season = claim.date[Part.SEASON]
    return claim.date[Part.MONTH] or (None if season is None else 3 * season + 1)


def year_at(story: Story, word: Token) -> Year | None:
    """By the last year given on the word's own thread, or else by the bible."""
    source: Now | Period | None = _last_year(story, word)
    if source is None and (word.passage.in_bible or era(story, word.passage.setting) is None):
        periods = [claim for claim in story.claims(Period) if claim.date[Part.YEAR]]
        is_a_timeline = len({claim.date[Part.YEAR] for claim in periods}) > 2
        source = None if is_a_timeline else next(iter(periods), None)
    if source is None:
        return None
    since = Lapse() if word.passage.in_bible else lapse(story, source.token, word)
    if isinstance(source, Now) and source.manner is not Manner.STATED and since.words > _STILL_THAT_YEAR:
        return None
    year = _year_in(source)
    if isinstance(source, Now) and source.passage is not word.passage and _names_another_year(word, year):
        return None
    return Year(year + int(since.least / YEAR), year + round(since.most / YEAR + 0.3), source)


def _names_another_year(word: Token, year: int) -> bool:
    """Whether the paragraph has gone on to a later year, in words that were not read as doing so."""
    return any((date[Part.YEAR] or 0) > year and date.end <= word.start for date, _ in dates_of(word.passage))


def _year_in(claim: Now | Period) -> int:
    return claim.date[Part.YEAR] or 0


@derived
def _years(story: Story) -> list[Now]:
    return story.claims(Now, STORY, "year")


def _first_year(story: Story) -> Now | None:
    return next((claim for claim in _years(story) if era(story, claim.passage.setting) is None), None)


def _last_year(story: Story, word: Token) -> Now | None:
    if word.passage.in_bible:
        return None
    end = order(word.sentence.tokens[-1])
    before = (claim for claim in reversed(_years(story)) if order(claim.token) <= end)
    return next((claim for claim in before if same_thread(story, claim.token, word)), None)
