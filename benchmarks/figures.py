"""What a benchmark reports."""

import time
from collections.abc import Callable, Iterable
from statistics import median

Figure = tuple[str, str]  # what was measured, and the result with its unit


def timed(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def spread(samples: Iterable[float]) -> str:
    """The 95th percentile of some times in seconds, with their median and the worst."""
    times = sorted(1000 * sample for sample in samples)
    return f"p95 {times[len(times) * 95 // 100]:.0f} ms (median {median(times):.0f}, worst {times[-1]:.0f})"
