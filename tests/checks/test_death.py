import pytest

from continuity_ls.findings import Keep
from tests.stories import check, read, repaired

BIBLE = "Corin Vasey drowned in the millrace before the story opens."


@pytest.mark.parametrize(
    "note",
    [
        "Corin Vasey died ten years ago.",
        "Corin Vasey is dead.",
        "Corin Vasey was murdered by his partner.",
        "Corin Vasey passed away last spring.",
        "Isolde stabbed Corin Vasey to death.",
        "Corin Vasey (deceased) was the ferryman.",
        "# Corin Vasey\n\nstatus: deceased",
        "# Corin Vasey\n\n- Killed in the quarry blast",
    ],
)
def test_a_death_in_the_bible(note):
    check("«Corin whistled» and untied the boat.", bible=note, code="death")


@pytest.mark.parametrize(
    "telling",
    [
        "Corin Vasey died at dusk.",
        "They found Corin Vasey dead in the loft.",
        "Corin Vasey lay dead among the sacks.",
        "Corin Vasey bled to death on the stairs.",
        "Corin Vasey breathed his last.",
        "It rained all through Corin Vasey's funeral.",
    ],
)
def test_a_death_in_the_manuscript(telling):
    check(f"Corin Vasey laughed.\n\n{telling}", "«Corin poured» the cider.", code="death")


@pytest.mark.parametrize(
    "telling",
    [
        "Corin Vasey was dead tired.",
        "Corin Vasey nearly died of the fever.",
        "Corin Vasey was dying to tell her.",
        "“I'm dead if she finds out,” said Corin Vasey.",
        "If Corin Vasey died, the farm would go to Isolde.",
        "Corin Vasey was buried in paperwork.",
        "Isolde thought Corin Vasey was dead.",
    ],
)
def test_no_death_at_all(telling):
    check(f"Corin Vasey laughed.\n\n{telling}", "Corin poured the cider.")


@pytest.mark.parametrize(
    "text",
    [
        "Isolde dreamed that Corin knocked at the shutter.",
        "Isolde closed her eyes and remembered. Corin waded out and waved to her.",
        "Corin knocked at the shutter and grinned. Then Isolde woke.",
        "Corin had mended this gate.",
        "Corin always whistled on the stairs.",
        "Corin built the boathouse.",
        "Corin beamed from the photograph.",
        "A bronze Corin pointed out to sea.",
        "Corin lay on the slab.",
        "“Mind the weir,” Corin said in his letter.",
    ],
)
def test_the_dead_may_seem_to_act(text):
    check(text, bible=BIBLE)


def test_the_past_tense_is_memory_in_a_present_tense_book():
    check("Isolde stands on the jetty. She waits. The tide turns.\n\nCorin jumped from here.", bible=BIBLE)


def test_a_death_that_the_bible_plans_binds_once_it_is_written():
    check("Corin waved.", "Corin died in the snow.", "«Corin waved».", bible="Corin Vasey dies in the pass.")


def test_a_faked_death():
    check("Corin Vasey died in the fire.", "Corin poured the cider.", bible="Corin Vasey fakes his death.")


def test_one_who_is_brought_back():
    check("Corin Vasey died at dusk.", "The witch resurrected Corin.\n\nCorin coughed.")


def test_repeating_the_slip_never_silences_it():
    [alarm] = check("Corin Vasey died at dusk.", *["«Corin poured» the cider."] * 3)
    assert (alarm.severity, len(alarm.repeats)) == ("warning", 2)
    check(*["«Corin poured» the cider."] * 9, bible=BIBLE)


def test_a_death_that_the_whole_book_ignores_is_one_hint():
    engine = read("Corin Vasey died at dusk.", *["Corin poured the cider."] * 9)
    assert [finding.severity for finding in engine.report.findings] == ["hint"]


def test_the_writer_has_said_that_he_only_seems_dead():
    decisions = {"continuity-decisions.toml": 'version = 1\nalive = ["Corin Vasey"]\n'}
    check("Corin whistled.", bible=BIBLE, files=decisions)


def test_an_orphan_has_no_mother():
    check("Isolde sat down. Her «mother ladled» out the soup.", bible="Isolde Marr is an orphan.")


