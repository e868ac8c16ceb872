"""Rename one of the cast everywhere."""

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from continuity_ls.project import renaming
from continuity_ls.server.app import server
from continuity_ls.server.view import View
from continuity_ls.workspace.errors import WorkspaceError


@server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
async def prepare(params: types.PrepareRenameParams) -> types.Range | None:
    def name(view: View, file: str, offset: int) -> types.Range | None:
        found = renaming.renamable_at(view.project.engine, file, offset)
        return view.range(found.place) if found else None

    return await server.ask_at(params.text_document.uri, params.position, name)


@server.feature(types.TEXT_DOCUMENT_RENAME)
async def rename(params: types.RenameParams) -> types.WorkspaceEdit | None:
    def renamed(view: View, file: str, offset: int) -> types.WorkspaceEdit | None:
        engine = view.project.engine
        if not (name := renaming.renamable_at(engine, file, offset)):
            return None
        if not (view.project.is_whole and engine.report.complete):
            raise WorkspaceError(
                "Part of the project could not be read, so the old name might be left there."
            )
        plan = renaming.rename(engine, name, params.new_name, may_move=server.can_do_to_files("rename"))
        edit = view.edit(plan.edits, server.versions_edits)
        if plan.moves:
            moves = [types.RenameFile(view.uri(old), view.uri(new)) for old, new in plan.moves.items()]
            edit.document_changes = [*(edit.document_changes or ()), *moves]
        return edit

    try:
        return await server.ask_at(params.text_document.uri, params.position, renamed, whole=True)
    except WorkspaceError as error:
        raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed.value) from None
