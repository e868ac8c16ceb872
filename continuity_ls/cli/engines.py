"""`--engine claude`: the one flag that lets a command send text off this machine."""

import sys
from enum import StrEnum
from typing import Annotated

import typer

from continuity_ls.cli.app import complain, progress_bar, say
from continuity_ls.project.project import Project
from continuity_ls.workspace.errors import WorkspaceError


class EngineName(StrEnum):
    OFFLINE = "offline"
    CLAUDE = "claude"


EngineOption = Annotated[
    EngineName, typer.Option("--engine", help="“claude” also sends the manuscript and bible to Claude.")
]
YesOption = Annotated[bool, typer.Option("--yes", help="Agree to a Claude run of over 200,000 tokens.")]
BatchOption = Annotated[
    bool, typer.Option("--batch", help="Ask Claude through Message Batches: cheaper, slower.")
]


def consult(project: Project, engine: EngineName, yes: bool = False, batch: bool = False) -> bool:
    """Add Claude's findings and facts to the project's, if it was asked for. False if it fell short."""
    if engine is EngineName.OFFLINE:
        return True
    import asyncio

    from continuity_ls.claude import runs

    async def agrees(tokens: int) -> bool:
        say(f"This will send about {tokens:,} tokens to Claude.", err=True)
        if not (yes or sys.stdin.isatty()):
            say("Pass --yes to agree.", err=True)
        return yes or (sys.stdin.isatty() and typer.confirm("Go on?", err=True))

    offline = project.engine  # its reading has a progress bar of its own
    try:
        with progress_bar() as show:
            outcome = asyncio.run(runs.consult(offline, agrees, show, batch))
    except WorkspaceError as bad_settings:
        complain(str(bad_settings))
        return False
    return reported(outcome.usage, outcome.fault)


def reported(usage: object, fault: str) -> bool:
    say(str(usage), err=True)
    if fault:
        complain(fault)
    return not fault
