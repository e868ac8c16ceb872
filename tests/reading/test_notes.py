import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from continuity_ls.reading.notes import wording
from continuity_ls.workspace.documents import Form, Paragraph


def worded(text, label=""):
    return wording(Paragraph(text, Form.FIELD if label else Form.ITEM, label=label), in_bible=True).text


@pytest.mark.parametrize(
    ("label", "text", "sentences"),
    [
        ("Eye colour", "Grey", "Alex's eyes are grey."),
        ("How old is she?", "41.", "Alex's age is 41."),
        ("Cause of death", "Poison", "Alex died of poison."),
        ("Horse", "Pepper", "Alex's horse is Pepper."),
        ("Poppy", "Oren's niece", "Alex is Oren's niece."),
        ("Languages", "speaks no Dutch", "Alex speaks no Dutch."),
        ("Family", "only child", "Alex is an only child."),
        ("", "Can't whistle", "Alex can't whistle."),
        ("", "52, pilot, never gambles", "Alex is 52. Alex is a pilot. Alex never gambles."),
        ("", "Tall, green eyes", "Alex is tall. Alex has green eyes."),
        ("", "Short, curly hair", "Alex has short, curly hair."),
        ("", "Left foot crushed in the mine", "Alex's left foot was crushed in the mine."),
        ("", "Killed at sea", "Alex was killed at sea."),
        ("", "Ines Vidal, a pilot", "Ines Vidal is a pilot."),
    ],
)
def test_shorthand_is_completed(label, text, sentences):
    assert worded(text, label) == sentences


@pytest.mark.parametrize(
    "text",
    [
        "Oren lost both feet to frost.",
        "Her mule, Pepper, is lame.",
        "Ghosts never cross water.",
        "The road from Orl to Tane takes a week.",
        "In the branch where Oren lived, Ines also lived.",
        "Ines builds boats.",
    ],
)
def test_a_sentence_is_left_as_it_is(text):
    assert worded(text) == text


@settings(derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            [
                *["Ines", "lost", "her", "left", "İ", "hand", "no", "7", "named", "born", "only", "of"],
                *",;.:()—",
            ]
        ),
        min_size=1,
    )
)
def test_the_notes_own_words_keep_their_places(words):
    text = " ".join(words).replace(" ,", ",")
    result = wording(Paragraph(text, Form.ITEM), in_bible=True)
    for here, there, length in result.own:
        assert result.text[here : here + length].lower() == text[there : there + length].lower()
