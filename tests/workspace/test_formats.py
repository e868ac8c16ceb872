"""One story, saved in every format and layout, gives the same finding."""

import textwrap
import unicodedata
import zipfile
from io import BytesIO

import pytest

from continuity_ls.engine import Engine
from continuity_ls.workspace import conversion
from continuity_ls.workspace.conversion import word as word_format
from tests.stories import parser
from tests.workspace.reading import STORY, in_role, paragraphs
from tests.workspace.saving import final_draft, opened, pdf, rtf, typeset, word

FIRST = [
    "Renée Holt came down to the quay before the sun was up, and she counted the boats that lay in the mud.",
    "“One of them isn’t here,” Renée said.",
]
SECOND = ["The wind had dropped by noon, and the river was as flat as a plate. Renée’s brown eyes narrowed."]
NOTES = ["Renée Holt", "Age: 31", "Eyes: grey"]
BIBLE = {"bible/cast.md": "\n".join(NOTES)}
ONE, TWO = ("\n\n".join(chapter) + "\n" for chapter in (FIRST, SECOND))
WHOLE = ["Chapter One", *FIRST, "Chapter Two", *SECOND]
CLEAN = BIBLE | {"chapters/1.md": ONE, "chapters/2.md": TWO}
SCRIPT = [
    ("Scene Heading", "EXT. QUAY - DAWN"),
    ("Action", FIRST[0]),
    ("Character", "RENÉE"),
    ("Parenthetical", "(low)"),
    ("Dialogue", "One of them is gone."),
    ("Scene Heading", "EXT. RIVER - DAY"),
    ("Action", SECOND[0]),
]
SCRIPT_LINES = [
    line
    for kind, text in SCRIPT
    for line in [""] * (kind not in ("Parenthetical", "Dialogue"))
    + textwrap.wrap(" " * {"Character": 20, "Parenthetical": 15, "Dialogue": 10}.get(kind, 0) + text, 60)
]


def each(change):
    return {file: change(text) for file, text in CLEAN.items()}


def binder_item(number, title, kind="Text", children=""):
    return (
        f'<BinderItem UUID="{number}" Type="{kind}"><Title>{title}</Title>'
        f"<MetaData><IncludeInCompile>Yes</IncludeInCompile></MetaData><Children>{children}</Children></BinderItem>"
    )


def project_item(handle, order, kind, active="yes"):
    layout = "DOCUMENT" if kind == "NOVEL" else "NOTE"
    attributes = f'handle="{handle}" parent="None" order="{order}" class="{kind}" layout="{layout}"'
    return f'<item {attributes}><name active="{active}">Page</name></item>'


SCRIVENER = {
    "Tide.scriv/Tide.scrivx": "<ScrivenerProject><Binder>"
    + binder_item(0, "Tide", "DraftFolder", binder_item(9, "Quay") + binder_item(1, "River"))
    + binder_item(2, "Characters", "Folder", binder_item(3, "Renée Holt"))
    + binder_item(4, "Trash", "TrashFolder", binder_item(5, "Cut"))
    + "</Binder></ScrivenerProject>",
    "Tide.scriv/Files/Data/9/content.rtf": rtf(*FIRST),
    "Tide.scriv/Files/Data/1/content.rtf": rtf(*SECOND),
    "Tide.scriv/Files/Data/1/synopsis.txt": "Renée has green eyes.",
    "Tide.scriv/Files/Data/3/content.rtf": rtf(*NOTES[1:]),
    "Tide.scriv/Files/Data/5/content.rtf": rtf("Renée’s blue eyes shut."),
}
NOVELWRITER = {
    "nwProject.nwx": "<novelWriterXML><content>"
    + project_item("a", 1, "NOVEL")
    + project_item("b", 0, "NOVEL")
    + project_item("c", 2, "CHARACTER")
    + project_item("d", 3, "NOVEL", active="no")
    + "</content></novelWriterXML>",
    "content/b.nwd": f"%%~name: Quay\n## Quay\n\n@char: Renée\n% Renée's green eyes?\n\n{ONE}",
    "content/a.nwd": f"## River\n\n{TWO}",
    "content/c.nwd": "%%~name: Renée\n# " + "\n".join(NOTES),
    "content/d.nwd": "Renée’s blue eyes shut.",
}
NOVELS = {
    "clean": CLEAN,
    "bom": each(lambda text: text.encode("utf-8-sig")),
    "utf-16": each(lambda text: text.encode("utf-16")),
    "windows": each(lambda text: text.replace("\n", "\r\n").encode("cp1252")),
    "old mac": each(lambda text: text.replace("\n", "\r")),
    "decomposed": each(lambda text: unicodedata.normalize("NFD", text)),
    "straight": each(lambda text: text.translate(str.maketrans("“”’", '""\''))),
    "single": each(lambda text: text.translate(str.maketrans("“”", "‘’"))),
    "no-break": each(lambda text: text.replace("e H", "e\u00a0H")),
    "wrapped": each(lambda text: "\n".join(textwrap.fill(line, 50) for line in text.split("\n"))),
    "paths": BIBLE | {"моя книга/1 один.MD": ONE, "моя книга/2 два.Txt": TWO},
    "one file": BIBLE | {"Tide.txt": "\n\n".join(WHOLE)},
    "notes within": {"Tide.md": "\n".join(["# Cast", "", *NOTES, "", ""]) + "\n\n".join(WHOLE)},
    "series": BIBLE | {"Book One/chapters/9.md": ONE, "Book Two/chapters/1.md": TWO},
    "csv": {"cast.csv": "Name;Eye Colour\nRenée Holt;grey", "1.md": ONE, "2.md": TWO},
    "word": {"Characters.docx": word(*NOTES), "Tide.docx": word("# One", *FIRST, "# Two", *SECOND)},
    "word table": {
        "cast.docx": word(table=[("Name", "Eyes"), ("Renée Holt", "grey")]),
        "Tide.rtf": rtf(*WHOLE),
    },
    "pdf": BIBLE | {"Tide.pdf": typeset(*WHOLE)},
    "exported": CLEAN | {"Tide.pdf": typeset(*WHOLE), "Tide for Osk.docx": word(*WHOLE)},
    "scrivener": SCRIVENER,
    "novelwriter": NOVELWRITER,
}
SCRIPTS = {
    "fountain": {"Tide.fountain": "\n".join(SCRIPT_LINES)},
    "final draft": {"Tide.fdx": final_draft(*SCRIPT)},
    "script in word": {"Tide.docx": word(*(text for _, text in SCRIPT))},
    "script in pdf": {"Tide.pdf": pdf(SCRIPT_LINES[:8], ["2.", *SCRIPT_LINES[8:]])},
}


