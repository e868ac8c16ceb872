import pytest

from continuity_ls.findings import Keep
from tests.stories import check, repaired

USE = "Sabeth wound «the music box»."


@pytest.mark.parametrize(
    "fate",
    [
        "Sabeth smashed the music box to pieces.",
        "The music box was destroyed in the raid.",
        "Sabeth threw the music box into the furnace.",
        "Sabeth picked up the music box and hurled it into the sea.",
        "The music box fell overboard.",
        "The tide took the music box for good.",
        "Sabeth had sold the music box to a pedlar.",
        "Sabeth gave the music box away.",
        "Sabeth left the music box on the train.",
    ],
)
def test_a_thing_that_is_gone(fate):
    check(fate, USE, code="object")


def test_a_thing_that_the_bible_says_is_gone():
    check(USE, bible="The music box was destroyed in the flood.", code="object")


@pytest.mark.parametrize(
    "later",
    [
        "A diver found the music box.\n\nSabeth wound the music box.",
        "Oren gave the music box back.\n\nSabeth wound the music box.",
        "Sabeth bought a new music box.\n\nSabeth wound the music box.",
        "Sabeth wound her other music box.",
        "Sabeth missed the music box.",
        "Sabeth dreamed that she wound the music box.",
        "Sabeth had wound the music box every night.",
    ],
)
def test_a_recovery_a_second_one_or_a_memory(later):
    check("Sabeth dropped the music box into the harbour.", later)


def test_another_of_its_kind():
    check("Sabeth threw the cellar key into the well.", "Sabeth turned the attic key.")


def test_what_only_might_happen():
    check("Sabeth threatened to smash the music box to pieces.", "Sabeth wound the music box.")


def test_a_thing_handed_over_is_the_receivers_to_use():
    gift = "Sabeth gave her only lantern to Oren."
    check(f"{gift}\n\nOren raised the lantern.")
    check(f"{gift}\n\nSabeth raised «the lantern».")


def test_a_thing_left_at_home_is_there_the_next_day():
    leaving = "Sabeth left her pistol in the drawer and rode out."
    check(f"{leaving}\n\nAt the ford Sabeth cocked «her pistol».")
    check(f"{leaving}\n\nThe next morning Sabeth cocked her pistol.")


def test_a_scene_can_be_placed_before_a_loss():
    story = "Sabeth smashed the music box to pieces.", "Sabeth wound the music box."
    assert "when: before" in repaired(*story, keep=Keep.BOTH)
    assert "when: before" in repaired(story[1], bible="The music box was sold in 1950.", keep=Keep.BOTH)


@pytest.mark.parametrize(
    "text",
    [
        "Sabeth arrived in a purple cloak.\n\nSabeth shook the rain from her «green cloak».",
        "Sabeth wore a tweed coat.\n\nSabeth zipped her «leather jacket».",
        "Sabeth stood barefoot in the hall.\n\nSabeth tapped her «boot» on the tiles.",
    ],
)
def test_clothes_that_change_within_a_scene(text):
    check(text, code="object")


@pytest.mark.parametrize(
    "text",
    [
        "Sabeth arrived in a purple cloak.\n\nSabeth changed.\n\nSabeth smoothed her green cloak.",
        "Sabeth arrived in a purple cloak.\n\nSabeth put on her green cloak.",
        "Sabeth arrived in a purple cloak.\n\nSabeth smoothed her green dress.",
        "Sabeth arrived in a purple cloak.\n\nOren shook out his green cloak.",
        "Sabeth arrived in a purple cloak.\n\n* * *\n\nSabeth smoothed her green cloak.",
    ],
)
def test_clothes_that_may_differ(text):
    check(text)


def test_clothes_are_repaired_either_way():
    text = "Sabeth arrived in a purple cloak.\n\nSabeth smoothed her orange cloak."
    assert repaired(text).endswith("her purple cloak.")
    assert repaired(text, keep=Keep.PROSE).startswith("Sabeth arrived in an orange cloak.")


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("Ida lobbed her compass into the lagoon.", "Ida tapped «her compass»."),
        ("The flames consumed the diary.", "Ida opened «the diary»."),
        ("Ida watched the letter burn.", "«The letter» lay on the desk."),
        ("Tom sold the truck.", "Tom climbed out of «the truck»."),
        ("The river took Tom's hat.", "Tom tipped «his hat»."),
        ("Tom gave his coat to a beggar.", "Tom buttoned «his coat»."),
        ("Ida fed the photograph to the fire.", "Ida gazed at «the photograph»."),
    ],
)
def test_fire_water_and_strangers_keep_what_they_get(first, later):
    check(first, later, code="object")


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("Ida dropped the bucket into the well.", "Ida carried the bucket home."),
        ("Ida put the pie in the stove.", "Ida cut the pie."),
        ("They slid the boat into the water.", "Tom rowed the boat across."),
        ("Ida threw the lamp into the river.", "Ida lit the ferryman's lamp."),
    ],
)
def test_what_belongs_in_fire_or_water_or_to_another_is_not_gone(first, later):
    check(first, later)


def test_a_thing_that_is_said_to_be_the_same_is_the_same_whoever_has_it():
    check(
        "The roller was stolen in March and never recovered.",
        "They dragged out «the club's roller», the same one as ever.",
    )


def test_a_thing_that_someone_dives_for_is_not_lost():
    check("Ida dropped her bangle in the river, and a boy dived for it.", "The bangle clicked on the desk.")


def test_what_is_destroyed_cannot_be_planned_for():
    check(
        "Ida burned the draft treaty to ashes.", "The diary will go to the archive with «the draft treaty»."
    )


def test_someone_has_one_pair_of_spectacles():
    broken = "Oren wore his round spectacles.\n\nOren pulled off his spectacles and broke them on the sill."
    check(broken, "Oren polished «his steel spectacles».", code="object")
