"""Finding a project on disk: its folder, given one of its files; and its files, given the folder."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from continuity_ls.workspace.errors import WorkspaceError
from continuity_ls.workspace.instructions import OBSIDIAN_TEMPLATES
from continuity_ls.workspace.kinds import is_candidate, is_hidden, is_setup
from continuity_ls.workspace.limits import DEEPEST_NESTING, MOST_ENTRIES, MOST_FILES
from continuity_ls.workspace.naming import Sign, mentions, place_of, sign_of
from continuity_ls.workspace.settings import SETTINGS_FILE
from continuity_ls.workspace.sources import stem_of, suffix_of

# What shows whether a file has changed; or why a file or folder is not read.
Stamp = tuple[int, ...] | str

_CATCH_ALLS = frozenset(
    {"documents", "my documents", "desktop", "downloads", "dropbox", "onedrive", "home", "users"}
)
_TOOL_FILES = frozenset({".obsidian", "nwProject.nwx", "_quarto.yml", "book.toml"})
_OUTSIDE = "it is a link that leads outside the project"


def project_of(file: Path) -> Path | None:
    """The nearest folder that shows a project's signs, or None if the file stands alone."""
    if settled := next((folder for folder in file.parents if (folder / SETTINGS_FILE).is_file()), None):
        return settled
    found, below, is_complete = None, file, False
    for folder in file.parents[:6]:
        if _is_catch_all(folder):
            break
        names = _names(folder)
        if any(name in _TOOL_FILES or suffix_of(name) == ".scrivx" for name in names) and not (
            found and _is_own(found)
        ):
            return folder
        has_notes = any(_is_notes(folder, name) for name in names if name != below.name)
        if is_complete and not has_notes and not _is_section(folder):
            break  # it has notes and a manuscript folder of its own, though it is called "book"
        is_complete = has_notes and below != file and _is_section(below)
        if below == file:
            found = folder if has_notes or _has_chapters(names, file) else None
        elif _is_section(below) or (has_notes and not _has_rivals(folder, names, below)):
            found = folder if has_notes or not _is_notes(folder, below.name) or _has_story(names) else found
        if found == folder and has_notes and not _is_section(folder):
            break
        below = folder
    return found


def _is_catch_all(folder: Path) -> bool:
    is_system = folder in (folder.parent, Path.home().resolve(), Path(tempfile.gettempdir()).resolve())
    return is_system or folder.name.lower() in _CATCH_ALLS


def _names(folder: Path) -> list[str]:
    try:
        return [path.name for path in folder.iterdir()]
    except OSError:
        return []


def _is_own(found: Path) -> bool:
    """Whether a folder is a project in itself, and not a section of one."""
    return not _is_section(found) and any(_is_notes(found, name) for name in _names(found))


def _is_section(folder: Path) -> bool:
    """Whether a folder is named as part of a project is: "chapters", "Book 2", "characters"."""
    if folder.name.lower() in ("writing", "stories", "books", "novels"):  # where projects are kept
        return False
    return sign_of(folder.name) in (Sign.STORY, Sign.NOTES) or bool(place_of(folder.name))


def _is_notes(folder: Path, name: str) -> bool:
    stem = stem_of(name)
    is_named = not is_hidden(name) and (sign_of(stem) is Sign.NOTES or mentions(stem, Sign.NOTES))
    return is_named and (is_candidate(name) or (folder / name).is_dir())


def _has_story(names: list[str]) -> bool:
    return any(sign_of(stem_of(name)) is Sign.STORY or place_of(stem_of(name)) for name in names)


def _has_chapters(names: list[str], file: Path) -> bool:
    """Whether the file is one of a run such as 01, 02, 03, or Chapter One, Chapter Two."""
    places = {place_of(stem_of(name))[:1] for name in names if suffix_of(name) == suffix_of(file.name)}
    own = place_of(file.stem)[:1]
    return any(place and 0 < abs(place[0] - own[0]) <= 2 for place in places) if own else False


def _has_rivals(folder: Path, names: list[str], below: Path) -> bool:
    """Whether a folder holds what may be other projects."""
    others = (name for name in names if name != below.name and not is_hidden(name))
    return any((folder / name).is_dir() and not (sign_of(name) or _is_notes(folder, name)) for name in others)


def walk(root: Path, within: str = "") -> dict[str, Stamp]:
    """Every file that matters, at or below a path in the project. Links are not followed."""
    path = root / within
    if within and (not path.is_dir() or path.is_symlink() or any(map(is_hidden, within.split("/")))):
        return dict(_file(root, within))
    found: dict[str, Stamp] = {}
    folders, seen = [f"{within}/" if within else ""], 0
    while folders:
        folder = folders.pop()
        try:
            entries = list(os.scandir(root / folder))
        except OSError as error:
            if not folder:
                raise WorkspaceError(f"{root} cannot be opened: {error.strerror}.") from error
            found[folder.rstrip("/")] = f"the folder cannot be opened ({error.strerror})"
            continue
        for entry in entries:
            name = folder + entry.name
            if not entry.is_dir(follow_symlinks=False):
                found.update(_file(root, name) if entry.is_symlink() or _matters(name) else ())
            elif entry.name == ".obsidian":
                found.update(_file(root, folder + OBSIDIAN_TEMPLATES))
            elif name.count("/") >= DEEPEST_NESTING:
                found[name] = f"it is more than {DEEPEST_NESTING} folders deep"
            elif not is_hidden(entry.name):
                folders.append(f"{name}/")
        seen += len(entries)
        if len(found) > MOST_FILES or seen > MOST_ENTRIES:
            limit = f"{MOST_FILES:,} documents or {MOST_ENTRIES:,} files of any kind"
            raise WorkspaceError(f"{root} holds more than {limit}. Name the book's own folder.")
    return found


def _matters(file: str) -> bool:
    return is_candidate(file) or is_setup(file)


def _file(root: Path, file: str) -> Iterator[tuple[str, Stamp]]:
    path = root / file
    try:
        if path.is_symlink():  # what it leads to within the project is found under its own name
            is_wanted = _matters(file) or (path.is_dir() and not is_hidden(path.name))
            if is_wanted and not path.resolve().is_relative_to(root):
                yield file, _OUTSIDE
        elif _matters(file) and path.is_file() and path.parent.resolve() == path.parent:
            status = path.stat()
            yield file, (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)
    except (OSError, RuntimeError):  # it has just gone, or is a link that loops
        return
