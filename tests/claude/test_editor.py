"""Claude in the editor, through a real client."""

import asyncio

import pytest
from lsprotocol import types

from continuity_ls.claude import preferences
from tests.claude.conftest import BOOK, FACT, NOTE, ONE, SLIP, TWO
from tests.claude.service import error
from tests.server.editor import until

REWRITE = "Rewrite with Claude"


@pytest.fixture
def begin(start, service):
    """An editor with chapter 2 open, whose writer agrees to a question while `agrees` is set."""

    def answering(editor):
        editor.questions, editor.agrees = [], True

        @editor.client.feature(types.WINDOW_SHOW_MESSAGE_REQUEST)
        def answer(params):
            editor.questions.append(params.message)
            return params.actions[0 if editor.agrees else -1]

    async def begun(files=BOOK, **session):
        editor = await start(files, prepare=answering, options={"status": True}, **session)
        editor.open(TWO if TWO in files else next(iter(files)))
        return editor

    return begun


async def command(editor, name):
    """Returns what the writer was told."""
    await editor.run(types.Command(name, command=f"continuity.claude.{name}"))
    return told(editor)


def told(editor):
    return editor.client.messages[-1].message if editor.client.messages else ""


def save(editor, file):
    (editor.root / file).write_bytes(editor.text(file).encode())
    editor.client.text_document_did_save(types.DidSaveTextDocumentParams(editor.document(file)))


async def underlined(editor):
    return [editor.words(TWO, squiggle.range) for squiggle in await editor.squiggles(TWO)]


async def test_it_is_off_until_the_writer_has_seen_the_files_and_agreed(begin, service, tmp_path):
    editor = await begin(BOOK | {"continuity.toml": f"[claude]\nprojects = [{str(tmp_path)!r}]\n"})
    editor.configure(engine="claude")
    save(editor, TWO)
    assert "Claude is off" in await command(editor, "run")
    editor.agrees = False
    await command(editor, "on")
    assert all(words in editor.questions[0] for words in ("127.0.0.1", "Maren.md", "01.md, 02.md"))
    assert not service.requests and not preferences.load().projects

    editor.agrees = True
    assert "Claude calls: 6." in await command(editor, "on")
    assert await underlined(editor) == [SLIP] and editor.statuses[-1].engine == "claude"
    assert "loathes spirits" in await editor.hover(TWO, "Maren")

    service.take()
    reopened = await begin()
    await reopened.squiggles(TWO, 1)
    await command(editor, "off")
    assert await underlined(editor) == [] and editor.statuses[-1].engine == "offline"
    assert REWRITE not in await editor.actions(TWO, SLIP)
    reopened.type(TWO, "\nRain fell.")
    save(reopened, TWO)
    await reopened.squiggles(TWO, 0)
    assert not service.requests


async def test_findings_stay_put_and_offline_squiggles_do_not_wait(begin, service):
    editor = await begin()
    await command(editor, "on")
    service.take()
    editor.replace(TWO, "The lamp was lit.", "Night came.\n\nThe lamp was lit.")
    editor.replace(TWO, "sat by", "dozed by")
    assert await underlined(editor) == [SLIP]
    editor.replace(TWO, "the brandy", "the tea")
    assert await underlined(editor) == []
    editor.replace(TWO, "the tea", "the brandy")
    assert (await underlined(editor), service.requests) == ([SLIP], [])

    service.stall("extract")
    save(editor, TWO)
    await until(lambda: service.requests)
    editor.replace(TWO, "Night came.", "Maren closed her brown eyes.")
    assert len(await underlined(editor)) == 2
    token, (opening, *_) = list(editor.client.progress_reports.items())[-1]
    assert opening.cancellable
    editor.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
    await until(lambda: editor.client.progress_reports[token][-1].kind == "end")

    service.fail(error(401), "judge")
    save(editor, TWO)
    await until(lambda: "was refused" in told(editor))
    assert "Claude calls: 1." in told(editor) and SLIP in await underlined(editor)

    service.fail(None)
    editor.open(NOTE)
    editor.replace(NOTE, FACT, "hums")
    assert SLIP not in await underlined(editor)


async def test_a_large_run_is_asked_about_once(begin, service, tmp_path):
    preferences.set_consent(tmp_path, True)
    paragraph = " ".join(["Water" + "water" * 40] * 20) + ".\n\n"
    editor = await begin(BOOK | {ONE: f"# Chapter 1\n\n{paragraph * 55}"})
    editor.agrees = False
    assert "was not asked" in await command(editor, "run")
    save(editor, TWO)
    await command(editor, "run")
    assert ["tokens to Claude" in question for question in editor.questions] == [True, True]
    assert not service.requests


async def test_consent_for_a_lone_file_is_for_that_file(begin, tmp_path):
    script = tmp_path / "pilot.fountain"
    editor = await begin({script.name: "INT. KITCHEN - DAY\n\nMAREN\nIs there tea?\n"}, folders=[])
    await editor.run(types.Command("", command="continuity.claude.on", arguments=[{"uri": script.as_uri()}]))
    assert preferences.load().projects == (str(script),)


async def test_only_a_verified_rewrite_is_applied_and_only_to_unchanged_text(begin, service, model):
    editor = await begin()
    await command(editor, "on")
    rewrite = (await editor.actions(TWO, SLIP))[REWRITE].command

    model.rewrites = [("sat by", "stood by")]
    await editor.run(rewrite)
    assert "would remain" in told(editor) and editor.text(TWO) == BOOK[TWO]

    model.rewrites = [(SLIP, "savoured the tea")]
    editor.replace(TWO, "sat by", "dozed by")
    service.take()
    service.stall("verify")
    running = asyncio.create_task(editor.run(rewrite))
    await until(lambda: service.sent("verify"))
    editor.replace(TWO, "lamp", "candle")
    await editor.squiggles(TWO)
    service.released.set()
    await running
    assert "has changed" in told(editor) and SLIP in editor.text(TWO)

    await editor.run(rewrite)
    assert editor.text(TWO).endswith("dozed by the stove and savoured the tea.\n")
    assert "Verified and applied" in told(editor) and await underlined(editor) == []
