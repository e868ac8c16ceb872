"""`continuity canon`"""

from dataclasses import asdict
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from canon_store import MAIN
from continuity_ls.cli.app import Format, FormatOption, PathArgument, counted, one_line, opened, say, say_json
from continuity_ls.cli.engines import EngineName, EngineOption, YesOption, consult
from continuity_ls.cli.stores import AtOption, BranchOption, StoreOption, memory_of
from continuity_ls.project.project import Project
from continuity_ls.project.records import Record
from continuity_ls.workspace.errors import WorkspaceError


def canon(
    path: PathArgument = Path(),
    about: Annotated[str | None, typer.Option(help="Only this person, place or thing.")] = None,
    at: AtOption = None,
    branch: BranchOption = None,
    export: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write notes from the manuscript into this folder.")
    ] = None,
    output: FormatOption = Format.TEXT,
    store: StoreOption = None,
    engine: EngineOption = EngineName.OFFLINE,
    yes: YesOption = False,
) -> None:
    """List the facts that were read, and the lines of the bible from which nothing was taken."""
    from continuity_ls.story.canon import unread_notes

    if export and (about or at or branch):
        raise WorkspaceError("--export covers the whole book, so it takes no --about, --at or --branch.")
    with opened(path) as project:
        is_whole = consult(project, engine, yes)
        if export:
            _export(project, export, output)
            raise typer.Exit(0 if is_whole else 2)
        memory = memory_of(project, store)
    facts = memory.listing(about, at, branch)
    subject = memory.subject_named(about) if about else None
    notes = unread_notes(project.engine.story, project.engine.report.findings, subject)
    unread = [memory.recorder.place(span.place) for span in notes]
    if output is Format.JSON:
        say_json({"facts": facts, "unread": unread})
    else:
        _show(facts, unread, is_limited=bool(at or branch))
    raise typer.Exit(0 if is_whole else 2)


def _export(project: Project, folder: Path, output: Format) -> None:
    from continuity_ls.project.export import UNDECIDED, export

    project.require_manuscript()
    done = export(project.engine, folder)
    if output is Format.JSON:
        say_json(asdict(done))
        return
    for file in done.kept:
        say(one_line(f"Left {folder / file} as it was."))
    say(one_line(f"Wrote {counted(len(done.written), 'file')} to {folder}. Read them through."))
    if done.undecided and UNDECIDED in done.written:
        say(f"{UNDECIDED} lists {counted(done.undecided, 'fact')} for you to confirm.")


def _show(facts: list[Record], unread: list[Record], is_limited: bool) -> None:
    for name, own in groupby(facts, key=lambda fact: fact["subject"]):
        say("\n".join([typer.style(one_line(name), bold=True), *map(_fact_line, own), ""]))
    if unread:
        say(
            "\n".join(
                [typer.style("Nothing was taken from", bold=True), *(f"  {_cited(p)}" for p in unread), ""]
            )
        )
    say(f"{counted(len(facts), 'fact')}{' in force' if is_limited else ''}.")


def _fact_line(fact: Record) -> str:
    limits = [fact["since"]] * (fact["since"] != "throughout") + [f"branch {fact['branch']}"] * (
        fact["branch"] != MAIN
    )
    stated = f"{fact['attribute']}: {fact['value']}" + (f" ({'; '.join(limits)})" if limits else "")
    return f"  {one_line(stated):<44}  {typer.style(_cited(fact['evidence'][0]), dim=True)}"


def _cited(place: Record) -> str:
    if "clip" in place:
        return one_line(f"clip {place['clip']} “{place['quote']}”")
    where = f" ({place['locator']})" if "locator" in place else f":{place['start']['line']}"
    return one_line(f"{place['file']}{where} “{place['quote']}”")
