"""`continuity report`"""

import re
from contextlib import suppress
from pathlib import Path
from string import capwords
from typing import TYPE_CHECKING, Annotated

import typer

from continuity_ls.cli.app import PathArgument, opened, plain, say
from continuity_ls.cli.engines import EngineName, EngineOption, YesOption, consult
from continuity_ls.project.project import Project
from continuity_ls.project.verdicts import Kept
from continuity_ls.workspace.disk import replace_file
from continuity_ls.workspace.errors import WorkspaceError

if TYPE_CHECKING:
    from continuity_ls.report.contents import Contents

_SMALL_WORDS = re.compile(r" (?:An?|And|At|By|For|In|Of|On|Or|The|To)(?= )")


def report(
    path: PathArgument = Path(),
    output: Annotated[Path, typer.Option("--output", "-o", help="The page to write.")] = Path(
        "continuity-report.html"
    ),
    title: Annotated[
        str | None, typer.Option(help="The book's title. By default, the folder's name.")
    ] = None,
    engine: EngineOption = EngineName.OFFLINE,
    yes: YesOption = False,
) -> None:
    """Write the findings, a story timeline and a style sheet as one HTML page."""
    from continuity_ls.report.page import SIGNATURE, render

    if output.is_file() and not _begins_with(output, SIGNATURE):
        raise WorkspaceError(f"{output} was left as it is: it is not an earlier report. Choose another name.")
    with opened(path) as project:
        project.require_manuscript()
        is_whole = consult(project, engine, yes) and project.verdict().report.complete
        page = render(_contents(project, engine), title or _title(path), is_whole)
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        replace_file(output, page.encode(errors="replace"))
    except OSError as error:
        raise WorkspaceError(f"{output} could not be written: {error.strerror}.") from error
    say(plain(f"Wrote {output}.{'' if is_whole else ' Part of the project went unchecked.'}"))
    raise typer.Exit(0 if is_whole else 2)


def prepare_report(project: Project, engine: EngineName) -> None:
    """Gather what the page shows while the book is in memory, so that a report need not read it again."""
    if project.is_read:
        with suppress(Exception):  # `report` would meet the same fault, and it is no fault of the check
            _contents(project, engine)


def _contents(project: Project, engine: EngineName) -> "Contents":
    from continuity_ls.report.contents import Contents, gather

    kept = Kept(project.workspace, Contents, project.workspace.focus)
    if not project.is_read and (contents := kept.recall(project.snapshot)):
        return contents
    contents = gather(project.engine, project.in_focus(project.engine.report.findings))
    if engine is EngineName.OFFLINE:
        kept.keep(project.engine, contents)
    return contents


def _begins_with(file: Path, signature: str) -> bool:
    """True also of an empty file, which has nothing to lose."""
    try:
        with file.open("rb") as stream:
            opening = stream.read(512)
    except OSError as error:
        raise WorkspaceError(f"{file} could not be read: {error.strerror}.") from error
    return not opening or signature.encode() in opening


def _title(path: Path) -> str:
    name = (path.stem if path.is_file() else path.resolve().name).replace("-", " ").replace("_", " ")
    return _SMALL_WORDS.sub(lambda word: word[0].lower(), capwords(name)) if name.islower() else name
