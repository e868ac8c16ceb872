import os
import uuid

import psycopg
import pytest

from tests.cli.conftest import Writer


class Director(Writer):
    """Someone with an empty folder, who makes clips."""

    clips = 0

    def observe(self, text, prompt="", *options, clip=None):
        self.clips += 1
        return self.json(
            "observe", "--id", clip or f"c{self.clips}", "--prompt", prompt, "--text", text, *options
        )

    def statuses(self, *arguments, **named):
        return {line["attribute"]: line["status"] for line in self.observe(*arguments, **named)["report"]}

    def hair(self, colour, prompt="", *options, clip=None):
        return self.statuses(f"Tomas, {colour} hair", prompt, *options, clip=clip)["hair colour"]

    def context(self, prompt, *options):
        return self.json("context", "--prompt", prompt, *options)


@pytest.fixture
def director(tmp_path, monkeypatch, capsys):
    monkeypatch.delenv("CONTINUITY_STORE", raising=False)
    return Director(tmp_path, monkeypatch, capsys)


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    """An empty store, in each database."""
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path / 'store.db'}"
        return
    server = os.environ.get("CONTINUITY_TEST_POSTGRES")
    if not server:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("CONTINUITY_TEST_POSTGRES names no server; sourcing .ci/postgres starts one")
    schema = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE SCHEMA {schema}")
        yield f"{server}?options=-csearch_path%3D{schema}"
        connection.execute(f"DROP SCHEMA {schema} CASCADE")
