"""The finding that two times seem to be of one thing."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict, Proposal, restate
from continuity_ls.checks.time.differences import swaps
from continuity_ls.checks.time.echoes.contrasts import differing
from continuity_ls.checks.time.wording import redate
from continuity_ls.findings import Code, Keep
from continuity_ls.reading import syntax
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.time.mentions import Timed
from continuity_ls.story.chronology import where

_CONFIDENCE = 0.62  # below that of any rule, which says the same thing better


def guess(earlier: Timed, later: Timed) -> Conflict:
    return Conflict(
        code=Code.TIME,
        message=f"This says “{later.value}”, but it seems to be “{earlier.value}” "
        f"{where(earlier.token, later.token)}.",
        at=later.span,
        evidence=(_with_its_clause(earlier),),
        confidence=_CONFIDENCE,
        subject=later.subject,
        point=f"{later.value}, not {earlier.value}",
        is_guess=True,
        proposals=tuple(_proposals(earlier, later)),
    )


def _with_its_clause(timed: Timed) -> Span:
    clause = syntax.clause(timed.token)
    return Span(timed.passage, min(clause.start, timed.span.start), max(clause.end, timed.span.end))


def _proposals(earlier: Timed, later: Timed) -> Iterator[Proposal]:
    if earlier.length and later.length:
        yield from swaps(later, earlier, later.length, earlier.length)
    elif earlier.date and later.date:
        parts = differing(earlier.date, later.date)
        if len(parts) == 1 and later.span.start >= 0:
            yield from redate(later, later.date, parts[0], earlier.date[parts[0]] or 0, Keep.BIBLE)
    else:
        yield restate(later, later.span, earlier.value, Keep.BIBLE)
