"""What must hold of any text at all."""

import re
import unicodedata

from hypothesis import given, settings
from hypothesis import strategies as st

from continuity_ls.workspace import lines
from continuity_ls.workspace.snapshot import assemble
from tests.workspace.reading import STORY, placed

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)

SCRAPS = [
    *"*_\"'‘’“”«»|:,;?#>=-.()[]{}`\\\t\u00a0\u200b😀",
    *[
        "\n",
        "\n",
        "\n\n",
        "\n\n",
        "\r\n",
        "\r",
        " ",
        "  ",
        "--",
        "---\n",
        "**",
        "[[",
        "]]",
        "/*",
        "*/",
        "- ",
        "# ",
    ],
    *[
        "<!--",
        "-->",
        "%%",
        "\n```\n",
        "when: dawn",
        "\n<!-- mode: dream -->\n",
        "pov: Osk",
        "&amp;",
        "Zoe\u0308",
        "Age: 31",
        "@",
        "%",
    ],
    *[
        "oar",
        "Osk rowed. ",
        "\n\nOSK\n",
        "\n\nINT. HALL\n",
        "\n\nChapter 2\n\n",
        "\n\n***\n\n",
        "\n\n# Notes\n",
    ],
    *[
        "the tide came in over the flats and the\n",
        "\n\nShe rowed.\n\nHe bailed.\n\nIt sank.\n\nThey swam.\n\n",
    ],
]
FILES = [
    "manuscript/1.md",
    "manuscript/1.fountain",
    "bible/a.md",
    "bible/a.csv",
    "bible/a.yaml",
    "a.txt",
    "1.nwd",
]

scraps = st.lists(st.sampled_from(SCRAPS), max_size=60).map("".join)
edits = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), st.sampled_from(["", *SCRAPS])), max_size=6)


def contents(snapshot):
    documents = [(d.file, d.role, d.scenes, d.starts, d.markers, d.is_script) for d in snapshot.documents]
    return documents, snapshot.files, snapshot.problems


@seeded
@given(st.sampled_from(FILES), scraps)
def test_every_letter_leads_back_to_its_source(file, text):
    for document in assemble({file: text}).documents:
        for start, block in placed(document):
            words = block.paragraph.text
            assert words == " ".join(words.split()) != ""
            for letter in re.finditer(r"[a-zA-Z0-9ë😀]", words):
                begin, end = block.source(*letter.span())
                assert unicodedata.normalize("NFC", text[start + begin : start + end]) == letter[0]


@seeded
@given(st.sampled_from(FILES), scraps, scraps, edits)
def test_edits_leave_what_a_cold_read_finds(file, first, second, edits):
    text = f"{first}\n\n***\n\n{second}"
    snapshot = assemble({file: text, "2.md": STORY})
    for where, removed, added in edits:
        at = int(where * len(text))
        text = text[:at] + added + text[at + removed :]
        snapshot = snapshot.edited(file, text)
        assert contents(snapshot) == contents(assemble({"2.md": STORY, file: text}))


def test_an_edit_keeps_every_other_scene():
    text = "".join(f"# Chapter {number}\n\n{STORY.format(number)}\n" for number in range(1, 9))
    before = assemble({"book.md": text})
    after = before.edited("book.md", text.replace("the 5", "the fifth"))
    pairs = zip(before.documents[0].scenes, after.documents[0].scenes, strict=True)
    assert [new.chapter for old, new in pairs if old is not new] == [5]


LINES = st.lists(st.sampled_from(["a", "😀", "\n", "\r", "\r\n", "\u2028", "\f"]), max_size=12).map("".join)


@seeded
@given(LINES, LINES, LINES, LINES)
def test_offsets_and_positions_agree_before_and_after_an_edit(head, old, new, tail):
    before = lines.LineIndex(head + old + tail)
    after = before.edited(len(head), len(head + old), new)
    for index, text in ((before, head + old + tail), (after, head + new + tail)):
        assert index.text == text
        for offset in range(len(text) + 1):
            if offset and text[offset - 1 : offset + 1] == "\r\n":
                continue
            above = re.split(r"\r\n?|\n", text[:offset])
            position = len(above) - 1, len(above[-1])
            assert index.position(offset) == position
            assert index.offset(*position) == offset
