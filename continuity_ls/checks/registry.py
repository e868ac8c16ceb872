"""How a check says what it looks at. Each is run once for every such thing, and again when that changes."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.reading.claims import Claim
from continuity_ls.reading.passages import Setting
from continuity_ls.story.story import Story

C = TypeVar("C", bound=Claim)
Check = Callable[[Story, Any], Iterable[Conflict]]
ClaimsCheck = Callable[[Story, list[C]], Iterable[Conflict]]
SceneCheck = Callable[[Story, Setting], Iterable[Conflict]]
StoryCheck = Callable[[Story], Iterable[Conflict]]

_by_claims: defaultdict[tuple[type, int], list[Check]] = defaultdict(list)
_by_scene: list[SceneCheck] = []
story_checks: list[StoryCheck] = []


def _by_key(family: type[C], length: int) -> Callable[[ClaimsCheck[C]], ClaimsCheck[C]]:
    def register(check: ClaimsCheck[C]) -> ClaimsCheck[C]:
        _by_claims[family, length].append(check)
        return check

    return register


def each_history(family: type[C]) -> Callable[[ClaimsCheck[C]], ClaimsCheck[C]]:
    """Check the claims of a class that share a subject and an aspect, in reading order."""
    return _by_key(family, 3)


def each_subject(family: type[C]) -> Callable[[ClaimsCheck[C]], ClaimsCheck[C]]:
    """Check the claims of a class that share a subject, in reading order."""
    return _by_key(family, 2)


def each_scene(check: SceneCheck) -> SceneCheck:
    """Check every scene, the bible's among them."""
    _by_scene.append(check)
    return check


def whole_story(check: StoryCheck) -> StoryCheck:
    """Check once. It runs again whenever anything that it asked for changes, so it must be cheap."""
    story_checks.append(check)
    return check


def checks_for(key: Hashable) -> Iterable[Check]:
    """The checks that look at what an index key stands for."""
    if isinstance(key, Setting):
        return _by_scene
    return _by_claims.get((key[0], len(key)), ()) if isinstance(key, tuple) else ()
