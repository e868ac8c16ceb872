import pytest


def test_a_diff_changes_nothing(writer):
    before = writer.load("manuscript/01.md")
    status, output = writer.run("fix")
    assert status == 0
    assert "+The café 🌊 was shut. Ines closed her grey eyes." in output
    assert writer.load("manuscript/01.md") == before


def test_write_needs_names(writer):
    status, output = writer.run("fix", "--write")
    assert status == 2
    assert "--id" in output


def test_write_applies_only_what_is_named(writer):
    writer.save("manuscript/02.md", "Ines brushed her red hair.")
    eyes, hair = writer.ids()
    assert writer.run("fix", "--id", hair, "--write")[0] == 0
    assert writer.load("manuscript/02.md") == b"Ines brushed her black hair."
    assert writer.ids() == [eyes]


def test_two_repairs_in_one_line(writer):
    writer.save("manuscript/01.md", "Ines shook her red hair. Ines shut her blue eyes.")
    first, second = writer.ids()
    writer.run("fix", "--id", first, "--id", second, "--write")
    assert writer.load("manuscript/01.md") == b"Ines shook her black hair. Ines shut her grey eyes."


def test_the_bible_can_be_changed_instead(writer):
    writer.run("fix", "--id", *writer.ids(), "--keep", "prose", "--write")
    assert b"Eyes: brown" in writer.load("bible/Ines.md")


def test_a_repair_that_would_break_another_chapter_is_withheld(writer):
    writer.save("manuscript/02.md", "Ines opened her grey eyes.")
    status, output = writer.run("fix", "--id", *writer.ids(), "--keep", "prose", "--write")
    assert status == 1
    assert "Withheld" in output
    assert "manuscript/02.md" in output
    assert b"Eyes: grey" in writer.load("bible/Ines.md")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encoding_and_line_ends_are_kept(writer, encoding):
    text = "The café was shut, and she said “no” to the rain.\r\n\r\nInes closed her brown eyes.\r\n"
    writer.save("manuscript/01.md", text.encode(encoding))
    writer.run("fix", "--id", *writer.ids(), "--write")
    assert writer.load("manuscript/01.md") == text.replace("brown", "grey").encode(encoding)


def test_an_unknown_id_is_an_error(writer):
    status, output = writer.run("fix", "--id", "feedface")
    assert status == 2
    assert "feedface" in output
