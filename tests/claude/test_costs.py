"""Nothing is paid for twice, and nothing large without asking."""

import json
import os
import subprocess
import sys

import pytest

from tests.claude.conftest import FACT, NOTE, ONE, SLIP, TWO, prefer
from tests.claude.service import Service, error

FOUND = [("claude", SLIP)]


@pytest.fixture
def checked(author, service):
    assert author.found() == FOUND
    service.take()
    return author


def prompts(requests):
    return sorted(request.prompt for request in requests)


def test_an_unchanged_book_makes_no_call_and_needs_no_key(checked, service, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    assert (checked.found(), service.requests) == (FOUND, [])


def test_an_interrupted_run_goes_on_from_where_it_stopped(author, service):
    service.interfere = lambda request: request.prompt == "judge" and SLIP in request.text and error(400)
    assert author.claude("check")[0] == 2
    service.fail(None)
    service.take()
    assert (author.found(), prompts(service.requests)) == (FOUND, ["judge"])


def test_one_edited_paragraph_costs_two_calls(checked, service):
    checked.edit(ONE, "The oars creaked.", "The oars groaned.")
    assert (checked.found(), prompts(service.requests)) == (FOUND, ["extract", "judge"])
    assert service.sent("extract")[0].part("new") == "The oars groaned."


def test_a_changed_fact_is_judged_again_only_where_it_bears(checked, service, model):
    model.knows("has a weakness for plum brandy", "Maren", "drink", "likes brandy")
    checked.edit(NOTE, FACT, "has a weakness for plum brandy")
    assert checked.found() == []
    assert [SLIP in request.part("passage") for request in service.sent("judge")] == [True]
    assert not service.sent("extract") and "grey" not in service.sent("canon")[0].part("bible")


def test_a_finding_keeps_its_evidence_when_other_facts_are_renumbered(checked, service, model):
    checked.save("bible/Abbey.md", "# The Abbey\n\nIts belfry leans.\n")
    model.knows("belfry leans", "Abbey", "belfry", "leaning")
    (finding,) = checked.claude("check")[1]["findings"]
    assert finding["evidence"][0]["quote"] == FACT and not service.sent("judge")


def test_an_edit_that_crowds_a_fact_out_does_not_reopen_its_history(author, service, model, monkeypatch):
    monkeypatch.setattr("continuity_ls.claude.judging._LARGEST_REQUEST", 300)
    for quote in ("rowed across the sound", "rowed home"):
        model.knows(quote, "Tobias", "way across", "by boat", kind="event")
    author.edit(TWO, "The lamp was lit.", "Tobias rowed home.\n\nIt rained.")
    author.found()
    service.take()
    author.edit(TWO, "It rained.", "It poured. " * 40)
    author.found()
    assert prompts(service.requests) == ["extract", "judge"]
    assert not service.sent("judge")[0].part("facts")


def test_answers_belong_to_their_model(checked, service):
    prefer(large_model="claude-opus-5-5")
    checked.found()
    assert set(prompts(service.requests)) == {"canon", "judge"}


def test_a_stand_ins_answers_do_not_pass_for_another_endpoints(checked, model, monkeypatch):
    model.clashes.clear()
    with Service(model) as other:
        monkeypatch.setenv("ANTHROPIC_BASE_URL", other.url)
        assert checked.found() == []


def test_requests_are_the_same_whatever_the_hash_seed(author, service, model, tmp_path_factory):
    for aspect in ("craft", "strength", "habit", "route", "hour", "trade"):
        model.knows("rowed across the sound", "Tobias", aspect, "rowing", topics="boat water")
    author.edit(TWO, "The lamp was lit.", "Tobias looked at the water.")
    author.found()
    sent = [sorted(map(json.dumps, service.take()))]
    for seed in "12":
        cache = str(tmp_path_factory.mktemp("cache"))
        command = [sys.executable, "-m", "continuity_ls.cli", "check", "--engine", "claude"]
        subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": seed, "CONTINUITY_CACHE_DIR": cache})
        sent.append(sorted(map(json.dumps, service.take())))
    assert sent[0] == sent[1] == sent[2]


def test_a_large_run_is_asked_about_first(author, service, monkeypatch):
    monkeypatch.setattr("continuity_ls.claude.reading.ASK_ABOVE", 100)
    status, _, said = author.claude("check")
    assert (status, service.requests) == (2, []) and "will send about" in said and "--yes" in said
    assert author.found("--yes") == FOUND
    assert author.found() == FOUND


@pytest.mark.parametrize("answer", [True, False])
def test_a_terminal_can_answer_the_question(author, service, monkeypatch, answer):
    monkeypatch.setattr("continuity_ls.claude.reading.ASK_ABOVE", 100)
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("typer.confirm", lambda *_, **__: answer)
    assert (author.claude("check")[0], bool(service.requests)) == (1 if answer else 2, answer)


@pytest.mark.parametrize("options", [(), ("--batch",)])
def test_the_budget_stops_a_run_and_the_next_ones_finish_it(author, service, options):
    for number in range(3, 9):
        author.save(f"manuscript/0{number}.md", f"# Chapter {number}\n\nIt rained for {number} hours.\n")
    prefer(token_budget=5000)
    status, _, said = author.claude("check", *options)
    assert status == 2 and "budget of 5,000 tokens" in said
    assert any(author.claude("check", *options)[0] == 1 for _ in range(6))
    assert not (options and service.sent("extract"))


def test_a_batch_carries_extraction_and_judging(author, service):
    assert author.found("--batch") == FOUND
    assert ([len(batch) for batch in service.batches], set(prompts(service.requests))) == ([2, 2], {"canon"})


def test_what_a_batch_leaves_unanswered_is_asked_directly(author, service):
    faults = [error(500)]
    service.interfere = lambda request: request.prompt == "judge" and faults and faults.pop()
    assert (author.found("--batch"), len(service.sent("judge"))) == (FOUND, 1)


@pytest.mark.parametrize("is_forgotten", [False, True])
def test_an_interrupted_batch_is_picked_up_or_sent_again(author, service, is_forgotten):
    service.poll_fault = error(400)
    assert (author.claude("check", "--batch")[0], service.sent("extract")) == (2, [])
    service.poll_fault = None
    if is_forgotten:
        service.batches.clear()
    assert (author.found("--batch"), len(service.batches)) == (FOUND, 2)
