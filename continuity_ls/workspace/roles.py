"""Whether a file is manuscript, bible or neither."""

import re

from continuity_ls.workspace.documents import FileRole, Role
from continuity_ls.workspace.profiles import Profile, Shape
from continuity_ls.workspace.sources import folders_of, stem_of

_NOTES = re.compile(
    r"\b(?:bible|notes?|characters?|cast|people|places|locations|world|worldbuilding|lore|wiki|canon|codex|timeline"
    r"|reference|research|background|glossary|settings?|style sheet|dossiers?|planning|plan|outline|prep)\b"
)
_STORY = re.compile(
    r"\b(?:manuscript|chapters?|novel|prose|scenes?|drafts?|book|episodes?|scripts?|ms|wip)\b"
)


def role_of(file: str, profile: Profile) -> FileRole:
    for folder in reversed(folders_of(file)):
        if _NOTES.search(folder.lower()):
            return FileRole(file, Role.BIBLE, f"in the folder “{folder}”")
        if _STORY.search(folder.lower()):
            return FileRole(file, Role.MANUSCRIPT, f"in the folder “{folder}”")
    if profile.heading or profile.shape is Shape.SCRIPT:
        return FileRole(file, Role.MANUSCRIPT, "reads as a story")
    if _NOTES.search(stem_of(file).lower()):
        return FileRole(file, Role.BIBLE, "named as notes are")
    if profile.shape in (Shape.NOTES, Shape.EXPOSITION):
        return FileRole(file, Role.BIBLE, "reads as notes")
    return FileRole(file, Role.MANUSCRIPT, "reads as a story")
