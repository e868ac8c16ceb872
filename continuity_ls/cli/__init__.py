"""The `continuity` command: one module for each of its subcommands."""

import atexit
import gc


def main() -> None:
    # A book is millions of small objects that live to the end, so looking for garbage often finds none.
    gc.set_threshold(2_000_000, 50, 100)
    atexit.register(gc.freeze)  # nor is it worth taking them apart one by one on the way out
    from continuity_ls.cli.commands import run

    run()
