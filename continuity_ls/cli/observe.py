"""`continuity observe`"""

from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from canon_store.sightings import PROMOTE_AFTER
from continuity_ls.cli.app import Format, FormatOption, PathArgument, counted, one_line, opened, say, say_json
from continuity_ls.cli.stores import StoreOption, memory_of
from continuity_ls.memory.limits import LARGEST_BUDGET, MOST_DRIFTS
from continuity_ls.project.records import Record

_COLOURS = {"drift": "red", "promoted": "yellow", "ambiguous": "yellow", "new": "cyan"}


def observe(
    clip: Annotated[str, typer.Option("--id", help="The clip's or turn's id. Using it again replaces it.")],
    text: Annotated[str, typer.Option(help="What came out, in sentences or fragments.")],
    path: PathArgument = Path(),
    prompt: Annotated[str, typer.Option(help="What the generator was asked for.")] = "",
    promote_after: Annotated[
        int, typer.Option(min=0, max=MOST_DRIFTS, help="Drifts in a row that become canon; 0 for never.")
    ] = PROMOTE_AFTER,
    byte_budget: Annotated[
        int | None, typer.Option(min=1, max=LARGEST_BUDGET, help="How much the store keeps, from now on.")
    ] = None,
    output: FormatOption = Format.TEXT,
    store: StoreOption = None,
) -> None:
    """Compare a generated clip or turn with canon, and remember it."""
    from continuity_ls.memory import observing

    with opened(path) as project:
        found = observing.observe(memory_of(project, store), clip, prompt, text, promote_after, byte_budget)
    if output is Format.JSON:
        say_json(found)
    else:
        _show(found)


def _show(found: Record) -> None:
    for entity, lines in groupby(sorted(found["report"], key=lambda r: r["entity"]), lambda r: r["entity"]):
        say(typer.style(one_line(entity), bold=True))
        for line in lines:
            status = typer.style(f"{line['status']:<10}", fg=_COLOURS.get(line["status"]))
            stated = one_line(f"{line['attribute']}: {line['value']}")
            say(f"  {status}  {stated:<30}  {typer.style(one_line(line['detail']), dim=True)}")
    for known in found["identities"]:
        if known["method"] not in ("name", "new"):
            meant = f"was taken for {known['entity']} ({known['method']}, {known['confidence']:.0%})"
            say(one_line(f"“{known['mention']}” {meant if known['entity'] else 'fits more than one name'}."))
    for quote in found["unread"]:
        say(one_line(f"Nothing was taken from “{quote}”"))
    overall = found["scores"]["overall"]
    score = "" if overall is None else f" Consistency so far: {overall:.0%}."
    done = "Replaced" if found["replaced"] else "Recorded"
    say(one_line(f"{done} {found['id']}, with {counted(len(found['report']), 'value')}.{score}"))
