"""Each file's role, and the order in which to read them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from continuity_ls.workspace.documents import FileRole, Problem, Role
from continuity_ls.workspace.numbering import NUMBER, value_of
from continuity_ls.workspace.profiles import Profile
from continuity_ls.workspace.roles import role_of
from continuity_ls.workspace.settings import Settings

_RANK = (Role.BIBLE, Role.MANUSCRIPT, Role.IGNORED)


@dataclass(frozen=True, slots=True)
class Layout:
    files: tuple[FileRole, ...] = ()
    problems: tuple[Problem, ...] = ()


def lay_out(profiles: Mapping[str, Profile], settings: Settings) -> Layout:
    roles = [role_of(file, profile) for file, profile in profiles.items()]
    return Layout(tuple(sorted(roles, key=lambda role: (_RANK.index(role.role), _natural(role.file)))))


def _natural(file: str) -> str:
    return re.sub(rf"(?:(?<![a-z])|(?=\d)){NUMBER}", lambda match: f"{value_of(match[0]):09}", file.lower())
