import pytest

from tests.stories import check, repaired


@pytest.mark.parametrize(
    "chapters",
    [
        ["It was Tuesday.", "The following morning, a «Saturday», Petra overslept."],
        ["On Monday Petra flew north. Two days later, on «Friday», she came home."],
        ["It was Sunday. Yesterday had been «Wednesday»."],
        ["# Monday\n\nPetra woke late. It was «Thursday», and raining."],
        ["# Friday\n\nPetra packed.", "# «Monday»\n\nThe next morning Petra caught the train."],
        ["# 3 March\n\nPetra packed.", "Three days later, on the «tenth of March», she sailed."],
        ["It was Christmas Eve.", "The next morning, «New Year's Day», Petra woke early."],
        ["# Monday 6 May\n\nPetra packed.", "# «Friday 15 May»\n\nPetra sailed."],
        ["It was «30 February», and Petra was late."],
        ["# «Monday, 4 July 1976»\n\nPetra sailed."],
    ],
)
def test_a_day_that_does_not_follow(chapters):
    check(*chapters, code="time")


@pytest.mark.parametrize(
    "chapters",
    [
        ["It was Friday.", "The next morning, Saturday, Petra slept in."],
        ["It was Monday. Petra worked.", "It was Thursday. Petra rested."],
        ["It was Friday. “See you on Monday,” said Matthias.", "The next day was Saturday."],
        ["It was Friday. In the morning Petra swam.", "The next day was Sunday."],
        ["It was Friday.", "Petra mended nets.", "The next day was Wednesday."],
        ["# Friday\n\nPetra packed.", "# Saturday\n\nThe next morning, Saturday, Petra left."],
        ["“It's Monday,” said Matthias.\n\n“It's Tuesday,” said Petra."],
        ["It was the 31st of January.", "The next day was the first of February."],
        ["# Sunday, 4 July 1976\n\nPetra sailed."],
    ],
)
def test_days_that_follow(chapters):
    check(*chapters)


def test_a_weekday_is_repaired():
    assert repaired("It was Tuesday.", "The next day was Sunday.") == "The next day was Wednesday."


@pytest.mark.parametrize(
    "told",
    ["The «August» sun beat on the quay.", "It was a hot «July» noon.", "The «daffodils were» out."],
)
def test_a_season_against_the_setting(told):
    check(told, bible="The story takes place in November.", code="time")


@pytest.mark.parametrize(
    "told",
    [
        "Last summer Petra had swum here, and she longed for July.",
        "The December wind rose.",
        "Eight months later, the July sun beat on the quay.",
        "Daffodils were out in a vase on the sill.",
        "# Ten years earlier\n\nIt was July.",
    ],
)
def test_what_does_not_break_the_setting(told):
    check("Petra ran the ferry.", told, bible="The story takes place in November.")


def test_a_month_that_nothing_has_led_up_to():
    check("It was early June. Petra ran the ferry. The «January» frost bit her hands.")
    check("It was early June.", "By January the quay was empty. The January frost bit.")


def test_the_seasons_may_be_southern():
    check("It was January in Sydney. The summer heat lay on the quay.")


def test_a_late_sun_in_the_dark_months():
    late = "At 9 p.m. the «sun was» still high."
    check(f"It was November. {late}")
    check(f"It was June. {late}".replace("«", "").replace("»", ""))


@pytest.mark.parametrize(
    "told",
    [
        "It was midnight. Petra crept downstairs. The «afternoon sun» filled the hall.",
        "It was noon. Petra ordered soup. Outside, the «stars» were shining.",
        "The clock struck nine. Twenty minutes later, at «eleven o'clock», Matthias arrived.",
        "They left at six. The drive took two hours. They arrived at «eleven».",
        "It was 9:40. Petra ordered tea.\n\nMatthias sat down. It was «9:15».",
    ],
)
def test_an_hour_that_does_not_follow(told):
    check(told, code="time")


@pytest.mark.parametrize(
    "told",
    [
        "It was eight in the morning. They walked all day. The sun was setting.",
        "It was midnight. Petra dreamed of the afternoon sun.",
        "The clock struck nine. Twenty minutes later it was twenty past nine.",
        "It was 11:50. Petra ordered tea. It was 12:10.",
        "It was midnight. Petra slept. The morning sun woke her.",
    ],
)
def test_hours_that_follow(told):
    check(told)


def test_sunshine_under_a_night_slugline():
    check(script="EXT. QUAY - NIGHT\n\nThe «sun blazes» on the water.")


def test_a_caption_moves_a_script_on():
    script = (
        "INT. FERRY - DAY\n\nPETRA\nIt is Monday.\n\nINT. FERRY - DAY\n\n"
        'SUPER: "Two days later."\n\nPETRA\nIt is {}.\n'
    )
    check(script=script.format("«Saturday»"), code="time")
    check(script=script.format("Wednesday"))


@pytest.mark.parametrize("note", ["Bergen, 1947.", "The year is 1947."])
def test_a_note_may_open_with_the_year(note):
    check("It was «August of 1952», and the gulls would not settle.", bible=note, code="time")
    check("It was August of 1947, and the gulls would not settle.", bible=note)


def test_one_of_few_dates_is_recalled_with_another_month():
    opening = "It was on the ninth of November that the rain began."
    check(opening, "“A man in grey crossed on the «ninth of February»,” said Petra.", code="time")
    check(opening, "“A man in grey will cross on the ninth of February,” said Petra.")


def test_a_month_is_taken_for_granted_half_a_year_on():
    opening = "It was February, and the quay was iced."
    check(opening, "Petra, on that «October» morning, could not find her oars.", code="time")
    check(opening, "Eight months later, Petra went out. On that October morning she could not find her oars.")
