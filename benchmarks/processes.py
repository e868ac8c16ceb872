"""Starts the product as a user would, and weighs it together with any process that it starts."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

CONTINUITY = (sys.executable, "-m", "continuity_ls.cli")
SERVER = (sys.executable, "-m", "continuity_ls.server")


def environment(cache: Path) -> dict[str, str]:
    return os.environ | {"CONTINUITY_CACHE_DIR": str(cache)}


def _total(pid: int, measure: Callable[[psutil.Process], float]) -> float:
    total = 0.0
    with suppress(psutil.Error):
        for process in (parent := psutil.Process(pid), *parent.children(recursive=True)):
            total += measure(process)
    return total


def megabytes(pid: int) -> float:
    return _total(pid, lambda process: process.memory_info().rss) / 1e6


def cpu_seconds(pid: int) -> float:
    return _total(pid, lambda process: sum(process.cpu_times()[:2]))


def run(command: Sequence[str | Path], cache: Path) -> tuple[float, float]:
    """The seconds that a whole process takes, and its peak memory. Finding errors is not failing."""
    started, peak = time.perf_counter(), 0.0
    with subprocess.Popen(
        command, env=environment(cache), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        while process.poll() is None:
            peak = max(peak, megabytes(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.1)
    if process.returncode not in (0, 1):
        raise SystemExit(f"{' '.join(map(str, command))} exited with {process.returncode}.")
    return time.perf_counter() - started, peak
