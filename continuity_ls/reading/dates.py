"""Dates, whole or in part: Monday the third of June, 15 Jan. 1987, the winter of 1930, Christmas Eve."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from continuity_ls.reading import lexicon, numbers
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.tokens import Token

_CALENDAR = lexicon.data("calendar")
WEEKDAYS, MONTHS, SEASONS = (_CALENDAR[name].split() for name in ("weekdays", "months", "seasons"))
_FEASTS = {name.lower(): day for name, day in _CALENDAR["feasts"].items()}
_OTHER_SEASON_NAMES: dict[str, str] = _CALENDAR["other_season_names"]
_SHORT_MONTHS = [month[:3] for month in MONTHS]


class Part(StrEnum):
    WEEKDAY = "weekday"  # 0 is Monday
    DAY = "date"
    MONTH = "month"  # 1 is January
    SEASON = "season"  # 0 is winter
    YEAR = "year"


@dataclass(frozen=True, slots=True)
class Written:
    """One part of a date, and where it stands in the text."""

    part: Part
    value: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Date:
    parts: tuple[Written, ...]

    @property
    def start(self) -> int:
        return self.parts[0].start

    @property
    def end(self) -> int:
        return self.parts[-1].end

    def written(self, part: Part) -> Written | None:
        return next((written for written in self.parts if written.part is part), None)

    def __getitem__(self, part: Part) -> int | None:
        written = self.written(part)
        return written.value if written else None


def _any(words: list[str]) -> str:
    return "|".join(re.escape(word) for word in sorted(words, key=len, reverse=True))


def _capitalised(words: list[str]) -> str:
    return _any([*words, *map(str.upper, words)])


_ORDINAL = rf"(?:(?:twenty|thirty)[- ])?(?:{_any(lexicon.data('numbers')['ordinals'].split())})"
_PARTS = re.compile(
    rf"""\b(?:(?P<iso>[12]\d\d\d-[01]\d-[0-3]\d)
    |(?P<feast>{_capitalised([*_CALENDAR["feasts"]])})
    |(?P<weekday>(?:{_capitalised(WEEKDAYS)})s?)
    |(?P<month>{_capitalised(MONTHS)}|(?:{_any([*_SHORT_MONTHS, "Sept"])})(?=\.?\ \d)
        |(?<=\d\ )(?:{_any(_SHORT_MONTHS)}))
    |(?P<season>(?i:{_any([*SEASONS, *_OTHER_SEASON_NAMES])}))
    |(?P<year>(?<![$£€#.:])[12]\d\d\d(?![.:,]\d|\ ?(?:hours|hrs|miles|feet|men|years|people|words)))
    |(?P<date>(?<![:.])(?:[0-2]?\d|3[01])(?:st|nd|rd|th|d)?(?![:.]\d|\ ?[ap]\.?m\b)|(?i:{_ORDINAL}))
    )\b""",
    re.VERBOSE,
)
_NAMES = (
    *WEEKDAYS,
    *(f"{day}s" for day in WEEKDAYS),
    *MONTHS,
    *_SHORT_MONTHS,
    *SEASONS,
    *_OTHER_SEASON_NAMES,
    "sept",
    *_FEASTS,
)
_CUES = frozenset(name.lower().split()[0] for name in _NAMES) - {"new", "may"}
_OTHER_CUES = re.compile(r"\d\d\d\d|May|MAY|New Year")
_LONGEST = 50  # characters that a date can run to, either side of its cue
_JOINT = re.compile(r"(?:[ ,.—–-]|\b(?:the|of|in|day|morning|afternoon|evening|night|year)\b)*", re.I)
_DAY_JOINT = re.compile(r"[.,]? (?:day )?(?:of |the )?", re.I)


@lru_cache(256)
def dates_in(text: str, start: int = 0, end: int = sys.maxsize) -> tuple[Date, ...]:
    runs: list[list[Written]] = []
    for match in _PARTS.finditer(text, start, end):
        parts = list(_read(match))
        if runs and _continues(runs[-1], parts[0], text):
            runs[-1] += parts
        else:
            runs.append(parts)
    return tuple(Date(tuple(run)) for run in runs if _is_date(run, text))


@lru_cache(1)  # several readers ask in turn
def _cued_dates(passage: Passage) -> tuple[Date, ...]:
    text = passage.paragraph.text
    cues = [
        word.start for sentence in passage.sentences if sentence.has(_CUES) for word in sentence.find(_CUES)
    ]
    cues += [match.start() for match in _OTHER_CUES.finditer(text)]
    if not cues:
        return ()
    start, end = text.rfind(" ", 0, max(min(cues) - _LONGEST, 0)), text.find(" ", max(cues) + _LONGEST)
    return dates_in(text, start + 1, end if end > 0 else len(text))


def dates_of(passage: Passage) -> Iterator[tuple[Date, list[Token]]]:
    """Each date in a passage, with its words."""
    for date in _cued_dates(passage):
        words = [t for t in passage.tokens if t.start < date.end and date.start < t.end and not t.is_supplied]
        is_someone = len(words) == 1 and words[0].entity and words[0].entity.kind is Kind.PERSON
        if words and not is_someone:
            yield date, words


def _read(match: re.Match[str]) -> Iterator[Written]:
    word, (start, end) = match[0].lower(), match.span()
    match match.lastgroup:
        case "iso":
            for part, first, last in ((Part.YEAR, 0, 4), (Part.MONTH, 5, 7), (Part.DAY, 8, 10)):
                yield Written(part, int(word[first:last]), start + first, start + last)
        case "feast":
            month, day = _FEASTS[word]
            yield Written(Part.MONTH, month, start, end)
            if day:
                yield Written(Part.DAY, day, start, end)
        case "weekday":
            yield Written(Part.WEEKDAY, WEEKDAYS.index(word.title().removesuffix("s")), start, end)
        case "month":
            yield Written(Part.MONTH, _SHORT_MONTHS.index(word[:3].title()) + 1, start, end)
        case "season":
            yield Written(Part.SEASON, SEASONS.index(_OTHER_SEASON_NAMES.get(word, word)), start, end)
        case name:
            digits = re.match(r"\d+", word)
            value = int(digits[0]) if digits else int(numbers.parse_number(word) or 0)
            yield Written(Part(str(name)), value, start, end)


def _continues(run: list[Written], following: Written, text: str) -> bool:
    last = run[-1]
    between = text[last.end : following.start]
    if any(written.part is following.part for written in run):
        return False
    if last.part is Part.DAY and len(run) == 1:
        return following.part is Part.MONTH and bool(_DAY_JOINT.fullmatch(between)) and "," not in between
    if following.part is Part.DAY:
        return last.part in (Part.WEEKDAY, Part.MONTH) and bool(_DAY_JOINT.fullmatch(between))
    ends_sentence = "." in between and last.end - last.start > len("Sept")
    return bool(_JOINT.fullmatch(between)) and not ends_sentence


def _is_date(run: list[Written], text: str) -> bool:
    """Whether these are more than a number, a name such as April, or a verb such as "fall"."""
    if any(w.part is Part.MONTH and not 1 <= w.value <= len(MONTHS) for w in run):
        return False
    if len(run) > 1:
        return True
    (only,) = run
    word = text[only.start : only.end]
    before = re.findall(r"[\w']+", text[max(only.start - 20, 0) : only.start].lower())[-2:]
    leads = lexicon.words("calendar", "leads")
    if word.title() in lexicon.words("calendar", "doubtful"):
        is_described = re.match(r" (?:morning|day|afternoon|evening|night|sun|heat|rain)", text[only.end :])
        return bool(is_described or len(text) == len(word) or leads.intersection(before[-1:]))
    if word.lower() in ("fall", "spring"):
        return len(text) == len(word) or before == ["in", "the"] or bool(leads.intersection(before[-1:]))
    return only.part is not Part.DAY


def name(part: Part, value: int) -> str:
    """A part of a date, fit to show."""
    names = {Part.WEEKDAY: WEEKDAYS, Part.MONTH: ["", *MONTHS], Part.SEASON: SEASONS}
    return str(names[part][value]) if part in names else str(value)
