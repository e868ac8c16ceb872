"""`continuity context`"""

from pathlib import Path
from typing import Annotated

import typer

from continuity_ls.cli.app import Format, FormatOption, PathArgument, counted, opened, plain, say, say_json
from continuity_ls.cli.stores import AtOption, BranchOption, StoreOption, memory_of
from continuity_ls.memory.limits import TOKEN_BUDGET


def context(
    prompt: Annotated[str, typer.Option(help="What the generator is to be asked for.")],
    path: PathArgument = Path(),
    budget: Annotated[int, typer.Option(min=1, metavar="TOKENS", help="The most to print.")] = TOKEN_BUDGET,
    at: AtOption = None,
    branch: BranchOption = None,
    output: FormatOption = Format.TEXT,
    store: StoreOption = None,
) -> None:
    """Print the facts in force for those whom a prompt names."""
    from continuity_ls.memory.context import context

    with opened(path) as project:
        found = context(memory_of(project, store), prompt, budget, at, branch)
    if output is Format.JSON:
        say_json(found)
        return
    # Standard output holds only what belongs in a prompt.
    if found["text"]:
        say(plain(found["text"]))
    if found["omitted"]:
        say(f"{counted(found['omitted'], 'fact')} did not fit the budget.", err=True)
    elif not found["text"]:
        say("Nothing has been established about anyone in this prompt.", err=True)
