import os
from pathlib import Path

import pytest

from continuity_ls.findings import Edit, Place
from continuity_ls.workspace import discovery, loading
from continuity_ls.workspace.folder import Workspace, WorkspaceError
from tests.workspace.reading import NOTE, STORY, in_role, messages, stories
from tests.workspace.saving import opened, save, word

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and permission bits")


def edit(workspace, file, old, new):
    at = workspace.snapshot().document(file).text.index(old)
    return Edit(Place(file, at, at + len(old), old), new)


def test_no_such_path(tmp_path):
    with pytest.raises(WorkspaceError, match="gone: no such file"):
        Workspace.open(tmp_path / "gone")


@pytest.mark.parametrize(
    ("files", "root"),
    [
        (["tide/chapters/a.md", "tide/bible/b.md"], "tide"),
        (["tide/bible/b.md", "tide/chapters/a.md"], "tide"),
        (["tide/manuscript/part-one/a.md"], "tide"),
        (["tide/1.md", "tide/2.md"], "tide"),
        (["tide/a.md", "tide/characters.txt"], "tide"),
        (["tide/letters/1.md", "tide/letters/2.md", "tide/notes/b.md"], "tide"),
        (["saga/Book 2/chapters/1.md", "saga/Book 2/notes.md", "saga/bible/b.md"], "saga"),
        (["mine/tide/1.md", "mine/tide/2.md", "mine/ash/1.md", "mine/notes/b.md"], "mine/tide"),
        (["tide/x/y/a.md", "tide/continuity.toml"], "tide"),
        (["tide/content/a.nwd", "tide/nwProject.nwx"], "tide"),
    ],
)
def test_a_file_finds_its_project(tmp_path, files, root):
    workspace = Workspace.open(save(tmp_path, dict.fromkeys(files, "")) / files[0])
    assert (workspace.root, workspace.focus) == (tmp_path / root, files[0].removeprefix(f"{root}/"))


@pytest.mark.parametrize("folder", ["Documents", "me"])
def test_a_home_or_documents_folder_is_never_guessed(tmp_path, monkeypatch, folder):
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "me")
    save(tmp_path / folder, stories("1.md", "2.md") | {"notes.md": NOTE})
    assert [entry.file for entry in Workspace.open(tmp_path / folder / "1.md").snapshot().files] == ["1.md"]


def test_buffers_win_until_they_are_closed(tmp_path):
    workspace = Workspace.open(save(tmp_path, {"1.md": "Saved."}))
    workspace.set_buffer("1.md", "Typed.")
    workspace.set_buffer("2.md", "New.")
    assert [document.text for document in workspace.snapshot().documents] == ["Typed.", "New."]
    workspace.set_buffer("1.md", None)
    workspace.set_buffer("2.md", None)
    assert [document.text for document in workspace.snapshot().documents] == ["Saved."]


@pytest.mark.parametrize("paths", [None, ["a", "b", "2.md", "3.md"]])
def test_refreshing_notices_every_kind_of_change(tmp_path, paths):
    workspace = Workspace.open(save(tmp_path, {"a/1.md": "One.", "2.md": "Two.", "3.md": "Three."}))
    before = workspace.snapshot()
    assert not workspace.refresh(paths)
    assert workspace.snapshot() is before
    (tmp_path / "a").rename(tmp_path / "b")
    (tmp_path / "3.md").unlink()
    save(tmp_path, {"2.md": "Second."})
    assert workspace.refresh(paths)
    assert [(d.file, d.text) for d in workspace.snapshot().documents] == [
        ("b/1.md", "One."),
        ("2.md", "Second."),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_writing_keeps_the_encoding_and_line_ends(tmp_path, encoding):
    workspace = Workspace.open(save(tmp_path, {"1.md": "Zoë’s\r\nred hat.\n".encode(encoding)}))
    workspace.write([edit(workspace, "1.md", "red", "blue")])
    assert (tmp_path / "1.md").read_bytes() == "Zoë’s\r\nblue hat.\n".encode(encoding)
    assert "blue" in workspace.snapshot().text("1.md")
    assert [path.name for path in tmp_path.iterdir()] == ["1.md"]


@posix_only
def test_writing_respects_permissions(tmp_path):
    workspace = Workspace.open(save(tmp_path, {"1.md": "A red hat."}))
    (tmp_path / "1.md").chmod(0o640)
    workspace.write([edit(workspace, "1.md", "red", "blue")])
    assert (tmp_path / "1.md").stat().st_mode & 0o777 == 0o640
    (tmp_path / "1.md").chmod(0o440)
    with pytest.raises(WorkspaceError, match="read-only"):
        workspace.write([edit(workspace, "1.md", "blue", "red")])


@pytest.mark.parametrize(
    ("file", "new", "cause"),
    [("2.md", "blue", "has changed"), ("3.docx", "blue", "read-only"), ("4.md", "błue", "has no “ł”")],
)
def test_one_unfit_file_stops_all_writing(tmp_path, file, new, cause):
    files = {
        "1.md": "A red hat.",
        "2.md": "A red cap.",
        "3.docx": word("A red tam."),
        "4.md": b"A red b\xe9ret.",
    }
    workspace = Workspace.open(save(tmp_path, files))
    edits = [edit(workspace, "1.md", "red", "blue"), edit(workspace, file, "red", new)]
    save(tmp_path, {"2.md": "A red cap, and more."})
    with pytest.raises(WorkspaceError, match=cause):
        workspace.write(edits)
    assert (tmp_path / "1.md").read_text() == "A red hat."


@posix_only
def test_links_that_loop_or_leave_are_not_followed(tmp_path):
    root = save(tmp_path, {"tide/1.md": STORY, "private/2.md": STORY}) / "tide"
    links = {
        "loop": root,
        "self.md": root / "self.md",
        "bible": tmp_path / "private",
        "2.md": tmp_path / "private/2.md",
    }
    for name, target in links.items():
        (root / name).symlink_to(target)
    snapshot = Workspace.open(root).snapshot()
    assert [document.file for document in snapshot.documents] == ["1.md"]
    assert [(p.file, "outside the project" in p.message) for p in snapshot.problems] == [
        ("2.md", True),
        ("bible", True),
    ]


def test_programs_own_files_are_passed_over(tmp_path):
    snapshot = opened(tmp_path, stories("1.md", ".trash/2.md", "~$2.docx", "node_modules/x/2.md", "2.py"))
    assert [entry.file for entry in snapshot.files] == ["1.md"]


def test_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "LARGEST_TEXT", 10**6)
    snapshot = opened(tmp_path, {"1.md": STORY, "2.md": "x" * (10**6 + 1), "a/" * 40 + "3.md": STORY})
    assert [document.file for document in snapshot.documents] == in_role(snapshot)[:1]
    assert messages(snapshot) == [
        "This is not read, because it is larger than 1 MB.",
        "This is not read, because it is more than 32 folders deep.",
    ]
    monkeypatch.setattr(discovery, "MOST_FILES", 1)
    with pytest.raises(WorkspaceError, match="holds more than 1 documents"):
        Workspace.open(tmp_path)
