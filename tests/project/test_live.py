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
