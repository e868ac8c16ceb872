"""A project's session, without an editor."""

import pytest

from continuity_ls.project.live import LiveProject
from continuity_ls.server.session import Desk, Session
from continuity_ls.workspace.folder import Workspace
from tests.server.editor import BOOK, SLIP, TWO, write


@pytest.fixture
async def session(tmp_path):
    write(tmp_path, BOOK)
    opened = Session(Workspace.open(tmp_path), tmp_path.as_uri(), Desk())
    yield opened
    opened.close()
    await opened.caught_up(whole=True)


async def found(session):
    return await session.ask(lambda view: [(f.place.file, f.engine) for f in view.findings], whole=True)


async def test_a_check_that_fails_is_owned_up_to_and_the_next_starts_afresh(session, monkeypatch):
    assert await found(session) == [(TWO, "offline")]

    with monkeypatch.context() as broken:
        broken.setattr(LiveProject, "check", lambda *_, **__: [][0])
        session.recheck()
        assert await found(session) is None and "IndexError" in session.fault

    session.recheck()
    assert await found(session) == [(TWO, "offline")] and not session.fault


async def test_a_checkout_of_hundreds_of_files_is_read_in_the_background(session):
    await found(session)
    calm = "The sea came in over the shingle, and then it drew back again. " * 2
    files = {f"manuscript/{n:03}.md": f"# Chapter {n}\n\n{calm}\n" for n in range(3, 503)}
    write(session.workspace.root, files | {TWO: "# Chapter 2\n\nAll was quiet.\n", "manuscript/503.md": SLIP})
    session.recheck([session.workspace.root])
    assert await session.ask(lambda view: view.project.is_whole) is False
    assert await found(session) == [("manuscript/503.md", "offline")]
