"""The smallest edit in the author's voice, offered only if both engines bear it out."""

import re
from dataclasses import dataclass

from continuity_ls.checks.conflicts import Conflict, Proposal
from continuity_ls.checks.review import ADVISORY
from continuity_ls.claude import reading, stretches
from continuity_ls.claude.asking import Claude
from continuity_ls.claude.questions import ClaudeError, Question, Reach, tagged
from continuity_ls.claude.replies import Agreement, Rewrite
from continuity_ls.claude.tracing import span
from continuity_ls.engine import Engine
from continuity_ls.findings import Finding, Keep, Repair, Repairs
from continuity_ls.reading.passages import Span
from continuity_ls.repair import propose, verify

_ATTEMPTS = 3
_PIECE = re.compile(r"\w+(?:['-]\w+)*|\W")
_MARKUP = set("<>[]*_%")


@dataclass(frozen=True, slots=True)
class _Task:
    """One side of a finding to change, and the other to keep."""

    finding: Finding
    keep: Keep
    paragraph: str
    brief: str

    @classmethod
    def of(cls, finding: Finding, conflict: Conflict, keep: Keep) -> "_Task":
        changed, kept = _sides(conflict, keep)
        evidence = "\n".join(dict.fromkeys(map(_in_context, kept)))
        problem = f"{finding.message} The words at fault: “{changed.text}”"
        return cls(
            finding,
            keep,
            changed.passage.paragraph.text,
            f"{tagged('problem', problem)}\n{tagged('evidence', evidence)}",
        )


def _sides(conflict: Conflict, keep: Keep) -> tuple[Span, tuple[Span, ...]]:
    return (conflict.evidence[0], (conflict.at,)) if keep is Keep.PROSE else (conflict.at, conflict.evidence)


def _in_context(words: Span) -> str:
    paragraph = words.passage.paragraph
    return " ".join(filter(None, (*paragraph.trail[-1:], paragraph.label, paragraph.text)))


async def rewrite(engine: Engine, claude: Claude, finding: Finding, keep: Keep = Keep.BIBLE) -> Repairs:
    """`engine` must hold Claude's current opinion. Raises ClaudeError if Claude cannot be asked."""
    sites = engine.sites(finding)
    if not sites or not sites[0].evidence or finding.code in ADVISORY or keep is Keep.BOTH:
        return Repairs()
    task = _Task.of(finding, sites[0], keep)
    withheld: list[tuple[Repair, str]] = []
    for attempt in range(_ATTEMPTS):
        refused = (
            [tagged("refused", "\n".join(f"{r.title}: {why}" for r, why in withheld))] if withheld else []
        )
        with span("repair.propose", attempt=attempt):
            text = "\n".join([task.brief, tagged("paragraph", task.paragraph), *refused])
            answer = await claude.ask(Question("rewrite", text, Rewrite))
        with span("repair.verify", attempt=attempt):
            repair, objection = await _tried(engine, claude, task, answer)
        if not objection:
            return Repairs((repair,), tuple(withheld))
        withheld.append((repair, objection))
    return Repairs((), tuple(withheld))


async def _tried(engine: Engine, claude: Claude, task: _Task, answer: Rewrite) -> tuple[Repair, str]:
    changed, _ = _sides(engine.sites(task.finding)[0], task.keep)
    candidate = (proposal := _narrowed(changed, answer, task.keep)) and propose.rewording([proposal])
    if not proposal or not candidate:
        untried = Repair(f"Change “{answer.find}” to “{answer.replace}”", task.keep, ())
        return untried, "those words are not in the paragraph as plain text that can be changed"
    old = task.paragraph
    after = old[: proposal.span.start] + proposal.text + old[proposal.span.end :]
    agreement = await claude.ask(
        Question("verify", "\n".join([task.brief, tagged("before", old), tagged("after", after)]), Agreement)
    )
    if not agreement.agrees:
        return candidate.repair, agreement.reason.rstrip(".")
    return candidate.repair, await _objection(engine, claude, task.finding, candidate.repair)


def _narrowed(changed: Span, answer: Rewrite, keep: Keep) -> Proposal | None:
    """Only the words that differ, so that the writer's own marks around them are left alone."""
    passage, text = changed.passage, changed.passage.paragraph.text
    exact = (
        text.find(answer.find, max(changed.end - len(answer.find) - len(changed.text), 0))
        if answer.find
        else -1
    )
    found = (
        Span(passage, exact, exact + len(answer.find))
        if exact >= 0
        else stretches.find(answer.find, [passage])
    )
    if found is None:
        return None
    old, new = _PIECE.findall(found.text), _PIECE.findall(" ".join(answer.replace.split()))
    start, end = found.start, found.end
    while len(old) > 1 and len(new) > 1 and old[0] == new[0]:
        start += len(old.pop(0))
        del new[0]
    while len(old) > 1 and len(new) > 1 and old[-1] == new[-1]:
        end -= len(old.pop())
        del new[-1]
    words, marks = Span(passage, start, end), set("".join(new))
    # The model sees “ and ” around speech, whatever marks the writer uses.
    if marks & _MARKUP or not marks & set('“”"') <= set(passage.setting.document.text):
        return None
    return Proposal(keep, words, "".join(new), lambda _: True)


async def _objection(engine: Engine, claude: Claude, finding: Finding, repair: Repair) -> str:
    """Read the patched project again with both engines."""
    before, opinion = engine.strict, engine.story.opinion
    if not engine.report.complete:
        return "part of the project could not be read"
    with engine.trying(repair.edits):
        try:
            second = await reading.read(engine, claude, reading.never)
            if second is None or claude.faults:
                cause, claude.faults = claude.faults[0], []
                raise ClaudeError(f"The rewrite could not be verified. {cause}", Reach.RUN)
            engine.consider(second)
            return verify.objection(finding, before, engine.strict)
        finally:
            engine.story.opinion = opinion
