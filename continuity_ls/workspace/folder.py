"""A project on disk, with an editor's open buffers laid over it."""

import os
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from continuity_ls.findings import Edit, apply_edits
from continuity_ls.workspace.decisions import DECISIONS_FILE
from continuity_ls.workspace.discovery import Stamp, project_of, walk
from continuity_ls.workspace.disk import decode, replace_file
from continuity_ls.workspace.documents import Role
from continuity_ls.workspace.errors import Unreadable, WorkspaceError
from continuity_ls.workspace.limits import LARGEST_TEXT
from continuity_ls.workspace.loading import load
from continuity_ls.workspace.snapshot import Snapshot, sketch
from continuity_ls.workspace.sources import READ_ONLY, UNSUPPORTED, Source, is_within, suffix_of

__all__ = ["Workspace", "WorkspaceError"]


class Workspace:
    """Not safe for two threads at once; its snapshots are."""

    def __init__(self, root: Path, focus: str | None = None, alone: bool = False) -> None:
        self.root = root
        self.focus = focus  # the file that was named, if it was not a folder
        self.alone = alone  # that file is the whole project
        self._only = (focus, DECISIONS_FILE) if alone and focus else None
        self._stamps: dict[str, Stamp] = {}
        self._saved: dict[str, Source] = {}
        self._buffers: dict[str, Source] = {}
        self._stale: set[str] = set()
        self._snapshot = Snapshot()
        self.refresh()

    @classmethod
    def open(cls, path: Path | str) -> "Workspace":
        """The project in a folder, or the one that a file belongs to."""
        try:
            found = Path(path).resolve(strict=True)
        except (FileNotFoundError, NotADirectoryError) as error:
            raise WorkspaceError(f"{path}: no such file or folder.") from error
        except (OSError, RuntimeError, ValueError) as error:
            raise WorkspaceError(f"{path} cannot be opened: {error}.") from error
        if found.is_dir():
            return cls(found)
        if suffix_of(found.name) in (".scrivx", ".nwx"):
            return cls(found.parent)
        root = project_of(found)
        if root is None:
            return cls(found.parent, found.name, alone=True)
        return cls(root, found.relative_to(root).as_posix())

    def name_of(self, path: Path | str) -> str | None:
        """A path's name within the project, or None if it lies outside."""
        path = Path(os.path.realpath(self.root / path))
        return path.relative_to(self.root).as_posix() if path.is_relative_to(self.root) else None

    def set_buffer(self, file: str, text: str | None) -> None:
        """Read `text` in place of what is on disk, or with None, go back to the disk."""
        if text is None or suffix_of(file) in READ_ONLY | UNSUPPORTED:
            self._buffers.pop(file, None)
        elif len(text) > LARGEST_TEXT:
            self._buffers[file] = Source(fault=f"it is larger than {LARGEST_TEXT // 10**6} MB")
        else:
            self._buffers[file] = Source(text)
        self._stale.add(file)

    def refresh(self, paths: Iterable[Path | str] | None = None) -> bool:
        """Notice what was changed, created or deleted, at these paths or anywhere. True if anything was."""
        stamps = dict(self._stamps)
        scopes = self._only or self._scopes(paths)
        for scope in scopes:
            stamps = {
                file: stamp for file, stamp in stamps.items() if file != scope and not is_within(file, scope)
            }
            stamps |= walk(self.root, scope)
        changed = {f for f in stamps.keys() | self._stamps.keys() if stamps.get(f) != self._stamps.get(f)}
        for file in changed:
            if file in stamps:
                self._saved[file] = self._first_look(file, stamps[file])
            else:
                del self._saved[file]
        self._stamps = stamps
        self._stale |= changed
        return bool(changed)

    def sketch(self) -> Snapshot:
        return sketch(self._saved | self._buffers)

    def snapshot(self) -> Snapshot:
        while self._stale:
            changes = {file: self._buffers.get(file) or self._saved.get(file) for file in self._stale}
            before, self._snapshot = self._snapshot, self._snapshot.changed(changes)
            self._stale.clear()
            if self._snapshot.files is not before.files:
                self._load_what_is_wanted()
        return self._snapshot

    def write(self, edits: Iterable[Edit]) -> None:
        """Apply edits on disk. Raises WorkspaceError, before any file is touched if one of them is unfit."""
        by_file = defaultdict(list)
        for edit in edits:
            by_file[edit.place.file].append(edit)
        try:
            contents = {file: self._with_edits(file, own) for file, own in by_file.items()}
            for file, data in contents.items():
                try:
                    replace_file(self.root / file, data)
                except OSError as error:
                    raise WorkspaceError(f"{file} could not be written: {error.strerror}.") from error
        finally:
            self.refresh(by_file)

    def _scopes(self, paths: Iterable[Path | str] | None) -> set[str]:
        names = {"."} if paths is None else set(filter(None, map(self.name_of, paths)))
        if "." in names or len(names) > 50:  # then one walk of everything is quicker
            return {""}
        return names

    def _first_look(self, file: str, stamp: Stamp) -> Source:
        if isinstance(stamp, str):
            return Source(fault=stamp)
        return (
            Source(is_pending=True) if suffix_of(file) in READ_ONLY | UNSUPPORTED else load(self.root / file)
        )

    def _load_what_is_wanted(self) -> None:
        for entry in self._snapshot.files:
            source = self._saved.get(entry.file)
            if source and source.is_pending and entry.role is not Role.IGNORED:
                self._saved[entry.file] = load(self.root / entry.file)
                self._stale.add(entry.file)

    def _with_edits(self, file: str, edits: list[Edit]) -> bytes:
        document, path = self._snapshot.document(file), self.root / file
        if not document or self.name_of(file) != file:
            raise WorkspaceError(f"{file} is not part of the project, so nothing was written.")
        try:
            saved = decode(path.read_bytes()) if document.comment else None
            if saved is None or not path.stat().st_mode & 0o222 or not os.access(path, os.W_OK):
                raise WorkspaceError(f"{file} is read-only, so the change must be made by hand.")
            is_as_quoted = all(saved.text[e.place.start : e.place.end] == e.place.quote for e in edits)
            if saved.text != document.text or not is_as_quoted:
                raise WorkspaceError(f"{file} has changed since it was read, so nothing was written.")
            return saved.encode(apply_edits(saved.text, edits))
        except (OSError, Unreadable) as error:
            raise WorkspaceError(f"{file} can no longer be read, so nothing was written.") from error
        except UnicodeEncodeError as error:
            letter = error.object[error.start]
            raise WorkspaceError(f"{file} is saved as Windows-1252, which has no “{letter}”.") from error
