"""What the writer, or the writer's tools, have said about files. It overrules every guess."""

import json
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from continuity_ls.workspace.documents import Problem, Role
from continuity_ls.workspace.indexes.index import Index, Listed
from continuity_ls.workspace.naming import Sign, sign_of
from continuity_ls.workspace.order import natural
from continuity_ls.workspace.profiles import Profile
from continuity_ls.workspace.roles import Verdict
from continuity_ls.workspace.settings import SETTINGS_FILE, Settings, span_of
from continuity_ls.workspace.sources import folder_of, is_within, name_of, stem_of

GITIGNORE = ".gitignore"
OBSIDIAN_TEMPLATES = ".obsidian/templates.json"


@dataclass(slots=True)
class Instructions:
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    chosen: set[str] = field(default_factory=set)  # by the settings, or by a tool's binder
    ranks: dict[str, int] = field(default_factory=dict)  # in an index
    order: dict[str, int] = field(default_factory=dict)  # in the settings
    unlisted: dict[str, str] = field(default_factory=dict)  # beside an index's files, and that index
    trails: dict[str, tuple[str, ...]] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)


def instructions_for(
    profiles: Mapping[str, Profile], settings: Settings, texts: Mapping[str, str]
) -> Instructions:
    """`texts` holds the project's settings files, its own and other tools'."""
    given = Instructions()
    files = sorted(profiles, key=natural)
    unwanted = {file for pattern in settings.roles.ignored for file in _matching(pattern, files)}
    indexes = {f: index for f in files if (index := profiles[f].index) and f not in unwanted}
    _follow_indexes(given, indexes, profiles)
    given.verdicts.update(_excluded_by_tools(files, texts))
    _follow_settings(given, settings, files, texts.get(SETTINGS_FILE, ""))
    return given


def _key(path: str) -> str:
    """A path as any system might spell it."""
    return unicodedata.normalize("NFC", path).casefold()


def _matching(pattern: str, files: list[str]) -> list[str]:
    wanted = _key(pattern).replace("\\", "/").removeprefix("./").strip("/")
    wildcards = {wanted, wanted.replace("**/", "")} if any(sign in wanted for sign in "*?[") else set()

    def matches(file: str) -> bool:
        is_named = wanted in (file, ".") or is_within(file, wanted)
        return is_named or any(fnmatchcase(file, w) or fnmatchcase(file, f"{w}/*") for w in wildcards)

    return [file for file in files if matches(_key(file))]


def _follow_settings(given: Instructions, settings: Settings, files: list[str], text: str) -> None:
    def matching(pattern: str) -> list[str]:
        if not (found := _matching(pattern, files)):
            message = f"“{pattern}” matches no file in the project."
            given.problems.append(Problem(SETTINGS_FILE, message, *span_of(text, pattern)))
        return found

    patterns = [(pattern, role) for role in Role for pattern in getattr(settings.roles, role)]
    matched = [(matching(pattern), pattern, role) for pattern, role in patterns]
    for found, pattern, role in sorted(matched, key=lambda match: -len(match[0])):  # the narrowest wins
        given.verdicts |= dict.fromkeys(
            found, Verdict(role, f"`roles.{role}` in {SETTINGS_FILE} has “{pattern}”")
        )
        given.chosen.update(found)
    for rank, pattern in enumerate(settings.order):
        found = matching(pattern)
        given.order |= {file: rank for file in found if file not in given.order or len(found) == 1}


def _excluded_by_tools(files: list[str], texts: Mapping[str, str]) -> Iterator[tuple[str, Verdict]]:
    for name, text in texts.items():
        if name_of(name) == GITIGNORE:
            ignored = _git_ignored(folder_of(name), text, files)
            yield from ((file, Verdict(Role.IGNORED, f"excluded by {name}")) for file in ignored)
        elif name.endswith(OBSIDIAN_TEMPLATES) and (folder := _template_folder(text)):
            folder = name.removesuffix(OBSIDIAN_TEMPLATES) + folder
            verdict = Verdict(Role.IGNORED, "in Obsidian's folder of templates")
            yield from ((file, verdict) for file in files if is_within(file, folder))


