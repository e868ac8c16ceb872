"""Parses a long book on the spare cores as well as our own.

A worker is this module run as a program. It answers each line of its input with a line of output, and ends
when its input does, so it cannot outlive its parent however that dies.
"""

import gc
import json
import os
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from threading import get_ident

from continuity_ls.reading import parser
from continuity_ls.reading.tokens import Parse

Batch = Sequence[str]
_WORTH_A_WORKER = 120_000  # characters: about what is parsed in the time that one takes to start
_MOST_WORKERS = 3
_STARTS = 3  # after this many crashes, a worker's share is left to the parent


def parse_batches(batches: Sequence[Batch]) -> Iterator[list[Parse]]:
    """The parses of each batch, in order."""
    size = sum(len(text) for batch in batches for text in batch)
    count = min(size // _WORTH_A_WORKER, _cores() - 1, _MOST_WORKERS)
    if not count:
        yield from map(parser.parse, batches)
        return
    with _workers(count) as submit:
        jobs = dict(enumerate(map(submit, batches)))
        unstarted = (n for n in range(len(batches)) if n in jobs and jobs[n].cancel())
        own: dict[int, list[Parse]] = {}
        for n, batch in enumerate(batches):
            while not jobs[n].done() and (taken := next(unstarted, None)) is not None:
                own[taken] = parser.parse(batches[taken])
            job = jobs.pop(n)
            yield own.pop(n) if job.cancelled() else job.result() or parser.parse(batch)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _workers(count: int) -> Iterator[Callable[[Batch], Future[list[Parse]]]]:
    """Hands a batch to the next worker that is free. Each has a thread to wait for it."""
    workers: defaultdict[int, _Worker] = defaultdict(_Worker)
    threads = ThreadPoolExecutor(count, "parser")
    try:
        yield lambda batch: threads.submit(lambda: workers[get_ident()].parse(batch))
    finally:
        threads.shutdown(cancel_futures=True)
        for worker in workers.values():
            worker.stop()


class _Worker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._starts = 0

    def parse(self, batch: Batch) -> list[Parse]:
        """Empty if the process crashes. The next batch gets a new one."""
        try:
            if self._process or self._starts < _STARTS:
                return [Parse(*columns) for columns in json.loads(self._exchange(json.dumps(batch)))]
        except (OSError, ValueError):
            self.stop()
        return []

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()

    def _exchange(self, line: str) -> bytes:
        if not self._process:
            self._starts += 1
            self._process = _start()
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(f"{line}\n".encode())
        self._process.stdin.flush()
        return self._process.stdout.readline()


def _start() -> subprocess.Popen[bytes]:
    # It imports from where we do, and -P keeps out the current folder, which may be someone else's book.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        bufsize=1 << 16,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _serve() -> None:
    gc.set_threshold(200_000)
    for line in sys.stdin:
        print(json.dumps(parser.parse(json.loads(line)), separators=(",", ":")), flush=True)


if __name__ == "__main__":
    _serve()
