"""A process that dies at any step of saving leaves the old file or the new one, and the next can go on."""

import subprocess
import sys
from itertools import count

import pytest

from continuity_ls.workspace import decisions

# Dies just before its Nth operation on the project's files.
DOOMED = """
import os, sys
from pathlib import Path
from continuity_ls.findings import Edit, Place
from continuity_ls.workspace import decisions
from continuity_ls.workspace.folder import Workspace

root, steps = Path(sys.argv[1]), iter(range(int(sys.argv[2]), -1, -1))
workspace = Workspace(root)
workspace.snapshot()
CHANGES = ("os.mkdir", "os.chmod", "os.rename", "os.rmdir")

def doom(event, arguments):
    is_change = event in CHANGES or (event == "open" and "w" in str(arguments[1]))
    if is_change and str(root) in str(arguments) and not next(steps):
        os._exit(9)

sys.addaudithook(doom)
"""


@pytest.mark.parametrize(
    ("file", "saving"),
    [
        ("01.md", "workspace.write([Edit(Place('01.md', 0, 4, 'Ines'), 'Oren')])"),
        (decisions.DECISIONS_FILE, "decisions.record(root, 'alive', 'Oren')"),
    ],
    ids=["text", "decision"],
)
def test_a_kill_at_any_step_loses_nothing(tmp_path, file, saving):
    (tmp_path / "01.md").write_text("Ines rowed.\n")
    decisions.record(tmp_path, "alive", "Ines")
    old, left = (tmp_path / file).read_bytes(), []
    for step in count():
        (tmp_path / file).write_bytes(old)
        status = subprocess.run([sys.executable, "-c", DOOMED + saving, tmp_path, str(step)]).returncode
        left.append((tmp_path / file).read_bytes())
        if status != 9:
            break
    assert status == 0 and b"Oren" in left[-1]
    assert set(left) == {old, left[-1]}
