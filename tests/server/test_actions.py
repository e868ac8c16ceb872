"""What the writer tells the checker from the editor: scenes' times, new facts, and who is who."""

from lsprotocol import types

from tests.server.editor import BIBLE, BOOK, NOTE, ONE, OPENING, TWO

TIMELINE = {"bible/timeline.md": "# Timeline\n\n1. The storm (chapter 1)\n2. The funeral (chapter 2)\n"}


async def test_a_lens_shows_a_scenes_time_and_sets_it(start):
    answers = iter(["before the storm", "after the storm", "now"])

    def answering(editor):
        @editor.client.feature(types.WINDOW_SHOW_MESSAGE_REQUEST)
        def choose(params):
            wanted = next(answers)
            return next(action for action in params.actions if action.title == wanted)

    async def lenses():
        found = await editor.client.text_document_code_lens_async(types.CodeLensParams(editor.document(TWO)))
        return [lens.command for lens in found]

    editor = await start(BOOK | TIMELINE, prepare=answering)
    editor.open(TWO)
    when, branch = await lenses()
    assert (when.title, branch.title) == ("When: now, after “The storm”", "Branch: main")

    await editor.run(when)
    assert editor.text(TWO) == BOOK[TWO].replace("The tide", "<!-- when: before the storm -->\n\nThe tide")
    when, branch = await lenses()
    assert when.title == "When: before the storm"
    await editor.run(when)
    assert editor.text(TWO).count("when:") == 1 and "when: after the storm" in editor.text(TWO)

    editor.replace(TWO, editor.text(TWO), "\n\n")
    marked = editor.text(TWO)
    await editor.run(when)  # the lens of a scene that has gone
    await editor.run(branch)
    assert editor.text(TWO) == marked
    assert ["has changed" in told.message for told in editor.client.messages] == [True, False]

    editor.configure(sceneLenses=False)
    assert await lenses() == []


async def test_a_fact_and_a_newcomer_are_added_to_the_bible(start):
    editor = await start(BOOK | {ONE: OPENING + "\nZoë's red hair dripped. “Hurry,” said Tobit.\n"})
    editor.open(ONE)
    editor.apply((await editor.actions(ONE, "red"))["Add “hair colour: red” to the note on Zoë Marsh"].edit)
    assert editor.text(BIBLE) == f"{NOTE}\n- Hair colour: red\n"
    assert await editor.actions(ONE, "red") == {}

    editor.apply((await editor.actions(ONE, "Tobit"))["Add Tobit to the bible"].edit)
    assert editor.text("bible/Tobit.md") == "# Tobit\n"
    assert await editor.actions(ONE, "Tobit") == {}


async def test_two_names_are_ruled_one_person_or_two(start):
    story = OPENING + "\nMarguerite hauled the net. Marguerite swore.\n\nThen Margeurite coiled the rope.\n"
    editor = await start(BOOK | {ONE: story, "bible/Marguerite.md": "# Marguerite\n\nShe mends nets.\n"})
    for ruling in ("are one person", "are two people"):
        [title] = [title for title in await editor.actions(ONE, "Margeurite") if title.endswith(ruling)]
        await editor.run((await editor.actions(ONE, "Margeurite"))[title].command)
        assert await editor.squiggles(ONE) == []
        [undo] = [a for title, a in (await editor.actions(ONE, "Marguerite")).items() if ruling in title]
        await editor.run(undo.command)
        assert len(await editor.squiggles(ONE)) == 1


async def test_someone_only_seems_dead(start):
    chapters = {ONE: OPENING + "\nZoë died that night.\n", TWO: "# Chapter 2\n\nZoë opened the door.\n"}
    editor = await start(BOOK | chapters)
    actions = await editor.actions(TWO, "Zoë opened")
    assert any(title.startswith("Mark this scene as before") for title in actions)
    await editor.run(actions["Zoë Marsh only seems dead"].command)
    assert await editor.squiggles(TWO) == []
    await editor.run((await editor.actions(TWO, "Zoë"))["Undo “Zoë Marsh only seems dead”"].command)
    assert len(await editor.squiggles(TWO)) == 1
