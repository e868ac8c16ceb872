"""`continuity dismiss`"""

from pathlib import Path
from typing import Annotated

import typer

from continuity_ls.cli.app import Format, FormatOption, PathArgument, one_line, opened, say, say_json
from continuity_ls.cli.engines import EngineName, EngineOption, YesOption, consult
from continuity_ls.findings import Code
from continuity_ls.project.project import named
from continuity_ls.workspace import decisions
from continuity_ls.workspace.errors import WorkspaceError


def dismiss(
    ids: Annotated[list[str], typer.Option("--id", help="A finding that is intentional. May be repeated.")],
    path: PathArgument = Path(),
    undo: Annotated[bool, typer.Option("--undo", help="Open it again.")] = False,
    later: Annotated[bool, typer.Option("--later", help="A thread that is meant for a later book.")] = False,
    output: FormatOption = Format.TEXT,
    engine: EngineOption = EngineName.OFFLINE,
    yes: YesOption = False,
) -> None:
    """Mark a finding, and every repeat of its point, as intentional."""
    with opened(path) as project:
        consult(project, engine, yes)
        findings = named(project.verdict().report.findings, ids)
    if later and (others := [finding.id for finding in findings if finding.code is not Code.THREAD]):
        raise WorkspaceError(f"Only a thread can be meant for a later book, and {others[0]} is not one.")
    root, decided = project.workspace.root, project.snapshot.decisions
    for finding in findings:
        if undo:
            decisions.undo(root, decided.dismissal(finding.point) or "intentional", finding.point)
        else:
            decisions.record(root, "later" if later else "intentional", finding.point)
    if output is Format.JSON:
        say_json({"status": "open" if undo else "intentional", "ids": [finding.id for finding in findings]})
        return
    done = "Open again" if undo else "Meant for a later book" if later else "Marked as intentional"
    for finding in findings:
        say(f"{done}: {one_line(finding.message)}")
