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
    processes, start = [], workers._start
    monkeypatch.setattr(workers, "_WORTH_A_WORKER", 1)
    monkeypatch.setattr(workers, "_cores", lambda: 2)
    monkeypatch.setattr(workers, "_start", lambda: processes.append(start()) or processes[-1])
    return processes


def test_workers_parse_as_we_do_and_end_with_the_book(started):
    assert list(workers.parse_batches(BATCHES)) == list(map(parser.parse, BATCHES))
    assert len([process.wait(60) for process in started]) == 2


def test_a_short_text_needs_no_worker(started, monkeypatch):
    monkeypatch.setattr(workers, "_WORTH_A_WORKER", 1000)
    assert list(workers.parse_batches(BATCHES)) == list(map(parser.parse, BATCHES))
    assert started == []


def test_a_crashed_worker_is_replaced(started, monkeypatch):
    starts = iter([crashing, workers._start])
    monkeypatch.setattr(workers, "_start", lambda: next(starts)())
    assert list(workers.parse_batches(BATCHES[:1])) == [parser.parse(BATCHES[0])]
    assert len(started) == 1


def test_a_fault_in_the_parser_reaches_the_reader(started, monkeypatch):
    monkeypatch.setattr(workers, "_start", crashing)
    monkeypatch.setattr(parser, "parse", lambda texts: texts[99])
    with pytest.raises(IndexError):
        list(workers.parse_batches(BATCHES))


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
