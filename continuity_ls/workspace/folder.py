"""A project on disk, with an editor's open buffers laid over it."""

import os
from collections.abc import Iterable
from pathlib import Path

from continuity_ls.findings import Edit, apply_edits
from continuity_ls.workspace.decisions import DECISIONS_FILE
from continuity_ls.workspace.disk import decode, replace_file
from continuity_ls.workspace.errors import WorkspaceError
from continuity_ls.workspace.settings import SETTINGS_FILE
from continuity_ls.workspace.snapshot import Snapshot
from continuity_ls.workspace.sources import TEXT, Source, suffix_of

__all__ = ["Workspace", "WorkspaceError"]


class Workspace:
    """Not safe for two threads at once; its snapshots are."""

    def __init__(self, root: Path, focus: str | None = None, alone: bool = False) -> None:
        self.root = root
        self.focus = focus  # the file that was named, if it was not a folder
        self._alone = alone
        self._stamps: dict[str, tuple[int, int]] = {}
        self._saved: dict[str, Source] = {}
        self._buffers: dict[str, Source] = {}
        self._stale: set[str] = set()
        self._snapshot = Snapshot()
        self.refresh()

    @classmethod
    def open(cls, path: Path | str) -> "Workspace":
        """The project in a folder, or the one that a file belongs to."""
        named, path = path, Path(path).resolve()
        if not path.exists():
            raise WorkspaceError(f"{named}: no such file or folder.")
        if path.is_dir():
            return cls(path)
        for folder in path.parents[:3]:
            if any((folder / sign).exists() for sign in (SETTINGS_FILE, "bible", "manuscript", "chapters")):
                return cls(folder, path.relative_to(folder).as_posix())
        return cls(path.parent, path.name, alone=True)

    def name_of(self, path: Path | str) -> str | None:
        """A path's name within the project, or None if it lies outside."""
        path = (self.root / path).resolve()
        return path.relative_to(self.root).as_posix() if path.is_relative_to(self.root) else None

    def set_buffer(self, file: str, text: str | None) -> None:
        """Read `text` in place of what is on disk, or with None, go back to the disk."""
        if text is None:
            self._buffers.pop(file, None)
        else:
            self._buffers[file] = Source(text)
        self._stale.add(file)

    def refresh(self, paths: Iterable[Path | str] | None = None) -> bool:
        """Notice what was changed, created or deleted, at these paths or anywhere. True if anything was."""
        found = {}
        for path in [self.root / str(self.focus)] if self._alone else self.root.rglob("*"):
            file = path.relative_to(self.root).as_posix()
            wanted = suffix_of(file) in TEXT or file in (SETTINGS_FILE, DECISIONS_FILE)
            if wanted and "/." not in f"/{file}" and path.is_file():
                found[file] = (path.stat().st_mtime_ns, path.stat().st_size)
        changed = {
            file for file in found.keys() | self._stamps.keys() if found.get(file) != self._stamps.get(file)
        }
        for file in changed:
            self._saved.pop(file, None)
            if file in found:
                self._saved[file] = self._load(file)
        self._stamps = found
        self._stale |= changed
        return bool(changed)

    def snapshot(self) -> Snapshot:
        changes = {file: self._buffers.get(file) or self._saved.get(file) for file in self._stale}
        self._snapshot = self._snapshot.changed(changes)
        self._stale.clear()
        return self._snapshot

    def write(self, edits: Iterable[Edit]) -> None:
        """Apply edits on disk: to every file that they name or, raising WorkspaceError, to none."""
        by_file: dict[str, list[Edit]] = {}
        for edit in edits:
            by_file.setdefault(edit.place.file, []).append(edit)
        contents = {file: self._with_edits(file, own) for file, own in by_file.items()}
        try:
            for file, data in contents.items():
                replace_file(self.root / file, data)
        except OSError as error:
            raise WorkspaceError(f"{file} could not be written: {error.strerror}.") from error
        finally:
            self.refresh(contents)

    def _load(self, file: str) -> Source:
        try:
            return Source(decode((self.root / file).read_bytes()).text)
        except (OSError, ValueError) as error:
            return Source(fault=f"The file could not be read: {error}.")

    def _with_edits(self, file: str, edits: list[Edit]) -> bytes:
        document, path = self._snapshot.document(file), self.root / file
        if not document or document.comment is None or not os.access(path, os.W_OK):
            raise WorkspaceError(f"{file} is read-only, so the change must be made by hand.")
        saved = decode(path.read_bytes())
        if saved.text != document.text:
            raise WorkspaceError(f"{file} has changed since it was read, so nothing was written.")
        return saved.encode(apply_edits(saved.text, edits))
