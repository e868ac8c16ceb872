"""Our running of the model against spaCy's."""

import sys
from pathlib import Path

import pytest

from continuity_ls.reading import parser
from continuity_ls.reading.model import stored

DEMO = sorted((Path(__file__).parents[2] / "fixtures").rglob("*.md"))
AWKWARD = [
    "",
    " ",
    "Oren said—“Don’t!”—and Mrs. Vidal (who’d seen it, e.g. at 10 a.m.) didn’t.",
    "  Two  blanks,\ta tab,\na break and\xa0a hard space. ",
    "It cost £4.50, weighed 12kg and came from https://example.org/a-b?c=d :) in well-worn wrapping…",
    "Zoë's café 🌊 was “gonna” shut--or so they'd said...'til the Colour Sergeant's agent came.",
    "A man came in who had lost his hat, and the letter was found that she had hidden.",
    "What did you say that he was looking for?",
    "x" * 120,
    "The tide rose and " * 700,
]


@pytest.fixture(scope="module")
def nlp():
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "torch", None)  # spaCy would load it, slowly and for nothing
        import spacy

        nlp = spacy.load(stored.FOLDER, exclude=("ner", "senter", "attribute_ruler", "lemmatizer"))
        infixes = [*nlp.Defaults.infixes, '[—"]', "[?!](?=—)"]
        nlp.tokenizer.infix_finditer = spacy.util.compile_infix_regex(infixes).finditer
    return nlp


def test_parses_are_spacys(nlp):
    texts = [*AWKWARD, *(text for file in DEMO for text in file.read_text("utf-8").split("\n\n"))]
    assert len(texts) > 2 * len(AWKWARD)
    docs = nlp.pipe(text.translate(parser.PLAIN_QUOTES) for text in texts)
    for doc, parse in zip(docs, parser.parse(texts), strict=True):
        words = [(word.idx, word.idx + len(word), word.tag_, word.dep_, word.head.i) for word in doc]
        assert list(zip(*parse, strict=True)) == words, doc.text


def test_a_parse_does_not_depend_on_its_neighbours():
    assert parser.parse(AWKWARD) == [parser.parse([text])[0] for text in AWKWARD]


def test_half_a_character_is_a_word():
    (parse,) = parser.parse(["Ines wrote \ud83c there."])
    assert list(zip(parse.starts, parse.ends, strict=True))[2] == (11, 12)
