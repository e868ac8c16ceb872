import os
import subprocess
import sys

import pytest

from continuity_ls.checks.clashes import pairing, second_reading, watch
from continuity_ls.checks.clashes.wording import worded
from continuity_ls.engine import Engine
from continuity_ls.findings import Code, Keep, Severity
from continuity_ls.story.opinion import Opinion
from continuity_ls.workspace.snapshot import assemble
from tests.stories import check, lay_out, parser, read, repaired

# A clash is believed less readily in a text of a line or two.
OPENING = """\
Rain had fallen since noon. Hedda pulled the shutters to. Somebody coughed in the lane.

The kettle was slow. She wound the clock and sat down. Nothing happened for a while. A cart went by.

It grew dark. She thought about supper."""
CHARGED = "The smith charged Hedda forty crowns for the gate."
COST = "The gate had cost Hedda «ninety crowns»."
PRICE = "# Hedda\nThe smith charged her forty crowns for the gate."
# Enough sentences for the rules' alarms to be vetted
LONG = "\n\n".join(["It rained. The wind rose. A dog barked. Night came."] * 32)


def story(*lines):
    return [OPENING, *lines]


def unmarked(line):
    return line.replace("«", "").replace("»", "")


def test_a_figure_told_two_ways():
    (alarm,) = check(*story(CHARGED, COST))
    assert alarm.message == f"“{unmarked(COST)[:-1]}” here does not fit “{CHARGED[:-1]}” in 02.md."


def test_some_pages_of_a_book_are_not_searched_for_clashes():
    snapshot = read(*story(CHARGED, unmarked(COST))).snapshot
    assert Engine(parser()).update(snapshot).findings
    assert not Engine(parser(), is_partial=True).update(snapshot).findings


def test_a_clash_with_no_two_words_at_odds():
    check(*story("The mill was shut down and never worked again.", "«The mill was grinding away as usual»."))


def test_the_message_quotes_what_became_of_a_thing():
    burnt = "She showed him the letter from the bank, and then she fed it to the oven and watched it curl"
    (alarm,) = check(*story(f"{burnt}.", "«Afterwards she unfolded the letter from the bank»."))
    assert burnt in alarm.message


def test_a_name_on_both_sides_does_not_settle_it():
    check(*story("Neither of them spoke a word of Basque.", "«Hedda made a long speech in fluent Basque»."))


def test_in_a_short_text_the_two_sides_need_share_no_word():
    engine = read("The smith was a lawyer once.", "Rain fell.")
    assert len(pairing.Pairing(engine.story).update(None)) == 1


def test_the_repair_swaps_the_two_words():
    assert repaired(*story(COST), bible=PRICE) == "The gate had cost Hedda forty crowns."
    assert repaired(*story(COST), bible=PRICE, keep=Keep.PROSE) == PRICE.replace("forty", "ninety")


@pytest.mark.parametrize(
    "line",
    [
        "The gate had cost Hedda forty crowns.",
        "The gate creaked as Hedda went out.",
        "The horse had cost Hedda ninety crowns.",
        "Hedda dreamed that the gate had cost her ninety crowns.",
    ],
)
def test_what_is_no_clash(line):
    check(*story(CHARGED, line))


def test_another_branch_is_left_alone():
    branch = {"bible/peace.md": "---\nbranch: peace\nfrom: The truce\n---\n"}
    timeline = {"bible/timeline.md": "# Timeline\n\n- The truce\n"}
    check(*story(CHARGED, f"<!-- branch: peace -->\n{unmarked(COST)}"), files=branch | timeline)


def test_a_slip_that_a_rule_finds_is_reported_once():
    (alarm,) = check(*story("Hedda closed her «brown eyes»."), bible="# Hedda\nEyes: grey")
    assert alarm.message == "Hedda's eyes are brown here, but grey in the bible."


