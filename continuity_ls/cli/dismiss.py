"""`continuity dismiss`"""

from pathlib import Path
from typing import Annotated

import typer

from continuity_ls.cli.app import Format, FormatOption, PathArgument, one_line, opened, say, say_json
from continuity_ls.cli.engines import EngineName, EngineOption, YesOption, consult
from continuity_ls.project.project import named
from continuity_ls.workspace import decisions


def dismiss(
    ids: Annotated[list[str], typer.Option("--id", help="A finding that is intentional. May be repeated.")],
    path: PathArgument = Path(),
    undo: Annotated[bool, typer.Option("--undo", help="Open it again.")] = False,
    output: FormatOption = Format.TEXT,
    engine: EngineOption = EngineName.OFFLINE,
    yes: YesOption = False,
) -> None:
    """Mark a finding, and every repeat of its point, as intentional."""
    with opened(path) as project:
        consult(project, engine, yes)
        findings = named(project.engine.report.findings, ids)
    for finding in findings:
        (decisions.undo if undo else decisions.record)(project.workspace.root, "intentional", finding.point)
    if output is Format.JSON:
        say_json({"status": "open" if undo else "intentional", "ids": [finding.id for finding in findings]})
        return
    for finding in findings:
        say(f"{'Open again' if undo else 'Marked as intentional'}: {one_line(finding.message)}")
