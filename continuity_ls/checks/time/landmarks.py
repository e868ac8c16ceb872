"""A book that names few dates means each of them, so one that is nearly another is likely a slip for it."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.registry import whole_story
from continuity_ls.checks.time.echoes.contrasts import differing
from continuity_ls.checks.time.wording import redate
from continuity_ls.findings import Code, Keep
from continuity_ls.reading.dates import Date, Part
from continuity_ls.reading.readers.time.mentions import Measure, Timed
from continuity_ls.reading.readers.time.present import is_dateline
from continuity_ls.story.chronology import where
from continuity_ls.story.story import Story, derived

_FEW = 5  # different dates in the book
_CONFIDENCE = 0.62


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
                yield _conflict(timed, date, canon, landmark)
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


def _conflict(timed: Timed, date: Date, canon: Timed, landmark: Date) -> Conflict:
    return Conflict(
        code=Code.TIME,
        message=f"This says “{timed.value}”, but the date given {where(canon.token, timed.token)} "
        f"is “{canon.value}”.",
        at=timed.span,
        evidence=(canon.span,),
        confidence=_CONFIDENCE,
        subject=timed.subject,
        point=f"{timed.value}, not {canon.value}",
        proposals=tuple(redate(timed, date, Part.MONTH, landmark[Part.MONTH] or 1, Keep.BIBLE)),
        is_guess=True,
    )
