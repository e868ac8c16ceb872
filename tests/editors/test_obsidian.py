"""Obsidian cannot be scripted, so this drives the plugin's editor extension and pane in real CodeMirror."""

import asyncio
import json
from pathlib import Path

import pytest
from playwright.async_api import expect
from pygls.uris import to_fs_path

from tests.server.editor import BIBLE, NOTE, SERVER, TWO, write


@pytest.fixture
async def connected(page):
    """The page, with its messages carried to and from a real server."""
    server = await asyncio.create_subprocess_exec(
        *SERVER, stdin=asyncio.subprocess.PIPE, stdout=asyncio.subprocess.PIPE
    )

    def to_server(message):
        body = json.dumps(message).encode()
        server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))

    async def from_server():
        while True:
            header = await server.stdout.readuntil(b"\r\n\r\n")
            body = await server.stdout.readexactly(int(header.split()[1]))
            await page.evaluate("(body) => fromServer(JSON.parse(body))", body.decode())

    await page.expose_function("toServer", to_server)
    await page.expose_function("readFile", lambda uri: Path(to_fs_path(uri)).read_bytes().decode())
    await page.expose_function(
        "writeFile", lambda uri, text: Path(to_fs_path(uri)).write_bytes(text.encode())
    )
    carrying = asyncio.create_task(from_server())
    yield page
    carrying.cancel()
    server.stdin.close()
    await server.wait()


async def test_underline_hover_fix_dismissal_and_pane(build, connected, book, tmp_path):
    page, plugin = connected, build("obsidian", "build", "build:test")
    assert (plugin / "dist/continuity/main.js").exists()
    write(book, {BIBLE: NOTE.replace("\n", "\r\n")})
    await page.goto((plugin / "test/page.html").as_uri())
    await page.evaluate("([root, note]) => openNote(root, note)", [book.as_uri(), (book / TWO).as_uri()])
    underline, card = page.locator(".continuity-underline"), page.locator(".continuity-card")

    async def write_and_hover(colour):
        await page.locator(".cm-content").press("Control+End")
        await page.keyboard.type(f"\n🌊 Zoë's {colour} eyes closed.\n")
        await expect(underline).to_have_text(f"{colour} eyes")
        await underline.hover()

    await expect(underline).to_have_text("brown eyes")
    await expect(page.locator(".continuity-finding")).to_contain_text("brown here")
    await underline.hover()
    await expect(card).to_contain_text(f"“Eyes: grey” — {BIBLE}:3")
    await page.screenshot(path=tmp_path / "obsidian.png")
    await card.locator("a").click()
    await expect(page.locator("#status")).to_have_text(f"{(book / BIBLE).as_uri()}:3")

    await card.get_by_role("button", name="to “grey”").click()
    await expect(page.locator(".cm-content")).to_contain_text("Zoë's grey eyes narrowed.")
    await expect(underline).to_have_count(0)

    await page.locator(".cm-content").fill("")
    await write_and_hover("green")
    await card.get_by_role("button", name="in the bible").click()
    await expect(underline).to_have_count(0)
    assert (book / BIBLE).read_bytes().decode() == NOTE.replace("\n", "\r\n").replace("grey", "green")

    await write_and_hover("blue")
    await card.get_by_role("button", name="This is intentional").click()
    await expect(page.locator("#pane")).to_have_text("No queries so far.")
    assert (book / "continuity-decisions.toml").exists()
