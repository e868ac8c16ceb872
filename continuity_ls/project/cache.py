"""The user's cache. It only ever saves time: damaged, it is rebuilt; full or read-only, passed over."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from hashlib import blake2b
from typing import Any

import diskcache

from continuity_ls.workspace.disk import cache_folder

_FAULTS = (OSError, TypeError, ValueError, sqlite3.Error, diskcache.Timeout)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def digest(*parts: str) -> str:
    return blake2b("\0".join(parts).encode(errors="surrogatepass"), digest_size=16).hexdigest()


class _Json(diskcache.Disk):  # type: ignore[misc]
    """Keeps JSON in the database row. The stock class would unpickle, or delete, whatever a row names."""

    def get(self, key: Any, raw: bool) -> Any:
        return key

    def store(self, value: Any, read: bool, key: Any = None) -> tuple[int, int, None, str]:
        return 0, diskcache.core.MODE_RAW, None, json.dumps(value, separators=(",", ":"))

    def fetch(self, mode: int, filename: Any, value: Any, read: bool) -> Any:
        return json.loads(str(value))

    def remove(self, file_path: str) -> None:
        """Nothing is kept in files."""


class Cache:
    """JSON values by string keys. `name` holds the version of their format."""

    def __init__(self, name: str) -> None:
        self._folder = cache_folder() / name
        self._store: Any = None
        self._is_rebuilt = False
        with self._guarded():
            self._open()

    def get(self, key: str) -> Any:
        """None if it is missing or cannot be read."""
        with self._guarded():
            return None if self._store is None else self._store.get(key)
        return None

    def get_many(self, keys: Iterable[str]) -> dict[str, Any]:
        return {key: value for key in keys if (value := self.get(key)) is not None}

    def set_many(self, items: Mapping[str, Any]) -> None:
        if self._store is not None and items:
            with self._guarded(), self._store.transact():
                for key, value in items.items():
                    self._store.set(key, value)

    def _open(self) -> None:
        # A value is seldom read twice, so keeping pages in memory would only make the process grow.
        self._store = diskcache.Cache(
            self._folder, timeout=2, disk=_Json, sqlite_mmap_size=0, sqlite_cache_size=128
        )

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except _FAULTS as fault:
            if getattr(fault, "sqlite_errorcode", 0) & 0xFF in _DAMAGE and not self._is_rebuilt:
                with suppress(*_FAULTS):
                    self._rebuild()

    def _rebuild(self) -> None:
        damaged, self._store, self._is_rebuilt = self._store, None, True
        if damaged is not None:
            damaged.close()
        for file in self._folder.glob(f"{diskcache.core.DBNAME}*"):
            file.unlink()
        self._open()
