import sqlite3
from contextlib import closing
from itertools import chain

import pytest

from continuity_ls.project import parsing
from continuity_ls.project.cache import Cache
from continuity_ls.project.parsing import CachedParser

TEXTS = ["Ines rowed.", "Oren waited by the bell.", "Ines rowed."]


@pytest.fixture
def parsed(monkeypatch):
    """The texts that have reached the parser."""
    texts, parse = [], parsing.parse_batches
    monkeypatch.setattr(
        parsing, "parse_batches", lambda batches: texts.extend(chain(*batches)) or parse(batches)
    )
    return texts


def parses():
    return list(CachedParser()(TEXTS))


def test_each_paragraph_is_parsed_once(parsed):
    assert parses() == parses()
    assert parsed == TEXTS[:2]


def test_what_was_begun_is_not_parsed_again(parsed):
    parser = CachedParser()
    parser.begin(TEXTS)
    assert parsed == TEXTS[:2]
    assert list(parser(TEXTS)) == parses()
    assert parsed == TEXTS[:2]


def test_another_parsers_results_are_not_used(parsed, monkeypatch):
    parses()
    monkeypatch.setattr(parsing, "_parser_version", lambda: "newer")
    parses()
    assert parsed == TEXTS[:2] * 2


@pytest.mark.parametrize(
    "value",
    [
        "[[0",
        "7",
        '{"starts": []}',
        '[[0],[4],["NN"],["ROOT"],[]]',
        '[[0],[4],["NN"],["ROOT"],[3]]',
        '[[0],[400],["NN"],["ROOT"],[0]]',
        '[[0],[4],[1],["ROOT"],[0]]',
        '[[0,5],[4,9],["NN","NN"],["dep","dep"],[1,0]]',
    ],
)
def test_a_value_that_is_no_parse_is_replaced(cache_folder, parsed, value):
    right = parses()
    with closing(sqlite3.connect(cache_folder / "parses-1/cache.db")) as database, database:
        database.execute("UPDATE Cache SET value = ?", [value])
    assert parses() == parses() == right
    assert parsed == TEXTS[:2] * 2


def test_a_damaged_cache_is_rebuilt(cache_folder, parsed):
    (cache_folder / "parses-1").mkdir()
    (cache_folder / "parses-1/cache.db").write_bytes(b"not a database" * 1000)
    assert parses() == parses()
    assert parsed == TEXTS[:2]


def test_a_cache_that_cannot_be_made_is_passed_over(cache_folder, parsed):
    (cache_folder / "parses-1").write_text("in the way")
    assert parses() == parses()
    assert parsed == TEXTS[:2] * 2


@pytest.mark.parametrize("limit", ["max_page_count = 1", "query_only = 1"], ids=["full", "read-only"])
def test_a_cache_that_cannot_be_written_keeps_what_it_has(limit):
    cache = Cache("notes")
    cache.set_many({"old": 1})
    cache._store._sql(f"PRAGMA {limit}")
    cache.set_many({"new": "x" * 100_000})
    assert cache.get_many(["old", "new"]) == {"old": 1}
