"""A sorted file of two columns, searched as it stands: a dictionary would take five times the memory."""

import re
from bisect import bisect_right
from collections.abc import Iterator

_PAGE = re.compile(r"(?:\n.+){1,16}")


class SortedTable:
    def __init__(self, text: str) -> None:
        self._pages = ["", *_PAGE.findall(f"\n{text}")]
        self._firsts = [page[1 : page.index("\t")] for page in self._pages[1:]]

    def __getitem__(self, key: str) -> str:
        """Empty if there is no such row."""
        page = self._pages[bisect_right(self._firsts, key)]
        return page.partition(f"\n{key}\t")[2].partition("\n")[0]

    def items(self) -> Iterator[list[str]]:
        return (row.split("\t") for page in self._pages for row in page.split("\n")[1:])
