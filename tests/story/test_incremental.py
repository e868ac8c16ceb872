import random
from pathlib import Path

import pytest

from continuity_ls.checks import registry
from continuity_ls.engine import Engine
from continuity_ls.story.story import Story, derived
from continuity_ls.workspace.snapshot import assemble
from tests.stories import parser, read

DEMO = Path(__file__).parents[2] / "fixtures/the-ferry-at-orl"
INSERTS = [
    "Oren died that night.",
    "Corvina cannot read.",
    "Corvina read the letter twice.",
    "“You have blue eyes, Ines,” said Marek Sorrel.",
    "She was twenty years old.",
    "Ines threw the iron key into the river.",
    "Ines dived in and swam across.",
    "The next day was Friday.",
    "Orren smiled.",
    "* * *",
    "<!-- when: before the flood -->",
    "Ten years earlier.",
    "# Chapter Nine",
]


def edited(texts, chance):
    texts, file = dict(texts), chance.choice(sorted(texts))
    paragraphs = texts[file].split("\n\n")
    at = chance.randrange(len(paragraphs))
    ways = {"insert": 8, "append": 6, "cut": 4, "move": 3, "retitle": 2, "rename": 1, "delete": 0.3}
    match chance.choices(list(ways), list(ways.values()))[0]:
        case "retitle":
            title = chance.choice([": Ines", ": Prologue", " (dream)", ", 1890", ": Ten years earlier"])
            paragraphs = [each + title * each.startswith("#") for each in paragraphs]
        case "insert":
            paragraphs.insert(at + 1, chance.choice(INSERTS))
        case "append":
            paragraphs[at] += " " + chance.choice(INSERTS[:9])
        case "cut":
            paragraphs[at] = ""
        case "move":
            paragraphs.insert(chance.randrange(len(paragraphs)), paragraphs.pop(at))
        case "rename":
            del texts[file]
            file = f"{file.partition('/')[0]}/{chance.randrange(99):02}.md"
        case "delete":
            del texts[file]
            return texts
    return texts | {file: "\n\n".join(paragraphs)}


@pytest.mark.parametrize("seed", range(4))
def test_after_any_edits_the_findings_equal_a_cold_check(seed):
    chance = random.Random(seed)
    texts = {
        path.relative_to(DEMO).as_posix(): path.read_text("utf-8") for path in sorted(DEMO.rglob("*.md"))
    }
    engine = Engine(parser())
    for _ in range(25):
        texts = edited(texts, chance)
        if chance.random() < 0.3:
            engine.update(assemble(texts), keeps_cast=True)
            texts = edited(texts, chance) if chance.random() < 0.5 else texts
        report = engine.update(assemble(texts))
        assert report == Engine(parser()).update(assemble(texts))
        assert report.complete


def test_an_edit_parses_one_paragraph():
    parsed = []
    engine = Engine(lambda texts: parsed.extend(texts) or parser()(texts))
    snapshot = assemble({"01.md": "Ines rowed.\n\nOren waited.\n\nThe bell rang."})
    engine.update(snapshot)
    parsed.clear()
    engine.update(snapshot.edited("01.md", "Ines rowed.\n\nOren waited alone.\n\nThe bell rang."))
    assert parsed == ["Oren waited alone."]


def test_a_new_alias_leaves_the_other_paragraphs_about_its_bearer_as_they_were():
    text = "Ines Vidal rowed across.\n\nInes shipped her oars.\n\nInes Vidal sat down."
    engine = Engine(parser())
    engine.update(assemble({"01.md": text, "02.md": "The bell rang."}))
    before = list(engine.story.settings[0].passages)
    engine.update(engine.snapshot.edited("02.md", "The bell rang for Miss Vidal."))
    assert "Miss Vidal" in engine.story.cast.aliases_of(engine.story.cast.named("Ines"))
    assert engine.story.settings[0].passages == before


