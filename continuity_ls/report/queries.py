"""Findings as an editor puts them to an author: numbered, with both passages."""

from collections.abc import Sequence
from dataclasses import dataclass

from continuity_ls.findings import Code, Finding
from continuity_ls.report.quotes import Quote, Quoter
from continuity_ls.workspace.decisions import Decisions

_STATUS = {None: "Needs review", "intentional": "Intentional", "later": "Meant for a later book"}
_ROOM = 220  # characters on either side of the words at issue


@dataclass(frozen=True, slots=True)
class Query:
    number: int
    finding: Finding
    status: str
    here: Quote
    evidence: list[Quote]
    repeats: list[Quote]

    @property
    def chapters(self) -> list[str]:
        return list(dict.fromkeys(quote.chapter for quote in (self.here, *self.evidence, *self.repeats)))


def section(finding: Finding) -> str:
    is_advisory = finding.code in (Code.THREAD, Code.CLEARANCE, Code.SETUP)
    return finding.code if is_advisory else "contradiction"


def queries(findings: Sequence[Finding], decisions: Decisions, quoter: Quoter) -> list[Query]:
    """Contradictions in reading order, then threads, then clearance with the riskiest first."""

    def rank(finding: Finding) -> tuple[int, float]:
        part = ("contradiction", Code.THREAD, Code.CLEARANCE, Code.SETUP).index(section(finding))
        return part, -finding.confidence if finding.code is Code.CLEARANCE else 0

    return [
        Query(
            number,
            finding,
            _STATUS[decisions.dismissal(finding.point)],
            quoter.place(finding.place, _ROOM),
            [quoter.place(place, _ROOM) for place in finding.evidence],
            [quoter.place(place) for place in finding.repeats],
        )
        for number, finding in enumerate(sorted(findings, key=rank), 1)
    ]