def _git_ignored(folder: str, text: str, files: list[str]) -> list[str]:
    from pathspec import GitIgnoreSpec

    try:
        spec = GitIgnoreSpec.from_lines(text.splitlines())
    except ValueError:
        return []
    return [f for f in files if is_within(f, folder) and spec.match_file(f.removeprefix(folder).lstrip("/"))]


def _template_folder(text: str) -> str:
    try:
        return str(json.loads(text)["folder"]).strip("/")
    except (ValueError, LookupError, TypeError, RecursionError):
        return ""


def _follow_indexes(
    given: Instructions, indexes: Mapping[str, Index], profiles: Mapping[str, Profile]
) -> None:
    spelled = {_key(file): file for file in profiles} if indexes else {}
    current = {name: index for name, index in indexes.items() if not _is_put_away(name, indexes)}
    latest = {index.title: name for name, index in sorted(current.items(), key=lambda pair: pair[1].draft)}
    for name, index in indexes.items():
        given.verdicts[name] = Verdict(Role.IGNORED, f"{index.tool}'s index")
        if name not in current or (index.title and latest[index.title] != name):
            verdict = Verdict(Role.IGNORED, f"in an earlier draft, by {name}")
            for file in filter(None, (spelled.get(_key(entry.file)) for entry in index.entries)):
                given.verdicts.setdefault(file, verdict)
            if index.is_binder:
                _leave_out_unlisted(given, name, index, profiles)
        elif index.fault:
            message = f"{index.tool}'s index cannot be read, because {index.fault}."
            given.problems.append(Problem(name, message, unchecked=True))
        else:
            for entry in index.entries:
                _follow_entry(given, name, index, entry, spelled.get(_key(entry.file)), profiles)
    for name, index in current.items():
        if index.entries:
            _leave_out_unlisted(given, name, index, profiles)


def _is_put_away(name: str, indexes: Mapping[str, Index]) -> bool:
    """Whether an index lies in an archive or backup, and is not the only one."""
    parts = (part.removesuffix(".scriv") for part in name.split("/")[:-1])
    return len(indexes) > 1 and any(
        sign_of(part) is Sign.DISCARD or "backup" in part.lower() for part in parts
    )


def _follow_entry(
    given: Instructions,
    name: str,
    index: Index,
    entry: Listed,
    file: str | None,
    profiles: Mapping[str, Profile],
) -> None:
    if file is None:
        if entry.file.startswith(".."):
            given.problems.append(
                Problem(
                    name, "This index names a file outside the project, which is not read.", unchecked=True
                )
            )
        elif not index.is_binder:
            given.problems.append(Problem(name, f"This index lists {entry.file}, but there is no such file."))
        return
    given.ranks.setdefault(file, len(given.ranks))
    if index.is_binder:
        given.chosen.add(file)
        given.trails[file] = entry.trail
    is_appendix = (
        sign_of(stem_of(file)) in (Sign.NOTES, Sign.HOUSEKEEPING) and not profiles[file].shape.has_speech
    )
    if not is_appendix:
        given.verdicts[file] = Verdict(entry.role, entry.reason or f"listed in {name}")


def _leave_out_unlisted(
    given: Instructions, name: str, index: Index, profiles: Mapping[str, Profile]
) -> None:
    homes = {folder_of(entry.file) for entry in index.entries}
    for file in profiles:
        if file in given.verdicts or file in given.ranks or not is_within(file, index.folder):
            continue
        is_excluded = any(
            fnmatchcase(stem_of(file), w) or fnmatchcase(name_of(file), w) for w in index.excluded
        )
        if index.is_binder:
            given.verdicts[file] = Verdict(Role.IGNORED, "")
        elif is_excluded:
            given.verdicts[file] = Verdict(Role.IGNORED, f"left out by {name}")
        elif folder_of(file) in homes:
            given.unlisted[file] = name
