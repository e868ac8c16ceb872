"""What the subcommands share: their common options, and how they print."""

import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from continuity_ls.project.project import Project

if TYPE_CHECKING:
    from rich.progress import Progress

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
# Escape codes and direction overrides in a manuscript must not drive the terminal.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


PathArgument = Annotated[Path, typer.Argument(help="A folder, or one file within its project.")]
FormatOption = Annotated[Format, typer.Option("--format", help="How to print.")]


def _show_version(asked: bool) -> None:
    if asked:
        say(f"continuity-ls {metadata.version('continuity-ls')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Find continuity errors in a novel or a screenplay."""


def plain(text: str) -> str:
    """A writer's text, safe to print and as long as it was."""
    return _CONTROLS.sub("\ufffd", text)


def one_line(text: str) -> str:
    return plain(" ".join(text.split()))


def say(text: str = "", err: bool = False) -> None:
    encoding = (sys.stderr if err else sys.stdout).encoding or "utf-8"
    typer.echo(text.encode(encoding, "replace").decode(encoding), err=err)


def complain(message: str) -> None:
    say(f"{typer.style('error', fg='red', bold=True)}: {plain(message)}", err=True)


def say_json(record: object) -> None:
    say(json.dumps(record, indent=2))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Shows what is being done and how far it has got, on a terminal only."""
    bar: Progress | None = None

    def show(doing: str, done: int, total: int) -> None:
        nonlocal bar
        if not sys.stderr.isatty():
            return
        if bar is None:
            from rich.console import Console
            from rich.progress import Progress

            bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
            bar.add_task(doing)
        bar.update(bar.task_ids[0], description=doing, completed=done, total=total)
        bar.start() if done < total else bar.stop()

    try:
        yield show
    finally:
        if bar:
            bar.stop()


@contextmanager
def opened(path: Path) -> Iterator[Project]:
    """The project at a path. A long first reading shows its progress."""
    with progress_bar() as show:
        yield Project(path, partial(show, "Reading"))
