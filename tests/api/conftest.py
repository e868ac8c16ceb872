import os
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

COMMAND = [sys.executable, "-m", "continuity_ls.cli"]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    root = tmp_path_factory.mktemp("project")
    for file, text in {
        "bible/Oren.md": "# Oren\n\nEyes: green\nHair: brown\n\nOren lost his left hand at the siege.\n",
        "bible/timeline.md": "# Timeline\n\n- The siege\n",
        "manuscript/epilogue.md": "# Epilogue\n\nOren rowed home.\n",
    }.items():
        (root / file).parent.mkdir(exist_ok=True)
        (root / file).write_text(text)
    return root


@contextmanager
def serving(project, *options, **variables):
    command = [*COMMAND, "serve", project, "--port", "0", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=os.environ | variables) as server:
        try:
            address = server.stderr.readline().split()[-1]
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
                yield client
        finally:
            server.terminate()
