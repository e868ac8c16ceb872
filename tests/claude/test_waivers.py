"""An offline alarm that Claude has read and let pass is a hint."""

import asyncio

import pytest

from continuity_ls.claude import reading, runs
from continuity_ls.engine import Engine
from continuity_ls.project.parsing import CachedParser
from continuity_ls.workspace.snapshot import assemble
from tests.claude.conftest import BOOK, NOTE, ONE, SLIP, TWO
from tests.claude.service import answering, error, saying
from tests.claude.test_reading import contradiction, facts_shown

ALARM = "Maren closed her brown eyes."
DRAFT = BOOK | {TWO: BOOK[TWO].replace("The lamp was lit.", ALARM)}


@pytest.fixture(autouse=True)
def drafted(author):
    author.save(TWO, DRAFT[TWO])


def engine_with(texts):
    engine = Engine(CachedParser())
    engine.update(assemble(texts))
    return engine


def consulted(texts=DRAFT):
    engine = engine_with(texts)
    asyncio.run(runs.consult(engine, reading.never))
    return engine


def alarms(engine):
    """Whether each offline finding is an alarm."""
    return [finding.is_alarm for finding in engine.report.findings if finding.engine == "offline"]


def test_it_is_a_hint_with_the_same_id_and_does_not_fail_the_check(author, service, model):
    model.clashes.clear()
    status, printed, _ = author.claude("check")
    (hint,), (alarm,) = printed["findings"], engine_with(DRAFT).report.findings
    assert (status, hint["severity"], hint["id"]) == (0, "hint", alarm.id) and alarm.is_alarm
    assert "did not query" in hint["message"] and "Eyes: grey" in facts_shown(service, ALARM)
    service.take()
    assert author.claude("dismiss", "--id", hint["id"])[0] == 0
    assert (author.found(), service.requests) == ([], [])


def test_evidence_that_is_a_fact_already_is_sent_once(service, model):
    model.knows("Eyes: grey", "Maren", "eye colour", "grey")
    assert alarms(consulted()) == [False]
    assert len([line for line in facts_shown(service, ALARM).splitlines() if "grey" in line]) == 1


@pytest.mark.parametrize("quote", ["her brown eyes", "Maren closed"])
def test_it_stays_if_claude_queries_its_sentence(model, quote):
    model.objects(quote, "Eyes: grey", "Maren")
    assert alarms(consulted()) == [True]


def test_it_stays_if_claude_queries_the_other_side(service, model):
    texts = DRAFT | {NOTE: BOOK[NOTE].replace("Eyes: grey", ""), ONE: "# Chapter 1\n\nMaren had grey eyes.\n"}
    model.objects("had grey eyes", "strong drink", "Maren")
    assert alarms(consulted(texts)) == [True]
    assert "perhaps of Maren Holt: “Maren had grey eyes.”" in facts_shown(service, ALARM)


def test_a_repeat_of_what_claude_reported_once_stays(model):
    model.objects("closed her brown eyes", "Eyes: grey", "Maren")
    assert alarms(consulted(DRAFT | {TWO: f"{DRAFT[TWO]}\nMaren opened her brown eyes.\n"})) == [True, True]


@pytest.mark.parametrize(
    "reply",
    [
        error(500),
        saying("No.", "refusal"),
        contradiction(quote="words that are not there"),
        contradiction(quote="her brown eyes", facts=[99]),
    ],
)
def test_it_stays_without_a_clear_judgement(service, reply):
    service.interfere = lambda request: request.prompt == "judge" and ALARM in request.text and reply
    assert alarms(consulted()) == [True]


def test_it_stays_in_a_passage_that_is_skipped(service):
    dream = {"first_words": "Maren closed", "last_words": "brown eyes", "time": "dream"}
    service.fail(answering(claims=[], asides=[dream], references=[], setups=[]), "extract")
    assert alarms(consulted()) == [True]


def test_it_stays_if_there_is_no_room_for_its_evidence(service, monkeypatch):
    monkeypatch.setattr("continuity_ls.claude.exhibits._ROOM", 0)
    assert alarms(consulted()) == [True]
    assert "grey" not in facts_shown(service, ALARM)


@pytest.mark.parametrize(
    ("file", "old", "new", "is_alarm"),
    [
        (TWO, "closed", "shut", True),
        (TWO, "sat by", "stood by", True),
        (NOTE, "grey", "blue", True),
        (ONE, "creaked", "groaned", False),
    ],
)
def test_an_edit_to_its_scene_or_evidence_brings_it_back(file, old, new, is_alarm):
    engine, edited = consulted(), DRAFT[file].replace(old, new)
    engine.update(engine.snapshot.edited(file, edited))
    assert alarms(engine) == [is_alarm]
    assert engine.report == engine_with(DRAFT | {file: edited}).consider(engine.story.opinion)
    engine.update(engine.snapshot.edited(file, DRAFT[file]))
    assert alarms(engine) == [False]


def test_a_repair_is_not_blamed_for_the_alarm_that_it_brings_back(model):
    model.objects("her black hair", "Hair: red", "Maren")
    texts = {NOTE: f"{BOOK[NOTE]}\nHair: red\n", TWO: f"{DRAFT[TWO]}\nMaren combed her black hair.\n"}
    engine = consulted(DRAFT | texts)
    assert alarms(engine) == [False, True]
    for finding in (engine.report.findings[0], engine.report.findings[-1]):
        repair, *_ = engine.repairs(finding).verified
        assert not engine.objection([finding], repair.edits)
    assert alarms(engine) == [False, True]


def test_a_rewrite_beside_it_is_verified(model):
    model.rewrites, engine = [(SLIP, "savoured the tea")], consulted()
    finding = engine.report.findings[-1]
    assert asyncio.run(runs.rewrite(engine, [finding])).repairs[finding.id].verified
    assert alarms(engine) == [False]
