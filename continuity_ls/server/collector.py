"""Keeps the garbage collector from pausing an edit to walk the millions of objects in a book."""

import ctypes
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_YOUNG = 10_000, 3  # few enough objects that a pass takes a millisecond or two
_OLD = 2  # what is frozen is not walked, so even a full pass is short, and old drafts need not pile up
_NEVER = 1 << 30
_builders: list[object] = []


@contextmanager
def building() -> Iterator[None]:
    """What is made within is here to stay, and is left out of every later collection."""
    _builders.append(None)
    gc.set_threshold(*_YOUNG, _NEVER)
    try:
        yield
    finally:
        gc.freeze()
        _give_back()
        _builders.pop()
        gc.set_threshold(*_YOUNG, _NEVER if _builders else _OLD)


def reclaim() -> None:
    """Free a book that has been let go."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()


def _give_back() -> None:
    """GNU's C library keeps the memory that has been freed, unless it is asked."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _after_a_pass(phase: str, details: dict[str, int]) -> None:
    if (phase, details["generation"]) == ("stop", 2):
        _give_back()


gc.callbacks.append(_after_a_pass)
