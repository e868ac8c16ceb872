"""`continuity canon`"""

from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from canon_store import MAIN
from continuity_ls.cli.app import Format, FormatOption, PathArgument, counted, one_line, opened, say, say_json
from continuity_ls.cli.engines import EngineName, EngineOption, YesOption, consult
from continuity_ls.project.records import Record, Recorder


def canon(
    path: PathArgument = Path(),
    about: Annotated[str | None, typer.Option(help="Only this person, place or thing.")] = None,
    at: Annotated[str | None, typer.Option(help="FILE:LINE, “before EVENT” or “after EVENT”.")] = None,
    branch: Annotated[str | None, typer.Option(help="A branch of the story.")] = None,
    output: FormatOption = Format.TEXT,
    engine: EngineOption = EngineName.OFFLINE,
    yes: YesOption = False,
) -> None:
    """List the facts that were read, and the lines of the bible from which nothing was taken."""
    from continuity_ls.project import queries
    from continuity_ls.story.canon import describe_window, unread_notes

    with opened(path) as project:
        is_whole = consult(project, engine, yes)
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
