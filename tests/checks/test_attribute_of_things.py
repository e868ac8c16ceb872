import pytest

from tests.stories import check, repaired

VOLVO = "# Ines\nDrives a green Volvo."


@pytest.mark.parametrize(
    ("bible", "text"),
    [
        (VOLVO, "Ines parked her «red car» behind the church."),
        (VOLVO, "Ines parked her «Toyota» behind the church."),
        ("The cottage has a red door.", "They stopped at the cottage's «green door»."),
        ("The bridge at Orle is built of stone.", "They crossed the «wooden bridge» at Orle."),
        ("# Ines\nWears a gold locket.", "Ines's fingers found the «silver locket»."),
        ("# Ines\nAlways wears a red scarf.", "Ines wound her «blue scarf» round her neck."),
    ],
)
def test_a_thing_that_differs_from_the_bible(bible, text):
    check(text, bible=bible, code="attribute")


def test_the_only_thing_of_its_kind():
    check("The old man gave Ines a brass key.", "Ines fitted the «iron key» into the lock.")


@pytest.mark.parametrize(
    "chapters",
    [
        ["A black car followed Ines. The black car turned left."],
        ["Ines's rental car was a white Kia."],
        ["Ines's car was brown with mud."],
        ["Ines had the Volvo repainted.", "Ines's red Volvo gleamed."],
        ["Oren parked his red car beside Ines."],
    ],
)
def test_another_thing_or_an_explained_change(chapters):
    check(*chapters, bible=VOLVO)


def test_clothes_change_between_scenes():
    check("Ines wore her blue dress.", "Ines wore her red dress.")


def test_a_story_has_many_doors():
    check("Ines knocked at the red door.", "Oren pushed the black door open.")


@pytest.mark.parametrize(
    ("bible", "text"),
    [
        ("# Greyhold\nTowers: four", "The «six towers» of Greyhold rose from the mist."),
        ("The Marigold is a three-masted barque.", "All «four of the Marigold's masts» were down."),
        ("The Marigold has a crew of twelve.", "The Marigold's «crew of twenty» lined the rail."),
        ("Ines keeps six hens.", "Ines shut her «ten hens» in for the night."),
    ],
)
def test_a_count(bible, text):
    check(text, bible=bible, code="attribute")


@pytest.mark.parametrize(
    "text",
    [
        "Two towers of Greyhold were dark.",
        "Greyhold's other three towers were dark.",
        "The enemy's six towers rolled forward.",
        "The rebels destroyed a tower.\n\nGreyhold's three towers still stood.",
    ],
)
def test_some_of_them_others_or_fewer_for_a_reason(text):
    check(text, bible="Greyhold has four towers.")


def test_what_is_left_can_only_shrink():
    check("We had five matches left.", "We had two matches left.")
    check("We had two matches left.", "We had «five matches» left.")


def test_a_count_is_repaired_as_it_was_written():
    assert (
        repaired("Greyhold's six towers rose.", bible="# Greyhold\nTowers: 4")
        == "Greyhold's four towers rose."
    )


def test_a_thing_may_be_described_under_a_broader_word():
    check("Odile opened her ledger, a fat black volume.", "Odile shut her «green ledger».")


def test_a_material_makes_a_word_a_device():
    check("Jed carried a tin whistle.", "Jed blew the «wooden whistle».")


def test_a_place_may_own_a_thing_or_name_its_sort():
    check("The hall carpet was green, with a border of ivy.", "Jed crossed the hall's «yellow carpet».")


def test_a_passing_colour_is_no_second_thing():
    check("The van was white.", "The van was grey now.", "Jed leaned on the «blue van».")


def test_a_party_cannot_grow_unremarked():
    check("There were four of us in the boat.", "All «seven of us» slept on the beach.")


def test_a_party_may_dwindle():
    check("There were seven of us in the boat.", "All four of us slept on the beach.")


def test_all_of_them_restates_a_count():
    check("There were nine goats in the pen.", "Jed called the goats and milked all «twelve of them».")


def test_the_members_of_a_company_are_its_count():
    check("All «eleven members of the Petrel's crew» came on deck.", bible="The Petrel has a crew of six.")
