"""Notices changes on disk, whether or not an editor reports them."""

import logging
from collections.abc import Callable
from pathlib import Path
from threading import Event

from watchfiles import watch

log = logging.getLogger(__name__)
_GATHER = 400  # milliseconds for which a burst of changes, such as a checkout, is collected
_SETTLE = 1000  # milliseconds after which the first look is taken, if nothing has changed by then


def watch_folder(root: Path, recursive: bool, changed: Callable[[list[Path]], None], stop: Event) -> None:
    """Report changed paths until `stop` is set. Blocks."""
    batches = watch(
        root,
        debounce=_GATHER,
        rust_timeout=_SETTLE,
        yield_on_timeout=True,
        stop_event=stop,
        recursive=recursive,
        ignore_permission_denied=True,
        watch_filter=lambda _, path: ".git" not in Path(path).parts,
    )
    try:
        next(batches, None)
        changed([root])  # anything may have changed before the watch began
        for batch in filter(None, batches):
            changed([Path(path) for _, path in batch])
    except (OSError, RuntimeError) as error:
        log.warning("%s cannot be watched, so only changes that the editor reports are seen: %s", root, error)
