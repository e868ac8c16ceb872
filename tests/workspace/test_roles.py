import pytest

from continuity_ls.workspace.documents import Role
from continuity_ls.workspace.snapshot import assemble
from tests.workspace.reading import NOTE, STORY, in_role, messages, stories

BOOK = stories("chapters/01.md", "chapters/02.md") | {"characters/Brisa.md": NOTE}
OTHER = STORY.format("heron")
PROSE_NOTE = "Osk is a ferryman. He has one eye."
SPANISH = (
    "La marea había bajado cuando llegó a los escalones, y las barcas yacían de costado sobre el fango. "
    "Las contó dos veces. Faltaba una, y supo enseguida de quién era y adónde había ido."
)


def role_of(file, text):
    return next(entry.role for entry in assemble(BOOK | {file: text}).files if entry.file == file)


@pytest.mark.parametrize(
    "file",
    [
        "people.txt",
        "Who's who.md",
        "story notes.txt",
        "Osk.md",
        "02 Worldbuilding/The Archive.md",
        "outlines/characters/Osk.md",
        "plot/timeline.md",
        "chapters/00-characters.md",
        "notes/Old Osk.md",
        "Character Outlines/Osk.md",
    ],
)
def test_notes(file):
    assert role_of(file, PROSE_NOTE) is Role.BIBLE


@pytest.mark.parametrize(
    "file",
    [
        "chapters/03 The Archive.md",
        "chapters/03-notes.md",
        "chapters/03 The Old Mill.MD",
        "chapters/03-cut.md",
        "chapters/The Plan.md",
        "Notes from the Weir.md",
        "published/03.md",
        "Previous Books/Low Tide.md",
    ],
)
def test_story_whatever_its_title(file):
    assert role_of(file, OTHER) is Role.MANUSCRIPT


@pytest.mark.parametrize(
    "file",
    [
        "README.md",
        "chapters_old/01.md",
        "99_Archive/Old_Drafts/01.md",
        "z_Templates/Scene.md",
        "characters/character-template.md",
        "Translation/RU/01.md",
        "outlines/plot/chapter-01-outline.md",
        "structure/chapter-plans/ch01-plan.md",
        "00 Ideas/twist.md",
        "exports/book.md",
        "chapters/ep1_shots.md",
        "drafts/01.md",
        "chapters/01 old.md",
        "chapters/01 - Copy.md",
        "chapters/01 (Osk's conflicted copy 2024-03-01).md",
        "deleted scenes.md",
    ],
)
def test_not_canon(file):
    assert role_of(file, OTHER) is Role.IGNORED
    assert in_role(assemble(BOOK | {file: OTHER})) == ["chapters/01.md", "chapters/02.md"]


@pytest.mark.parametrize(
    "file", ["story.txt", "untitled.md", "output/ep1.md", "notes/chapter 1.md", "The World.md"]
)
def test_the_only_story_is_read_wherever_it_is(file):
    assert in_role(assemble({file: OTHER})) == [file]


@pytest.mark.parametrize("text", ["She rowed.", "The weir is high. Brisa has one oar."])
def test_a_very_short_manuscript(text):
    assert in_role(assemble({"Slack Water.md": text, "people.txt": NOTE})) == ["Slack Water.md"]


def test_an_outline_serves_when_there_are_no_other_notes():
    assert in_role(assemble({"01.md": OTHER, "outline.md": PROSE_NOTE}), Role.BIBLE) == ["outline.md"]


@pytest.mark.parametrize("file", ["manuscript.md", "chapters/full-manuscript.md", "Slack Water.txt"])
def test_a_compiled_copy(file):
    assert (
        role_of(file, f"# Chapter 1\n\n{BOOK['chapters/01.md']}\n# Chapter 2\n\n{BOOK['chapters/02.md']}")
        is Role.IGNORED
    )


def test_chapters_that_begin_alike_are_not_copies():
    assert in_role(assemble({"01.md": OTHER, "02.md": OTHER})) == ["01.md", "02.md"]


@pytest.mark.parametrize(
    ("old", "new"), [("draft_1", "draft_2"), ("First Draft", "Second Draft"), ("v9", "final")]
)
def test_only_the_latest_draft(old, new):
    snapshot = assemble(stories(f"{old}/01.md", f"{new}/01.md"))
    assert (in_role(snapshot), messages(snapshot)) == ([f"{new}/01.md"], [])


def test_a_revision_beside_its_original_is_queried():
    snapshot = assemble(stories("Scene 1.md", "Scene 1 (Revised).md"))
    assert in_role(snapshot) == ["Scene 1 (Revised).md"]
    assert "`roles.ignored`" in messages(snapshot)[0]
    settled = snapshot.edited("continuity.toml", 'roles.ignored = ["Scene 1 (Revised).md"]')
    assert (in_role(settled), messages(settled)) == (["Scene 1.md"], [])


@pytest.mark.parametrize(
    "setup",
    [
        {".gitignore": "spare/\n"},
        {"spare/.gitignore": "*.md"},
        {".obsidian/templates.json": '{"folder": "spare"}'},
    ],
)
def test_other_tools_settings_are_honoured(setup):
    assert in_role(assemble(BOOK | {"spare/03.md": OTHER} | setup), Role.IGNORED) == ["spare/03.md"]


def test_the_narrowest_setting_wins():
    settings = '[roles]\nmanuscript = ["old/kept.md"]\nbible = ["old"]\nignored = ["chapters/*2.md"]'
    snapshot = assemble(BOOK | {"old/kept.md": OTHER, "old/a.md": NOTE, "continuity.toml": settings})
    assert in_role(snapshot) == ["chapters/01.md", "old/kept.md"]
    assert in_role(snapshot, Role.BIBLE) == ["characters/Brisa.md", "old/a.md"]


@pytest.mark.parametrize("text", [SPANISH, "Лодки лежали на боку, и одной из них не хватало."])
def test_another_language_gets_one_message(text):
    snapshot = assemble({"01.md": text, "02.md": text, "03.md": text})
    assert snapshot.documents == ()
    assert messages(snapshot) == [
        "This file and 2 others are not in English, the only language that is checked."
    ]
