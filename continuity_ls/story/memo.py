"""Remembers results along with what they read, so that an edit recomputes only what it bears on."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple


class Task(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[Hashable, ...]


_UNKNOWN = object()
_FEW = 24


class _Cell:
    """A task or a plain key, with the tasks that read it. Cells hash faster than what they stand for."""

    __slots__ = ("key", "readers", "reads", "value")

    def __init__(self, key: Any) -> None:
        self.key = key
        self.value: Any = _UNKNOWN
        self.reads: list[_Cell] = []
        self.readers: tuple[_Cell, ...] | set[_Cell] = ()  # most have a few, and a set is four times the size

    def admit(self, reader: "_Cell") -> None:
        if isinstance(self.readers, set):
            self.readers.add(reader)
        else:
            self.readers = (*self.readers, reader) if len(self.readers) < _FEW else {*self.readers, reader}

    def dismiss(self, reader: "_Cell") -> None:
        if isinstance(self.readers, set):
            self.readers.discard(reader)
        else:
            self.readers = tuple([other for other in self.readers if other is not reader])


class Memo:
    def __init__(self) -> None:
        self._cells: dict[Hashable, _Cell] = {}
        self._stale: set[_Cell] = set()
        self._unread: set[_Cell] = set()
        self._running: list[_Cell] = []

    def depend(self, key: Hashable) -> None:
        """Note that the running task reads `key`."""
        if self._running:
            self._note(self._cell(key))

    def get(self, task: Task) -> Any:
        cell = self._cell(task)
        try:
            if cell.value is _UNKNOWN or cell in self._stale:
                self._run(cell)
        finally:
            if self._running:
                self._note(cell)
        return cell.value

    def touch(self, keys: Iterable[Hashable]) -> None:
        for cell in filter(None, map(self._cells.get, keys)):
            self._stale.update(cell.readers)

    def settle(self) -> set[Task]:
        """Refresh the stale tasks that others read. Forget the other stale ones, and return them."""
        while self._unread:
            if not (cell := self._unread.pop()).readers:
                self.forget(cell.key)
        forgotten = set()
        while self._stale:
            cell = self._stale.pop()
            if not cell.readers:
                self.forget(cell.key)
                forgotten.add(cell.key)
                continue
            try:
                self._run(cell)
            except Exception:  # its readers meet the fault again, and report it
                self._stale.update(cell.readers)
        return forgotten

    def forget(self, key: Hashable) -> None:
        if cell := self._cells.get(key):
            self._clear(cell)
            if not cell.readers:
                del self._cells[key]
                self._unread.discard(cell)

    def clear(self) -> None:
        for cell in self._cells.values():
            cell.readers = ()  # without cycles, they need not wait for the garbage collector
        self._cells, self._stale, self._unread = {}, set(), set()

    def _cell(self, key: Hashable) -> _Cell:
        return self._cells.get(key) or self._cells.setdefault(key, _Cell(key))

    def _note(self, cell: _Cell) -> None:
        if (reader := self._running[-1]) not in cell.readers:
            cell.admit(reader)
            reader.reads.append(cell)

    def _clear(self, cell: _Cell) -> None:
        cell.value = _UNKNOWN
        self._stale.discard(cell)
        while cell.reads:
            read = cell.reads.pop()
            read.dismiss(cell)
            if not read.readers:
                self._unread.add(read)

    def _run(self, cell: _Cell) -> None:
        before = cell.value
        self._clear(cell)
        self._running.append(cell)
        try:
            cell.value = cell.key.function(*cell.key.arguments)
        finally:
            self._running.pop()
        if cell.readers and cell.value != before:
            self._stale.update(cell.readers)
