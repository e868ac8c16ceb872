"""A book that seldom says when things were means it each time, so a near miss is likely a slip."""

from collections.abc import Iterator
from itertools import pairwise

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.registry import whole_story
from continuity_ls.checks.time.echoes.contrasts import differing
from continuity_ls.checks.time.echoes.reporting import guess
from continuity_ls.checks.time.lapse import lapse
from continuity_ls.reading.dates import MONTHS, Date, Part
from continuity_ls.reading.durations import UNITS
from continuity_ls.reading.readers.time.mentions import Measure, Timed
from continuity_ls.reading.readers.time.present import Now, is_dateline
from continuity_ls.story.chronology import same_thread
from continuity_ls.story.story import Story, derived

_FEW = 5  # different dates in the book
_SEASONS_ON = 5  # months


@derived
def _dated(story: Story) -> list[tuple[Timed, Date]]:
    found = ((timed, timed.date) for timed in story.claims(Timed, Measure.DATE) if timed.date)
    return [
        (timed, date) for timed, date in found if date[Part.MONTH] and (date[Part.DAY] or date[Part.YEAR])
    ]


@whole_story
def landmark_is_misdated(story: Story) -> Iterator[Conflict]:
    dated = _dated(story)
    if len({(date[Part.MONTH], date[Part.DAY]) for _, date in dated}) > _FEW:
        return
    for place, (timed, date) in enumerate(dated):
        is_alone = sum(not differing(date, other) for _, other in dated) == 1
        if not (is_alone and _looks_back(timed)):
            continue
        for canon, landmark in dated[:place]:
            is_repeated = sum(not differing(landmark, other) for _, other in dated) > 1
            if canon.passage is not timed.passage and _is_nearly(date, landmark, is_repeated):
                yield guess(canon, timed)
                break


def _looks_back(timed: Timed) -> bool:
    """Whether a date is given as one already known, rather than as news or a guess."""
    words = timed.token.sentence.tokens
    is_past = (
        any(word.tag in ("VBD", "VBN") and word.quoted for word in words)
        if timed.token.quoted
        else timed.stance.earlier
    )
    is_guessed = (
        "or" in (timed.token.word(-1), timed.token.word(-2))
        or timed.stance.hedged
        or timed.stance.modal in ("will", "shall")
    )
    return is_past and not (is_guessed or timed.in_bible or is_dateline(timed.passage))


def _is_nearly(date: Date, landmark: Date, is_repeated: bool) -> bool:
    parts, day = differing(date, landmark), date[Part.DAY]
    if day and day > 1 and day == landmark[Part.DAY]:
        return parts == [Part.MONTH]
    is_same_year = date[Part.YEAR] is not None and date[Part.YEAR] == landmark[Part.YEAR]
    return is_repeated and is_same_year and parts == [Part.MONTH]


@derived
def _months(story: Story) -> list[Timed]:
    """The months that the narration says its action is in."""
    dates = (timed for timed in story.claims(Timed, Measure.DATE) if _month(timed))
    narrated = (each for each in dates if not (each.token.quoted or each.in_bible or each.stance.earlier))
    return [timed for timed in narrated if _describes(timed) or _is_now(timed)]


def _describes(timed: Timed) -> bool:
    """ "That October morning", "the June sun"."""
    word, noun = timed.token, timed.token.beside(1)
    is_attribute = word.text in MONTHS and noun is not None and noun.tag == "NN"
    return is_attribute and word.word(-1) in ("that", "this", "the") and bool(timed.stance.given.trust)


def _month(timed: Timed) -> int:
    return (timed.date[Part.MONTH] or 0) if timed.date else 0


def _is_now(timed: Timed) -> bool:
    return any(isinstance(claim, Now) and claim.token is timed.token for claim in timed.passage.claims)


@whole_story
def month_is_forgotten(story: Story) -> Iterator[Conflict]:
    """A month that is taken for granted, half a year from the last, in a book that names few."""
    months = _months(story)
    for canon, timed in pairwise(months) if len(months) <= _FEW else ():
        apart = (_month(timed) - _month(canon)) % 12
        if apart >= _SEASONS_ON and _describes(timed) and same_thread(story, canon.token, timed.token):
            passed = lapse(story, canon.token, timed.token)
            has_turned = len(set(passed.months)) > 2
            if passed.told < (apart - 3) * UNITS["month"] and not has_turned:
                yield guess(canon, timed)
