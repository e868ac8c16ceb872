"""`continuity mcp`"""

from pathlib import Path

from continuity_ls.cli.app import PathArgument
from continuity_ls.cli.engines import EngineName, EngineOption, YesOption
from continuity_ls.cli.stores import StoreOption, service_at
from continuity_ls.extras import needing


def mcp(
    path: PathArgument = Path(),
    store: StoreOption = None,
    engine: EngineOption = EngineName.OFFLINE,
    yes: YesOption = False,
) -> None:
    """Offer the same as `serve` to an agent: the Model Context Protocol, on stdio."""
    with needing("mcp"):
        from continuity_ls.api.tools import tool_server

    tool_server(service_at(path, store, engine, yes)).run()
