"""Parses in other processes, so that spaCy loads and works beside the reading, on every core.

A worker is this module run as a program. It answers each line of its input with a line of output, and ends
when its input does, so it cannot outlive its parent however that dies.
"""

import atexit
import gc
import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from threading import RLock
from types import SimpleNamespace

from continuity_ls.reading import parser
from continuity_ls.reading.tokens import Parse

Batch = Sequence[str]
_WORTH_A_WORKER = 120_000  # characters: about what is parsed in the time that one takes to start
_MOST_WORKERS = 4
_CRASHES = 3  # after this many in a row, a worker's share is left to the parent


class _Worker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._crashes = 0
        self._turn = RLock()

    def start(self) -> None:
        with self._turn, suppress(OSError):
            self._process = self._process or _start()

    def parse(self, batch: Batch) -> list[Parse]:
        with self._turn:
            while self._crashes < _CRASHES:
                try:
                    self._process = self._process or _start()
                    answer = json.loads(_exchange(self._process, batch))
                except (OSError, ValueError):
                    self._crashes += 1
                    self.stop()
                else:
                    self._crashes = 0
                    return [Parse(*columns) for columns in answer]
        return parser.parse(batch)

    def stop(self) -> None:
        """Unless another thread is waiting for its answer."""
        if self._turn.acquire(blocking=False):
            process, self._process = self._process, None
            self._turn.release()
            if process:
                with suppress(OSError), process:
                    process.kill()


_resident = _Worker()  # stays for the next edit
warm_up, parse, rest = _resident.start, _resident.parse, _resident.stop
atexit.register(rest)


def parse_batches(batches: Sequence[Batch]) -> Iterator[list[Parse]]:
    """The parses of each batch, in order. A long book gets more workers, which end with it."""
    size = sum(len(text) for batch in batches for text in batch)
    hired = [_Worker() for _ in range(min(size // _WORTH_A_WORKER, _cores() - 1, _MOST_WORKERS - 1))]
    free: SimpleQueue[_Worker] = SimpleQueue()
    for worker in (_resident, *hired):
        free.put(worker)

    def hand_out(batch: Batch) -> list[Parse]:
        worker = free.get()
        try:
            return worker.parse(batch)
        finally:
            free.put(worker)

    threads = ThreadPoolExecutor(free.qsize(), "parser")
    try:
        yield from threads.map(hand_out, batches)
    finally:
        threads.shutdown(cancel_futures=True)
        for worker in hired:
            worker.stop()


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
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        start_new_session=True,  # Ctrl-C is for the parent, which would take it for a crash
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _exchange(process: subprocess.Popen[bytes], batch: Batch) -> bytes:
    assert process.stdin and process.stdout
    process.stdin.write(f"{json.dumps(batch)}\n".encode())
    process.stdin.flush()
    return process.stdout.readline()


def _serve() -> None:
    gc.disable()
    # spaCy imports its own command line, and PyTorch if that is installed. Both are slow, and of no use here.
    sys.modules.update({"spacy.cli.info": SimpleNamespace(info=None), "torch": None})  # type: ignore[dict-item]
    parser.parse(["The parser is ready."])
    gc.freeze()
    gc.enable()
    for line in sys.stdin:
        print(json.dumps(parser.parse(json.loads(line)), separators=(",", ":")), flush=True)


if __name__ == "__main__":
    _serve()
