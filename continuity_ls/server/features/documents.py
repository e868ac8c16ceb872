"""Keeps up with the editor's buffers, and with what it tells us of the disk."""

from collections.abc import Iterable

from lsprotocol import types

from continuity_ls.server.app import server
from continuity_ls.server.buffers import Buffer, Ruler
from continuity_ls.workspace.lines import LineIndex

_ANY_FILE = types.FileOperationRegistrationOptions(
    [types.FileOperationFilter(types.FileOperationPattern("**"), "file")]
)


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def opened(params: types.DidOpenTextDocumentParams) -> None:
    document = params.text_document
    ruler = Ruler(LineIndex(document.text), server.desk.encoding)
    server.shelf.put(Buffer(document.uri, document.version, ruler))


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def changed(params: types.DidChangeTextDocumentParams) -> None:
    if buffer := server.shelf.buffer(params.text_document.uri):
        for change in params.content_changes:
            buffer = buffer.changed(change, params.text_document.version)
        server.shelf.put(buffer)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def closed(params: types.DidCloseTextDocumentParams) -> None:
    server.shelf.drop(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
async def saved(params: types.DidSaveTextDocumentParams) -> None:
    await server.shelf.changed_on_disk([params.text_document.uri])
    if home := await server.shelf.home(params.text_document.uri):
        for follow in server.desk.on_save:
            await follow(home.session)


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def watched(params: types.DidChangeWatchedFilesParams) -> None:
    _look_at(change.uri for change in params.changes)


@server.feature(types.WORKSPACE_DID_CREATE_FILES, _ANY_FILE)
def created(params: types.CreateFilesParams) -> None:
    _look_at(file.uri for file in params.files)


@server.feature(types.WORKSPACE_DID_DELETE_FILES, _ANY_FILE)
def deleted(params: types.DeleteFilesParams) -> None:
    _look_at(file.uri for file in params.files)


@server.feature(types.WORKSPACE_DID_RENAME_FILES, _ANY_FILE)
def renamed(params: types.RenameFilesParams) -> None:
    _look_at(uri for file in params.files for uri in (file.old_uri, file.new_uri))


def _look_at(uris: Iterable[str]) -> None:
    server.shelf.spawn(server.shelf.changed_on_disk(list(uris)))
