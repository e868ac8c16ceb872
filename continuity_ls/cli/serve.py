"""`continuity serve`"""

import os
from pathlib import Path
from typing import Annotated

import typer

from continuity_ls.cli.app import PathArgument, say
from continuity_ls.cli.engines import EngineName, EngineOption, YesOption
from continuity_ls.cli.stores import StoreOption, service_at
from continuity_ls.extras import needing
from continuity_ls.workspace.errors import WorkspaceError

_TOKEN = "CONTINUITY_TOKEN"


def serve(
    path: PathArgument = Path(),
    host: Annotated[
        str, typer.Option(help=f"Any address but loopback needs a token in {_TOKEN}.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8737,
    store: StoreOption = None,
    engine: EngineOption = EngineName.OFFLINE,
    yes: YesOption = False,
) -> None:
    """Offer check, repair, context, observe, canon and explain over HTTP."""
    with needing("serve"):
        from continuity_ls.api import guard, http

    token, is_local = os.environ.get(_TOKEN, "").strip(), guard.is_loopback(host)
    if not (is_local or token):
        raise WorkspaceError(f"To listen on {host}, set {_TOKEN} to a long secret that clients must send.")
    service = service_at(path, store, engine, yes)
    with http.listen(host, port) as listener:
        service.warm_up()
        address = f"[{host}]" if ":" in host else host
        say(f"Listening on http://{address}:{listener.getsockname()[1]}", err=True)
        http.run(http.application(service, token, is_local), listener)
