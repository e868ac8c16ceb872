"""Parses a long text in other processes, beside the reading and on every core.

A worker is this module run as a program. It answers each line of its input with a line of output, and ends
when its input does, so it cannot outlive its parent however that dies.
"""

import gc
import json
import os
import subprocess
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from threading import Thread

from continuity_ls.reading.tokens import Parse

Batch = Sequence[str]
_WORTH_A_WORKER = 60_000  # characters: about what is parsed in the time that one takes to start
_MOST_WORKERS = 4
_CRASHES = 3  # after this many in a row, a worker's share is left to the parent
_ON_WINDOWS = "CREATE_NO_WINDOW", "BELOW_NORMAL_PRIORITY_CLASS"
# Each worker has a core. More threads would only wait for each other.
_ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")


def parse_batches(batches: Sequence[Batch]) -> Iterator[list[Parse]]:
    """The parses of each batch, in order. Any workers start at once, and end with the last batch."""
    size = sum(len(text) for batch in batches for text in batch)
    if not (hired := min(size // _WORTH_A_WORKER, _cores(), _MOST_WORKERS)):
        return map(_parse_here, batches)
    answers = deque(Future[list[Parse]]() for _ in batches)
    jobs = deque(zip(batches, answers, strict=True))
    for _ in range(hired):
        Thread(target=_Worker().work, args=[jobs], name="parser", daemon=True).start()
    return (answers.popleft().result() for _ in batches)


class _Worker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._crashes = 0

    def work(self, jobs: deque[tuple[Batch, Future[list[Parse]]]]) -> None:
        with suppress(IndexError):  # none is left
            while True:
                batch, answer = jobs.popleft()
                try:
                    answer.set_result(self._parse(batch))
                except Exception as fault:
                    answer.set_exception(fault)
        self._stop()

    def _parse(self, batch: Batch) -> list[Parse]:
        while self._crashes < _CRASHES:
            try:
                self._process = self._process or _start()
                answer = json.loads(_exchange(self._process, batch))
            except (OSError, ValueError):
                self._crashes += 1
                self._stop()
            else:
                self._crashes = 0
                return [Parse(*columns) for columns in answer]
        return _parse_here(batch)

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def _parse_here(batch: Batch) -> list[Parse]:
    from continuity_ls.reading import parser  # an unchanged book is checked without NumPy

    return parser.parse(batch)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start() -> subprocess.Popen[bytes]:
    # It imports from where we do, and -P keeps out the current folder, which may be someone else's book.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        bufsize=1 << 16,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(sys.path)},
        process_group=0,  # Ctrl-C is for the parent, which would take it for a crash
        creationflags=sum(getattr(subprocess, flag, 0) for flag in _ON_WINDOWS),
    )


def _exchange(process: subprocess.Popen[bytes], batch: Batch) -> bytes:
    assert process.stdin and process.stdout
    process.stdin.write(f"{json.dumps(batch)}\n".encode())
    process.stdin.flush()
    return process.stdout.readline()


def _serve() -> None:
    gc.set_threshold(100_000)
    if hasattr(os, "nice"):
        os.nice(5)  # the editor and its requests go first
    for line in sys.stdin:
        print(json.dumps(_parse_here(json.loads(line)), separators=(",", ":")), flush=True)


if __name__ == "__main__":
    _serve()
