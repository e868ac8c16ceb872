"""The same text twice: earlier drafts, exports, and the chapters compiled into one file."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache

from continuity_ls.workspace.documents import Problem, Role
from continuity_ls.workspace.naming import Sign, place_of, sign_of, tokens_of, words_of
from continuity_ls.workspace.numbering import NUMBER, value_of
from continuity_ls.workspace.profiles import Profile
from continuity_ls.workspace.roles import Verdict
from continuity_ls.workspace.sources import (
    READ_ONLY,
    REMEMBERED,
    folder_of,
    folders_of,
    is_within,
    stem_of,
    suffix_of,
)

_TAG = re.compile(
    r"\b(?:(?P<old>old|copy(?: \d+)?|backup|bak|original|orig|unedited)"
    r"|(?P<revised>revised|revision|rewrite|rewritten|edited|updated|new)|(?P<final>final(?: draft)?)"
    rf"|(?:v|ver|version|draft|rev) (?P<number>{NUMBER})"
    r"|(?P<ordinal>first|second|third|fourth|fifth|sixth|\d+(?= [snrt][tdh]))(?: \w\w)? draft)$"
)
_SYNC_CONFLICT = re.compile(r" *\([^()]*conflicted copy[^()]*\)|\.sync-conflict-.*", re.IGNORECASE)
_COMPILED = frozenset(
    {"full", "complete", "compiled", "combined", "whole", "entire", "all", "merged", "manuscript"}
)
_FORMATS = (".pdf", ".rtf", ".docx", ".fdx")  # each likelier than the last to be the one that is worked on
_OLD, _PLAIN, _REVISED, _FINAL = -1, 0, 10**6, 10**7

Verdicts = dict[str, Verdict]


def set_aside_copies(verdicts: Verdicts, profiles: Mapping[str, Profile], chosen: set[str]) -> list[Problem]:
    """Ignore all but one of each text, sparing the files that the writer's settings have `chosen`."""
    problems = []
    for rule in (_earlier_versions, _shadowed_drafts, _compiled_by_name, _same_openings):
        live = {file: verdict.role for file, verdict in verdicts.items() if verdict.role is not Role.IGNORED}
        for file, reason, doubt in list(rule(live, profiles)):
            if file not in chosen:
                verdicts[file] = Verdict(Role.IGNORED, reason)
                problems += [doubt] if doubt else []
    return list(dict.fromkeys(problems))


Copy = tuple[str, str, Problem | None]  # a file to ignore, why, and any doubt about it


@lru_cache(REMEMBERED)
def version_of(name: str) -> tuple[str, int]:
    """A name without its version, and the version's rank: "Scene 3 (Revised)" outranks "Scene 3"."""
    base, rank = " ".join(tokens_of(_SYNC_CONFLICT.sub(" copy", name))), _PLAIN
    while tag := _TAG.search(base):
        number = tag["number"] or tag["ordinal"]
        step = value_of(number) if number else _FINAL if tag["final"] else _REVISED
        rank = _OLD if tag["old"] or rank == _OLD else rank + step
        base = base[: tag.start()].rstrip()
    return base or "draft", rank


