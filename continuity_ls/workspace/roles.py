"""Whether a file is manuscript, bible or neither, going by names and by what it looks like."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from continuity_ls.workspace.documents import Role
from continuity_ls.workspace.formats.headings import Division
from continuity_ls.workspace.naming import (
    Sign,
    is_canon,
    is_numbered,
    mentions,
    place_of,
    sign_of,
    words_of,
)
from continuity_ls.workspace.profiles import Profile
from continuity_ls.workspace.shapes import Shape
from continuity_ls.workspace.sources import REMEMBERED, SPREADSHEET, YAML, folder_of, stem_of, suffix_of

_SET_ASIDE = {
    Sign.DISCARD: "old or discarded text",
    Sign.TEMPLATE: "templates",
    Sign.HOUSEKEEPING: "housekeeping",
    Sign.EXPORT: "exports",
    Sign.PLAN: "plans, not canon",
}
_NOT_BOOK = re.compile(
    r"readme|licen[cs]e|changelog|contributing|code.of.conduct|agents$|claude$|gemini$|security$", re.I
)
_STORY_KINDS = frozenset({"scene", "chapter", "narrative", "manuscript", "prose"})
_NOTE_KINDS = frozenset({"item", "creature", "organization", "organisation", "species", "event"})


@dataclass(frozen=True, slots=True)
class Verdict:
    role: Role
    reason: str  # empty for a tool's own machinery, which is not worth listing
    is_guess: bool = False  # from its shape alone
    fallback: Role | None = None  # what it becomes in a project that has no file in that role


def judge(profiles: Mapping[str, Profile], settled: Mapping[str, Verdict]) -> dict[str, Verdict]:
    """A verdict on every file, where `settled` has none already."""
    verdicts = {file: settled.get(file) or _alone(file, profile) for file, profile in profiles.items()}
    _follow_neighbours(verdicts, profiles)
    _fall_back(verdicts, profiles, Role.MANUSCRIPT, "the only story here")
    _fall_back(verdicts, profiles, Role.BIBLE, "the only notes here")
    return verdicts


@lru_cache(REMEMBERED)
def _alone(file: str, profile: Profile) -> Verdict:
    stem = stem_of(file)
    sign, folder = _folder_sign(folder_of(file))
    if _NOT_BOOK.fullmatch(stem) and not (
        sign is Sign.NOTES and not stem.isupper() and stem.lower() != "readme"
    ):
        return Verdict(Role.IGNORED, "about the project, not the story")
    if sign in (Sign.DISCARD, Sign.TEMPLATE, Sign.HOUSEKEEPING):
        return Verdict(
            Role.IGNORED, f"“{folder}” holds {_SET_ASIDE[sign]}", fallback=_last_resort(sign, profile)
        )
    if suffix_of(file) in YAML | SPREADSHEET:
        return _data(stem, sign, profile)
    if suffix_of(file) == ".pdf" and "cover" in words_of(stem) and not place_of(stem):
        return Verdict(Role.IGNORED, "a cover")
    if suffix_of(file) == ".pdf" and words_of(folder) & {"research", "reference"}:
        return Verdict(Role.IGNORED, f"a PDF in “{folder}” is taken for background reading")
    return (
        _by_own_name(file, sign, folder, profile)
        or _by_kind(sign, profile)
        or _by_folder(file, sign, folder, profile)
    )


@lru_cache(REMEMBERED)
def _folder_sign(path: str) -> tuple[Sign | None, str]:
    """What a file's folders say of it, and which of them says so. The innermost usually wins."""
    found: tuple[Sign | None, str] = None, ""
    for folder in filter(None, path.split("/")):
        sign = sign_of(folder) or (
            Sign.NOTES if mentions(folder, Sign.NOTES) and not place_of(folder) else None
        )
        if words_of(folder) == {"plot"}:
            sign = Sign.PLAN
        if sign in (Sign.HOUSEKEEPING, Sign.EXPORT) and found[0] is Sign.NOTES:
            continue  # a world has agents, skills and sites too
        if sign in (Sign.DISCARD, Sign.TEMPLATE, Sign.HOUSEKEEPING):
            return sign, folder
        is_about = sign is Sign.STORY or words_of(folder) <= {"note", "quick"}  # "outline/chapters"
        if sign and not (is_about and found[0] in (Sign.PLAN, Sign.EXPORT, Sign.NOTES)):
            found = sign, folder
    return found


