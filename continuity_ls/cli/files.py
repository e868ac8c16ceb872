"""`continuity files`"""

from dataclasses import asdict
from pathlib import Path

import typer

from continuity_ls.cli.app import Format, FormatOption, PathArgument, one_line, opened, plain, say, say_json
from continuity_ls.workspace.documents import Role

_WIDEST = 60  # of the column of file names


def files(path: PathArgument = Path(), output: FormatOption = Format.TEXT) -> None:
    """List each file's role and the reason for it, in reading order."""
    with opened(path) as project:
        entries, problems = project.snapshot.files, project.snapshot.problems
    if output is Format.JSON:
        listed = [{"file": problem.file, "message": problem.message} for problem in problems]
        say_json({"files": [asdict(entry) for entry in entries], "problems": listed})
        return
    width = min(max((len(entry.file) for entry in entries), default=0), _WIDEST)
    for entry in entries:
        line = plain(f"{entry.role:<10}  {entry.file:<{width}}  {entry.reason}")
        say(typer.style(line, dim=entry.role is Role.IGNORED))
    if not entries:
        say("There is no file here of a kind that can be checked.")
    for problem in problems:
        say(one_line(f"note: {problem.file}: {problem.message}"))
