"""A project that others change too: git, a second editor, the command line."""

import subprocess
import sys

from tests.server.editor import BIBLE, BOOK, NOTE, TWO, write


def check(root):
    command = [sys.executable, "-m", "continuity_ls.cli", "check", root]
    return subprocess.run(command, capture_output=True).returncode


async def test_a_checkout_that_changes_500_files(start, tmp_path):
    editor = await start()
    await editor.squiggles(TWO, 1)
    chapters = {f"manuscript/{n}.md": f"# Chapter {n}\n\nZoë counted {n} gulls.\n" for n in range(100, 600)}
    write(tmp_path, chapters | {"manuscript/600.md": "Zoë's grey eyes closed.\n"})
    write(tmp_path, {BIBLE: NOTE.replace("grey", "brown")})
    await editor.squiggles("manuscript/600.md", 1)
    assert await editor.squiggles(TWO) == []

    for file in (*chapters, "manuscript/600.md"):
        (tmp_path / file).unlink()
    write(tmp_path, BOOK)
    await editor.squiggles("manuscript/600.md", 0)
    await editor.squiggles(TWO, 1)


async def test_two_editors_and_the_command_line_share_a_project(start, tmp_path):
    one, other = await start(), await start({})
    await one.squiggles(TWO, 1)
    await other.squiggles(TWO, 1)
    assert check(tmp_path) == 1
    actions = await one.actions(TWO, "brown")
    await one.run(next(action.command for title, action in actions.items() if "intentional" in title))
    await other.squiggles(TWO, 0)
    assert check(tmp_path) == 0
