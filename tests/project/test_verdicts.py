import subprocess
import sys

import pytest

from continuity_ls.project import verdicts
from continuity_ls.project.live import LiveProject
from continuity_ls.project.project import Project
from continuity_ls.workspace import decisions
from continuity_ls.workspace.folder import Workspace
from tests.server.editor import BIBLE, BOOK, NOTE, ONE, TWO, write


@pytest.fixture
def first(tmp_path):
    write(tmp_path, BOOK)
    return Project(tmp_path).verdict()


def test_a_second_check_says_the_same_without_loading_the_engine(tmp_path, first):
    command = [sys.executable, "-X", "importtime", "-m", "continuity_ls.cli", "check", tmp_path]
    second = subprocess.run(command, capture_output=True, text=True)
    assert first.report.findings[0].id in second.stdout
    assert "continuity_ls.engine" not in second.stderr and " numpy" not in second.stderr
    assert Project(tmp_path).verdict() == first


@pytest.mark.parametrize(
    "change",
    [
        lambda root: write(root, {BIBLE: NOTE.replace("grey", "blue")}),
        lambda root: write(root, {"continuity.toml": "[checks]\nattribute = false\n"}),
        lambda root: (root / TWO).rename(root / "manuscript/03.md"),
        lambda root: (root / ONE).unlink(),
        lambda root: decisions.record(root, "intentional", Project(root).verdict().report.findings[0].point),
    ],
)
def test_any_change_is_seen(tmp_path, first, change):
    change(tmp_path)
    assert first != Project(tmp_path).verdict() == verdicts.Verdict.of(Project(tmp_path).engine)


def test_an_upgrade_reads_the_book_again(tmp_path, first, monkeypatch):
    project = Project(tmp_path)
    kept = verdicts.Kept(project.workspace, verdicts.Verdict)
    assert kept.recall(project.snapshot) == first
    monkeypatch.setattr(verdicts, "_installation", "newer")
    assert kept.recall(project.snapshot) is None


def test_a_long_book_reopens_with_its_findings_until_it_is_edited(tmp_path):
    filler = "The sea came in over the shingle, and then it drew back again.\n\n" * 1200
    write(tmp_path, BOOK | {"manuscript/03.md": filler})
    findings = Project(tmp_path).verdict().report.findings
    project = LiveProject(Workspace(tmp_path))
    project.check({ONE: 0})
    assert not project.is_whole and project.findings == findings != ()
    project.workspace.set_buffer(TWO, "The tide was out.\n")
    project.check({TWO: 0})
    assert project.findings == ()