def test_a_new_heading_parses_nothing_else_and_still_names_the_narrator():
    parsed = []
    engine = Engine(lambda texts: parsed.extend(texts) or parser()(texts))
    other = {"01.md": "Ines rowed.\n\n“Come in,” said Ines."}
    text = "\n\nIt rained.\n\nThe bell rang.\n\nI closed my eyes.\n\nI slept."
    engine.update(assemble({**other, "02.md": f"# Chapter 2{text}"}))
    parsed.clear()
    engine.update(engine.snapshot.edited("02.md", f"# Chapter 2: Rain{text}"))
    assert parsed == ["Chapter 2: Rain"]
    engine.update(engine.snapshot.edited("02.md", f"# Chapter 2: Ines{text}"))
    assert engine.story.settings[-1].passages[-1].tokens[0].entity.name == "Ines"


@pytest.mark.parametrize("at", [3, 57])
def test_a_scene_that_is_split_or_joined_keeps_its_longer_part(at):
    lines = ["# One", *(f"Ines rowed for {n} hours. She was tired." for n in range(60))]
    lines[2], lines[-1] = "Ines shut her grey eyes.", "Ines opened her brown eyes."
    engine = Engine(parser())
    engine.update(assemble({"01.md": "\n\n".join(lines)}))
    middle = engine.story.settings[0].passages[30]
    for texts in ([*lines[:at], "* * *", *lines[at:]], lines):
        snapshot = assemble({"01.md": "\n\n".join(texts)})
        assert engine.update(snapshot) == Engine(parser()).update(snapshot)
        assert engine.report.findings
        assert any(middle in setting.passages for setting in engine.story.settings)


def test_typing_a_new_last_chapter_never_starts_the_checks_afresh():
    text, typed = "# The ferry\n\nInes rowed.\n\n", "* * *\n\n# The bell\n\nIt rang."
    story = Story(parser())
    story.update(assemble({"01.md": text}))
    for end in range(len(typed)):
        assert story.update(assemble({"01.md": text + typed[: end + 1]})) is not None


def test_a_scene_break_concerns_only_the_checks_that_looked_across_it():
    asked = []

    @derived
    def following(story, scene):
        asked.append(scene.chapter)
        return next(story.beyond(scene), None)

    engine = read(*(f"Ines rowed for {n} hours.\n\nOren waited." for n in (2, 3, 4)))
    story, file = engine.story, engine.snapshot.documents[1].file
    scenes = list(story.settings)
    assert [following(story, scene) for scene in scenes] == [*scenes[1:], None]
    engine.update(engine.snapshot.edited(file, engine.snapshot.text(file).replace("Oren", "* * *\n\nOren")))
    assert [following(story, scene) for scene in scenes] == [scenes[1], story.settings[2], None]
    assert asked == [1, 2, 3, 2]


def test_typing_and_cutting_leaves_nothing_behind():
    def held():
        engine.update(snapshot)
        engine.update(snapshot)  # what nothing reads any more is let go one update later
        return len(engine.story.memo._cells), len(engine.story.reader.index.keys())

    text = "Ines closed her grey eyes.\n\nOren threw the iron key into the river."
    engine, snapshot = Engine(parser()), assemble({"01.md": text})
    before = held()
    for sentence in INSERTS:
        engine.update(snapshot.edited("01.md", f"{text}\n\n{sentence}"))
    assert held() == before


def test_trying_repairs_leaves_the_findings_as_they_were():
    engine = read("Ines closed her brown eyes.", bible="# Ines\nEyes: grey")
    before = engine.report
    assert engine.repairs(before.findings[0]).verified
    assert engine.report == before


def test_a_check_that_throws_is_reported_and_the_others_still_run():
    def broken(story):
        raise RuntimeError("out of ink")

    registry.whole_story(broken)
    try:
        report = Engine(parser()).update(
            assemble({"01.md": "Ines shut her grey eyes. Ines opened her brown eyes."})
        )
    finally:
        registry.story_checks.remove(broken)
    assert not report.complete
    assert [finding.code for finding in report.findings] == ["attribute", "setup"]
    assert "out of ink" in report.findings[1].message
