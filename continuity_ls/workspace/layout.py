"""Each file's role, and the order in which to read them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from continuity_ls.workspace.copies import set_aside_copies
from continuity_ls.workspace.documents import FileRole, Problem, Role
from continuity_ls.workspace.instructions import Instructions, instructions_for
from continuity_ls.workspace.order import natural, reading_order
from continuity_ls.workspace.profiles import Profile
from continuity_ls.workspace.roles import Verdict, judge
from continuity_ls.workspace.settings import Settings
from continuity_ls.workspace.sources import UNSUPPORTED, suffix_of

Verdicts = dict[str, Verdict]


@dataclass(frozen=True, slots=True)
class Layout:
    files: tuple[FileRole, ...] = ()
    problems: tuple[Problem, ...] = ()
    trails: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # as a tool's binder gives them


def lay_out(profiles: Mapping[str, Profile], settings: Settings, texts: Mapping[str, str]) -> Layout:
    profiles = dict(sorted(profiles.items()))  # so that it cannot matter in what order files came
    given = instructions_for(profiles, settings, texts)
    verdicts = judge(profiles, given.verdicts)
    problems = [
        *given.problems,
        *_set_aside_unsupported(verdicts),
        *_set_aside_foreign(verdicts, profiles),
        *set_aside_copies(verdicts, profiles, given.chosen),
        *_set_aside_unlisted(verdicts, profiles, given),
    ]
    by_role = {role: [file for file, verdict in verdicts.items() if verdict.role is role] for role in Role}
    manuscript, doubts = reading_order(by_role[Role.MANUSCRIPT], profiles, given.ranks)
    manuscript.sort(key=lambda file: given.order.get(file, len(settings.order)))
    problems += [] if settings.order else doubts
    notes = sorted(by_role[Role.BIBLE], key=lambda file: (given.ranks.get(file, 0), natural(file)))
    ordered = (*notes, *manuscript, *sorted(by_role[Role.IGNORED], key=natural))
    files = tuple(
        FileRole(file, verdicts[file].role, verdicts[file].reason)
        for file in ordered
        if verdicts[file].reason
    )
    return Layout(files, tuple(problems), given.trails)


def _set_aside_unsupported(verdicts: Verdicts) -> Iterator[Problem]:
    """Say so only of a file that seems to be the one copy of something."""
    unsupported = [
        f for f, v in verdicts.items() if suffix_of(f) in UNSUPPORTED and v.role is not Role.IGNORED
    ]
    if not unsupported:
        return
    readable = {
        f: v for f, v in verdicts.items() if suffix_of(f) not in UNSUPPORTED and v.role is not Role.IGNORED
    }
    stems = {file.rpartition(".")[0] for file in readable}
    has_story = any(verdict.role is Role.MANUSCRIPT for verdict in readable.values())
    for file in unsupported:
        verdict, suffix = verdicts[file], suffix_of(file)
        verdicts[file] = Verdict(Role.IGNORED, f"{suffix} files cannot be read")
        is_export = has_story and (verdict.is_guess or suffix in (".epub", ".tex"))
        if not is_export and file.rpartition(".")[0] not in stems:
            advice = "CSV" if suffix == ".xlsx" else ".docx, Markdown or plain text"
            yield Problem(file, f"{suffix} files cannot be read. Save it as {advice}.", unchecked=True)


def _set_aside_foreign(verdicts: Verdicts, profiles: Mapping[str, Profile]) -> Iterator[Problem]:
    foreign = [f for f, v in verdicts.items() if profiles[f].is_foreign and v.role is not Role.IGNORED]
    verdicts |= dict.fromkeys(foreign, Verdict(Role.IGNORED, "not in English"))
    if foreign:
        others = {1: " is", 2: " and 1 other are"}.get(len(foreign), f" and {len(foreign) - 1} others are")
        yield Problem(
            foreign[0],
            f"This file{others} not in English, the only language that is checked.",
            unchecked=True,
        )


def _set_aside_unlisted(
    verdicts: Verdicts, profiles: Mapping[str, Profile], given: Instructions
) -> Iterator[Problem]:
    for file, index in given.unlisted.items():
        if verdicts[file].role is Role.MANUSCRIPT and file not in given.chosen:
            verdicts[file] = Verdict(Role.IGNORED, f"not listed in {index}")
            if profiles[file].shape.is_story:
                message = f"This file is not listed in {index}, so it is not read."
                yield Problem(file, f"{message} List it there, or under `roles` in continuity.toml.")
