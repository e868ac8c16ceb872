"""Settings, folders, delivery, and keeping quiet or alive when that is what is wanted."""

import asyncio
import json
import os
import subprocess
import sys

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.server.editor import BIBLE, BOOK, NOTE, ONE, PATIENCE, SERVER, SLIP, TWO, until


async def test_settings_apply_without_a_restart(start):
    editor = await start(options={"status": True})
    await editor.squiggles(TWO, 1)
    status, *_ = await until(lambda: editor.statuses)
    assert (status.engine, status.isStory) == ("offline", True)
    editor.configure(checks={"attribute": False})
    assert await editor.squiggles(TWO) == []
    editor.configure(checks="none")
    assert await editor.squiggles(TWO) == []
    assert "continuity.checks" in editor.client.messages[0].message
    editor.configure()
    assert len(await editor.squiggles(TWO)) == 1


async def test_each_workspace_folder_is_a_book_of_its_own(start, tmp_path):
    books = {f"{book}/{file}": text for book in "ab" for file, text in BOOK.items()}
    editor = await start(books | {f"a/{BIBLE}": NOTE.replace("grey", "brown")}, folders=[tmp_path / "a"])
    second = [types.WorkspaceFolder((tmp_path / "b").as_uri(), "b")]

    editor.change_folders(second, [])
    await editor.squiggles(f"b/{TWO}", 1)
    assert await editor.squiggles(f"a/{TWO}") == []
    editor.change_folders([], second)
    await editor.squiggles(f"b/{TWO}", 0)


async def test_a_folder_within_another_speaks_for_its_own_files(start, tmp_path):
    inner = [types.WorkspaceFolder((tmp_path / "manuscript").as_uri(), "manuscript")]
    editor = await start(BOOK | {"chapters/03.md": SLIP})

    await editor.squiggles(TWO, 1)
    editor.change_folders(inner, [])  # which has no bible
    await editor.squiggles(TWO, 0)
    editor.open(BIBLE, NOTE.replace("grey", "blue"))
    assert "blue" in (await editor.squiggles("chapters/03.md"))[0].message
    assert await editor.squiggles(TWO) == []
    editor.change_folders([], inner)
    await editor.squiggles(TWO, 1)


async def test_an_editor_that_pulls_is_not_pushed_to(start):
    def pulling(editor):
        editor.capabilities.text_document.publish_diagnostics = None
        editor.capabilities.text_document.diagnostic = types.DiagnosticClientCapabilities()
        editor.capabilities.workspace.diagnostics = types.DiagnosticWorkspaceClientCapabilities(True)

    async def pull():
        params = types.DocumentDiagnosticParams(editor.document(TWO))
        return (await editor.client.text_document_diagnostic_async(params)).items

    editor = await start(prepare=pulling)
    assert editor.offers.diagnostic_provider.inter_file_dependencies
    [squiggle] = await pull()
    assert f"{BIBLE}:3" in squiggle.message  # this editor shows no related information
    refreshes = editor.client.diagnostic_refresh_count
    editor.open(BIBLE, NOTE.replace("grey", "brown"))
    assert not await pull()
    assert editor.client.diagnostic_refresh_count > refreshes and editor.client.diagnostics == {}


async def test_a_half_typed_word_gets_no_squiggle(start):
    editor = await start()
    assert editor.offers.diagnostic_provider is None
    editor.open(ONE)
    await editor.squiggles(ONE)
    editor.type(ONE, "\nZoë's eyes were red")
    assert await editor.squiggles(ONE) == []
    editor.type(ONE, "dened.\n\nZoë's eyes were green")
    assert not any("green" in squiggle.message for squiggle in await editor.squiggles(ONE))
    await until(lambda: any("green" in s.message for s in editor.client.diagnostics[editor.uri(ONE)]))


async def test_a_burst_of_typing_is_checked_as_one_edit(start):
    editor = await start()
    editor.open(ONE)
    await editor.squiggles(ONE)
    published = []
    editor.client.protocol.fm.features[types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] = published.append
    keys = "\nThe gulls rose over the harbour and wheeled away to sea. Zoë's blue eyes followed them."
    editor.type(ONE, keys)
    await editor.squiggles(ONE)
    assert len(published) < len(keys) / 2
    last = [each for each in published if each.uri == editor.uri(ONE)][-1]
    assert (last.version, len(last.diagnostics)) == (editor.versions[ONE], 1)


