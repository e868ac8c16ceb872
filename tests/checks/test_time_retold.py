import pytest

from continuity_ls.findings import Keep
from tests.stories import check, repaired


@pytest.mark.parametrize(
    ("first", "again"),
    [
        ("Matthias died in the spring.", "«Matthias had passed away in December»."),
        ("Matthias was killed at midnight.", "«Matthias had died at six in the evening»."),
        ("Matthias died three years ago.", "«Matthias had been dead for a decade»."),
        ("Matthias died last night.", "«Matthias had been dead for three weeks»."),
        ("Petra married Matthias on a Friday.", "«The wedding had been on a Monday»."),
        ("The inquest was on the fourth of May.", "«The inquest had been on the ninth of May»."),
        ("The regatta happened in 1931.", "Petra had not sailed since «the regatta of 1936»."),
        ("The auction was on a Monday.", "«The day after the auction was a Friday»."),
        ("The strike lasted nine weeks.", "«The strike had gone on for a year»."),
        ("Petra had worked at the yard for eleven years.", "«Petra had worked at the yard for two years»."),
        ("Petra had not seen Matthias in ten years.", "«Petra had not seen Matthias for four years»."),
        ("The coal lorry only comes on Mondays.", "«The coal lorry only comes on Thursdays»."),
    ],
)
def test_one_event_told_two_ways(first, again):
    check(first, again, code="time")


@pytest.mark.parametrize(
    "note",
    [
        "Matthias Lund died in 2010.",
        "Matthias Lund (1941–2010) built boats.",
        "# Timeline\n\n- 2010: Matthias Lund dies",
    ],
)
def test_a_date_against_the_bible(note):
    check("«Matthias had died in 2014».", bible=note)


@pytest.mark.parametrize(
    ("first", "again"),
    [
        ("Matthias died a fortnight ago.", "Matthias had been dead for two weeks."),
        ("Matthias died four years ago.", "Two years later, Matthias had been dead six years."),
        ("Matthias died last spring.", "Matthias had been dead for ten months."),
        ("Matthias died in the winter.", "Matthias had died in December."),
        ("Petra's mother died in May.", "Matthias's mother died in August."),
        ("Petra married Matthias in June.", "Hedda married Piet in October."),
        (
            "Petra and Matthias had been married for nine years.",
            "Matthias had been married before, for two years.",
        ),
        ("Petra came on Monday.", "Petra came on Friday too."),
        ("The first hearing was on Monday.", "The second hearing was on Friday."),
        (
            "The auction was on Friday.",
            "“The auction is postponed,” said Matthias. “The auction is on Sunday.”",
        ),
        ("Matthias died on a Monday.", "“Matthias died on Friday,” said Piet.\n\n“On Monday,” said Petra."),
        ("Petra had lived in Ghent for ten years.", "Petra had lived in Cork for two years."),
        ("Petra had been waiting for ten minutes.", "Petra had been waiting for two hours."),
    ],
)
def test_what_is_another_event_or_the_same_time(first, again):
    check(first, again)


def test_years_since_an_event_against_its_year():
    died = "Matthias died in 1980."
    check("It was 1990. «Matthias had been dead for twenty years».", bible=died)
    check("It was 1990. Matthias had been dead for ten years.", bible=died)


def test_a_date_and_a_length_are_repaired():
    story = {"chapters": ["Matthias had died on the ninth of May."], "bible": "Matthias died on 4 May."}
    assert repaired(**story) == "Matthias had died on the fourth of May."
    assert repaired(**story, keep=Keep.PROSE) == "Matthias died on 9 May."
    assert repaired("The strike lasted a year.", bible="The strike lasted nine weeks.").endswith(
        "nine weeks."
    )


def test_a_death_is_dated_by_its_noun():
    check("Jed Corliss died in 1952.", "Nobody had opened the shed since «Jed's death in 1957».")


def test_a_note_gives_years_of_service():
    check(
        "«Jed had worked at the mill for thirty years».", bible="# Jed Corliss\n\nTwelve years at the mill."
    )


def test_a_narrator_schedules_with_would():
    check("The wedding would be on Saturday.", "On «Monday, the day of the wedding», it rained.")


def test_a_day_may_be_named_for_its_event():
    check("The party would be on Saturday.", "That «Monday night, the night of the party», it rained.")


def test_a_field_gives_a_birthday():
    check("«Jed's birthday was on the ninth of June».", bible="# Jed Corliss\n\nBirthday: 4 March")


def test_a_deed_and_the_noun_for_it():
    check("The bank was robbed on Monday.", "“«The robbery was on Friday»,” said Petra.")


def test_the_year_of_the_story():
    bible = "The story takes place in 1921."
    check("The quay was wet. It was the «autumn of 1912», and the boats were in.", bible=bible)
    check("The quay was wet. It was the autumn of 1921, and the boats were in.", bible=bible)
