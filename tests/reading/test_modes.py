import pytest

from continuity_ls.reading import modes
from tests.stories import read


def stance(text):
    """The stance of the word after the asterisk."""
    word = text.partition("*")[2].split()[0].strip(".,?!”")
    [setting] = read(text.replace("*", "")).story.settings
    return modes.stance(next(token for p in setting.passages for token in p.tokens if token.text == word))


@pytest.mark.parametrize(
    ("mode", "text"),
    [
        ("narrated", "Oren *opened the gate."),
        ("narrated", "Ines watched Oren *open the gate."),
        ("narrated", "Oren began to *run."),
        ("narrated", "“Will it hold?” Oren *asked."),
        ("narrated", "Ines dreamed of boats. She woke and *lit the lamp."),
        ("said", "“Oren *opened the gate,” Ines said."),
        ("said", "“I can't believe Oren *opened the gate,” Ines said."),
        ("said", "Ines swore that Oren *opened the gate."),
        ("remembered", "Ines remembered how Oren *opened the gate."),
        ("dreamed", "Ines dreamed that Oren *opened the gate."),
        ("dreamed", "In the dream, Oren *opened the gate."),
        ("dreamed", "That night she had a nightmare. Oren *opened the gate."),
        ("dreamed", "<!-- mode: dream -->\nOren *opened the gate."),
        ("supposed", "If Oren *opened the gate, they were lost."),
        ("supposed", "Oren would *open the gate."),
        ("supposed", "Oren wanted to *open the gate."),
        ("supposed", "“Did Oren *open the gate?”"),
        ("supposed", "“*Open the gate,” Ines said."),
        ("figurative", "The hinge screamed as if Oren *opened the gate."),
        ("figurative", "He stood there like a *statue."),
    ],
)
def test_modes(mode, text):
    assert stance(text).mode == mode


@pytest.mark.parametrize(
    "text",
    ["Oren did not *open it.", "Oren never *opened it.", "Nobody *opened it.", "Oren refused to *open it."],
)
def test_negation(text):
    assert stance(text).negated


@pytest.mark.parametrize(
    "text", ["Oren had *opened it.", "Oren used to *open it.", "As a boy, Oren *opened it."]
)
def test_an_earlier_time(text):
    assert stance(text).earlier


def test_a_lie_binds_nothing():
    assert stance("“I am a *doctor,” Ines lied.").trust == 0
