"""What any writing tool's own index tells us."""

import posixpath
from dataclasses import dataclass

from continuity_ls.workspace.documents import Role
from continuity_ls.workspace.sources import folder_of


@dataclass(frozen=True, slots=True)
class Listed:
    file: str
    role: Role = Role.MANUSCRIPT
    reason: str = ""  # if there is more to say than that it is listed
    trail: tuple[str, ...] = ()  # its folders and title in the tool, where the file's name is only a number


@dataclass(frozen=True, slots=True)
class Index:
    tool: str
    entries: tuple[Listed, ...] = ()  # in reading order
    folder: str = ""  # where the files that it governs are kept
    is_binder: bool = False  # the tool owns the whole folder, and keeps no file for an empty document
    excluded: tuple[str, ...] = ()  # wildcards for files that it leaves out on purpose
    title: str = ""  # indexes that share one are drafts of one book
    draft: int = 0
    fault: str = ""


def beside(index_file: str, path: str) -> str:
    """A path that an index gives, as named in the project. One that leads outside begins with ".."."""
    path = path.replace("\\", "/")
    if path.startswith("/") or path[1:2] == ":":
        return f"../{path}"
    joined = posixpath.normpath(posixpath.join(folder_of(index_file), path))
    return "" if joined == "." else joined