def test_the_dead_speak_in_a_script_only_as_a_voice():
    check(script="INT. MILL - DAY\n\nCORIN\n«Shut the sluice.»\n", bible=BIBLE)
    check(script="INT. MILL - DAY\n\nCORIN (V.O.)\nShut the sluice.\n", bible=BIBLE)


def test_the_living_are_called_dead():
    check("«Corin had been dead» for years.", bible="Corin Vasey is still alive.", code="death")


def test_one_who_survived_a_war_may_have_died_since():
    check("Corin had been dead for years.", bible="Corin Vasey survived the war.")


def test_one_who_lives_on_a_branch():
    bible = "Isolde Marr drowned in the flood.\n\nIn the timeline where the dam held, Isolde survived."
    check("In the timeline where the dam held, «Isolde was long dead».", "Isolde was long dead.", bible=bible)


@pytest.mark.parametrize(
    "note",
    ["Corin Vasey died of a fever.", "Corin Vasey died in 1961.", "# Corin Vasey\n\nstatus: dead"],
)
def test_a_scene_can_be_placed_before_a_death_in_the_bible(note):
    assert "when: before" in repaired("Corin whistled.", bible=note, keep=Keep.BOTH)


def test_a_scene_can_be_placed_before_a_death_in_the_manuscript():
    text = repaired("Corin Vasey died at dusk.", "Corin whistled.", keep=Keep.BOTH)
    assert text == "<!-- when: before Corin Vasey died -->\n\nCorin whistled."


def test_the_only_ferryman_stays_dead():
    check("In the spring the ferryman died.", "The «ferryman rowed» Odile across.")


def test_another_ferryman_may_follow():
    check(
        "In the spring the ferryman died.",
        "They hired a ferryman from Ely, and then a second ferryman.",
        "The ferryman rowed Odile across.",
    )


def test_a_body_is_found_quite_dead():
    check("At dawn Jed lay on the sand, quite dead.", "«Jed chopped» wood all morning.")


def test_a_note_may_bury_both_parents():
    check("Jed's «father poured» the tea.", bible="# Jed Corliss\n\nBoth parents died in a flood.")


def test_parents_who_killed_a_pig_are_alive():
    check("Jed's father poured the tea.", bible="# Jed Corliss\n\nHis parents killed a pig every autumn.")


def test_a_verb_may_be_taken_for_a_noun_after_a_title():
    check(
        "In the yard beyond, «King Oswy strode» forward and embraced us.",
        bible="King Oswy died long before the story begins.",
    )


def test_only_being_brought_back_to_life_undoes_a_death():
    check("They brought Corin to the chapel.", "«Corin poured» the cider.", bible=BIBLE)
    check("The witch brought Corin back to life.", "Corin poured the cider.", bible=BIBLE)


@pytest.mark.parametrize(
    "told",
    [
        "Anders smiles from the mantelpiece.",
        "Petra locked up. She ate. She went to bed. It rained. The wind rose. She slept. Nobody came.\n\n"
        "Anders walks up the path.",
        "Anders ran past, eight years old and muddy; he was eight.",
    ],
)
def test_the_dead_in_pictures_and_reveries(told):
    check(told, bible="Anders Holm died ten years before the story.")


ALIVE = "Corin Vasey laughed. Isolde Marr poured the cider for Corin."
SILENCE = "\n\n".join(["It rained. It cleared. It froze. It thawed."] * 260)  # a book's worth of sentences


@pytest.mark.parametrize(
    "aftermath",
    [
        "Isolde chose the hymns. The whole parish was in mourning for Corin.",
        "They dug a grave for Corin under the yew.",
        "The inquest on Corin was held at the inn.",
        "Nobody had caught Corin's murderers.",
        "Poor Corin! They carried the body of Corin down to the barn. It was Corin's last wish.",
    ],
)
def test_a_death_known_by_its_aftermath(aftermath):
    check(ALIVE, aftermath, SILENCE, "The thaw came. «Corin mended» the fence.", code="death")


