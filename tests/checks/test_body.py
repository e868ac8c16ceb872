import pytest

from continuity_ls.findings import Keep
from tests.stories import check, repaired

ONE_HAND = "Oren lost his left hand at the siege."


def test_a_flashback_precedes_the_injury():
    check(bible=ONE_HAND, chapters=["<!-- when: before the siege -->\nOren clapped.", "Oren «clapped»."])


@pytest.mark.parametrize(
    ("note", "text"),
    [
        (ONE_HAND, "Oren lifted the cask with «both hands»."),
        (ONE_HAND, "Oren buckled on «both gauntlets»."),
        (ONE_HAND, "Oren «wrung his hands»."),
        (ONE_HAND, "Oren held the lamp in his «left hand»."),
        ("# Oren\n\n- Right arm amputated at the elbow", "Oren carried a pail in «each hand»."),
        ("Oren is a one-armed smith.", "Oren «applauded»."),
        ("Oren is missing his right leg.", "Oren landed on «both feet»."),
        ("Oren has a wooden leg.", "Oren counted «all ten toes»."),
        ("Oren lost an eye to a hawk.", "Oren opened «both eyes»."),
        ("Oren lost two fingers in the press.", "Oren spread «all ten fingers»."),
        ("Oren has been blind since birth.", "Oren «glanced» at the clock."),
        ("Oren is stone deaf.", "Oren «heard» the latch lift."),
        ("Oren is mute.", "“Run,” Oren «shouted»."),
        ("Oren is paralysed from the waist down.", "Oren «walked to» the well."),
        ("Oren is on crutches.", "Oren «sprinted across» the yard."),
    ],
)
def test_what_a_state_rules_out(note, text):
    check(text, bible=note, code="body")


@pytest.mark.parametrize(
    ("note", "text"),
    [
        (ONE_HAND, "Oren held the lamp in his right hand."),
        (ONE_HAND, "Oren wished he could grip it with both hands."),
        (ONE_HAND, "Oren rubbed the stump of his left hand."),
        (ONE_HAND, "Oren watched as Sabeth clapped her hands."),
        (ONE_HAND, "As a boy, Oren climbed with both hands."),
        (f"{ONE_HAND} He wears a steel hand.", "Oren lifted the cask with both hands."),
        ("Oren is blind.", "Oren read the page with his fingertips."),
        ("Oren is blind to his own faults.", "Oren glanced at the clock."),
        ("Oren is blind in one eye.", "Oren glanced at the clock."),
        ("Oren is deaf.", "Oren heard nothing."),
        ("Oren is mute.", "“Run,” Oren said with his hands."),
        ("Oren is paralysed from the waist down.", "Oren raced down the ramp in his wheelchair."),
    ],
)
def test_what_a_state_allows(note, text):
    check(text, bible=note)


def test_refusing_a_prosthesis_is_not_having_one():
    check("Oren «clapped».", bible=f"{ONE_HAND} He has no prosthesis.")


def test_an_injury_binds_from_where_it_is_told():
    check("Oren clapped.", "Oren lost his right arm to the saw.", "Oren «clapped».")


def test_sight_can_be_regained():
    check("Oren regained his sight.\n\nOren glanced at the clock.", bible="Oren is blind.")


def test_a_broken_leg_mends():
    check("Oren broke his leg.", "Two months later the thaw came.\n\nOren sprinted across the yard.")


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("Oren broke his left arm.", "Oren tapped the «splint round his right forearm»."),
        ("Oren wore a patch over his left eye.", "Oren lifted the «patch from his right eye»."),
        ("The arrow struck Oren in the left thigh.", "Oren eased his «wounded right leg»."),
        ("Oren sprained his right ankle.", "Oren stood on his «good right ankle»."),
        ("Oren broke his ankle.", "Oren nursed his «broken wrist»."),
    ],
)
def test_a_wound_that_moves(first, later):
    check(first, later, code="body")


def test_a_second_injury_is_no_error():
    check("Oren broke his left arm.", "Oren broke his right arm.", "Oren nursed his broken right arm.")


