"""Another reader's findings, and its doubts of ours, for as long as their words and evidence stand."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from continuity_ls.checks.conflicts import HINT, Conflict
from continuity_ls.checks.review import ADVISORY, is_alarm
from continuity_ls.findings import Finding, Severity
from continuity_ls.reading.passages import Passage, Span
from continuity_ls.story.opinion import wording
from continuity_ls.story.story import Story


def remarks(story: Story, own: Sequence[Conflict]) -> Iterator[Conflict]:
    """Those that no check has made already."""
    found: defaultdict[Passage, list[Conflict]] = defaultdict(list)
    for conflict in own if story.opinion.remarks else ():
        if is_alarm(conflict) or conflict.code in ADVISORY:
            for passage in {span.passage for span in (conflict.at, *conflict.evidence)}:
                found[passage].append(conflict)
    for remark in story.opinion.remarks:
        marks = (remark.at, *remark.evidence)
        spans = [span for mark in marks if (span := mark.find(story.reader))]
        if len(spans) < len(marks):
            continue
        conflict = Conflict(
            code=remark.code,
            message=remark.message,
            at=spans[0],
            evidence=tuple(spans[1:]),
            confidence=remark.confidence,
            subject=remark.subject,
            point=remark.point,
            engine="claude",
            since=remark.since,
        )
        if not any(_says_the_same(conflict, other) for other in found[conflict.at.passage]):
            yield conflict


def tempered(story: Story, finding: Finding, sites: Sequence[Conflict]) -> Finding:
    """The finding, as a hint if the other reader let every one of its sites pass."""
    waived = story.opinion.waived
    if not waived or not all(is_alarm(s) and wording(s.at, s.evidence) in waived for s in sites):
        return finding
    message = f"{finding.message} Claude read both sides and did not query it."
    return replace(finding, severity=Severity.HINT, confidence=HINT, message=message)


def _says_the_same(remark: Conflict, own: Conflict) -> bool:
    def touches(span: Span, others: Sequence[Span]) -> bool:
        return any(span.overlaps(other) for other in others)

    if remark.code in ADVISORY or own.code in ADVISORY:
        return remark.code is own.code and touches(remark.at, (own.at, *own.evidence))
    is_reversed = touches(remark.at, own.evidence) and touches(own.at, remark.evidence)
    cites_alike = any(touches(span, own.evidence) for span in remark.evidence)
    is_alike = (
        remark.at.passage is own.at.passage and remark.code is own.code and remark.subject == own.subject
    )
    return is_reversed or remark.at.overlaps(own.at) or (is_alike and cites_alike)
