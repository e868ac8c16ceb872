"""Says of each observation of one attribute whether it agrees with canon, changes it, or drifts from it."""

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

T = TypeVar("T")


class Verdict(StrEnum):
    NEW = "new"
    CONSISTENT = "consistent"
    EXPECTED = "expected"
    TEMPORARY = "temporary"
    AMBIGUOUS = "ambiguous"
    DRIFT = "drift"
    PROMOTED = "promoted"


class Change(StrEnum):
    """What the source says about a difference, should there be one."""

    UNEXPLAINED = "unexplained"
    EXPLAINED = "explained"
    TEMPORARY = "temporary"
    HEDGED = "hedged"


@dataclass(frozen=True, slots=True)
class Observation(Generic[T]):
    value: T
    change: Change = Change.UNEXPLAINED
    authoritative: bool = False


@dataclass(frozen=True, slots=True)
class Ruling(Generic[T]):
    observation: Observation[T]
    verdict: Verdict
    canon: Observation[T] | None  # what held when it was observed
    run: tuple[Observation[T], ...] = ()  # on promotion, the drifts in a row that earned it


def classify(
    history: Iterable[Observation[T]],
    agree: Callable[[T, T], bool] = operator.eq,
    promote_after: int | Callable[[T], int] | None = 3,
) -> list[Ruling[T]]:
    """Rule on each observation in turn. Drift that repeats becomes canon, but never over an authority.

    `promote_after` is how many drifts in a row it takes, for all values or for each. None or 0 is never.
    """
    rulings: list[Ruling[T]] = []
    canon: Observation[T] | None = None
    run: list[Observation[T]] = []
    for seen in history:
        verdict = _verdict(seen, canon, agree)
        if verdict is Verdict.DRIFT:
            run = run if run and agree(run[0].value, seen.value) else []
            run.append(seen)
            needed = promote_after(seen.value) if callable(promote_after) else promote_after
            if needed and len(run) >= needed and canon and not canon.authoritative:
                verdict = Verdict.PROMOTED
        rulings.append(Ruling(seen, verdict, canon, tuple(run) if verdict is Verdict.PROMOTED else ()))
        if verdict in (Verdict.NEW, Verdict.EXPECTED, Verdict.PROMOTED):
            canon, run = seen, []
        elif verdict is Verdict.CONSISTENT:
            run = []
    return rulings


def _verdict(seen: Observation[T], canon: Observation[T] | None, agree: Callable[[T, T], bool]) -> Verdict:
    if canon and agree(canon.value, seen.value):
        return Verdict.CONSISTENT
    if seen.change is Change.TEMPORARY:
        return Verdict.TEMPORARY
    if seen.change is Change.HEDGED:
        return Verdict.AMBIGUOUS
    if canon is None:
        return Verdict.NEW
    return Verdict.EXPECTED if seen.change is Change.EXPLAINED else Verdict.DRIFT
