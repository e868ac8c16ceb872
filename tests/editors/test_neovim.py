import json
import os
import subprocess
from pathlib import Path

from tests.editors.conftest import EDITORS
from tests.server.editor import SLIP


def test_squiggle_hover_fix_dismissal_and_health(program, book, installed_server, tmp_path):
    runtime = f"set runtimepath+={EDITORS / 'neovim'}"
    script = Path(__file__).with_name("neovim.lua")
    environment = {"PATH": f"{installed_server.parent}:{os.environ['PATH']}", "XDG_STATE_HOME": str(tmp_path)}
    said = subprocess.check_output(
        [program("nvim"), "--clean", "-n", "--headless", "--cmd", runtime, "-l", script],
        cwd=book,
        env=os.environ | environment,
    )
    seen = json.loads(said)
    assert seen["underlined"] == "brown eyes"
    assert "Turn Claude on for book?" in seen["consent"]
    assert "Eyes: grey" in seen["hover"]
    assert seen["fixed"] == SLIP.replace("brown", "grey").rstrip()
    assert "green" in (book / "continuity-decisions.toml").read_text(encoding="utf-8")
    assert str(installed_server) in seen["health"] and "ERROR" not in seen["health"]