def _last_resort(sign: Sign, profile: Profile) -> Role | None:
    return Role.MANUSCRIPT if sign is not Sign.TEMPLATE and profile.shape.has_speech else None


def _data(stem: str, sign: Sign | None, profile: Profile) -> Verdict:
    is_named = sign is Sign.NOTES or sign_of(stem) is Sign.NOTES or mentions(stem, Sign.NOTES)
    if is_named or (profile.shape is Shape.NOTES and sign is not Sign.EXPORT):
        return Verdict(Role.BIBLE, "a list of people or things")
    return Verdict(Role.IGNORED, "data that is not named as notes are")


def _is_chapter(stem: str, profile: Profile) -> bool:
    """Whether it is numbered and written as a chapter is, whatever its title: "12 The Archive"."""
    return bool(place_of(stem) or profile.heading) and (profile.shape.is_story or profile.is_unread)


def _by_own_name(file: str, within: Sign | None, folder: str, profile: Profile) -> Verdict | None:
    stem = stem_of(file)
    sign, is_title = sign_of(stem), _is_titled_chapter(stem, profile)
    if mentions(stem, Sign.TEMPLATE) and not is_title:
        return Verdict(Role.IGNORED, "a template")
    is_plan = sign is Sign.PLAN or (mentions(stem, Sign.PLAN) and not is_canon(stem))
    if is_plan and not is_title and not words_of(folder) & {"bible", "canon"}:
        return Verdict(Role.IGNORED, "a plan, not canon", fallback=_plan_fallback(stem, profile))
    if within is Sign.NOTES or (within is Sign.PLAN and not is_canon(stem)):
        return None
    if sign in (Sign.DISCARD, Sign.HOUSEKEEPING) and not is_title:
        return Verdict(Role.IGNORED, f"named as {_SET_ASIDE[sign]}", fallback=_last_resort(sign, profile))
    if sign is Sign.NOTES or mentions(stem, Sign.NOTES):
        return _named_as_notes(stem, within, profile)
    return None


def _is_titled_chapter(stem: str, profile: Profile) -> bool:
    """Whether a word such as "archive" or "cut" is merely the title of a chapter."""
    words = words_of(stem)
    if "the" in words and (profile.shape.has_speech or _is_chapter(stem, profile)):
        return True
    return _is_chapter(stem, profile) and not words & {
        "old",
        "backup",
        "bak",
        "deleted",
        "outline",
        "summary",
        "shot",
    }


def _plan_fallback(stem: str, profile: Profile) -> Role | None:
    is_by_chapter = profile.heading is not None or (sign_of(stem) is Sign.PLAN and bool(place_of(stem)))
    return None if is_by_chapter else Role.BIBLE


def _named_as_notes(stem: str, within: Sign | None, profile: Profile) -> Verdict | None:
    shape = profile.shape
    is_about_chapter = "note" in words_of(stem) and sign_of(stem) is Sign.NOTES and within is Sign.STORY
    is_plain = sign_of(stem) is Sign.NOTES and "the" not in words_of(stem)
    is_story = (
        (_is_chapter(stem, profile) and (shape.has_speech or not is_about_chapter) and not profile.is_unread)
        or (shape.has_speech and (profile.holds_notes or within is Sign.STORY or not is_plain))
        or (shape.is_story and within is Sign.STORY and not is_plain)
    )
    if is_story:
        return None
    if within is Sign.EXPORT:
        return Verdict(Role.IGNORED, "an export of notes", fallback=Role.BIBLE)
    fallback = Role.MANUSCRIPT if shape.is_story or profile.holds_notes else None
    return Verdict(Role.BIBLE, "named as notes are", fallback=fallback)


def _by_kind(within: Sign | None, profile: Profile) -> Verdict | None:
    sign, reason = sign_of(profile.kind), f"its front matter calls it “{profile.kind}”"
    if sign in (Sign.TEMPLATE, Sign.PLAN):
        return Verdict(Role.IGNORED, reason)
    if within in (Sign.PLAN, Sign.EXPORT):
        return None
    if profile.kind in _STORY_KINDS:
        return Verdict(Role.MANUSCRIPT, reason)
    is_note = (sign is Sign.NOTES or profile.kind in _NOTE_KINDS) and not profile.heading
    return Verdict(Role.BIBLE, reason) if is_note else None


