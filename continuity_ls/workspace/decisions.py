"""continuity-decisions.toml: what the writer has settled, one line each so that it merges."""

import hashlib
import tomllib
from bisect import bisect_left
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from continuity_ls.workspace.disk import Saved, cache_folder, decode, replace_file
from continuity_ls.workspace.documents import Problem
from continuity_ls.workspace.errors import Unreadable, WorkspaceError
from continuity_ls.workspace.settings import span_of, toml_error_span

DECISIONS_FILE = "continuity-decisions.toml"
VERSION = 1

Kind = Literal["intentional", "later", "same", "different", "alive"]
Pair = tuple[str, str]

_NEW_FILE = (
    f"# What you have settled for the continuity checker. Delete a line to undo it.\nversion = {VERSION}\n"
)
_OPPOSITE = {"same": "different", "different": "same", "intentional": "later", "later": "intentional"}
_PATIENCE = 10  # seconds to wait for another process that is writing


@dataclass(frozen=True, slots=True)
class Decisions:
    intentional: frozenset[str] = frozenset()  # `Finding.point` strings
    same: frozenset[Pair] = frozenset()  # sorted pairs of names
    different: frozenset[Pair] = frozenset()
    alive: frozenset[str] = frozenset()  # who only seems dead
    later: frozenset[str] = frozenset()  # the points of threads that are meant for a later book

    def dismissal(self, point: str) -> Kind | None:
        """How a finding's point was dismissed, if it was."""
        return "later" if point in self.later else "intentional" if point in self.intentional else None


class _Stored(BaseModel):
    model_config = ConfigDict(defer_build=True)

    version: int = VERSION
    intentional: frozenset[str] = frozenset()
    later: frozenset[str] = frozenset()
    same: list[Pair] = []
    different: list[Pair] = []
    alive: frozenset[str] = frozenset()


@lru_cache(maxsize=4)
def read_decisions(text: str) -> tuple[Decisions, tuple[Problem, ...]]:
    if not text:
        return Decisions(), ()
    try:
        stored = _Stored.model_validate(tomllib.loads(text.removeprefix("\ufeff")))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        return Decisions(), (_damage(f"it is not valid TOML: {error}", toml_error_span(text, error)),)
    except ValidationError as error:
        key = str(error.errors()[0]["loc"][0])
        return Decisions(), (_damage(f"`{key}` holds the wrong kind of value", span_of(text, key)),)
    if stored.version > VERSION:
        return Decisions(), (_damage("it was written by a newer release", span_of(text, "version")),)
    same, different = (frozenset(map(_sorted, pairs)) for pairs in (stored.same, stored.different))
    return Decisions(stored.intentional, same, different, stored.alive, stored.later), ()


def record(root: Path, kind: Kind, value: str | Pair) -> bool:
    """Add a decision to the project's file. False if it was there already. Raises WorkspaceError."""
    return _change(root / DECISIONS_FILE, kind, value, wanted=True)


def undo(root: Path, kind: Kind, value: str | Pair) -> bool:
    """Take a decision out of the project's file. False if it was not there. Raises WorkspaceError."""
    return _change(root / DECISIONS_FILE, kind, value, wanted=False)


def _damage(cause: str, span: tuple[int, int]) -> Problem:
    return Problem(DECISIONS_FILE, f"The decisions cannot be read, because {cause}.", *span)


def _sorted(pair: Pair | list[str]) -> Pair:
    return min(pair), max(pair)


def _change(path: Path, kind: Kind, value: str | Pair, wanted: bool) -> bool:
    from filelock import FileLock

    if not path.resolve().is_relative_to(path.parent.resolve()):
        raise WorkspaceError(f"{path.name} was left as it is: it is a link to a file outside the project.")
    lock = cache_folder() / "locks" / hashlib.sha256(bytes(path.resolve())).hexdigest()
    try:
        lock.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(lock, timeout=_PATIENCE):
            saved = decode(path.read_bytes()) if path.exists() else Saved("")
            decisions, problems = read_decisions(saved.text)
            if problems:
                raise WorkspaceError(f"{path.name} was left as it is. {problems[0].message}")
            value = value if isinstance(value, str) else _sorted(value)
            if (value in getattr(decisions, kind)) == wanted:
                return False
            replace_file(path, saved.encode(_rewritten(saved.text or _NEW_FILE, kind, value, wanted)))
    except (OSError, ValueError, Unreadable) as error:
        raise WorkspaceError(f"{path.name} could not be changed: {error}") from error
    return True


def _rewritten(text: str, kind: Kind, value: str | Pair, wanted: bool) -> str:
    import tomlkit

    document = tomlkit.parse(text.replace("\r\n", "\n"))
    document.setdefault("version", VERSION)
    overruled = document.get(_OPPOSITE.get(kind, "") if wanted else kind, [])
    for index in reversed(range(len(overruled))):
        if (overruled[index] if isinstance(value, str) else _sorted(overruled[index])) == value:
            del overruled[index]
    if wanted:
        document.setdefault(kind, tomlkit.array())
        entries = document.item(kind)
        assert isinstance(entries, tomlkit.items.Array)  # it was validated on reading
        entry = value if isinstance(value, str) else list(value)
        # In order, so that two writers' new lines seldom meet at the end of the list.
        entries.insert(bisect_left(entries.unwrap(), entry), entry)
        entries.multiline(True)
    return tomlkit.dumps(document).replace("\n", "\r\n" if "\r\n" in text else "\n")
