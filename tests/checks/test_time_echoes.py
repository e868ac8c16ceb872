import pytest

from tests.stories import check, read, repaired

DINGHY = "The mast went at dusk. They were in the dinghy for six hours before the trawler saw them."
RETOLD = "“We were «three days» in that dinghy,” said Petra. “I still dream of it.”"


def test_a_length_is_told_again_in_other_words():
    (alarm,) = check(DINGHY, RETOLD, code="time")
    assert "six hours" in alarm.evidence[0].quote


def test_the_later_length_is_put_right():
    assert "We were six hours in that dinghy" in repaired(DINGHY, RETOLD)


def test_a_date_against_a_field_of_the_bible():
    check("Anders Holm died on the «fourth of February», in his own bed.", bible="Date of death: 14 January")


@pytest.mark.parametrize(
    "told",
    [
        "“We were six hours in that dinghy,” said Petra.",
        "“I was three days at the piano,” said Petra.",
        "Two days later they sold the dinghy.",
    ],
)
def test_times_of_other_things(told):
    assert not [finding for finding in read(DINGHY, told).report.findings if finding.is_alarm]
