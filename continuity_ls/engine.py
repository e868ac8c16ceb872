"""The one door for every surface: texts in; findings, canon and repairs out.

An engine does no input or output beyond what its parser does, and belongs to one thread at a time.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.remarks import remarks
from continuity_ls.checks.review import review, setup_findings
from continuity_ls.checks.runner import Runner
from continuity_ls.checks.setup import marker_problems
from continuity_ls.findings import Edit, Finding, Repairs, Report, Tally
from continuity_ls.reading.tokens import Parser
from continuity_ls.repair import propose, verify
from continuity_ls.story import canon
from continuity_ls.story.index import FAULTY
from continuity_ls.story.opinion import Opinion
from continuity_ls.story.story import Story
from continuity_ls.workspace.documents import Problem
from continuity_ls.workspace.snapshot import Snapshot


class Engine:
    snapshot: Snapshot
    report: Report

    def __init__(self, parser: Parser) -> None:
        self.story = Story(parser)
        self._runner = Runner(self.story)
        self._sites: dict[str, list[Conflict]] = {}

    def update(self, snapshot: Snapshot, keeps_cast: bool = False) -> Report:
        """Check the project as it now is. The cost follows what changed since the last call.

        `keeps_cast` puts off any change of cast until the next call, as suits a name that is half typed.
        """
        self._runner.update(self.story.update(snapshot, keeps_cast))
        own = self._runner.conflicts
        reviewed = review(self.story, [*own, *remarks(self.story, own)], snapshot)
        problems = [*snapshot.problems, *marker_problems(self.story), *self._faults(snapshot)]
        self._sites = {finding.id: sites for finding, sites in reviewed.items()}
        self.snapshot = snapshot
        self.report = Report(
            findings=(*reviewed, *setup_findings(problems, snapshot)),
            complete=not any(problem.unchecked for problem in problems),
        )
        return self.report

    def consider(self, opinion: Opinion) -> Report:
        """Show another reader's findings and facts beside our own, for as long as their words stand."""
        self.story.opinion = opinion
        return self.update(self.snapshot)

    def sites(self, finding: Finding) -> list[Conflict]:
        return self._sites.get(finding.id, [])

    def repairs(self, finding: Finding) -> Repairs:
        """Try each repair for a current finding on the whole project."""
        verified, withheld = [], []
        before, sites = self.report, self.sites(finding)
        if not sites or not (candidates := propose.candidates(self.story, sites)):
            return Repairs()
        with self._tentatively() as attempt:
            for candidate in candidates:
                objection = verify.objection(
                    finding, before.findings, attempt(candidate.repair.edits).findings
                )
                if not objection and not verify.is_still_read(self.story, candidate):
                    objection = "the new wording would no longer be understood"
                if not before.complete:
                    objection = "part of the project could not be read"
                if objection:
                    withheld.append((candidate.repair, objection))
                else:
                    verified.append(candidate.repair)
        return Repairs(tuple(verified), tuple(withheld))

    def objection(self, findings: Sequence[Finding], edits: Sequence[Edit]) -> str:
        """Why some edits, made together, do not settle these findings; "" if they do."""
        if verify.overlap(edits):
            return "they change the same words"
        before = self.report
        with self.trying(edits) as after:
            reasons = (verify.objection(finding, before.findings, after.findings) for finding in findings)
            return next(filter(None, reasons), "")

    def tally(self) -> Tally:
        scenes = sum(not setting.in_bible and setting.has_text for setting in self.story.settings)
        return Tally(len(self.snapshot.documents), scenes, len(canon.canon(self.story).facts()))

    @contextmanager
    def trying(self, edits: Sequence[Edit]) -> Iterator[Report]:
        """The engine as it would be after some edits, for the length of the block."""
        with self._tentatively() as attempt:
            yield attempt(edits)

    @contextmanager
    def _tentatively(self) -> Iterator[Callable[[Sequence[Edit]], Report]]:
        """Gives a function that makes edits to the project as it is now, each time in place of the last."""
        snapshot = self.snapshot
        try:
            yield lambda edits: self.update(verify.patched(snapshot, edits))
        finally:
            self.update(snapshot)

    def _faults(self, snapshot: Snapshot) -> list[Problem]:
        """Our own failures, which must not pass for a clean book."""
        unread = sorted(self.story.reader.index[FAULTY], key=lambda p: (p.setting.order, p.index))
        faults = [
            Problem(
                p.setting.document.file, f"A paragraph could not be read: {p.fault}.", at, at, unchecked=True
            )
            for p in unread
            for at in [p.setting.start + p.block.start]
        ]
        return faults + [
            Problem(snapshot.documents[0].file, fault, unchecked=True) for fault in self._runner.faults
        ]
