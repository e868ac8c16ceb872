import subprocess
import sys
import time

import psutil
import pytest

from continuity_ls.project import workers
from continuity_ls.reading import parser

BATCHES = [[f"Oren counted {n} boats.", "Ines didn’t — not at the café 🌊."] for n in range(2, 8)]
CRASH = [sys.executable, "-c", "input()"]


def crashing():
    return subprocess.Popen(CRASH, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


@pytest.fixture
def started(monkeypatch):
    """The processes that have been started. Even a short text is worth a second one."""
    processes, start, resident = [], workers._start, workers._Worker()
    monkeypatch.setattr(workers, "_WORTH_A_WORKER", 1)
    monkeypatch.setattr(workers, "_cores", lambda: 2)
    monkeypatch.setattr(workers, "_resident", resident)
    monkeypatch.setattr(workers, "_start", lambda: processes.append(start()) or processes[-1])
    yield processes
    resident.stop()


def test_workers_parse_as_we_do_and_only_one_stays(started):
    assert list(workers.parse_batches(BATCHES)) == list(map(parser.parse, BATCHES))
    assert sorted(process.poll() is None for process in started) == [False, True]


def test_a_crashed_worker_is_replaced(started):
    worker = workers._resident
    worker._process = crashing()
    assert worker.parse(BATCHES[0]) == parser.parse(BATCHES[0])
    assert [process.poll() for process in started] == [None]


def test_the_book_is_read_though_every_worker_crashes(started, monkeypatch):
    monkeypatch.setattr(workers, "_start", crashing)
    assert list(workers.parse_batches(BATCHES)) == list(map(parser.parse, BATCHES))


def test_a_worker_does_not_outlive_a_killed_parent():
    program = (
        "from continuity_ls.project.workers import _start; w = _start(); print(w.pid, flush=True); input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    deadline = time.monotonic() + 60
    while is_at_work(worker):
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_at_work(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