def _by_folder(file: str, sign: Sign | None, folder: str, profile: Profile) -> Verdict:
    stem, shape = stem_of(file), profile.shape
    reason = f"in the folder “{folder}”"
    as_story = Role.MANUSCRIPT if shape.has_speech or _is_chapter(stem, profile) else None
    if sign is Sign.EXPORT:
        return Verdict(Role.IGNORED, f"“{folder}” holds exports", fallback=as_story)
    if sign is Sign.PLAN:
        fallback = as_story if shape.has_speech else _plan_fallback(stem, profile)
        return Verdict(Role.IGNORED, f"“{folder}” holds {_SET_ASIDE[sign]}", fallback=fallback)
    if sign is Sign.NOTES:
        return Verdict(Role.BIBLE, reason, fallback=as_story)
    has_place = is_numbered(stem) or profile.heading is not None
    if sign is Sign.STORY and (has_place or shape is not Shape.NOTES):
        is_sure = has_place or shape is not Shape.EXPOSITION or words_of(folder) & {"manuscript", "chapter"}
        return Verdict(Role.MANUSCRIPT, reason) if is_sure else _by_shape(file, profile)
    return _by_shape(file, profile)


def _by_shape(file: str, profile: Profile) -> Verdict:
    stem, shape = stem_of(file), profile.shape
    if shape is Shape.SCRIPT:
        return Verdict(Role.MANUSCRIPT, "a script")
    if sign_of(stem) is Sign.STORY and (place_of(stem) or shape is not Shape.NOTES):
        return Verdict(Role.MANUSCRIPT, "named as part of a book")
    if (
        profile.heading
        and (profile.heading.division is Division.CHAPTER or shape.is_story)
        and shape is not Shape.NOTES
    ):
        return Verdict(Role.MANUSCRIPT, "opens with a chapter heading")
    if is_numbered(stem) and shape is not Shape.NOTES:
        return Verdict(Role.MANUSCRIPT, "numbered as a chapter", is_guess=not shape.is_story)
    if shape in (Shape.NOTES, Shape.EXPOSITION):
        fallback = Role.MANUSCRIPT if shape is Shape.EXPOSITION or place_of(stem) or profile.heading else None
        return Verdict(Role.BIBLE, "reads as notes", is_guess=True, fallback=fallback)
    return Verdict(Role.MANUSCRIPT, "reads as a story", is_guess=True)


def _follow_neighbours(verdicts: dict[str, Verdict], profiles: Mapping[str, Profile]) -> None:
    """Where shape alone has spoken, listen to the company that a file keeps."""
    votes: dict[tuple[str, bool], Counter[Role]] = defaultdict(Counter)
    for file, verdict in verdicts.items():
        if not verdict.is_guess or profiles[file].shape in (Shape.DIALOGUE, Shape.NOTES, Shape.EXPOSITION):
            votes[_company(file)][verdict.role] += 1
    has_chapters = any(v.role is Role.MANUSCRIPT and not v.is_guess for v in verdicts.values())
    for file, verdict in verdicts.items():
        if not verdict.is_guess or profiles[file].shape is Shape.DIALOGUE or profiles[file].is_unread:
            continue
        company = _company(file)
        count, in_run = votes[company], company[1]
        if in_run and count[Role.MANUSCRIPT] > count[Role.BIBLE] - (verdict.role is Role.BIBLE):
            verdicts[file] = Verdict(Role.MANUSCRIPT, "numbered among the chapters")
        elif verdict.role is Role.BIBLE:
            continue
        elif count[Role.BIBLE] > count[Role.MANUSCRIPT] and (company[0] or in_run):
            verdicts[file] = Verdict(Role.BIBLE, "among other notes", fallback=Role.MANUSCRIPT)
        elif has_chapters and not in_run and not (company[0] and count[Role.MANUSCRIPT] > 1):
            verdicts[file] = Verdict(Role.BIBLE, "stands apart from the chapters, and no one speaks in it")


def _company(file: str) -> tuple[str, bool]:
    return folder_of(file), is_numbered(stem_of(file))


def _fall_back(verdicts: dict[str, Verdict], profiles: Mapping[str, Profile], role: Role, why: str) -> None:
    if any(verdict.role is role for verdict in verdicts.values()):
        return
    spare = [file for file, verdict in verdicts.items() if verdict.fallback is role]
    runs = {_company(file) for file in spare if is_numbered(stem_of(file)) and profiles[file].shape.is_story}
    verdicts |= {file: Verdict(role, why) for file in spare if not runs or _company(file) in runs}
