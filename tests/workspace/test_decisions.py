import subprocess
import sys

import pytest

from continuity_ls.workspace.decisions import DECISIONS_FILE, Decisions, read_decisions, record, undo
from continuity_ls.workspace.errors import WorkspaceError


def stored(root):
    decisions, problems = read_decisions((root / DECISIONS_FILE).read_text(encoding="utf-8"))
    assert problems == ()
    return decisions


def test_recording_and_undoing(tmp_path):
    assert record(tmp_path, "intentional", 'Zoë\'s "eyes"')
    assert not record(tmp_path, "intentional", 'Zoë\'s "eyes"')
    assert record(tmp_path, "alive", "Osk")
    assert stored(tmp_path) == Decisions(frozenset({'Zoë\'s "eyes"'}), alive=frozenset({"Osk"}))
    assert undo(tmp_path, "alive", "Osk")
    assert not undo(tmp_path, "alive", "Osk")
    assert stored(tmp_path).alive == frozenset()


def test_two_people_cannot_also_be_one(tmp_path):
    record(tmp_path, "same", ("Osk", "Bri"))
    record(tmp_path, "different", ("Bri", "Osk"))
    assert stored(tmp_path) == Decisions(different=frozenset({("Bri", "Osk")}))


def test_the_writers_own_lines_are_kept(tmp_path):
    path = tmp_path / DECISIONS_FILE
    path.write_bytes(
        b'# mine\r\nversion = 1\r\nalive = [\r\n    "Osk", # a twist\r\n]\r\n[unknown]\r\nx = 1\r\n'
    )
    record(tmp_path, "alive", "Bri")
    record(tmp_path, "intentional", "hair")
    assert (stored(tmp_path).alive, stored(tmp_path).intentional) == ({"Bri", "Osk"}, {"hair"})
    for kept in (b"# mine\r\n", b'"Osk", # a twist\r\n', b"[unknown]\r\nx = 1\r\n"):
        assert kept in path.read_bytes()


@pytest.mark.parametrize("text", ["<<<<<<< HEAD\n", "alive = 3\n", "version = 99\n"])
def test_a_file_that_cannot_be_understood_is_never_overwritten(tmp_path, text):
    (tmp_path / DECISIONS_FILE).write_text(text)
    with pytest.raises(WorkspaceError, match="left as it is"):
        record(tmp_path, "alive", "Osk")
    assert (tmp_path / DECISIONS_FILE).read_text() == text


def test_two_processes_lose_nothing_and_leave_no_litter(tmp_path):
    script = (
        "import pathlib, sys; from continuity_ls.workspace.decisions import record\n"
        "for n in range(15): record(pathlib.Path(sys.argv[1]), 'alive', sys.argv[2] + str(n))"
    )
    writers = [subprocess.Popen([sys.executable, "-c", script, tmp_path, name]) for name in "ab"]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert len(stored(tmp_path).alive) == 30
    assert [path.name for path in tmp_path.iterdir()] == [DECISIONS_FILE]
