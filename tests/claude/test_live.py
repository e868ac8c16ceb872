"""Calls the real API, for a few thousand tokens: CONTINUITY_LIVE_TEST=1 pytest tests/claude/test_live.py"""

import os

import pytest

from tests.claude.conftest import BOOK, TWO, Author


@pytest.mark.skipif(not os.environ.get("CONTINUITY_LIVE_TEST"), reason="it costs money")
def test_claude_finds_a_slip(tmp_path, tmp_path_factory, monkeypatch, capsys):
    monkeypatch.setenv("CONTINUITY_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
    author = Author(tmp_path, monkeypatch, capsys)
    for file, text in BOOK.items():
        author.save(file, text)
    status, printed, said = author.claude("check")
    assert status == 1, said
    assert ("claude", TWO) in [(finding["engine"], finding["file"]) for finding in printed["findings"]]
