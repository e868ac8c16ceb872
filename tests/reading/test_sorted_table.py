import pytest

from continuity_ls.reading import lexicon
from continuity_ls.reading.sorted_table import SortedTable


@pytest.mark.parametrize("name", ["noun-senses", "verb-senses", "adj-senses", "derived"])
def test_every_row_is_found(name):
    text = (lexicon.DATA / "wordnet" / f"{name}.tsv").read_text("utf-8")
    table, rows = SortedTable(text), [line.split("\t") for line in text.splitlines()]
    assert list(table.items()) == rows
    assert all(table[key] == value for key, value in rows)


@pytest.mark.parametrize("key", ["", "a", "boa", "oat", "ship", "zoo"])
def test_a_missing_row_is_empty(key):
    assert SortedTable("boat\tship\noar\tblade\n")[key] == ""
