import pytest


@pytest.fixture
def series(director):
    director.save("bible/Greta.md", "# Greta\n\nEyes: grey\nHair: brown\n")
    director.observe("Tomas, black hair, deep voice, red coat. Ilse, blond hair.", clip="pilot")
    director.observe("Tomas, red hair", "Tomas dyes his hair red.", clip="ep2")
    director.observe("Greta, black hair", "Greta dyes her hair.", clip="ep3")
    return director


def test_context_holds_only_those_in_the_prompt(series):
    found = series.context("Tomas meets Greta at the mill.")
    assert found["text"] == "Tomas: red hair, deep voice, red coat\nGreta: black hair, grey eyes"
    assert found["location"] == "the mill"


def test_context_does_not_argue_with_the_prompt(series):
    found = series.context("Tomas dyes his hair blond.")
    assert found["changes"] == [
        {"subject": "Tomas", "attribute": "hair colour", "value": "blond", "lasting": True}
    ]
    assert "blond hair (was red)" in found["text"]


def test_a_tight_budget_is_shared(series):
    found = series.context("Tomas meets Greta.", "--budget", "9")
    assert (found["text"], found["omitted"]) == ("Tomas: red hair\nGreta: black hair", 3)


def test_as_of_a_clip(series):
    assert "black hair" in series.context("Tomas waits.", "--at", "pilot")["text"]
    for clip, colour in [("ep2", "brown"), ("ep3", "black")]:
        facts = series.json("canon", "--about", "Greta", "--at", clip)["facts"]
        assert [fact["value"] for fact in facts] == ["grey", colour]
    assert "No clip has the id “ep9”" in series.run("canon", "--at", "ep9")[1]


def test_as_of_an_event(director):
    director.save("bible/timeline.md", "# Timeline\n\n- The siege\n")
    director.save("bible/Oren.md", "# Oren\n\nEyes: green\n\nOren lost his left hand at the siege.\n")
    assert "left hand" in director.context("Oren rows.")["text"]
    assert director.context("Oren rows.", "--at", "before the siege")["text"] == "Oren: green eyes"
    assert director.run("context", "--prompt", "Oren rows.", "--branch", "nowhere")[0] == 2
    assert [path.name for path in director.root.iterdir()] == ["bible"]


def test_canon_lists_what_was_replaced(series):
    printed = series.run("canon", "--about", "Tomas")[1]
    assert "hair colour: black (since clip pilot, until clip ep2)" in printed
    assert "clip ep2 “Tomas, red hair”" in printed


def test_explain_cites_the_bible_and_the_clip(series):
    assert series.run("explain", "--about", "greta", "--attribute", "hair color")[1].splitlines() == [
        "Greta, hair colour: black",
        "  The bible gives brown (until clip ep3): bible/Greta.md:4 “Hair: brown”.",
        "  It changed from brown to black in clip ep3, whose prompt says: “Greta dyes her hair.”",
    ]


def test_explain_tells_of_a_promotion(director):
    for colour in ("black", "red", "red", "red"):
        director.hair(colour)
    assert "from black to red in clips c2, c3, c4" in director.run("explain", "--about", "Tomas")[1]
    assert "the nearest is “Tomas”" in director.run("explain", "--about", "Thomas")[1]
