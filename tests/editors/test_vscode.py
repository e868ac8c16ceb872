"""The built .vsix in real VS Code: code-server, in Chromium."""

import json
import os
import re
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

from playwright.async_api import expect

from tests.server.editor import TWO, write

QUIET = {
    "telemetry.telemetryLevel": "off",
    "update.mode": "none",
    "extensions.autoCheckUpdates": False,
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
}


@contextmanager
def serving(code_server, vsix, home, settings):
    """VS Code with the extension installed. Yields its address."""
    write(home, {"User/settings.json": json.dumps(QUIET), "Machine/settings.json": json.dumps(settings)})
    write(home, {"config.yaml": "auth: none\n"})
    environment = os.environ | {
        "PATH": f"{Path(code_server).parent}:{os.environ['PATH']}",
        "EXTENSIONS_GALLERY": "{}",
        "XDG_DATA_HOME": str(home),
    }
    command = [code_server, "--config", home / "config.yaml", "--user-data-dir", home, "--disable-telemetry"]
    subprocess.run([*command, "--install-extension", vsix], env=environment, check=True)
    command += [
        "--bind-addr",
        "127.0.0.1:0",
        "--disable-update-check",
        "--disable-workspace-trust",
        "--disable-proxy",
    ]
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as server:
        try:
            yield next(found[0] for line in server.stdout if (found := re.search(r"http://127\S+", line)))
        finally:
            os.killpg(server.pid, signal.SIGKILL)


async def open_file(page, name):
    await page.locator(".explorer-folders-view").wait_for()
    await page.keyboard.press("Control+P")
    await page.keyboard.type(name)
    await page.locator(".quick-input-list .monaco-list-row", has_text=name).first.click()


async def test_squiggle_hover_fix_lens_and_side_view(program, build, page, book, installed_server, tmp_path):
    code_server, vsix = program("code-server"), build("vscode", "package") / "continuity.vsix"
    timeline = "# Timeline\n\n1. The landing (chapter 1)\n2. The trial (chapter 9)\n"
    home, right = tmp_path / "home", json.dumps({"continuity.serverPath": str(installed_server)})
    write(book, {"bible/timeline.md": timeline, ".vscode/settings.json": right})
    with serving(code_server, vsix, home, {"continuity.serverPath": str(tmp_path / "nowhere")}) as address:
        await page.goto(f"{address}?folder={book}")
        await open_file(page, Path(TWO).name)
        # The workspace's choice of program counts for nothing.
        await expect(page.locator(".notifications-toasts")).to_contain_text("There is no program at")
        write(home, {"Machine/settings.json": right})
        await page.get_by_role("button", name="Try Again").click()

        squiggle, text = page.locator(".squiggly-error"), page.locator(".editor-instance .view-lines")
        await squiggle.wait_for()

        await page.locator(".statusbar-item", has_text="Continuity: offline").click()
        await squiggle.click(force=True)
        await expect(page.get_by_role("treeitem", name="eye colour: grey")).to_be_visible()
        events = page.get_by_role("tree", name="Timeline").get_by_role("treeitem")
        await expect(events).to_contain_text(["The landing", "You are here", "The trial"])

        await page.keyboard.press("Control+K")
        await page.keyboard.press("Control+I")
        hover = page.locator(".monaco-hover", has_text="Confidence")
        await expect(hover).to_contain_text("“Eyes: grey”")
        await page.screenshot(path=tmp_path / "vscode.png")

        await page.keyboard.press("Escape")
        await page.keyboard.press("Control+.")
        await expect(page.locator(".action-widget .focused")).to_contain_text("to “grey”")
        await page.keyboard.press("Enter")
        await expect(text).to_contain_text("grey eyes")
        await expect(squiggle).to_have_count(0)

        await page.locator(".codelens-decoration a", has_text="When:").click()
        await page.locator(".quick-input-list .monaco-list-row", has_text="before the landing").click()
        await expect(text).to_contain_text("when: before the landing")
