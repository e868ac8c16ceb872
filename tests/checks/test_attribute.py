from continuity_ls.findings import Keep
from tests.stories import check, repaired


def test_eyes_that_differ_from_the_bible():
    check("Ines closed her «brown eyes».", bible="# Ines\nEyes: grey")


def test_a_dream_binds_nothing():
    check("Ines dreamed that her eyes were brown.", bible="# Ines\nEyes: grey")


def test_either_side_can_be_repaired():
    story = {"chapters": ["Ines closed her brown eyes."], "bible": "# Ines\nEyes: Grey"}
    assert repaired(**story) == "Ines closed her grey eyes."
    assert repaired(**story, keep=Keep.PROSE) == "# Ines\nEyes: Brown"