def test_a_long_manuscript_is_compared_with_the_bible_alone(monkeypatch):
    monkeypatch.setattr(pairing, "_LARGEST_ALONE", 3)
    monkeypatch.setattr(pairing, "_LARGEST_WHOLE", 2)
    check(*story(CHARGED, unmarked(COST)))
    check(*story(COST), bible=PRICE)


def test_it_gives_way_to_another_readers_opinion():
    engine = read(*story(CHARGED, COST))
    assert engine.report.findings
    assert not engine.consider(Opinion(notes={"Hedda": ()})).findings


def test_it_rests_while_there_is_an_opinion_and_then_catches_up(monkeypatch):
    engine = read(*story(CHARGED, "Hedda slept."))
    engine.consider(Opinion(notes={"Hedda": ()}))
    snapshot = assemble(lay_out(*story(CHARGED, unmarked(COST))))
    with monkeypatch.context() as patch:
        patch.setattr(watch, "fitted", None)
        assert engine.update(snapshot).complete
    report = engine.consider(Opinion())
    assert report.findings and report == Engine(parser()).update(snapshot)


def test_an_edit_asks_only_about_its_own_pairs(monkeypatch):
    engine, judge, asked = read(*story(CHARGED, COST, "Hedda slept.")), watch.fitted(), []
    suspect = judge.suspect
    monkeypatch.setattr(judge, "suspect", lambda pairs: asked.extend(pairs) or suspect(pairs))
    assert engine.update(engine.snapshot.edited("manuscript/04.md", "The gate creaked.")).findings
    assert {str(later) for _, later in asked} == {"The gate creaked ."}


def test_a_failure_is_reported_and_the_next_check_starts_afresh(monkeypatch):
    engine, snapshot = Engine(parser()), assemble(lay_out(*story(CHARGED, unmarked(COST))))
    with monkeypatch.context() as patch:
        patch.setattr(watch, "fitted", None)
        report = engine.update(snapshot)
    assert not report.complete and [finding.code for finding in report.findings] == [Code.SETUP]
    assert engine.update(snapshot) == Engine(parser()).update(snapshot)


def test_a_sentence_is_worded_to_stand_alone():
    engine = read("Hedda came in. She shut her eyes.", bible="# Hedda\nEyes: grey")
    sentences = [each for s in engine.story.settings for p in s.passages for each in p.sentences]
    assert {"Hedda: Eyes: grey", "She (Hedda) shut her eyes."} <= set(map(worded, sentences))


def test_a_sentence_of_any_length_and_any_characters_can_be_read():
    splitter, _ = second_reading._loaded()
    assert len(second_reading.pieces(splitter, "雨 \ud800 " * 500, "rain " * 500)) == second_reading.LONGEST


def test_a_rules_alarm_stands_if_the_second_reading_agrees():
    check(LONG, "Oren «swam» across the river.", bible="# Oren\nCannot swim.")


def test_a_rules_alarm_is_a_hint_if_the_second_reading_sees_no_clash(monkeypatch):
    monkeypatch.setattr(second_reading, "odds", lambda *sentences: -5)
    told = "Oren ate a plate of prawns. Oren closed his brown eyes."
    findings = read(LONG, told, bible="# Oren\nNever eats shellfish.\n\nEyes: grey").report.findings
    assert [(f.code, f.severity) for f in findings] == [
        (Code.ABILITY, Severity.HINT),
        (Code.ATTRIBUTE, Severity.ERROR),
    ]


def test_the_models_runtime_keeps_no_telemetry(tmp_path):
    """Left alone, it stores a device id and a queue of events in the user's folders."""
    folders = dict.fromkeys(("HOME", "USERPROFILE", "LOCALAPPDATA", "XDG_CACHE_HOME"), str(tmp_path))
    program = f"from {second_reading.__name__} import odds_of; print(odds_of('He is dead.', 'He ran.'))"
    env = os.environ | folders | {"ORT_DISABLE_TELEMETRY": "0"}
    subprocess.run([sys.executable, "-c", program], env=env, check=True, capture_output=True)
    assert not list(tmp_path.iterdir())
