"""“Rewrite with Claude”: applies a verified edit to an unchanged document, or says why not."""

import asyncio
from functools import partial
from typing import Any

from lsprotocol import types
from pydantic import BaseModel

from continuity_ls.checks.review import ADVISORY
from continuity_ls.findings import Finding, Repair, Repairs
from continuity_ls.repair.verify import patched
from continuity_ls.server.app import server
from continuity_ls.server.engagement import Engagement
from continuity_ls.server.errands import errand
from continuity_ls.server.features.claude import engaged
from continuity_ls.server.view import View
from continuity_ls.workspace.snapshot import Snapshot

REWRITE, _TITLE = "continuity.claude.rewrite", "Rewrite with Claude"
_CHANGED = "The text has changed, so nothing was rewritten."


class Commission(BaseModel):
    uri: str
    finding: str  # its id


def rewriting_command(view: View, finding: Finding) -> types.Command | None:
    document = view.project.snapshot.document(finding.place.file)
    is_ready = view.project.opinion is not None and view.project.is_whole
    if not (is_ready and document and document.comment and finding.evidence) or finding.code in ADVISORY:
        return None
    commission = Commission(uri=view.uri(document.file), finding=finding.id)
    return types.Command(_TITLE, command=REWRITE, arguments=[commission.model_dump()])


@server.command(REWRITE)
async def rewrite(*arguments: Any) -> None:
    commission = Commission.model_validate(arguments[0])
    if (home := await server.shelf.home(commission.uri)) and (engagement := await engaged(home.session)):
        await asyncio.wait([engagement.start(partial(_rewrite, engagement, commission.finding))])


async def _rewrite(engagement: Engagement, finding_id: str) -> None:
    def as_it_stands(view: View) -> tuple[Snapshot, Finding] | None:
        return next(((view.project.snapshot, f) for f in view.findings if f.id == finding_id), None)

    if not (found := await engagement.session.ask(as_it_stands, whole=True)):
        return server.complain(_CHANGED)
    snapshot, finding = found
    async with errand(_TITLE, engagement.stop) as progress:
        reading = await engagement.consult(snapshot, progress)
        if reading.fault:
            return server.complain(f"Nothing was rewritten. {reading.fault} {reading.usage}")
        outcome = await engagement.consultant.rewrite(finding_id)
    repairs, usage = outcome.repairs.get(finding_id), reading.usage + outcome.usage
    if not (repairs and repairs.verified):
        return server.complain(f"Nothing was rewritten. {outcome.fault or _why_not(repairs)} {usage}")
    repair = repairs.verified[0]
    if refusal := await _apply(engagement, snapshot, finding, repair):
        return server.complain(f"{refusal} {usage}")
    server.tell(f"Verified and applied: {repair.title}. {usage}")
    return await engagement.recall(patched(snapshot, repair.edits))


def _why_not(repairs: Repairs | None) -> str:
    if not (repairs and repairs.withheld):
        return "Claude no longer finds a contradiction here."
    repair, reason = repairs.withheld[-1]
    return f"No attempt passed the checks. The last was: {repair.title}, withheld because {reason}."


async def _apply(engagement: Engagement, verified: Snapshot, finding: Finding, repair: Repair) -> str:
    """Why the repair was not applied, or "" if it was."""
    files = {place.file for place in (finding.place, *finding.evidence)}

    def edit_if_unchanged(view: View) -> types.WorkspaceEdit | None:
        is_unchanged = all(view.text(file) == verified.text(file) for file in files)
        return view.edit(repair.edits, server.versions_edits) if is_unchanged else None

    session = engagement.session
    edit = await session.ask(edit_if_unchanged)
    while edit and not session.is_current:
        edit = await session.ask(edit_if_unchanged)
    if not edit:
        return _CHANGED
    answer = await server.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit, _TITLE))
    return "" if answer.applied else "The editor did not take the edit, so nothing was rewritten."
