import shutil

import pytest

from continuity_ls.project import export


@pytest.fixture
def writer(writer):
    shutil.rmtree(writer.root / "bible")
    writer.save("manuscript/01.md", "# Chapter 1\n\nInes closed her grey eyes. Oren tugged his red beard.\n")
    writer.save("manuscript/02.md", "# Chapter 2\n\nInes waved. Oren waved back.\n\nOren died that night.\n")
    return writer


def test_notes_have_their_sources_and_serve_as_a_bible(writer):
    assert writer.run("canon", "--export", "bible")[0] == 0
    note = writer.load("bible/characters/Ines.md").decode()
    assert "- Eye colour: grey <!-- Source: manuscript/01.md, line 3: “grey eyes” -->" in note
    assert writer.ids() == []
    writer.save("manuscript/01.md", "# Chapter 1\n\nInes closed her brown eyes.\n")
    (finding,) = writer.json("check")["findings"]
    assert finding["evidence"][0]["file"] == "bible/characters/Ines.md"


def test_what_changes_or_is_disputed_is_left_to_confirm(writer):
    writer.save("manuscript/03.md", "# Chapter 3\n\nInes opened her brown eyes.\n")
    writer.run("canon", "--export", "bible")
    assert b"dead" not in writer.load("bible/characters/Oren.md")
    assert b"Life: dead" in writer.load("bible/README.md")
    assert b"Eye colour: grey" in writer.load("bible/README.md")


def test_a_line_that_would_raise_an_alarm_is_taken_out(writer, monkeypatch):
    stated = export._stated
    monkeypatch.setattr(export, "_stated", lambda fact: stated(fact).replace("grey", "green"))
    writer.run("canon", "--export", "bible")
    assert b"green" not in writer.load("bible/characters/Ines.md")
    assert b"red" in writer.load("bible/characters/Oren.md")
    assert writer.ids() == []


def test_nothing_is_overwritten(writer):
    writer.save(".out/characters/Ines.md", "Mine.")
    assert "as it was" in writer.run("canon", "--export", ".out")[1]
    assert writer.load(".out/characters/Ines.md") == b"Mine."


def test_a_file_is_no_folder(writer):
    status, said = writer.run("canon", "--export", "manuscript/01.md")
    assert status == 2 and "could not be written" in said
