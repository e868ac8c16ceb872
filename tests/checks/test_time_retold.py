import pytest

from continuity_ls.findings import Keep
from tests.stories import check, repaired


@pytest.mark.parametrize(
    ("first", "again"),
    [
        ("Anders died in the spring.", "«Anders had passed away in December»."),
        ("Anders was killed at midnight.", "«Anders had died at six in the evening»."),
        ("Anders died three years ago.", "«Anders had been dead for a decade»."),
        ("Petra married Anders on a Friday.", "«The wedding had been on a Monday»."),
        ("The inquest was on the fourth of May.", "«The inquest had been on the ninth of May»."),
        ("The regatta happened in 1931.", "Petra had not sailed since «the regatta of 1936»."),
        ("The auction was on a Monday.", "The «day after the auction was a Friday»."),
        ("The strike lasted nine weeks.", "«The strike had gone on for a year»."),
        ("Petra had worked at the yard for eleven years.", "«Petra had worked at the yard for two years»."),
        ("Petra had not seen Anders in ten years.", "«Petra had not seen Anders for four years»."),
        ("The coal lorry only comes on Mondays.", "«The coal lorry only comes on Thursdays»."),
    ],
)
def test_one_event_told_two_ways(first, again):
    check(first, again, code="time")


@pytest.mark.parametrize(
    "note",
    [
        "Anders Lund died in 2010.",
        "Anders Lund (1941–2010) built boats.",
        "# Timeline\n\n- 2010: Anders Lund dies",
    ],
)
def test_a_date_against_the_bible(note):
    check("«Anders had died in 2014».", bible=note)


@pytest.mark.parametrize(
    ("first", "again"),
    [
        ("Anders died a fortnight ago.", "Anders had been dead for two weeks."),
        ("Anders died three years ago.", "Two years later, Anders had been dead for five years."),
        ("Anders died in the winter.", "Anders had died in December."),
        ("Petra's mother died in May.", "Anders's mother died in August."),
        ("Petra married Anders in June.", "Hedda married Piet in October."),
        (
            "Petra and Anders had been married for nine years.",
            "Anders had been married before, for two years.",
        ),
        ("Petra came on Monday.", "Petra came on Friday too."),
        ("The first hearing was on Monday.", "The second hearing was on Friday."),
        (
            "The auction was on Friday.",
            "“The auction is postponed,” said Anders. “The auction is on Sunday.”",
        ),
        ("Anders died on a Monday.", "“Anders died on Friday,” said Piet.\n\n“On Monday,” said Petra."),
        ("Petra had lived in Ghent for ten years.", "Petra had lived in Cork for two years."),
        ("Petra had been waiting for ten minutes.", "Petra had been waiting for two hours."),
    ],
)
def test_what_is_another_event_or_the_same_time(first, again):
    check(first, again)


def test_years_since_an_event_against_its_year():
    died = "Anders died in 1980."
    check("It was 1990. «Anders had been dead for twenty years».", bible=died)
    check("It was 1990. Anders had been dead for ten years.", bible=died)


def test_a_date_and_a_length_are_repaired():
    story = {"chapters": ["Anders had died on the ninth of May."], "bible": "Anders died on 4 May."}
    assert repaired(**story) == "Anders had died on the fourth of May."
    assert repaired(**story, keep=Keep.PROSE) == "Anders died on 9 May."
    assert repaired("The strike lasted a year.", bible="The strike lasted nine weeks.").endswith(
        "nine weeks."
    )
