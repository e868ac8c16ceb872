import pytest

from continuity_ls.project.live import LiveProject
from continuity_ls.project.project import Project
from continuity_ls.workspace.folder import Workspace
from tests.server.editor import BOOK, ONE, OPENING, write

TYPED = f"{OPENING}\nShe waved to Captain Brand"


@pytest.fixture
def project(tmp_path):
    """With a new name half typed."""
    write(tmp_path, BOOK)
    project = LiveProject(Workspace(tmp_path))
    project.check({ONE: 0}, in_mid_word=True)
    project.workspace.set_buffer(ONE, TYPED)
    project.check({ONE: len(TYPED)}, in_mid_word=True)
    assert list(project.engine.story.cast.entities) == ["Zoë Marsh"]
    return project


@pytest.mark.parametrize(
    "going_on",
    [
        lambda project: project.check({}),
        lambda project: project.repairs(project.findings[0]),
        LiveProject.keep_verdict,
    ],
    ids=["a pause", "a repair", "a save"],
)
def test_a_name_joins_the_cast_once_the_typing_stops(project, going_on, tmp_path):
    going_on(project)
    write(tmp_path, {ONE: TYPED})
    assert project.engine.story.cast.entities == Project(tmp_path).engine.story.cast.entities
    assert "Captain Brand" in project.engine.story.cast.entities


def test_an_unchanged_story_is_recalled_without_being_laid_out(tmp_path, monkeypatch):
    write(tmp_path, BOOK)
    assert LiveProject.recalled(Workspace(tmp_path)) is None
    (first := LiveProject(Workspace(tmp_path))).check({})
    monkeypatch.setattr(Workspace, "snapshot", lambda _: pytest.fail("laid out"))
    assert first.findings and LiveProject.recalled(Workspace(tmp_path)).findings == first.findings


def test_a_story_with_unsaved_changes_is_not_recalled(project):
    assert LiveProject.recalled(project.workspace) is None


def test_a_story_that_only_its_prose_shows_to_be_one_is_recalled(tmp_path):
    write(tmp_path, {"one.md": "Zoë's eyes were grey.\n\nZoë's eyes were brown.\n"})
    (first := LiveProject(Workspace(tmp_path))).check({})
    assert first.findings and LiveProject.recalled(Workspace(tmp_path)).findings == first.findings
