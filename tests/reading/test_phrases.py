import pytest

from continuity_ls.reading.phrases import Phrases
from tests.stories import read


def matched(phrase, text):
    (setting,) = read(text).story.settings
    return [match.span.text for match in Phrases("conditions", phrase).among(setting.passages[0].tokens)]


@pytest.mark.parametrize(
    ("phrase", "text", "words"),
    [
        ("[drop] ~ cup|jug", "Oren dropped the old tin cup.", ["dropped the old tin cup"]),
        ("[drop] ~ cup", "Oren dropped in for a cup.", []),
        ("[drop] * cup", "Oren dropped in for a cup.", ["dropped in for a cup"]),
        ("all? ten [toes]", "Oren had all ten toes.", ["all ten toes"]),
        ("PRP$ [<arm>]", "Oren raised his forearm.", ["his forearm"]),
        ("one [eyed]", "Oren was a one-eyed man.", ["one-eyed"]),
        ("[wait] END", "Oren waited, and Sabeth waited outside.", ["waited"]),
        ("[wait] !for", "Oren waited for her.", []),
        ("widow END [oren]", "Oren waited.", []),
    ],
)
def test_a_phrase(phrase, text, words):
    assert matched(phrase, text) == words
