"""Which set-ups Claude is asked about, and what it is shown of the rest of the book."""

import pytest

from tests.claude.conftest import ONE, TWO

PLANT = "Tobias hung a whistle on the gatepost"


@pytest.fixture(autouse=True)
def planted(model):
    model.clashes.clear()
    model.setups.append({"quote": PLANT, "awaited": "who it is for", "topics": "whistle signal"})


def test_a_setup_is_a_thread_though_it_is_a_fact_too(author, service, model):
    model.knows("hung a whistle", "Tobias", "whistle", "left on the gatepost", kind="object")
    author.edit(ONE, "The oars creaked.", f"{PLANT}. He did not look back.")
    assert author.found() == [("claude", PLANT)]
    (request,) = service.sent("threads")
    assert "He did not look back." in request.part("setup")


@pytest.mark.parametrize("payoff", ["At dusk the whistle was blown.", "At dusk a thin note rose."])
def test_a_payoff_is_shown_in_the_writers_words(author, service, model, payoff):
    model.knows("a thin note rose", "Maren", "hears", "a call", kind="event", topics="signal sound")
    author.edit(ONE, "The oars creaked.", f"{PLANT}.")
    author.edit(TWO, "The lamp was lit.", payoff)
    assert author.found() == []
    assert payoff in service.sent("threads")[0].part("setup")


def test_the_newest_scene_is_not_asked_about(author, service):
    author.edit(TWO, "The lamp was lit.", f"{PLANT}.")
    assert author.found() == []
    assert not service.sent("threads")


def test_a_speech_is_shown_with_what_it_speaks_of(author, service, model):
    model.setups.append({"quote": "Never open it", "awaited": "what is inside", "topics": "inside"})
    scene = "INT. SHED - DAY\n\nTobias sets down a tin box.\n\nTOBIAS\nNever open it.\n\n"
    author.save("manuscript/00.fountain", f"{scene}EXT. SHORE - DAY\n\nRain falls.\n")
    author.found()
    assert "a tin box.\nTOBIAS: Never open it." in service.sent("threads")[0].part("setup")
