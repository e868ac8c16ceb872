"""When or how a rule bars a deed: "on Sundays", "between midnight and six", all but "at low tide"."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from continuity_ls.reading import clock, lexicon, numbers
from continuity_ls.reading.clock import TimeOfDay
from continuity_ls.reading.tokens import Token

_CYCLES = [
    frozenset(word.lower() for word in lexicon.words("calendar", cycle)) for cycle in ("weekdays", "seasons")
]
_OPPOSITES: dict[str, str] = lexicon.data("deeds")["opposites"]
_CIRCUMSTANCES: dict[str, str] = lexicon.data("deeds")["circumstances"]
_ORDINALS: list[str] = lexicon.data("decrees")["ordinals"].split()
_DAY = 24 * 60
_LEEWAY = 90  # minutes by which "only at dawn" may be stretched


@dataclass(frozen=True, slots=True)
class Occasion:
    words: frozenset[str] = frozenset()  # one of these lemmas shows it
    of: str = ""  # the noun that such a word must go with: the "tide" of "high tide"
    hours: TimeOfDay | None = None

    def takes_in(self, time: TimeOfDay) -> bool:
        """Whether the whole of a time lies within its hours."""
        if self.hours is None or time.is_ambiguous:
            return False
        start = (time.earliest - self.hours.earliest) % _DAY
        return start + time.latest - time.earliest < self.hours.latest - self.hours.earliest


def occasion_in(words: Sequence[Token]) -> Occasion | None:
    """The days or the hours that some words name."""
    own = list(takewhile(lambda word: word.text not in ",;." and word.low != "but", words))
    if days := frozenset(day for word in own for cycle in _CYCLES if (day := singular(word)) in cycle):
        return Occasion(days)
    return (
        Occasion(hours=hours)
        if any(word.low == "between" for word in own) and (hours := _hours(own))
        else None
    )


def occasion_outside(words: Sequence[Token]) -> Occasion | None:
    """All that "only" leaves out, where these words follow it."""
    named = {singular(word) for word in words}
    if cycle := next((cycle for cycle in _CYCLES if cycle & named), None):
        return Occasion(cycle - named)
    if hours := _hours(words):
        return Occasion(hours=_stretch(hours.latest + _LEEWAY, hours.earliest - _LEEWAY, words))
    for word in words:
        if word.dep == "nummod" and (most := numbers.parse_number(word.low)):
            return Occasion(frozenset(_ORDINALS[int(most) :]), word.head.lemma)
        if word.tag[:2] in ("JJ", "RB", "NN") and (opposites := _opposites(word.low) - named):
            return Occasion(opposites, word.head.lemma if word.dep == "amod" else "")
    return None


def singular(word: Token) -> str:
    return lexicon.lemma(word.low, "NNS")


def _opposites(word: str) -> frozenset[str]:
    return frozenset(lexicon.antonyms(word) + _CIRCUMSTANCES.get(_OPPOSITES.get(word, ""), "").split())


def _hours(words: Sequence[Token]) -> TimeOfDay | None:
    times = [time for word in words if clock.is_cue(word.low) and (time := clock.time_at(word))]
    if not times or times[0].is_ambiguous:
        return None
    first, joint = times[0], next((word for word in words if word.low == "and"), None)
    if joint is None or all(word.low != "between" for word in words):
        return first if len(times) == 1 and words[0].low not in ("after", "before") else None
    if len(times) > 1 and not times[1].is_ambiguous:
        return _stretch(first.latest, times[1].earliest, words)
    hour = numbers.parse_number(joint.word(1))
    return (
        _stretch(first.latest, first.latest + (hour * 60 - first.latest) % (_DAY / 2), words)
        if hour
        else None
    )


def _stretch(start: float, end: float, words: Sequence[Token]) -> TimeOfDay:
    return TimeOfDay(start, start + (end - start) % _DAY, tuple(words))