def test_another_kind_of_injury_is_no_error():
    check("Oren broke his left arm.", "Oren dabbed the cut on his right arm.")


def test_a_side_is_repaired_either_way():
    story = {"chapters": ["Oren nursed his broken right arm."], "bible": "Oren broke his left arm."}
    assert repaired(**story) == "Oren nursed his broken left arm."
    assert repaired(**story, keep=Keep.PROSE) == "Oren broke his right arm."


def test_the_lost_side_is_repaired_either_way():
    story = {"chapters": ["Oren raised his left hand."], "bible": ONE_HAND}
    assert repaired(**story) == "Oren raised his right hand."
    assert repaired(**story, keep=Keep.PROSE) == "Oren lost his right hand at the siege."


def test_a_scene_can_be_placed_before_an_injury():
    assert "when: before" in repaired("Oren clapped.", bible=ONE_HAND, keep=Keep.BOTH)
    assert "when: before" in repaired("Oren lost his right arm to the saw.", "Oren clapped.", keep=Keep.BOTH)


def test_a_surgeon_takes_a_hand_off():
    check(
        "Jed Corliss screamed. The doctor took off Jed's left hand at the wrist.",
        "Jed gripped the rail with «both hands».",
    )


def test_a_lost_thumb_leaves_one():
    check("Jed hooked «both thumbs» in his belt.", bible="# Jed Corliss\n\nLost his left thumb in a saw.")


def test_broken_fingers_keep_to_their_hand():
    check("Jed broke three fingers of his left hand.", "Jed nursed the «broken fingers of his right hand».")


def test_a_mishap_after_an_aim_takes_place():
    check("I reach to lift the kettle, and scald my left wrist.", "The «burn on my right wrist» itches.")


def test_one_who_never_spoke_again_is_mute():
    check("Odile wept. From that night Odile never spoke again.", "“Good morning,” «said» Odile.")


def test_whose_means_the_last_one_listed():
    check(
        "With Odile are her son, Jed, and Milo, whose left arm is in a sling.",
        "Milo adjusts the «sling on his right arm».",
    )


def test_a_deaf_ear_keeps_its_side():
    check("Jed turned his «deaf right ear» to the wall.", bible="# Jed Corliss\n\nDeaf in his left ear.")


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("Oren's right arm still smarted.", "Oren's «left arm, where they had branded» him, stung."),
        ("Oren was lame in his left foot.", "Oren's «right foot was lame»."),
        (
            "Oren's ankle was broken.\n\nThe doctor was setting Oren's ankle.",
            "Oren's «broken collarbone» knit.",
        ),
        ("The knife cut into Oren's wrist.", "Oren looked at his «bleeding knee»."),
    ],
)
def test_a_wound_told_loosely(first, later):
    check(first, later, code="body")


@pytest.mark.parametrize(
    "later",
    [
        "Oren's right hand shot out.",
        "Oren's right hand ached.",
        "Oren dragged the chair over with his right hand.",
        "Oren held the bandage in his right hand.",
    ],
)
def test_a_hand_that_is_only_near_a_word_of_harm(later):
    check("Oren nursed his wounded left hand.", later)


def test_a_slight_wound_is_soon_forgotten():
    check("The knife cut into Oren's wrist.", *["It rained."] * 4, "Oren looked at his bleeding knee.")


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("Oren had only three teeth left.", "Oren grinned with a «full set of teeth»."),
        ("Oren was rather deaf.", "Oren's «hearing was remarkably acute»."),
        ("Oren was very short-sighted.", "Oren was proud of «his keen eyesight»."),
        ("Oren tapped his wooden leg.", "Oren bent «both his knees»."),
    ],
)
def test_an_infirmity_that_only_prose_tells(first, later):
    check(first, later, code="body")


def test_a_far_excuse_excuses_nothing():
    check(
        "Oren «glanced» at the boats as they came round the point, and then waved a hand.",
        bible="Oren is blind.",
    )


def test_an_epithet_tells_of_a_lost_eye():
    check("They bowed to Oren the One-eyed.", "«Both Oren's dark eyes» narrowed.", code="body")
