"""The main job: squiggle, evidence, verified fix."""

import pytest
from lsprotocol import types

from tests.server.editor import BIBLE, BOOK, NOTE, ONE, OPENING, SLIP, TWO, until, write

TO_CANON = "Change “brown” to “grey”"
TO_PROSE = "Change “grey” to “brown” in the bible"


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8"])
async def test_from_squiggle_to_fix(start, encoding):
    slip = "# Chapter 2\r\n\r\nA\x0c page\u2028.\r\n\r\nThe café 🌊 was shut. Zoë's brown eyes narrowed."
    editor = await start(BOOK | {TWO: slip}, encoding)
    assert editor.offers.position_encoding == encoding
    editor.open(TWO)

    [squiggle] = await editor.squiggles(TWO, 1)
    assert "brown" in editor.words(TWO, squiggle.range) in "Zoë's brown eyes"
    assert (squiggle.code, squiggle.severity) == ("attribute", types.DiagnosticSeverity.Error)
    file, quote = editor.located(squiggle.related_information[0].location)
    assert file == BIBLE and "grey" in quote

    hover = await editor.hover(TWO, "brown")
    assert all(part in hover for part in ("grey”", f"({editor.uri(BIBLE)}#L3", "throughout", "Confidence"))

    editor.apply((await editor.actions(TWO, "brown"))[TO_CANON].edit)
    assert editor.text(TWO) == slip.replace("brown", "grey")
    assert await editor.squiggles(TWO) == []

    editor.replace(TWO, "narrowed.", "narrowed. 🐚 Zoë's green eyes closed.")
    [squiggle] = await editor.squiggles(TWO)
    assert "green" in editor.words(TWO, squiggle.range) in "Zoë's green eyes"


async def test_a_bible_edit_updates_files_that_are_not_open(start):
    editor = await start()
    await editor.squiggles(TWO, 1)
    editor.apply((await editor.actions(TWO, "brown"))[TO_PROSE].edit)
    assert editor.text(BIBLE) == NOTE.replace("grey", "brown")
    assert await editor.squiggles(TWO) == []

    editor.close(BIBLE)  # without saving
    await editor.squiggles(TWO, 1)


async def test_a_repair_that_would_break_another_chapter_is_withheld(start):
    editor = await start(BOOK | {ONE: OPENING + "\nZoë's grey eyes watered.\n"})
    editor.open(TWO)
    actions = await editor.actions(TWO, "brown")
    assert [title for title, action in actions.items() if action.edit] == [TO_CANON]
    assert await editor.actions(TWO, "brown", only=["source.organizeImports"]) == {}


async def test_a_dismissal_outlasts_a_restart_and_a_rename_and_can_be_undone(start):
    editor = await start()
    await editor.run((await editor.actions(TWO, "brown"))["This is intentional"].command)
    assert await editor.squiggles(TWO) == []
    await editor.stop()

    moved = "manuscript/02 The tide.md"
    (editor.root / TWO).rename(editor.root / moved)
    editor = await start({})
    editor.open(moved)
    assert await editor.squiggles(moved) == []
    await editor.run((await editor.actions(moved, "brown"))["Undo “This is intentional”"].command)
    assert len(await editor.squiggles(moved)) == 1


async def test_a_damaged_decisions_file_is_reported_and_kept(start):
    editor = await start(BOOK | {"continuity-decisions.toml": "<<<<<<< ours\n"})
    await editor.run((await editor.actions(TWO, "brown"))["This is intentional"].command)
    assert "left as it is" in editor.client.messages[0].message
    assert editor.text("continuity-decisions.toml") == "<<<<<<< ours\n"


async def test_a_repeated_slip_is_one_warning_that_lists_the_other_sites(start):
    again = {f"manuscript/0{number}.md": "Zoë's brown eyes shone.\n" for number in (3, 4)}
    editor = await start(BOOK | again)
    [squiggle] = await editor.squiggles(TWO, 1)
    assert squiggle.severity == types.DiagnosticSeverity.Warning
    assert [editor.file(related.location.uri) for related in squiggle.related_information] == [BIBLE, *again]


async def test_the_disk_is_watched_without_the_editors_help(start):
    editor = await start()
    await editor.squiggles(TWO, 1)
    new = "manuscript/03.md"
    write(editor.root, {new: SLIP.replace("brown", "blue").replace("2", "3")})
    await editor.squiggles(new, 1)

    (editor.root / TWO).rename(editor.root / "manuscript/02b.md")
    await editor.squiggles(TWO, 0)
    await editor.squiggles("manuscript/02b.md", 1)

    (editor.root / new).unlink()
    await editor.squiggles(new, 0)


async def test_with_no_root_the_project_is_found_from_the_file(start):
    editor = await start(folders=[])
    editor.open(TWO)
    await editor.squiggles(TWO, 1)

    editor.close(TWO)
    await editor.squiggles(TWO)
    editor.client.diagnostics.clear()
    editor.open(TWO)
    await editor.squiggles(TWO, 1)


async def test_the_open_chapter_comes_first_and_fixes_wait_for_the_whole_book(start):
    filler = "The sea came in over the shingle, and then it drew back again.\n\n" * 1200
    last = "manuscript/03.md"
    editor = await start(BOOK | {last: f"{filler}Zoë's blue eyes closed.\n"})
    editor.open(TWO)
    await editor.squiggles(TWO, 1)
    actions = await editor.actions(TWO, "brown")
    if editor.uri(last) not in editor.client.diagnostics:
        assert not any(action.edit for action in actions.values())

    await editor.squiggles(last, 1)
    assert list(editor.client.diagnostics)[-1] == editor.uri(last)
    assert TO_CANON in await editor.actions(TWO, "brown")
    [reports] = editor.client.progress_reports.values()
    await until(lambda: reports[-1].kind == "end")
    assert reports[0].kind == "begin"


async def test_a_reopened_book_has_its_squiggles_and_goes_on_being_checked(start):
    for _ in range(2):
        editor = await start()
        editor.open(TWO)
        await editor.squiggles(TWO, 1)
        assert "grey" in await editor.hover(TWO, "brown")
    editor.replace(TWO, "brown", "grey")
    await editor.squiggles(TWO, 0)
