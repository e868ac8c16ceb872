import random
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import update

from canon_store import Change, Verdict, schema
from canon_store.sightings import SETTLING, Baseline, Sighting, StoreError
from canon_store.storage import Store


@pytest.fixture
def store(url):
    with closing(Store(url)) as store:
        yield store


def seen(value, attribute="status", change=Change.UNEXPLAINED):
    return Sighting("pump", attribute, value, frozenset({f"state:{value}"}), f"It is {value}.", change)


def record(store, source, *sightings):
    with store.writing() as ledger:
        return ledger.record(source, sightings, Baseline(), {})


def held(store):
    with store.reading() as ledger:
        return [(each.source, each.value) for each in ledger.sightings()] if ledger else None


def test_reading_creates_nothing(store, tmp_path):
    assert held(store) is None
    assert held(store) is None
    assert not list(tmp_path.iterdir())


def test_an_id_used_again_keeps_its_place_and_later_verdicts_follow(store):
    for source, value in [("a", "on"), ("b", "off"), ("a", "off")]:
        record(store, source, seen(value))
    assert held(store) == [("a", "off"), ("b", "off")]
    with store.reading() as ledger:
        assert ledger.verdicts() == {"status": {Verdict.NEW: 1, Verdict.CONSISTENT: 1}}


def test_ids_that_look_alike_are_distinct(store):
    ids = ["s1", "s2", "s02", "s4", "s3", "s", "s0", "2.mp4", "3.mp4", "'; DROP TABLE x; --", "é%"]
    for source in ids:
        record(store, source, seen("on"))
    with store.reading() as ledger:
        assert [ledger.turn_of(source) for source in (*ids, "s5")] == [*range(1, len(ids) + 1), None]


def test_a_failure_midway_leaves_nothing(store):
    record(store, "a", seen("on"))
    with pytest.raises(TimeoutError), store.writing() as ledger:
        ledger.record("a", [seen("off")], Baseline(), {})
        raise TimeoutError
    assert held(store) == [("a", "on")]


def test_a_kill_midway_leaves_nothing(store, url):
    record(store, "a", seen("on"))
    script = """if True:
        import sys
        from canon_store.sightings import Baseline
        from canon_store.storage import Store
        with Store(sys.argv[1]).writing() as ledger:
            ledger.record("a", [], Baseline(), {})
            print("written", flush=True)
            input()"""
    command = [sys.executable, "-c", script, url]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as writer:
        assert writer.stdout.readline() == "written\n"
        writer.kill()
    record(store, "b", seen("on"))
    assert held(store) == [("a", "on"), ("b", "on")]


def test_eight_writers_at_once_on_a_new_store(store, url):
    def write(writer):
        with closing(Store(url)) as own:
            for turn in range(4):
                record(own, f"w{writer}-{turn}", seen("on"), seen("high", "pressure"))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(write, range(8)))
    with store.reading() as ledger:
        assert Counter(each.turn for each in ledger.sightings()) == dict.fromkeys(range(1, 33), 2)
        assert ledger.verdicts()["status"] == {Verdict.NEW: 1, Verdict.CONSISTENT: 31}


def test_the_budget_holds_and_changes_no_verdict(store):
    chance, value, everything, given = random.Random(5), "on", [], []
    with store.writing() as ledger:
        ledger.set_budget(4000)
        for turn in range(250):
            value = chance.choice(["on", "off"]) if turn % 40 == 0 else value
            shown = "idle" if chance.random() < 0.15 else value
            everything.append(seen(shown, change=Change.EXPLAINED if turn == 120 else Change.UNEXPLAINED))
            given.append(
                ledger.record(f"t{turn}", everything[-1:], Baseline(), {})["pump", "status"][-1].verdict
            )
            assert ledger.usage()[0] <= 4000
        (kept,), counted = Baseline().tracks(ledger.sightings()).values(), ledger.verdicts()
        assert ledger.turn_of("t7") == 8
    (whole,) = Baseline().tracks(everything).values()
    assert given == [ruling.verdict for ruling in whole]
    assert counted == {"status": Counter(given)}
    changes = [(f"t{turn}", verdict) for turn, verdict in enumerate(given) if verdict in SETTLING]
    assert [(r.observation.value.source, r.verdict) for r in kept if r.verdict in SETTLING] == changes
    assert len(changes) > 2
    assert len(kept) < 80


def test_a_later_version_is_refused_untouched(store):
    with store.writing() as ledger:
        ledger._run(update(schema.header).values(version=schema.VERSION + 1))
    with pytest.raises(StoreError, match="Upgrade"):
        record(store, "a", seen("on"))


def test_the_commands_share_a_store_by_url(director, url):
    director.hair("black", "", "--store", url)
    assert director.context("Tomas waits.", "--store", url)["text"] == "Tomas: black hair"
    assert director.context("Tomas waits.")["text"] == ""
