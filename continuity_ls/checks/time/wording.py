"""What the time checks share in reporting: the conflict itself, and edits to numbers and dates."""

from collections.abc import Iterable, Iterator
from math import sqrt

from continuity_ls.checks.conflicts import Conflict, Proposal, restate
from continuity_ls.findings import Code, Keep
from continuity_ls.reading import dates, numbers
from continuity_ls.reading.claims import Claim
from continuity_ls.reading.dates import Date, Part
from continuity_ls.reading.passages import Span

HINT = 0.5


def conflict(
    claim: Claim,
    canon: Claim,
    message: str,
    reliability: float,
    proposals: Iterable[Proposal] = (),
    also: Iterable[Claim] = (),
) -> Conflict:
    """`reliability` is how often such a difference is an error, when both sides were read rightly."""
    confidence = sqrt(claim.sure * canon.sure) * min(claim.stance.trust, canon.stance.trust) * reliability
    is_hedged = claim.stance.hedged or canon.stance.hedged
    return Conflict(
        code=Code.TIME,
        message=message,
        at=claim.span,
        evidence=tuple(each.span for each in (canon, *also) if each is not claim),
        confidence=min(confidence, HINT) if is_hedged else confidence,
        subject=claim.subject,
        point=f"{claim.aspect} {claim.value}, not {canon.value}",
        against=canon if canon.is_fact else None,
        proposals=tuple(proposals),
    )


def renumber(claim: Claim, number: Span | None, value: float, keep: Keep) -> Iterator[Proposal]:
    if number and value >= 1:
        yield restate(claim, number, numbers.spell(round(value), number.text), keep)


def redate(claim: Claim, date: Date, part: Part, value: int, keep: Keep) -> Iterator[Proposal]:
    """Change one part of a date that stands in a claim's passage."""
    if written := date.written(part):
        span = Span(claim.passage, written.start, written.end)
        if part is Part.DAY:
            yield restate(claim, span, numbers.spell(value, span.text), keep)
        else:
            yield restate(claim, span, dates.name(part, value) + "s" * span.text.endswith("days"), keep)
