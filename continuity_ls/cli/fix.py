"""`continuity fix`"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import unified_diff
from pathlib import Path
from typing import Annotated

import typer

from continuity_ls.cli.app import (
    Format,
    FormatOption,
    PathArgument,
    counted,
    one_line,
    opened,
    plain,
    say,
    say_json,
)
from continuity_ls.cli.engines import EngineName, EngineOption, YesOption, consult, reported
from continuity_ls.findings import Finding, Keep, Repair, Repairs, apply_edits
from continuity_ls.project.project import Project, named
from continuity_ls.project.records import Record, Recorder
from continuity_ls.workspace.errors import WorkspaceError
from continuity_ls.workspace.snapshot import Snapshot


@dataclass(frozen=True, slots=True)
class Offer:
    finding: Finding
    repairs: Repairs
    keep: Keep

    @property
    def chosen(self) -> Repair | None:
        return next((repair for repair in self.repairs.verified if repair.keep is self.keep), None)


def fix(
    path: PathArgument = Path(),
    ids: Annotated[
        list[str] | None, typer.Option("--id", help="A finding to repair. May be repeated.")
    ] = None,
    keep: Annotated[
        Keep,
        typer.Option(help="The side to leave as it is. With “both”, the scene is marked as a flashback."),
    ] = Keep.BIBLE,
    write: Annotated[bool, typer.Option("--write", help="Apply the repairs named with --id.")] = False,
    output: FormatOption = Format.TEXT,
    engine: EngineOption = EngineName.OFFLINE,
    yes: YesOption = False,
) -> None:
    """Show verified repairs as a diff, or apply the named ones."""
    if write and not ids:
        raise WorkspaceError("--write applies only the repairs that you name with --id. Nothing was changed.")
    with opened(path) as project:
        project.require_manuscript()
        is_whole = consult(project, engine, yes)
        found = project.engine.report.findings
        wanted = named(found, ids) if ids else [f for f in project.in_focus(found) if f.is_alarm]
        offers = [Offer(finding, project.engine.repairs(finding), keep) for finding in wanted]
        if engine is EngineName.CLAUDE and is_whole:
            offers, is_whole = _with_rewrites(project, offers)
        is_ready = is_whole and all(offer.chosen for offer in offers)
        if write and is_ready:
            _write(project, offers)
    if output is Format.JSON:
        recorder = Recorder(project.snapshot)
        say_json({"fixes": [_record(offer, recorder) for offer in offers], "written": write and is_ready})
    else:
        for offer in offers:
            say("\n".join([*_described(offer, project.snapshot), ""]))
        say(_summary(offers, write, is_ready))
    raise typer.Exit(
        2 if not (is_whole and project.engine.report.complete) else int(bool(ids) and not is_ready)
    )


def _with_rewrites(project: Project, offers: list[Offer]) -> tuple[list[Offer], bool]:
    """Ask Claude for a rewrite wherever no small edit would do. False if it could not be asked."""
    import asyncio

    from continuity_ls.claude import runs

    def extended(offer: Offer) -> Offer:
        own, more = offer.repairs, outcome.repairs.get(offer.finding.id, Repairs())
        return replace(offer, repairs=Repairs(own.verified + more.verified, own.withheld + more.withheld))

    if not (unsettled := [offer.finding for offer in offers if offer.chosen is None]):
        return offers, True
    outcome = asyncio.run(runs.rewrite(project.engine, unsettled, offers[0].keep))
    return [*map(extended, offers)], reported(outcome.usage, outcome.fault)


def _write(project: Project, offers: list[Offer]) -> None:
    edits = list(dict.fromkeys(edit for offer in offers if offer.chosen for edit in offer.chosen.edits))
    if len(offers) > 1 and (reason := project.engine.objection([offer.finding for offer in offers], edits)):
        raise WorkspaceError(f"These repairs do not work together: {reason}. Nothing was changed.")
    project.workspace.write(edits)


def _record(offer: Offer, recorder: Recorder) -> Record:
    return {
        "finding": recorder.finding(offer.finding),
        "repair": recorder.repair(offer.chosen) if offer.chosen else None,
        "alternatives": [recorder.repair(r) for r in offer.repairs.verified if r is not offer.chosen],
        "withheld": [
            recorder.repair(repair) | {"reason": reason} for repair, reason in offer.repairs.withheld
        ],
    }


def _described(offer: Offer, snapshot: Snapshot) -> Iterator[str]:
    yield typer.style(f"# {offer.finding.id}: {one_line(offer.finding.message)}", bold=True)
    for repair, reason in offer.repairs.withheld:
        if repair.keep is offer.keep:
            yield one_line(f"# Withheld: {repair.title}, because {reason}")
    if not offer.repairs.verified and not offer.repairs.withheld:
        yield "# No small edit settles this one."
    for repair in offer.repairs.verified:
        yield one_line(
            f"# {'Verified' if repair is offer.chosen else f'With --keep {repair.keep}'}: {repair.title}"
        )
    if offer.chosen:
        yield from _diff(offer.chosen, snapshot)


def _diff(repair: Repair, snapshot: Snapshot) -> Iterator[str]:
    for file in dict.fromkeys(edit.place.file for edit in repair.edits):
        before = snapshot.text(file)
        after = apply_edits(before, (edit for edit in repair.edits if edit.place.file == file))
        old, new = (text.replace("\r\n", "\n").removesuffix("\n").split("\n") for text in (before, after))
        for line in unified_diff(old, new, f"a/{file}", f"b/{file}", n=1, lineterm=""):
            yield typer.style(plain(line), fg={"-": "red", "+": "green", "@": "cyan"}.get(line[0]))


def _summary(offers: list[Offer], write: bool, is_ready: bool) -> str:
    ready = sum(offer.chosen is not None for offer in offers)
    if write:
        return f"Applied {counted(ready, 'repair')}." if is_ready else "Nothing was changed."
    advice = " Apply one with --id ID --write." if ready else ""
    return f"{counted(ready, 'verified repair')} for {counted(len(offers), 'finding')}.{advice}"
