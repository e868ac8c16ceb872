"""The user's cache. It only ever saves time: when it is damaged, full or read-only, it is passed over."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import suppress
from hashlib import blake2b
from typing import Any

import diskcache

from continuity_ls.workspace.disk import cache_folder

_FAULTS = (OSError, ValueError, sqlite3.Error, diskcache.Timeout)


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
        self._store: Any = None
        with suppress(*_FAULTS):
            self._store = diskcache.Cache(cache_folder() / name, timeout=2, disk=_Json)

    def get_many(self, keys: Iterable[str]) -> dict[str, Any]:
        if self._store is not None:
            with suppress(*_FAULTS):
                return {key: value for key in keys if (value := self._store.get(key)) is not None}
        return {}

    def set_many(self, items: Mapping[str, Any]) -> None:
        if self._store is not None and items:
            with suppress(*_FAULTS), self._store.transact():
                for key, value in items.items():
                    self._store.set(key, value)
