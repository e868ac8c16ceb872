"""Whether a repair works: the finding is gone because the text now agrees, and nothing else has broken."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from continuity_ls.findings import Code, Edit, Finding, apply_edits
from continuity_ls.repair.propose import Candidate
from continuity_ls.story.locate import passage_at
from continuity_ls.story.story import Story
from continuity_ls.workspace.snapshot import Snapshot


def patched(snapshot: Snapshot, edits: Sequence[Edit]) -> Snapshot:
    for file in dict.fromkeys(edit.place.file for edit in edits):
        document = snapshot.document(file)
        assert document
        snapshot = snapshot.edited(
            file, apply_edits(document.text, (e for e in edits if e.place.file == file))
        )
    return snapshot


def overlap(edits: Sequence[Edit]) -> bool:
    places = sorted((edit.place.file, edit.place.start, edit.place.end) for edit in edits)
    return any(a[0] == b[0] and (b[1] < a[2] or a[1] == b[1]) for a, b in pairwise(places))


def objection(finding: Finding, before: Sequence[Finding], after: Sequence[Finding]) -> str:
    """Why the findings after an edit show that it is no repair, or "" if they do not."""
    if _sites(after)[finding.point] >= _sites(before)[finding.point]:
        return "the contradiction would remain"
    was, now = (_sites([f for f in found if f.is_alarm or f.code is Code.SETUP]) for found in (before, after))
    new = next((f for f in after if now[f.point] > was[f.point]), None)
    return f"it would cause a new one in {new.place.file}: {new.message.rstrip('.')}" if new else ""


def _sites(findings: Sequence[Finding]) -> Counter[str]:
    return Counter(finding.point for finding in findings for _ in (finding.place, *finding.repeats))


def is_still_read(story: Story, candidate: Candidate) -> bool:
    """Whether the patched story is understood at each edit, rather than merely silent."""
    edits = candidate.repair.edits
    for edit, still_read in zip(edits, candidate.still_read, strict=False):
        above = (e for e in edits if e.place.file == edit.place.file and e.place.start < edit.place.start)
        start = edit.place.start + sum(len(e.text) - len(e.place.quote) for e in above)
        passage = passage_at(story, edit.place.file, start)
        if passage is None or not still_read(passage):
            return False
    return True
