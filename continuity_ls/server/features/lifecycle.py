"""Starting, settings, workspace folders, and leaving with the editor."""

import asyncio
import os
from typing import Any

from lsprotocol import types
from pydantic import ValidationError

from continuity_ls.server.app import server
from continuity_ls.server.features import diagnostics
from continuity_ls.server.settings import EditorSettings, Handshake

_SECTION = "continuity"
_PULSE = 5  # seconds between looks at whether the editor is still there


@server.feature(types.INITIALIZE)
def initialize(params: types.InitializeParams) -> None:
    server.desk.encoding = types.PositionEncodingKind(server.workspace.position_encoding).value
    try:
        server.desk.settings = server.handshake = Handshake.model_validate(
            params.initialization_options or {}
        )
    except ValidationError as error:
        _refuse(error)
    diagnostics.choose_delivery()


@server.feature(types.INITIALIZED)
def initialized(_: types.InitializedParams) -> None:
    folders = [folder.uri for folder in server.workspace.folders.values()] or [server.workspace.root_uri]
    for uri in filter(None, folders):
        server.shelf.spawn(server.shelf.add_folder(uri))
    # An editor outside our container is not to be seen, and on Windows the probe would be a signal.
    if server.process_id and os.name == "posix" and _is_running(server.process_id):
        server.shelf.spawn(_leave_with(server.process_id))


@server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def folders_changed(params: types.DidChangeWorkspaceFoldersParams) -> None:
    for folder in params.event.removed:
        server.shelf.spawn(server.shelf.remove_folder(folder.uri))
    for folder in params.event.added:
        server.shelf.spawn(server.shelf.add_folder(folder.uri))


@server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
def settings_changed(params: types.DidChangeConfigurationParams) -> None:
    if isinstance(params.settings, dict) and _SECTION in params.settings:
        _configure(params.settings[_SECTION])
    elif server.can("workspace.configuration"):
        wanted = types.ConfigurationParams([types.ConfigurationItem(section=_SECTION)])
        server.workspace_configuration(wanted, lambda found: _configure(found[0]) if any(found) else None)


@server.feature(types.SHUTDOWN)
def shutdown(_: None) -> None:
    server.exit_status = 0


@server.feature(types.EXIT)
def leave(_: None) -> None:
    server.shutdown()


def _configure(settings: Any) -> None:
    try:
        server.desk.settings = EditorSettings.model_validate(settings or {})
    except ValidationError as error:
        _refuse(error)
    for session in server.shelf.sessions:
        session.recheck()


def _refuse(error: ValidationError) -> None:
    first = error.errors()[0]
    name = ".".join(map(str, (_SECTION, *first["loc"])))
    server.complain(f"The settings were not applied, because of `{name}`: {first['msg']}.")


async def _leave_with(editor: int) -> None:
    """The end of our input usually tells us, but not if something else has inherited the pipe."""
    while _is_running(editor):
        await asyncio.sleep(_PULSE)
    server.shutdown()


def _is_running(process: int) -> bool:
    try:
        os.kill(process, 0)
    except OSError:
        return False
    return True
