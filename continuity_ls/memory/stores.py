"""Finds a project's store. Only the user names another than its own: no file in the project can."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from canon_store.sightings import StoreError
from continuity_ls.extras import needing

if TYPE_CHECKING:
    from canon_store.ledger import Ledger
    from canon_store.storage import Store

STORE_FILE = "continuity-memory.db"
STORE_VARIABLE = "CONTINUITY_STORE"


class ProjectStore:
    """Imports no database library until there is something to read or write."""

    def __init__(self, root: Path, url: str | None = None) -> None:
        self._file = root / STORE_FILE
        self._url = url or os.environ.get(STORE_VARIABLE)

    @property
    def may_exist(self) -> bool:
        return bool(self._url) or os.path.lexists(self._file)

    @contextmanager
    def reading(self) -> Iterator["Ledger | None"]:
        if self.may_exist:
            with self._opened().reading() as ledger:
                yield ledger
        else:
            yield None

    @contextmanager
    def writing(self) -> Iterator["Ledger"]:
        with self._opened().writing() as ledger:
            yield ledger

    def _opened(self) -> "Store":
        if not self._url and self._file.is_symlink():
            raise StoreError(f"{STORE_FILE} is a link, which is not followed. Name the store with --store.")
        return self._store

    @cached_property
    def _store(self) -> "Store":
        with needing("postgres" if (self._url or "").startswith("postgres") else "memory"):
            from canon_store.storage import Store

            return Store(self._url or self._file)
