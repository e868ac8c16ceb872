"""Every subcommand, in the order that `--help` lists them."""

import sys
from collections.abc import Callable

from canon_store.sightings import StoreError
from continuity_ls.cli import canon, check, context, dismiss, explain, files, fix, mcp, observe, report, serve
from continuity_ls.cli.app import app, complain
from continuity_ls.workspace.errors import WorkspaceError

_COMMANDS: tuple[Callable[..., None], ...] = (
    *(check.check, fix.fix, dismiss.dismiss, files.files, canon.canon, explain.explain),
    *(report.report, context.context, observe.observe, serve.serve, mcp.mcp),
)
for command in _COMMANDS:
    app.command()(command)


def run() -> None:
    try:
        app()
    except (WorkspaceError, StoreError) as error:
        complain(str(error))
        sys.exit(2)
