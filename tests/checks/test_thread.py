import pytest

from continuity_ls.findings import Code
from tests.stories import read

PLANT = "Someone had hidden a sealed blue envelope behind the clock."
ONWARD = ("Ines rowed across.", "Oren mended the nets.")
FILLER = "\n\n".join(ONWARD * 12)


def loose(*texts):
    return [finding for finding in read(*texts).report.findings if finding.code is Code.THREAD]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (PLANT, "a sealed blue envelope"),
        ("Oren kept a loaded revolver in the flour bin.", "a loaded revolver"),
        ("A stranger in a yellow oilskin was watching the house.", "A stranger"),
        ("“One day I will tell you about the lighthouse and your mother,” Oren said.", "lighthouse"),
        ("A woman in a fur collar was asking about the ferry accounts.", "A woman"),
        ("The priest took Ines aside and warned her off the north jetty and its keeper.", "warned her"),
        ("Nobody knew why the miller had sold his orchard.", "why the miller"),
    ],
)
def test_a_setup_that_never_comes_back(text, words):
    (finding,) = loose(text, *ONWARD)
    assert words in finding.place.quote and not finding.is_alarm


def test_what_comes_back_is_no_thread():
    assert loose(PLANT, *ONWARD, "Ines burned the envelope.") == []


@pytest.mark.parametrize("later", ["Oren licked an envelope.", "Oren tore the wages envelope."])
def test_another_of_its_kind_does_not_settle_it(later):
    assert len(loose(PLANT, *ONWARD, later)) == 1


def test_a_common_thing_comes_back_by_what_marked_it_out():
    before = "Ines posted the envelope."
    assert len(loose(before, PLANT, *ONWARD, "Oren posted the envelope.")) == 1
    assert loose(before, PLANT, *ONWARD, "Oren posted the blue envelope.") == []


def test_a_faint_setup_counts_where_a_scene_ends_on_it():
    faint, more = "Oren yawned. It rained. Ines found a key.", "\n\n".join(ONWARD * 2)
    assert len(loose(f"{more}\n\n{faint}", more, more, more)) == 1
    assert loose(f"{faint}\n\n{more}", more, more, more) == []


def test_a_scene_may_end_on_a_matter_that_the_book_has_nowhere_else():
    parting = "Upstream, the Bishop of Arle was loading oranges and a harp into a barge."
    first, rest = f"Ines slept.\n\n{parting}", "\n\n".join(ONWARD * 20)
    (finding,) = loose(first, rest)
    assert "in passing" in finding.message
    assert loose(first, rest, "The Bishop played his harp.") == []


@pytest.mark.parametrize(
    "text",
    [
        "Three leaves of the parish register had been cut out with a razor.",
        "“Your uncle had another wife, in Bergen,” the notary said.",
        "The stable held one more mule than the carters had brought.",
    ],
)
def test_an_oddity_needs_no_planted_thing(text):
    (finding,) = loose(f"{text}\n\n{FILLER}", FILLER)
    assert "unexplained" in finding.message and finding.place.quote.strip("“") in text


def test_a_short_story_lists_only_the_best_two_of_its_weak_setups():
    weak = [f"Oren yawned. It rained. Ines found a {thing}." for thing in ("key", "map", "coin", "locket")]
    assert len(loose("\n\n".join([*weak, FILLER]), FILLER, FILLER)) == 2


def test_a_setup_among_familiar_things_pulls_less():
    story = f"Oren yawned. It rained. Ines found a key.\n\n{FILLER}"
    assert len(loose(story, FILLER, FILLER)) == 1
    assert loose(story, FILLER, FILLER, "Oren cut a key.") == []


def test_a_description_of_someone_known_is_no_stranger():
    assert loose("She was a stranger in a yellow oilskin, watching the house.", *ONWARD) == []


def test_the_newest_scenes_have_had_no_chance():
    assert loose(*ONWARD, PLANT) == []
    assert loose(*ONWARD, *ONWARD, PLANT, "Ines slept.") == []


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
