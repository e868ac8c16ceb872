"""`continuity canon`"""

from dataclasses import asdict
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from canon_store import MAIN
from continuity_ls.cli.app import Format, FormatOption, PathArgument, counted, one_line, opened, say, say_json
from continuity_ls.cli.engines import EngineName, EngineOption, YesOption, consult
from continuity_ls.project.project import Project
from continuity_ls.project.records import Record, Recorder
from continuity_ls.workspace.errors import WorkspaceError


def canon(
    path: PathArgument = Path(),
    about: Annotated[str | None, typer.Option(help="Only this person, place or thing.")] = None,
    at: Annotated[str | None, typer.Option(help="FILE:LINE, “before EVENT” or “after EVENT”.")] = None,
    branch: Annotated[str | None, typer.Option(help="A branch of the story.")] = None,
    export: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write notes from the manuscript into this folder.")
    ] = None,
    output: FormatOption = Format.TEXT,
    engine: EngineOption = EngineName.OFFLINE,
    yes: YesOption = False,
) -> None:
    """List the facts that were read, and the lines of the bible from which nothing was taken."""
    from continuity_ls.project import queries
    from continuity_ls.story.canon import describe_window, unread_notes

    if export and (about or at or branch):
        raise WorkspaceError("--export covers the whole book, so it takes no --about, --at or --branch.")
    with opened(path) as project:
        is_whole = consult(project, engine, yes)
        if export:
            _export(project, export, output)
            raise typer.Exit(0 if is_whole else 2)
        story, recorder = project.engine.story, Recorder(project.snapshot)
        found = queries.facts(project.engine, about, at, branch)
    facts = [recorder.fact(fact, describe_window(story, fact.window)) for fact in found]
    subject = queries.subject_named(project.engine, about) if about else None
    unread = [recorder.place(span.place) for span in unread_notes(story, subject)]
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
    where = f" ({place['locator']})" if "locator" in place else f":{place['start']['line']}"
    return one_line(f"{place['file']}{where} “{place['quote']}”")