async def test_a_code_repositorys_docs_are_left_alone(start):
    guide = "# Avatars\n\nZoë's eyes were grey. You said so. Then Zoë's eyes were brown.\n"
    editor = await start({"package.json": "{}", "docs/avatars.md": guide})
    editor.open("docs/avatars.md")
    assert await editor.hover("docs/avatars.md", "Zoë") is None
    params = types.CodeLensParams(editor.document("docs/avatars.md"))
    assert not await editor.client.text_document_code_lens_async(params)
    assert editor.client.diagnostics == {}


async def test_the_writers_words_cannot_become_a_link_or_an_image(start):
    note = "bible/Zoë ![x](y) <b>.md" if os.name == "posix" else "bible/Zoë ![x](y).md"
    editor = await start({note: NOTE, TWO: SLIP})
    hover = await editor.hover(TWO, "brown")
    assert r"!\[x\](y)" in hover and "![x]" not in hover and "<b>" not in hover


async def test_replies_use_the_editors_spelling_of_a_uri(start):
    editor = await start()
    spelt = editor.uri(TWO).replace("02", "%30%32")
    item = types.TextDocumentItem(spelt, "markdown", 1, SLIP)
    editor.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    await until(lambda: editor.client.diagnostics.get(spelt))
    assert await editor.squiggles(TWO) == []


async def test_malformed_cancelled_and_stale_requests_are_survived(start):
    editor = await start()
    editor.open(TWO)
    protocol = editor.client.protocol

    def send(number, method, params):
        protocol._request_futures[number] = reply = asyncio.get_running_loop().create_future()
        protocol._send_data({"jsonrpc": "2.0", "id": number, "method": method, "params": params})
        return reply

    place = {"textDocument": {"uri": editor.uri(TWO)}, "position": {"line": 2, "character": 25}}
    cancelled, stale = send(1, "textDocument/hover", place), send(2, "textDocument/hover", place)
    protocol.notify("$/cancelRequest", types.CancelParams(1))
    editor.replace(TWO, "The tide", "The 🌊")
    with pytest.raises(JsonRpcException, match="cancel"):
        await cancelled
    assert await stale is None

    protocol.writer.write(b"Content-Length: 5\r\n\r\n{nope")
    for number, (method, params) in enumerate([("textDocument/hover", {"position": 1}), ("no/such", {})], 3):
        with pytest.raises(JsonRpcException):
            await send(number, method, params)
    assert await send(5, "textDocument/hover", place | {"position": {"line": 999, "character": 9}}) is None
    whole = {"start": {"line": 0, "character": 0}, "end": {"line": 9, "character": 0}}
    foreign = {"textDocument": place["textDocument"], "range": whole, "context": {"diagnostics": [{"x": 1}]}}
    assert await send(6, "textDocument/codeAction", foreign)
    assert len(await editor.squiggles(TWO)) == 1


def framed(*messages):
    bodies = (json.dumps({"jsonrpc": "2.0", **message}).encode() for message in messages)
    return b"".join(b"Content-Length: %d\r\n\r\n%b" % (len(body), body) for body in bodies)


def hello(process_id=None):
    params = {"processId": process_id, "capabilities": {}}
    return framed(
        {"id": 1, "method": "initialize", "params": params}, {"method": "initialized", "params": {}}
    )


def test_it_leaves_when_its_input_ends_and_stdout_holds_only_protocol():
    noisy = (
        "sys.addaudithook(lambda event, of: event == 'import' and of[0] == 'pygls' and os.write(1, b'noise'))"
    )
    program = f"import os, sys; {noisy}; from continuity_ls.server import main; main()"
    ended = subprocess.run(
        [sys.executable, "-c", program], input=hello(), capture_output=True, timeout=PATIENCE
    )
    assert ended.stdout.startswith(b"Content-Length") and b"noise" in ended.stderr


@pytest.mark.skipif(os.name != "posix", reason="elsewhere, only the end of input is watched")
def test_it_leaves_when_the_editor_dies():
    editor = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    with editor, subprocess.Popen(SERVER, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        server.stdin.write(hello(editor.pid) + framed({"id": 2, "method": "shutdown"}))
        server.stdin.flush()
        said = b""
        while b'"id": 2' not in said:
            said += server.stdout.read1()
        editor.communicate(b"\n")
        assert server.wait(PATIENCE) == 0
