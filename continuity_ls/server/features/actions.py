"""Code actions: verified repairs with their edits attached, decisions, and additions to the bible."""

from collections.abc import Iterator

from lsprotocol import types

from continuity_ls.findings import Code, Finding, Keep
from continuity_ls.project import noting
from continuity_ls.project.mentions import name_at
from continuity_ls.reading.entities import Entity
from continuity_ls.server.app import server
from continuity_ls.server.features.decisions import PAIRED, Decision
from continuity_ls.server.features.diagnostics import diagnostic
from continuity_ls.server.features.lenses import can_be_marked, marking_command
from continuity_ls.server.features.rewriting import rewriting_command
from continuity_ls.server.view import View
from continuity_ls.story.locate import passage_at, setting_at

_FIX, _NOTE = types.CodeActionKind.QuickFix, types.CodeActionKind.RefactorRewrite
_MOST = 5  # findings in one selection


@server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(code_action_kinds=[_FIX, _NOTE]))
async def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
    def is_wanted(kind: str) -> bool:
        return not params.context.only or kind.startswith(tuple(params.context.only))

    def offered(view: View, file: str, start: int) -> list[types.CodeAction]:
        actions: list[types.CodeAction] = []
        if is_wanted(_FIX):
            findings = list(view.findings_at(file, start, view.ruler(file).offset(params.range.end)))
            actions += (action for finding in findings[:_MOST] for action in _for_finding(view, finding))
        # Unasked, these would light a bulb beside every line of the book.
        if is_wanted(_NOTE) and params.context.trigger_kind != types.CodeActionTriggerKind.Automatic:
            actions += _for_place(view, file, start)
        return actions

    if not (is_wanted(_FIX) or is_wanted(_NOTE)):
        return []
    return await server.ask_at(params.text_document.uri, params.range.start, offered) or []


def _for_finding(view: View, finding: Finding) -> Iterator[types.CodeAction]:
    uri = view.uri(finding.place.file)
    intentional = Decision(uri=uri, kind="intentional", value=finding.point)
    if finding.status == "intentional":
        kind = view.story.decisions.dismissal(finding.point) or "intentional"
        yield _commanding(Decision(uri=uri, kind=kind, value=finding.point).undoing(), _FIX)
        return
    squiggle = [diagnostic(view, finding)]
    for repair in view.project.repairs(finding):
        edit = view.edit(repair.edits, server.versions_edits)
        yield types.CodeAction(repair.title, _FIX, squiggle, repair.keep is Keep.BIBLE, edit=edit)
    if rewriting := rewriting_command(view, finding):
        yield _commanding(rewriting, _FIX, squiggle)
    decisions = [Decision(uri=uri, kind=kind, value=finding.names) for kind in PAIRED if finding.names]
    if finding.code is Code.DEATH:
        decisions.append(Decision(uri=uri, kind="alive", value=finding.subject))
    if finding.code is Code.THREAD:
        decisions.append(Decision(uri=uri, kind="later", value=finding.point))
    for decision in (*decisions, intentional):
        yield _commanding(decision.deciding(), _FIX, squiggle)


def _for_place(view: View, file: str, offset: int) -> Iterator[types.CodeAction]:
    engine, setting = view.project.engine, setting_at(view.story, file, offset)
    if view.project.is_whole and not view.project.workspace.alone:
        for fact in noting.facts_to_note(engine, file, offset):
            yield types.CodeAction(fact.title, _NOTE, edit=view.edit(fact.edits, server.versions_edits))
    if name := name_at(view.story, file, offset):
        yield from _for_newcomer(view, name.entity)
        yield from (_commanding(made.undoing(), _NOTE) for made in _decided(view, file, name.entity))
    # For editors that have no lenses
    if setting and can_be_marked(setting) and passage_at(view.story, file, offset) is setting.passages[0]:
        yield _commanding(marking_command(view, setting, "when", "Set when this scene takes place…"), _NOTE)
        yield _commanding(marking_command(view, setting, "branch", "Set this scene's branch…"), _NOTE)


def _for_newcomer(view: View, entity: Entity) -> Iterator[types.CodeAction]:
    may_create = server.can_do_to_files("create") and not view.project.workspace.alone
    if may_create and (note := noting.new_note(view.project.engine, entity)):
        writing = view.edit([note], versioned=True).document_changes or ()
        edit = types.WorkspaceEdit(document_changes=[types.CreateFile(view.uri(note.place.file)), *writing])
        yield types.CodeAction(f"Add {entity.name} to the bible", _NOTE, edit=edit)


def _decided(view: View, file: str, entity: Entity) -> Iterator[Decision]:
    """What the writer has decided about who someone is, or whether they live."""
    made, uri = view.project.snapshot.decisions, view.uri(file)
    for kind in PAIRED:
        for pair in sorted(getattr(made, kind)):
            if entity in map(view.story.cast.named, pair):
                yield Decision(uri=uri, kind=kind, value=pair)
    for name in sorted(made.alive):
        if view.story.cast.named(name) == entity:
            yield Decision(uri=uri, kind="alive", value=name)


def _commanding(
    command: types.Command, kind: types.CodeActionKind, squiggle: list[types.Diagnostic] | None = None
) -> types.CodeAction:
    return types.CodeAction(command.title, kind, squiggle, command=command)
