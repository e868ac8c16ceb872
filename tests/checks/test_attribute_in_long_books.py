"""Differences that are errors in a short story, but among a novel's many descriptions are mostly innocent."""

import pytest

from tests.stories import check, differences, read

LENGTH = " ".join(["Rain fell."] * 30 + ["\n\n"]) * 36
CORVIN = "“Good day,” said Corvin. Corvin had blue eyes. Corvin had black hair."


def in_a_novel(first, later):
    check(first, LENGTH, later, code="attribute")


@pytest.mark.parametrize(
    "later",
    [
        "Corvin shut his «brown eyes».",
        "Corvin sat down. His «brown eyes» were shut.",
        "Corvin paid the porter and shut his «brown eyes».",
        "Corvin combed his «red hair».",
    ],
)
def test_a_description_that_is_plainly_his(later):
    in_a_novel(CORVIN, later)


@pytest.mark.parametrize(
    "later",
    [
        "Corvin sat down opposite a customer. His brown eyes were shut.",
        "Corvin saw that his brown eyes were shut.",
        "Corvin shut his dark eyes.",
        "Corvin combed his grizzled hair.",
    ],
)
def test_a_description_that_may_be_anothers_or_is_loose(later):
    assert differences(CORVIN, later)
    assert not differences(CORVIN, LENGTH, later)


def test_only_two_sure_sides_give_a_high_confidence():
    def confidence(later):
        return max(alarm.confidence for alarm in read(CORVIN, LENGTH, later).alarms())

    assert confidence("Corvin's eyes were brown.") > 0.85
    assert confidence("Corvin paid the porter and shut his brown eyes.") < 0.85


def test_every_house_has_a_staircase():
    in_a_novel("She climbed a brown staircase.", "She came down the black staircase.")
    in_a_novel("She bought a brown parasol.", "She opened the «green parasol».")


def test_a_thing_that_its_phrase_introduces():
    in_a_novel("She bought a brown parasol.", "She saw the green parasol of a passing lady.")