def story_of(snapshot):
    read = (paragraphs(snapshot.document(file)) for file in in_role(snapshot))
    return [(p.speaker, p.text) for document in read for p in document if p.form != "heading"]


def alarms_in(snapshot):
    engine = Engine(parser())
    engine.update(snapshot)
    assert snapshot.problems == ()
    return [(f.code, "brown" in f.place.quote) for f in engine.report.findings if f.is_alarm]


@pytest.mark.parametrize("name", NOVELS)
def test_a_novel(tmp_path, name):
    snapshot = opened(tmp_path, NOVELS[name])
    assert story_of(snapshot) == [("", text.replace("’", "'")) for text in FIRST + SECOND]
    assert alarms_in(snapshot) == [("attribute", True)]


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_script(tmp_path, name):
    snapshot = opened(tmp_path, BIBLE | SCRIPTS[name])
    spoken = [("RENÉE" * (kind == "Dialogue"), text.replace("’", "'")) for kind, text in SCRIPT]
    assert story_of(snapshot) == spoken[:2] + spoken[4:]
    assert alarms_in(snapshot) == [("attribute", True)]


@pytest.mark.parametrize(
    ("files", "locator"),
    [
        (NOVELS["word"], "Two, paragraph 1"),
        (NOVELS["pdf"], "Chapter Two, page 3"),
        (SCRIVENER, "River, paragraph 1"),
        (SCRIPTS["final draft"], "EXT. RIVER - DAY, paragraph 1"),
        (CLEAN, ""),
    ],
)
def test_a_place_that_the_writer_can_find(tmp_path, files, locator):
    document = opened(tmp_path, files).documents[-1]
    assert document.locator(document.text.index("brown")) == locator


def test_tracked_changes_are_accepted():
    changed = (
        "<w:r><w:t>It was </w:t></w:r><w:del><w:r><w:delText>red</w:delText></w:r></w:del>"
        "<w:ins><w:r><w:t>bl</w:t></w:r></w:ins><w:r><w:t>ue.</w:t></w:r>"
    )
    assert conversion.convert(".docx", word(changed)).text.strip() == "It was blue."


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>/ID[<00><00>]"
UNREADABLE = {
    "2.docx": (b"PK\x03\x04 torn", "damaged"),
    "3.docx": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "password"),
    "2.pdf": (b"%PDF-1.4 torn", "damaged"),
    "3.pdf": (pdf([], []), "scan"),
    "4.pdf": (pdf(["Secret"], trailer=LOCK), "password"),
    "2.fdx": ("<FinalDraft><Content>", "damaged"),
    "3.fdx": ('<!DOCTYPE x [<!ENTITY a "aa">]><FinalDraft>&a;</FinalDraft>', "entities"),
    "2.rtf": ("plain", "not RTF"),
    "2.md": (b"\x89PNG\x00\x00", "not text"),
    "2.odt": (b"PK", "Save it as"),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_an_unreadable_file_is_named_and_the_rest_is_read(tmp_path, name):
    content, cause = UNREADABLE[name]
    snapshot = opened(tmp_path, {"chapters/1.md": STORY, f"chapters/{name}": content, f"old/{name}": content})
    assert [(p.file, cause in p.message, p.unchecked) for p in snapshot.problems] == [
        (f"chapters/{name}", True, True)
    ]
    assert [document.file for document in snapshot.documents] == ["chapters/1.md"]


def test_an_archive_cannot_expand_without_bound(tmp_path, monkeypatch):
    monkeypatch.setattr(word_format, "LARGEST_TEXT", 10**6)
    stream = BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 2 * 10**6)
    assert "unpacks to more than 1 MB" in opened(tmp_path, {"1.docx": stream.getvalue()}).problems[0].message
