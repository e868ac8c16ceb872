"""Whatever goes wrong: one message, exit status 2, the offline findings, and nothing remembered."""

import pytest

from continuity_ls.claude.preferences import Preferences
from tests.claude.conftest import SLIP, TWO, prefer
from tests.claude.service import KEY, Raw, answering, error, saying

USUAL = Preferences.model_construct()
FAULTS = {  # the response, what is said, and the most calls for each of the two scenes
    "a bad key": (error(401, f"{KEY} is no key"), "was refused", 1),
    "no credit": (error(402), "no credit", 1),
    "a long wait": (error(429, retry_after="3600"), "in 60 minutes", 1),
    "a rate limit": (error(429), "rate limit", 3),
    "overload": (error(529), "overloaded", 6),
    "an outage": (error(500), "down (500)", 3),
    "a retired model": (error(404), f"{USUAL.large_model} is unknown or retired", 2),
    "a bad request": (error(400, f"Not with {KEY}"), "turned a request down", 1),
    "a redirect": (error(307, location="/elsewhere"), "turned a request down", 1),
    "a refusal": (saying("", "refusal"), "declined", 2),
    "a truncated reply": (saying('{"contradictions": []}', "max_tokens"), "cut short", 2),
    "prose": (saying("All is well."), "not in the form", 2),
    "the wrong shape": (answering(errors=[]), "not in the form", 2),
    "a web page": (Raw("<p>Welcome</p>"), "not a Messages API reply", 1),
    "other JSON": (Raw({"choices": []}), "not a Messages API reply", 1),
    "broken JSON": (Raw("{", headers={"content-type": "application/json"}), "not a Messages API reply", 1),
}


def falls_short(author, words):
    author.save("manuscript/03.md", "Maren closed her brown eyes.\n")
    status, printed, said = author.claude("check")
    assert (status, printed["complete"]) == (2, False)
    assert [finding["engine"] for finding in printed["findings"]] == ["offline"]
    assert said.count("error:") == 1 and words in said and KEY not in said


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_told_once_and_never_cached(author, service, fault):
    response, words, most = FAULTS[fault]
    service.fail(response, "judge")
    falls_short(author, words)
    assert sum(SLIP in request.part("passage") for request in service.sent("judge")) <= most
    service.fail(None)
    assert ("claude", SLIP) in author.found()


@pytest.mark.parametrize("prompt", ["canon", "extract"])
def test_nothing_is_judged_while_facts_are_missing(author, service, prompt):
    service.fail(error(400), prompt)
    falls_short(author, "turned a request down")
    assert not service.sent("judge")


@pytest.mark.parametrize(("key", "words"), [(" ", "needs a key"), ("“sk-dummy”", "that no key has")])
def test_without_a_key_nothing_is_sent(author, service, monkeypatch, key, words):
    monkeypatch.setenv("ANTHROPIC_API_KEY", key)
    falls_short(author, words)
    assert not service.requests


def test_a_reply_has_a_deadline(author, service):
    author.found()
    author.edit(TWO, "lamp", "candle")
    prefer(deadline=0.2)
    service.stall("extract")
    falls_short(author, "within 0.2 seconds")


def test_a_dropped_connection(author, service):
    service.interfere = lambda request: 1 / 0
    falls_short(author, "127.0.0.1 could not be reached")


@pytest.mark.parametrize("response", [error(429), error(500), saying("{", "max_tokens"), saying("Well…")])
def test_a_passing_fault_is_tried_again(author, service, response):
    faults = [response]
    service.interfere = lambda request: request.prompt == "judge" and faults and faults.pop()
    assert author.found() == [("claude", SLIP)]


@pytest.mark.parametrize("response", [error(404), error(529), saying("", "refusal")])
def test_the_fallback_model_stands_in_and_the_writer_is_told(author, service, response):
    service.fail(response, model=USUAL.large_model)
    status, _, said = author.claude("check")
    assert status == 1 and f"{USUAL.fallback_model} stood in for {USUAL.large_model}" in said


def test_a_model_that_cannot_think_is_asked_without(author, service):
    service.interfere = lambda request: "thinking" in request and error(400, "thinking is not supported")
    assert author.found() == [("claude", SLIP)]


def test_one_refused_scene_leaves_the_others_checked(author, service):
    service.interfere = lambda request: "oars" in request.text and saying("", "refusal")
    status, printed, _ = author.claude("check")
    assert (status, [finding["quote"] for finding in printed["findings"]]) == (2, [SLIP])


def test_a_bad_setting_is_named(author):
    prefer(token_budget="lots")
    falls_short(author, "claude.token_budget")


def test_a_bad_endpoint_is_named(author, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", "my server")
    falls_short(author, "ANTHROPIC_BASE_URL")
