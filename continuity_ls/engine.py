"""The one door for every surface: texts in; findings, canon and repairs out.

An engine does no input or output beyond what its parser does, and belongs to one thread at a time.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.remarks import remarks, tempered
from continuity_ls.checks.review import is_alarm, review, setup_findings
from continuity_ls.checks.runner import Runner
from continuity_ls.checks.setup import marker_problems
from continuity_ls.findings import Edit, Finding, Repairs, Report, Tally
from continuity_ls.reading.passages import passage_order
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
    # The findings with no alarm waived. Repairs are verified on these: an edit undoes its scene's waivers.
    strict: tuple[Finding, ...]

    def __init__(self, parser: Parser, is_partial: bool = False) -> None:
        """`is_partial` says that it will be given only some pages of the book."""
        self.story = Story(parser)
        self._runner = Runner(self.story, is_partial)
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
        setup = setup_findings(problems, snapshot)
        self.strict = (*reviewed, *setup)
        self.report = Report(
            findings=(*(tempered(self.story, *each) for each in reviewed.items()), *setup),
            complete=not any(problem.unchecked for problem in problems),
        )
        return self.report

    def consider(self, opinion: Opinion) -> Report:
        """Show another reader's findings and facts beside our own, for as long as their words stand."""
        self.story.opinion = opinion
        return self.update(self.snapshot)

    def alarms(self) -> list[Conflict]:
        """Those of our own checks, in no order, whatever has been dismissed or waived."""
        return list(filter(is_alarm, self._runner.conflicts))

    def sites(self, finding: Finding) -> list[Conflict]:
        return self._sites.get(finding.id, [])

    def repairs(self, finding: Finding) -> Repairs:
        """Try each repair for a current finding on the whole project."""
        verified, withheld = [], []
        before, is_complete, sites = self.strict, self.report.complete, self.sites(finding)
        if not sites or not (candidates := propose.candidates(self.story, sites)):
            return Repairs()
        with self._tentatively() as attempt:
            for candidate in candidates:
                attempt(candidate.repair.edits)
                objection = verify.objection(finding, before, self.strict)
                if not objection and not verify.is_still_read(self.story, candidate):
                    objection = "the new wording would no longer be understood"
                if not is_complete:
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
        before = self.strict
        with self.trying(edits):
            reasons = (verify.objection(finding, before, self.strict) for finding in findings)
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
        unread = sorted(self.story.reader.index[FAULTY], key=passage_order)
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
