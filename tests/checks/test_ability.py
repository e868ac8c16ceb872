import pytest

from continuity_ls.findings import Keep
from tests.stories import check, repaired


@pytest.mark.parametrize(
    ("note", "prose"),
    [
        ("Clara cannot swim.", "Clara «swam» out to the buoy."),
        ("Clara has no driving licence.", "Clara «parked the van»."),
        ("Clara can neither read nor write.", "Clara «scribbled» on the envelope."),
        ("Clara speaks Welsh but no Dutch.", "Clara «haggled in Dutch»."),
        ("Clara speaks only Welsh.", "Clara «haggled in Dutch»."),
        ("Clara never takes off her gloves.", "Clara «pulled off her gloves»."),
        ("Clara refuses to carry a gun.", "Clara «drew her revolver»."),
        ("Clara is a teetotaller.", "Clara «sipped her sherry»."),
        ("Clara keeps kosher.", "Clara «ate the ham»."),
        ("Clara gave up smoking years ago.", "Clara «lit a cigar»."),
        ("Clara is allergic to nuts.", "Clara «munched some cashews»."),
        ("Clara is terrified of dogs.", "Clara «cuddled the spaniel»."),
    ],
)
def test_a_limit_rules_out_its_deed_and_the_signs_of_it(note, prose):
    check(prose, bible=note, code="ability")


@pytest.mark.parametrize(
    ("note", "prose"),
    [
        ("Clara cannot swim.", "Clara tried to swim, and sank."),
        ("Clara cannot swim.", "Clara's head swam."),
        ("Clara cannot swim very well.", "Clara swam to the steps."),
        ("Clara cannot drive.", "Edmund drove Clara home. Clara drove him mad."),
        ("Clara cannot read.", "Clara read the worry in his face."),
        ("Clara speaks no French.", "Clara spoke through the French window."),
        ("Clara never drinks.", "Clara poured Edmund a brandy and sipped her ginger beer."),
        ("Clara never drinks.", "For the first time in years, Clara drank a brandy."),
        ("Clara never smokes.", "Clara lit Edmund's cigar."),
        ("Clara was a vegetarian at college.", "Clara ate the lamb."),
        ("Clara is allergic to nuts.", "Clara ate a walnut. Her lips began to swell."),
    ],
)
def test_what_only_looks_like_the_deed_is_left_alone(note, prose):
    check(prose, bible=note)


def test_prose_sets_a_limit_too():
    check("Clara had never learned to swim.", "Clara «swam» the channel.")


def test_what_was_never_learnt_binds_earlier_chapters():
    check("Clara drove to the clinic.", "«Clara had never learned to drive».")


def test_a_passing_difficulty_is_no_limit():
    check("Clara could not read the sign in the dark.", "Clara read the telegram.")


def test_a_first_time_is_no_error_but_an_old_habit_is():
    check("Clara had never smoked.", "Clara lit a cigarette.")
    check("Clara had never smoked.", "Clara «lit her usual cigarette».")


def test_lessons_end_a_limit():
    check("In June, Edmund taught Clara to swim.", "Clara swam to the raft.", bible="Clara cannot swim.")


def test_a_note_can_say_when_a_skill_is_learnt():
    check("Clara «swam».", "Clara swam again.", bible="Clara can't swim (she learns in chapter 2).")


def test_several_signs_in_a_paragraph_are_one_slip():
    check("Clara «drove» north. She overtook a lorry.", bible="Clara cannot drive.")


def test_a_limit_can_be_lifted():
    assert repaired("Clara swam.", bible="Clara can't swim.", keep=Keep.PROSE) == "Clara can swim."
    assert repaired("Clara smoked.", bible="Clara never smokes.", keep=Keep.PROSE) == "Clara rarely smokes."


def test_a_harbour_master_has_not_mastered_reading():
    check("Jed, the harbour master, «read the notice».", bible="# Jed Corliss\n\nCannot read.")


def test_riding_in_a_lift_is_using_it():
    check("Jed «rode down in the elevator».", bible="# Jed Corliss\n\nNever takes the elevator.")


def test_one_may_walk_past_a_lift():
    check(
        "Jed went past the elevator and took the stairs.", bible="# Jed Corliss\n\nNever takes the elevator."
    )


def test_working_through_a_dish_is_eating_it():
    check("Jed «worked his way through a plate of sausages».", bible="# Jed Corliss\n\nVegetarian.")


def test_playing_from_memory_is_playing():
    check("Jed «played a waltz» from memory.", bible="# Jed Corliss\n\nCannot play the piano.")


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("Tom and Joe had another swim.", "Tom sat by the river, for «he had never learned to swim»."),
        ("Ida was a strong swimmer.", "«Ida couldn't swim»."),
        ("Tom could talk Dutch pretty well.", "«Tom had not a word of Dutch»."),
        ("Ida played the violin.", "«Ida drummed with fingers that had never learned to play a note»."),
        ("Tom drank his whisky.", "«Tom, a lifelong teetotaller», refused."),
    ],
)
def test_a_skill_once_shown_is_not_lacked_later(first, later):
    check(first, later, code="ability")


def test_a_skill_in_the_notes_is_not_lacked_in_the_story():
    check("«Ida had never learned Arabic».", bible="# Ida Marsh\n\nSpeaks Arabic fluently.", code="ability")


def test_one_instrument_is_not_another():
    check("Ida had never learned to play the piano.", "Ida played the violin.")


def test_a_note_that_opens_with_a_state_is_about_its_subject():
    check("Ida «ate an omelette».", bible="# Ida Marsh\n\nAllergic to eggs and never eats them.")


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("Clara parried his sword.", "«Clara had never in all her life learned to fence»."),
        ("Clara read the notice.", "«Clara, never having learned her letters», asked the way."),
        ("Clara was a fine surgeon.", "«Clara had never learned the first thing about medicine»."),
        ("“I can't write myself,” said Clara.", "Clara «wrote» to the bank."),
        ("Clara had no Latin.", "Clara «read Latin» all evening."),
        ("Clara could not swim.", "Clara «swam» out with the stroke she had learned as a child."),
    ],
)
def test_more_ways_to_lack_a_skill(first, later):
    check(first, later, code="ability")


@pytest.mark.parametrize(
    "told",
    [
        "Clara could not swim. She kicked and clawed.\n\nClara was now swimming.",
        "Clara never drank to excess.\n\nClara sipped her sherry.",
    ],
)
def test_a_change_that_is_told_or_a_limit_of_degree_is_left_alone(told):
    check(told)
