"""Which files matter to a project at all."""

from continuity_ls.workspace.decisions import DECISIONS_FILE
from continuity_ls.workspace.instructions import GITIGNORE, OBSIDIAN_TEMPLATES
from continuity_ls.workspace.settings import SETTINGS_FILE
from continuity_ls.workspace.sources import EDITABLE, READ_ONLY, UNSUPPORTED, folders_of, name_of, suffix_of

_SUFFIXES = EDITABLE | READ_ONLY | UNSUPPORTED | {".scrivx", ".nwx"}
_MACHINERY = frozenset({"node_modules", "__pycache__", "__MACOSX", "site-packages", "venv", "_book", "_site"})


def is_hidden(name: str) -> bool:
    """Whether a file or folder belongs to a program, as Word's "~$" lock files do."""
    return name.startswith((".", "~$")) or name in _MACHINERY


def is_candidate(file: str) -> bool:
    """Whether a file might be part of the book or its notes, or an index of them."""
    return suffix_of(file) in _SUFFIXES and not any(map(is_hidden, file.split("/")))


def is_setup(file: str) -> bool:
    """Whether a file holds settings that bear on the project."""
    if file.endswith(OBSIDIAN_TEMPLATES):
        file = file.removesuffix(OBSIDIAN_TEMPLATES) + GITIGNORE
    is_gitignore = name_of(file) == GITIGNORE and not any(map(is_hidden, folders_of(file)))
    return is_gitignore or file in (SETTINGS_FILE, DECISIONS_FILE)
