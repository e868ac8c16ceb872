"""The `continuity` command: one module for each of its subcommands."""

import atexit
import gc
import sys

from continuity_ls.project import workers

_READING_NO_PROSE = {"files", "--help", "--version"}


def main() -> None:
    # A book is millions of small objects that live to the end, so looking for garbage often finds none.
    gc.set_threshold(2_000_000, 50, 100)
    atexit.register(gc.freeze)  # nor is it worth taking them apart one by one on the way out
    if sys.argv[1:] and _READING_NO_PROSE.isdisjoint(sys.argv):
        workers.warm_up()  # the parser is the slowest to load, so it goes first
    from continuity_ls.cli.commands import run

    run()
