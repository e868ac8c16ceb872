"""Remembers results along with what they read, so that an edit recomputes only what it bears on."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple


class Task(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[Hashable, ...]


class Memo:
    def __init__(self) -> None:
        self._values: dict[Task, Any] = {}
        self._reads: dict[Task, tuple[Hashable, ...]] = {}
        self._readers: defaultdict[Hashable, set[Task]] = defaultdict(set)
        self._stale: set[Task] = set()
        self._unread: set[Task] = set()
        self._running: list[set[Hashable]] = []

    def depend(self, key: Hashable) -> None:
        """Note that the running task reads `key`."""
        if self._running:
            self._running[-1].add(key)

    def get(self, task: Task) -> Any:
        self.depend(task)
        if task in self._stale or task not in self._values:
            self._run(task)
        return self._values[task]

    def touch(self, keys: Iterable[Hashable]) -> None:
        for key in keys:
            self._stale.update(self._readers.get(key, ()))

    def settle(self) -> set[Task]:
        """Refresh the stale tasks that others read. Forget the other stale ones, and return them."""
        while self._unread:
            if (task := self._unread.pop()) not in self._readers:
                self.forget(task)
        forgotten = set()
        while self._stale:
            task = self._stale.pop()
            if task not in self._readers:
                self.forget(task)
                forgotten.add(task)
                continue
            try:
                self._run(task)
            except Exception:  # its readers meet the fault again, and report it
                self.touch([task])
        return forgotten

    def forget(self, task: Task) -> None:
        self._values.pop(task, None)
        self._stale.discard(task)
        for key in self._reads.pop(task, ()):
            readers = self._readers[key]
            readers.discard(task)
            if not readers:
                del self._readers[key]
                if isinstance(key, Task):
                    self._unread.add(key)

    def _run(self, task: Task) -> None:
        before = self._values.get(task, self)
        self.forget(task)
        reads: set[Hashable] = set()
        self._running.append(reads)
        try:
            self._values[task] = value = task.function(*task.arguments)
        finally:
            self._reads[task] = tuple(self._running.pop())
            for key in reads:
                self._readers[key].add(task)
        if task in self._readers and value != before:
            self.touch([task])
