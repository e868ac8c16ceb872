"""The language server: the only package that knows LSP. Each module under `features` adds one feature."""

import argparse
import logging
import os
import sys

from continuity_ls.plugins import import_all
from continuity_ls.server import collector, features


def main() -> None:
    arguments = argparse.ArgumentParser(
        prog="continuity-ls",
        description="The language server, for an editor to start. In a terminal, use `continuity`.",
    )
    arguments.add_argument(
        "--stdio", action="store_true", help="speak on standard input and output (default)"
    )
    arguments.parse_args()
    # The protocol gets its own copies, so nothing that a library or a child process does can touch them.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    logging.basicConfig(format="%(levelname)s %(name)s: %(message)s")
    logging.getLogger("pygls").setLevel(logging.ERROR)  # it warns of every late cancellation
    sys.setswitchinterval(0.0005)  # a request must not queue behind the thread that is reading the book
    with collector.building():
        from continuity_ls.server.app import server

        import_all(features.__name__)
    server.start_io(requests, replies)
