"""Whether a folder holds a story at all. An editor opens all kinds of Markdown, and most of it is not."""

from pathlib import Path

from continuity_ls.workspace.documents import Document, Role
from continuity_ls.workspace.settings import SETTINGS_FILE
from continuity_ls.workspace.snapshot import Snapshot

_STORY_SIGNS = (SETTINGS_FILE, "bible", "manuscript", "chapters")
_CODE_SIGNS = (
    *("package.json", "pyproject.toml", "setup.py", "requirements.txt", "Cargo.toml", "go.mod", "pom.xml"),
    *("build.gradle", "CMakeLists.txt", "Makefile", "Gemfile", "composer.json", "mix.exs", "mkdocs.yml"),
)
_SPEECHES = 3  # paragraphs that open with a quotation mark
_SAMPLE = 20  # scenes


def is_story(root: Path, snapshot: Snapshot) -> bool:
    """Any manuscript will do, except among source code, where most of it must have dialogue."""
    manuscript = [document for document in snapshot.documents if document.role is Role.MANUSCRIPT]
    if any((root / sign).exists() for sign in _STORY_SIGNS):
        return True
    if _is_among_code(root) or any("\n```" in document.text for document in manuscript):
        told = sum(len(document.text) for document in manuscript if _has_dialogue(document))
        return 2 * told > sum(len(document.text) for document in manuscript)
    return bool(manuscript)


def _is_among_code(root: Path) -> bool:
    folders = {root, *root.parents[:2]} - {Path.home()}
    return any((folder / sign).exists() for folder in folders for sign in _CODE_SIGNS)


def _has_dialogue(document: Document) -> bool:
    paragraphs = (block.paragraph for scene in document.scenes[:_SAMPLE] for block in scene.blocks)
    return document.is_script or sum(p.text.startswith("“") for p in paragraphs) >= _SPEECHES
