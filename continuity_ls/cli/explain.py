"""`continuity explain`"""

from pathlib import Path
from typing import Annotated

import typer

from continuity_ls.cli.app import Format, FormatOption, PathArgument, opened, plain, say, say_json
from continuity_ls.cli.engines import EngineName, EngineOption, YesOption, consult
from continuity_ls.cli.stores import StoreOption, memory_of


def explain(
    about: Annotated[str, typer.Option(help="A person, place or thing.")],
    path: PathArgument = Path(),
    attribute: Annotated[str | None, typer.Option(help="Only this, such as “hair”.")] = None,
    output: FormatOption = Format.TEXT,
    store: StoreOption = None,
    engine: EngineOption = EngineName.OFFLINE,
    yes: YesOption = False,
) -> None:
    """Say why a fact is canon and what it replaced, citing scenes and clips."""
    from continuity_ls.memory import explaining

    with opened(path) as project:
        is_whole = consult(project, engine, yes)
        found = explaining.explain(memory_of(project, store), about, attribute)
    if output is Format.JSON:
        say_json(found)
    else:
        say(plain(found["text"]))
    raise typer.Exit(0 if is_whole else 2)
