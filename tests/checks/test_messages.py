import pytest

from tests.stories import check


@pytest.mark.parametrize(
    ("note", "prose", "message"),
    [
        (
            "# Clara\n\nFacts: cannot read or write",
            "Clara «scribbled» on the envelope.",
            "Clara writes here, but the bible says “cannot read or write”.",
        ),
        (
            "Cats are extinct.",
            "A «tabby» slept on the step.",
            "The story has “tabby” here, but the bible says “Cats are extinct”.",
        ),
    ],
)
def test_a_breach_names_both_sides(note, prose, message):
    (alarm,) = check(prose, bible=note)
    assert alarm.message == message


def test_a_limit_in_the_same_scene_is_cited_as_a_line():
    (alarm,) = check("Clara had never learned to swim.\n\nClara «swam» out to the buoy.", bible="# Clara")
    assert alarm.message.startswith("Clara swims here, but an earlier line in this scene says “")
