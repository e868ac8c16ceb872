import pytest

from continuity_ls.findings import Code
from tests.stories import read

PLANT = "Someone had hidden a sealed blue envelope behind the clock."
ONWARD = ("Ines rowed across.", "Oren mended the nets.")


def loose(*texts):
    return [finding for finding in read(*texts).report.findings if finding.code is Code.THREAD]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (PLANT, "a sealed blue envelope"),
        ("Oren kept a loaded revolver in the flour bin.", "a loaded revolver"),
        ("A stranger in a yellow oilskin was watching the house.", "A stranger"),
        ("“One day I will tell you about the lighthouse and your mother,” Oren said.", "lighthouse"),
        ("Nobody knew why the miller had sold his orchard.", "why the miller"),
    ],
)
def test_a_setup_that_never_comes_back(text, words):
    (finding,) = loose(text, *ONWARD)
    assert words in finding.place.quote and not finding.is_alarm


def test_what_comes_back_is_no_thread():
    assert loose(PLANT, *ONWARD, "Ines burned the envelope.") == []


def test_the_newest_scenes_have_had_no_chance():
    assert loose(*ONWARD, PLANT, "Ines slept.") == []


@pytest.mark.parametrize(
    "text",
    [
        "A lamp stood on a table, beside a book and a key.",
        "The town was like a locked box that someone had hidden.",
        "Someone had left a sealed envelope. Ines opened it and laughed.",
    ],
)
def test_scenery_similes_and_what_is_settled_at_once(text):
    assert loose(text, *ONWARD) == []


def test_findings_follow_edits():
    engine = read(PLANT, *ONWARD)
    first = engine.snapshot
    assert not engine.update(first.edited("manuscript/03.md", "Oren read the envelope.")).findings
    assert [finding.code for finding in engine.update(first).findings] == [Code.THREAD]
