"""Keeps each project's last report, so that an unchanged book needs no second reading."""

from dataclasses import asdict, astuple, dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

import canon_store
import continuity_ls
from continuity_ls.findings import Report, Tally
from continuity_ls.project.cache import Cache, digest
from continuity_ls.workspace.folder import Workspace
from continuity_ls.workspace.snapshot import Snapshot

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

    from continuity_ls.engine import Engine

T = TypeVar("T", bound="DataclassInstance")


@dataclass(frozen=True, slots=True)
class Verdict:
    report: Report
    tally: Tally

    @classmethod
    def of(cls, engine: "Engine") -> "Verdict":
        return cls(engine.report, engine.tally())


class Kept(Generic[T]):
    """The last dataclass of one kind that was made from a project, for as long as its files stay the same.

    It must come from the offline engine: anything else depends on more than the files.
    """

    def __init__(self, workspace: Workspace, kind: type[T], focus: str | None = None) -> None:
        self._cache, self._kind = Cache("verdicts-1"), kind
        self._key = digest(
            kind.__name__, str(workspace.root), str(workspace.focus if workspace.alone else focus)
        )

    def recall(self, snapshot: Snapshot) -> T | None:
        stored = self._cache.get(self._key)
        if not isinstance(stored, dict) or stored.get("inputs") != _inputs(snapshot):
            return None
        try:
            return TypeAdapter(self._kind).validate_python(stored)
        except ValidationError:
            return None

    def keep(self, engine: "Engine", made: T) -> None:
        if engine.report.complete:  # a fault may not come again
            self._cache.set_many({self._key: {"inputs": _inputs(engine.snapshot), **asdict(made)}})


def _inputs(snapshot: Snapshot) -> str:
    files = (digest(file, *map(str, astuple(source))) for file, source in sorted(snapshot.sources.items()))
    return digest(_installation, *files)


def _stamp_installation() -> str:
    """Changes with our code and data, and with the version of any library installed beside NumPy."""
    packages = (Path(package.__path__[0]) for package in (continuity_ls, canon_store))
    files = (file for package in packages for file in package.rglob("*.*") if file.suffix != ".pyc")
    stamps = (f"{file} {stat.st_size} {stat.st_mtime_ns}" for file in files for stat in [file.stat()])
    numpy = find_spec("numpy")
    libraries = Path(numpy.origin).parents[1].glob("*.dist-info") if numpy and numpy.origin else ()
    return digest(*sorted(stamps), *sorted(library.name for library in libraries))


# Taken at the start: a server that runs on through an upgrade must not speak for the new code.
_installation = _stamp_installation()
