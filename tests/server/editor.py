"""A small editor around pytest-lsp's client: tests name words, and it does the counting."""

import asyncio
import re
import sys
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path
from pytest_lsp import client_capabilities, make_test_lsp_client

SERVER = [sys.executable, "-m", "continuity_ls.server"]
PATIENCE = 60  # seconds, for a busy machine

BIBLE = "bible/Zoë.md"
ONE, TWO = "manuscript/01.md", "manuscript/02.md"
NOTE = "# Zoë Marsh\n\nEyes: grey\n"
OPENING = "# Chapter 1\n\nZoë Marsh came down to the quay.\n"
SLIP = "# Chapter 2\n\nThe tide was out. Zoë's brown eyes narrowed.\n"
BOOK = {BIBLE: NOTE, ONE: OPENING, TWO: SLIP}


def write(root, files):
    for file, text in files.items():
        (root / file).parent.mkdir(parents=True, exist_ok=True)
        (root / file).write_bytes(text.encode())


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not (result := condition()):
            await asyncio.sleep(0.01)
    return result


class Editor:
    def __init__(self, root, encoding="utf-16"):
        self.root = root
        self.encoding = encoding
        self.client = make_test_lsp_client()
        self.texts = {}
        self.versions = {}
        self.statuses = []
        self.capabilities = client_capabilities("neovim")
        self.capabilities.general = types.GeneralClientCapabilities(position_encodings=[encoding])
        self.capabilities.workspace.workspace_edit.document_changes = True
        self.client.feature("continuity/status")(lambda params: self.statuses.append(params))
        # lsprotocol would take any code action that has a command for a bare command.
        converter = self.client.protocol._converter
        converter.register_structure_hook(
            types.Command | types.CodeAction, lambda action, _: converter.structure(action, types.CodeAction)
        )
        self.client.feature(types.WORKSPACE_CODE_LENS_REFRESH)(lambda params: None)
        self.client.feature(types.WORKSPACE_APPLY_EDIT)(lambda params: self._apply_for_server(params))

    async def start(self, folders=None, options=None):
        await self.client.start_io(*SERVER)
        folders = [self.root] if folders is None else folders
        result = await self.client.initialize_session(
            types.InitializeParams(
                self.capabilities,
                workspace_folders=[types.WorkspaceFolder(path.as_uri(), path.name) for path in folders],
                initialization_options=options,
            )
        )
        self.offers = result.capabilities

    async def stop(self):
        if not self.client.stopped:
            await self.client.shutdown_session()
        await self.client.stop()

    def uri(self, file):
        return (self.root / file).as_uri()

    def file(self, uri):
        return Path(to_fs_path(uri)).relative_to(self.root).as_posix()

    def text(self, file):
        return self.texts[file] if file in self.texts else (self.root / file).read_bytes().decode()

    def document(self, file):
        return types.TextDocumentIdentifier(self.uri(file))

    def position(self, file, offset):
        *above, line = re.split(r"\r\n|\r|\n", self.text(file)[:offset])
        units = len(line.encode("utf-16-le")) // 2 if self.encoding == "utf-16" else len(line.encode())
        return types.Position(len(above), units)

    def offset(self, file, position):
        text = self.text(file)
        start = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", text))][position.line]
        return next(at for at in range(start, len(text) + 1) if self.position(file, at) == position)

    def range(self, file, words):
        start = self.text(file).index(words)
        return types.Range(self.position(file, start), self.position(file, start + len(words)))

    def at(self, file, words):
        return {"text_document": self.document(file), "position": self.range(file, words).start}

    def words(self, file, span):
        return self.text(file)[self.offset(file, span.start) : self.offset(file, span.end)]

    def located(self, location):
        return self.file(location.uri), self.words(self.file(location.uri), location.range)

    def open(self, file, text=None):
        self.texts[file], self.versions[file] = self.text(file) if text is None else text, 1
        item = types.TextDocumentItem(self.uri(file), "markdown", 1, self.texts[file])
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def close(self, file):
        del self.texts[file], self.versions[file]
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.document(file)))

    def change(self, file, span, new):
        text = self.texts[file]
        self.texts[file] = text[: self.offset(file, span.start)] + new + text[self.offset(file, span.end) :]
        self.versions[file] += 1
        self.client.text_document_did_change(
            types.DidChangeTextDocumentParams(
                types.VersionedTextDocumentIdentifier(self.versions[file], self.uri(file)),
                [types.TextDocumentContentChangePartial(span, new)],
            )
        )

    def replace(self, file, old, new):
        self.change(file, self.range(file, old), new)

    def type(self, file, keys):
        for key in keys:
            end = self.position(file, len(self.texts[file]))
            self.change(file, types.Range(end, end), key)

    def apply(self, edit):
        for change in edit.document_changes:
            if isinstance(change, types.CreateFile):
                write(self.root, {self.file(change.uri): ""})
                continue
            if isinstance(change, types.RenameFile):
                self._move(self.file(change.old_uri), self.file(change.new_uri))
                continue
            file = self.file(change.text_document.uri)
            assert change.text_document.version == self.versions.get(file)
            if file not in self.texts:
                self.open(file)
            for each in sorted(change.edits, key=lambda each: each.range.start, reverse=True):
                self.change(file, each.range, each.new_text)

    def _move(self, old, new):
        write(self.root, {new: self.text(old)})
        (self.root / old).unlink()
        if old in self.texts:
            self.close(old)
        self.open(new)

    def _apply_for_server(self, params):
        self.apply(params.edit)
        return types.ApplyWorkspaceEditResult(True)

    async def squiggles(self, file, count=None):
        """A file's diagnostics once there are `count`, or else once every change so far has been checked."""
        if count is None:
            await self.client.text_document_hover_async(types.HoverParams(**self.at(file, "")))
        else:
            await until(lambda: len(self.client.diagnostics.get(self.uri(file), ())) == count)
        return list(self.client.diagnostics.get(self.uri(file), ()))

    async def hover(self, file, words):
        found = await self.client.text_document_hover_async(types.HoverParams(**self.at(file, words)))
        return found and found.contents.value

    async def actions(self, file, words, only=None):
        context = types.CodeActionContext([], only)
        params = types.CodeActionParams(self.document(file), self.range(file, words), context)
        return {action.title: action for action in await self.client.text_document_code_action_async(params)}

    async def run(self, command):
        params = types.ExecuteCommandParams(command.command, command.arguments)
        return await self.client.workspace_execute_command_async(params)

    def change_folders(self, added, removed):
        event = types.WorkspaceFoldersChangeEvent(added, removed)
        self.client.workspace_did_change_workspace_folders(types.DidChangeWorkspaceFoldersParams(event))

    def configure(self, **settings):
        params = types.DidChangeConfigurationParams({"continuity": settings})
        self.client.workspace_did_change_configuration(params)
