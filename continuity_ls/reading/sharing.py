"""Saves memory where a book would hold very many equal values."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def _itself(value: T) -> T:
    return value


# An equal object that is in use already, if one was seen lately
shared: Callable[[T], T] = lru_cache(1 << 14, typed=True)(_itself)
