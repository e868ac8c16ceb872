import json
import sys

import pytest

from continuity_ls.cli import main


class Writer:
    """Someone with a folder and a terminal."""

    def __init__(self, root, monkeypatch, capsys):
        self.root, self._monkeypatch, self._capsys = root, monkeypatch, capsys
        monkeypatch.chdir(root)

    def save(self, file, content):
        path = self.root / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def load(self, file):
        return (self.root / file).read_bytes()

    def run(self, *arguments):
        """The exit status, and everything printed."""
        self._monkeypatch.setattr(sys, "argv", ["continuity", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, "".join(self._capsys.readouterr())

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--format", "json")[1])

    def ids(self, *arguments):
        return [finding["id"] for finding in self.json("check", *arguments)["findings"]]


@pytest.fixture
def writer(tmp_path, monkeypatch, capsys):
    writer = Writer(tmp_path, monkeypatch, capsys)
    writer.save("bible/Ines.md", "# Ines\n\nEyes: grey\nHair: black\n\nOn balance, a mystery to all.\n")
    writer.save("manuscript/01.md", "# Chapter 1\n\nThe café 🌊 was shut. Ines closed her brown eyes.\n")
    return writer
