import json
import os
import sys

import pytest

from continuity_ls.claude import connection
from continuity_ls.claude.preferences import settings_file
from continuity_ls.cli import main
from tests.claude.service import KEY, Model, Service
from tests.cli.conftest import Writer
from tests.server.conftest import start  # noqa: F401

NOTE, ONE, TWO = "bible/Maren.md", "manuscript/01.md", "manuscript/02.md"
FACT, SLIP = "finds all strong drink revolting", "savoured the brandy"
BOOK = {
    NOTE: f"# Maren Holt\n\nEyes: grey\n\nMaren {FACT}.\n",
    ONE: "# Chapter 1\n\nTobias rowed across the sound at dawn.\n\nThe oars creaked.\n",
    TWO: f"# Chapter 2\n\nThe lamp was lit.\n\nMaren sat by the stove and {SLIP}.\n",
}


class Author(Writer):
    """A writer who has Claude, and keeps the two output streams apart."""

    def claude(self, *arguments):
        """The exit status, the JSON that was printed, and what was said beside it."""
        command = ["continuity", *arguments, "--engine", "claude", "--format", "json"]
        self._monkeypatch.setattr(sys, "argv", command)
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = self._capsys.readouterr()
        return stop.value.code, json.loads(out) if out else None, err

    def found(self, *arguments):
        """Each finding's engine and words, from a check that was whole."""
        status, printed, said = self.claude("check", *arguments)
        assert status < 2, said
        return [(finding["engine"], finding["quote"]) for finding in printed["findings"]]

    def edit(self, file, old, new):
        text = self.load(file).decode()
        assert old in text
        self.save(file, text.replace(old, new))


def prefer(**settings):
    settings_file().write_text(
        "[claude]\n" + "".join(f"{k} = {json.dumps(v)}\n" for k, v in settings.items())
    )


@pytest.fixture
def model():
    model = Model()
    model.knows(FACT, "Maren", "drink", "loathes spirits", topics="drink brandy")
    model.objects(SLIP, FACT, "Maren")
    return model


@pytest.fixture
def service(model, tmp_path_factory, monkeypatch):
    """The only endpoint, key, settings and answers that a test can reach."""
    for name in [name for name in os.environ if name.startswith(("ANTHROPIC_", "OTEL_"))]:
        monkeypatch.delenv(name)
    with Service(model) as service:
        monkeypatch.setenv("ANTHROPIC_BASE_URL", service.url)
        monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("CONTINUITY_CONFIG_DIR", str(tmp_path_factory.mktemp("settings")))
        monkeypatch.setenv("CONTINUITY_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        monkeypatch.setattr(connection, "_FIRST_PAUSE", 0)
        yield service


@pytest.fixture
def author(service, tmp_path, monkeypatch, capsys):
    author = Author(tmp_path, monkeypatch, capsys)
    for file, text in BOOK.items():
        author.save(file, text)
    return author
