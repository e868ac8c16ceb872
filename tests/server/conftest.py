import pytest

from tests.server.editor import BOOK, Editor, write


@pytest.fixture
async def start(tmp_path):
    """Writes some files, and starts an editor and its server on them."""
    editors = []

    async def started(files=BOOK, encoding="utf-16", prepare=lambda editor: None, **session):
        write(tmp_path, files)
        editors.append(editor := Editor(tmp_path, encoding))
        prepare(editor)
        await editor.start(**session)
        return editor

    yield started
    for editor in editors:
        await editor.stop()