@pytest.mark.parametrize(
    "slip",
    [
        "Isolde «dined with Corin» at the inn.",
        "Isolde «asked Corin» for the key.",
        "“«Corin has just telephoned» from the station,” said Isolde.",
        "“«Corin is driving» us to the fair,” said Isolde.",
        "“«Corin, fetch» the lantern,” said Isolde.",
        "The door was «opened by Corin».",
        "“I «saw Corin» this morning,” said Isolde.",
        "“«Shut the door, Corin»,” said Isolde.",
        "Isolde ate the trout that «Corin had caught» that morning.",
    ],
)
def test_the_dead_are_met_or_expected(slip):
    check(ALIVE, "They dug a grave for Corin. It rained at Corin's funeral.", SILENCE, slip, code="death")


@pytest.mark.parametrize(
    "later",
    [
        "Isolde thought of Corin.",
        "The coffin was still open. Isolde kissed Corin.",
        "“Come back, Corin,” said Isolde.",
        "Isolde often dined with Corin at the inn.",
        "“I had such a dream. Corin is driving us to the fair,” said Isolde.",
        "Corin opened the door. So he was alive!",
        "Corin came in. He sat down. He drank his beer. He asked for more. He paid and he left.",
        "They named the baby Corin after him.\n\nCorin crawled to the door.",
    ],
)
def test_what_is_no_lone_return(later):
    check(ALIVE, "They dug a grave for Corin under the yew.", SILENCE, later)


def test_signs_of_death_yield_to_a_life_that_goes_on():
    check(ALIVE, "They dug a grave for Corin under the yew.", SILENCE, *["Corin mended the fence."] * 4)


@pytest.mark.parametrize(
    "told",
    [
        "“My mother's dead,” said Isolde Marr.",
        "Isolde Marr's parents had died in the floods.",
        "Isolde Marr had lost her mother young.",
    ],
)
def test_a_mother_who_is_said_to_be_dead(told):
    check(told, SILENCE, "Isolde «asked her mother» for the key.", code="death")


def test_a_screen_that_is_shut_shows_nobody():
    check("«Corin stood» up and shut the screen.", bible=BIBLE)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Corin Vasey died of typhoid.", "“«Corin died of pneumonia»,” said Isolde."),
        ("Corin Vasey was shot dead.", "“I have not slept since «Corin was drowned»,” said Isolde."),
        ("Corin Vasey died of a fever.", "The village still talked of «Corin's drowning»."),
        ("Corin Vasey was dead. Corin had taken an overdose of laudanum.", "Who sold Corin the «arsenic»?"),
        (
            "Corin Vasey was dead.\n\nThe bullet was still in Corin.\n\nCorin had a revolver beside him.\n\n"
            "The shot was the last thing that Corin had heard.",
            "Isolde knew who had «strangled Corin».",
        ),
    ],
)
def test_a_death_is_put_down_to_two_causes(first, second):
    check(first, second, code="event")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Corin Vasey died of typhoid.", "Corin had died of a fever."),
        ("Corin Vasey was killed in an accident.", "Corin had drowned."),
        ("Corin Vasey was poisoned, and died.", "Who sold Corin the arsenic?"),
        ("Corin Vasey died of typhoid.", "Isolde had once shot Corin a look."),
    ],
)
def test_causes_that_agree(first, second):
    check(first, second)


@pytest.mark.parametrize(
    ("death", "slip"),
    [
        ("Mr. Orr died in the spring.", "Mrs. Orr went in. Mrs. Orr's «husband poured» the tea."),
        ("Mrs. Orr died in the spring.", "Miss Ada Orr went in. Ada's «mother poured» the tea."),
        ("“If my father were alive, he would laugh,” said Ada Orr.", "Ada's «father poured» the tea."),
    ],
)
def test_the_dead_by_what_the_family_calls_them(death, slip):
    check(death, SILENCE, slip, code="death")


def test_a_wife_has_a_father_of_another_name():
    check("Mr. Orr died in the spring.", SILENCE, "Mrs. Orr went in. Mrs. Orr's father poured the tea.")


def test_one_slight_sign_is_too_little_in_a_short_text():
    check(ALIVE, "They dug a grave for Corin under the yew.", "Corin mended the fence.")


def test_a_mother_who_may_be_another_womans():
    check("Isolde Marr's mother died.", SILENCE, "Isolde Marr smiled. The baby cried. Her mother lifted her.")
