import pytest

from continuity_ls.findings import Keep
from tests.stories import check, read, repaired

AGED = "# Petra Lund\n\nAge: 34"


@pytest.mark.parametrize(
    "told",
    [
        "«Petra was forty-one years old» and still ran the ferry.",
        "«Petra, 29», ran the ferry.",
        "«Petra, who was eight-and-twenty», ran the ferry.",
        "“«I'm forty»,” said Petra.",
        "At «forty-two», Petra was too old for this.",
        "The «fifty-year-old» Petra ran the ferry.",
        "«Petra was in her late forties».",
        "«Petra was pushing fifty».",
        "In all «her forty years», Petra had never been late.",
        "“How old are you?” asked the clerk.\n\n“«Forty-four»,” said Petra.",
        "“When «I was forty», I sold the boat,” said Petra.",
    ],
)
def test_an_age_against_the_bible(told):
    check(told, bible=AGED, code="time")


@pytest.mark.parametrize(
    "note",
    [
        "Petra Lund, 34, runs the ferry.",
        "- Petra Lund (34): runs the ferry",
        "Petra Lund is a 34-year-old skipper.",
        "| Name | Age |\n| --- | --- |\n| Petra Lund | 34 |",
        "# Petra Lund\n\n- 34 y/o",
        "# Petra Lund\n\nAge: mid-30s",
    ],
)
def test_the_ways_a_bible_gives_an_age(note):
    check("«Petra was fifty».", bible=note)


@pytest.mark.parametrize(
    "told",
    [
        "Petra was thirty-five.",
        "Petra was nearly thirty-six.",
        "Petra looked fifty, and felt ninety.",
        "When Petra was nine, she fell off the pier.",
        "The summer Petra was twenty-five, the river froze.",
        "“I'll be sixty before you finish,” said Petra.",
        "“I'm twenty-five,” Petra lied.",
        "“You're twelve,” Matthias told Petra.",
        "“Forty,” said Petra, counting the crates.",
        "Petra was six feet tall, and two hours late. Petra was one, Matthias the other.",
        "At nine, Petra was on the quay.",
        "Twelve years later, Petra was forty-six.",
        "Years passed. Petra was sixty.",
        "# Epilogue\n\nPetra was seventy.",
        "# Ten years earlier\n\nPetra was twenty-four.",
        "The quay was empty.\n\n* * *\n\nThe river is ice. Petra is seven. Her skates pinch.",
    ],
)
def test_what_is_no_change_of_age(told):
    check("Petra ran the ferry.", told, bible=AGED)


def test_nobody_grows_younger():
    (alarm,) = check("Matthias had just turned sixteen.", "«Matthias, who was twelve», kicked the wall.")
    assert alarm.message.startswith("Matthias is 12 here, but 16 ")


def test_an_age_must_keep_up_with_the_years():
    check("Petra was thirty.", "# Ten years later\n\n«Petra was thirty-two».")


def test_a_bible_may_follow_someone_through_the_book():
    check(
        "Matthias was sixteen.",
        "Matthias was twenty-five.",
        bible="Matthias is 16 at the start and 25 by the end.",
    )


def test_narration_may_expose_a_lie():
    check("“I am nineteen,” Petra told the clerk. Petra was twenty-six.")


def test_the_age_of_a_building():
    check("«The mill was ninety years old».", bible="The mill was built three hundred years ago.")


def test_an_age_against_the_year_of_birth():
    born = "Petra was born in 1950."
    check("It was 1990. «Petra was twenty-five».", bible=born)
    check("«Petra was sixty».", bible=f"{born}\n\nThe story is set in 1990.")
    check("In 1990, at the age of «twenty-five», Petra bought the ferry.", bible=born)
    check("It was 1990. Petra was thirty-nine.", "It was 2001. Petra was fifty-one.", bible=born)


def test_an_age_so_many_years_ago():
    check("«Petra was twelve when the pier fell. That was ten years» ago.", bible=AGED)
    check("Petra was twelve when the pier fell. That was twenty-two years ago.", bible=AGED)


def test_two_ages_at_one_event():
    check("Petra was six when Matthias died.", "«Petra had been fifteen» when Matthias died.")