def _earlier_versions(live: Mapping[str, Role], profiles: Mapping[str, Profile]) -> Iterator[Copy]:
    """Files, and whole folders, whose names differ only in their version or format."""
    rivals: dict[tuple[str, str, Role], dict[tuple[int, int], list[str]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for file, role in live.items():
        for parent, base, rank in _versioned_parts(file):
            rivals[parent, base, role][rank].append(file)
    for (parent, _, role), by_rank in rivals.items():
        if len(by_rank) < 2:
            continue
        readable = [
            rank
            for rank, files in by_rank.items()
            if any(profiles[f].size > 1 or profiles[f].is_unread for f in files)
        ]
        best = max(readable or by_rank)
        winner = _part_under(parent, by_rank[best][0])
        for rank, files in by_rank.items():
            if rank == best or (role is Role.BIBLE and rank[0] == best[0] and rank[1] > 0):
                continue
            doubt = None
            if rank[0] == _PLAIN < best[0]:
                loser = _part_under(parent, files[0])
                message = (
                    f"“{winner}” is taken for a later version of “{loser}”, which is not read. "
                    "To settle it, list one of them under `roles.ignored` in continuity.toml."
                )
                doubt = Problem(by_rank[best][0], message)
            kind = "another format" if rank[0] == best[0] else "an earlier version"
            yield from ((file, f"{kind} of “{winner}”", doubt) for file in files)


@lru_cache(REMEMBERED)
def _versioned_parts(file: str) -> list[tuple[str, str, tuple[int, int]]]:
    parts, parent = [], ""
    for folder in folders_of(file):
        base, rank = version_of(folder)
        parts.append((parent, f"{base}/", (rank, 0)))
        parent += f"{folder}/"
    base, rank = version_of(stem_of(file))
    return [*parts, (parent, base, (rank, _format_rank(file)))]


def _part_under(parent: str, file: str) -> str:
    return file.removeprefix(parent).partition("/")[0]


def _format_rank(file: str) -> int:
    return _FORMATS.index(suffix_of(file)) if suffix_of(file) in READ_ONLY else len(_FORMATS)


def _chapters(live: Mapping[str, Role]) -> list[str]:
    return [file for file, role in live.items() if role is Role.MANUSCRIPT]


def _shadowed_drafts(live: Mapping[str, Role], _profiles: Mapping[str, Profile]) -> Iterator[Copy]:
    """In drafts/, a chapter that also stands in a folder beside it."""
    drafts, finished = [], {}
    for file in _chapters(live):
        parent, _, folder = folder_of(file).rpartition("/")
        key = parent, place_of(stem_of(file)) or tokens_of(stem_of(file))
        if "draft" in words_of(folder) and "final" not in words_of(folder):
            drafts.append((key, file))
        elif (sign_of(folder) is Sign.STORY and not place_of(folder)) or "final" in words_of(folder):
            finished[key] = file
    yield from ((file, f"a draft of {finished[key]}", None) for key, file in drafts if key in finished)


def _compiled_by_name(live: Mapping[str, Role], profiles: Mapping[str, Profile]) -> Iterator[Copy]:
    chapters = _chapters(live)
    numbered = [file for file in chapters if place_of(stem_of(file))]
    for file in chapters if len(numbered) > 1 else ():
        stem, profile = stem_of(file), profiles[file]
        if words_of(stem) & _COMPILED and not place_of(stem) and (profile.heading or sign_of(stem)):
            parts = [profiles[other].size for other in numbered if is_within(other, folder_of(file))]
            if parts and profile.size >= max(parts):
                yield file, "a compiled copy of the chapters", None


def _same_openings(live: Mapping[str, Role], profiles: Mapping[str, Profile]) -> Iterator[Copy]:
    chapters = _chapters(live)
    company = Counter(map(folder_of, chapters))

    def originality(file: str) -> tuple[int, bool, int, int]:
        is_placed = place_of(stem_of(file)) or sign_of(folder_of(file).rpartition("/")[2]) is Sign.STORY
        is_one_of_many = bool(is_placed) and company[folder_of(file)] > 1
        size = profiles[file].size
        return _format_rank(file), is_one_of_many, -size if is_one_of_many else size, -len(file)

    holders: dict[str, str] = {}  # of each print, among the files that are kept
    for file in sorted(sorted(chapters), key=originality, reverse=True):
        prints = profiles[file].prints
        shared = Counter(holders[print_] for print_ in sorted(prints) if print_ in holders)
        original = next((f for f, count in shared.items() if count > 1 and not _are_distinct(f, file)), None)
        if original:
            is_longer = profiles[file].size > profiles[original].size
            yield (
                file,
                f"a compiled copy that begins as {original} does" if is_longer else f"a copy of {original}",
                None,
            )
        else:
            holders |= {print_: file for print_ in prints if print_ not in holders}


def _are_distinct(first: str, second: str) -> bool:
    """Whether the writer has numbered them as different chapters, however alike they are."""
    places = [sum(map(place_of, (*folders_of(file), stem_of(file))), ()) for file in (first, second)]
    shorter = min(map(len, places))
    return suffix_of(first) == suffix_of(second) and places[0][:shorter] != places[1][:shorter]
