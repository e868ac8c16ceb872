import pytest

from tests.stories import check

TOLD = "I tied up the ferry. «I am forty-five years old», and my back knows it."


@pytest.mark.parametrize(
    "note",
    [
        "Told by Solveig. Solveig is thirty-six.",
        "Me (Solveig): thirty-six",
        "The narrator, Solveig, is thirty-six.",
        "Solveig runs the ferry. She is thirty-six. Her father died last year.",
        "- **Solveig Aune** (Sol): narrator, thirty-six",
    ],
)
def test_the_ways_a_note_names_the_narrator(note):
    check(TOLD, bible=note)


@pytest.mark.parametrize(
    ("note", "told"),
    [
        ("# Joost van Rijn\n\nAge: 36", "«Van Rijn was forty-five»."),
        ("# Imra of Tessaly\n\nAge: 36", "“Go,” said Imra. «Imra was forty-five»."),
        ("- **Major**: her spaniel. Six years old.", "«Major was nine years old»."),
    ],
)
def test_short_forms_of_a_noted_name(note, told):
    check(told, bible=note)