def test_the_gap_between_two_ages():
    older = "Matthias was «ten years older than Petra»."
    check(older, bible="Petra is three years younger than Matthias.")
    check(older, bible="Matthias Berg is 40. Petra is 38.")
    check("Matthias was ten years older than Petra.", bible="Matthias Berg is 48. Petra is 38.")


def test_an_age_is_repaired_on_either_side():
    assert repaired("Petra was forty-one.", bible=AGED) == "Petra was thirty-four."
    assert repaired("Petra was forty-one.", bible=AGED, keep=Keep.PROSE).endswith("Age: 41")


def test_an_age_under_a_heading_that_counts_the_years_back():
    check("Petra ran the ferry.", "# Ten years earlier\n\n«Petra was thirty».", bible=AGED)


def test_an_age_may_be_reported():
    check("Odile says that «she is thirty».", bible="# Odile Ferrant\n\nAge: 24")


def test_the_tired_say_they_are_ancient():
    check("“I'm a hundred and ten,” Odile groaned.", bible="# Odile Ferrant\n\nAge: 24")


def test_years_out_of_date_have_not_passed():
    check(
        "Odile wore a hat ten years out of date.",
        "«Odile was twenty-eight years old».",
        bible="# Odile Ferrant\n\nAge: 24",
    )


@pytest.mark.parametrize(
    "told",
    [
        "«Petra was in her fiftieth year».",
        "«Petra had turned forty» in March.",
        "«Petra was forty», and knew when to let go.",
        "«Petra, at forty», has seen worse.",
    ],
)
def test_more_ways_to_be_an_age(told):
    check(told, bible="# Petra Lund\n\nAged 34.")


@pytest.mark.parametrize(
    "told",
    [
        "“I'm ninety,” said Petra.",
        "I am nine, and the ferry is my father's.",
        "Petra looked at the board. It was fifty for two.",
    ],
)
def test_an_age_too_far_off_to_be_a_slip(told):
    check(told, bible="Narrator: Petra Lund, 34.")


def test_the_age_of_the_dead_is_their_last():
    bible = "# Anders Holm\n\nAged 70. Died in the spring."
    check("«Anders was sixty-two» when he died.", bible=bible)
    check("Anders was forty when he bought the ferry.", bible=bible)


def test_a_birthday_in_may():
    check("# 2004\n\n«Petra was thirty».", bible="# Petra Lund\n\nBorn: 4 May 1961")


@pytest.mark.parametrize(
    "told",
    [
        "«Petra was, at forty-four», one of the best pilots on the coast.",
        "Petra said that at «forty-six» she was too old to row.",
        "Petra was tall, shy and «forty-five».",
        "Petra came in at last, a stooping woman of «forty-eight».",
        "Petra carried «her forty-five years» lightly.",
        "“Petra, what age are you?”\n\n“«Forty-one»,” said Petra.",
        "“How old is Petra?” asked Matthias.\n\n“«Forty-one»,” said Jon.",
        "The dust of years lay on the sill, and Petra swept it for the first time in ten years. "
        "«Petra was forty-two».",
    ],
)
def test_looser_ways_to_give_an_age(told):
    check(told, bible=AGED, code="time")


@pytest.mark.parametrize(
    "told",
    [
        "Petra drove home at sixty.",
        "Petra went aboard as a widow of fifty.",
        "For ten years Petra ran the ferry. Petra was forty-four.",
        "The years went by. Petra was forty-four.",
    ],
)
def test_numbers_that_leave_an_age_alone(told):
    check(told, bible=AGED)


def test_a_stranger_keeps_his_age_once_he_is_named():
    check(
        "A lad of fourteen opened the gate.\n\n“Thank you, Osric,” said Petra.",
        "«Osric was seventeen», and he hated gates.",
    )


@pytest.mark.parametrize(
    "told",
    [
        "Though only twenty-six, Petra ran the ferry.",
        "Petra felt every one of her forty-eight years.",
        "Petra was a woman of forty-five or forty-six.",
        "“I was forty-one last birthday,” said Petra.",
    ],
)
def test_an_age_in_passing(told):
    assert [alarm.subject for alarm in read(told, bible=AGED).report.findings if alarm.is_alarm] == [
        "Petra Lund"
    ]
