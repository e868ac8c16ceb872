"""The story's memory at hand: hover, navigation, completion, symbols and renaming."""

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.server.editor import ONE, TWO

NOTE, BROTHER, SCRIPT = "bible/Agnes Thorne.md", "bible/Will Thorne.md", "manuscript/03.fountain"
BOOK = {
    NOTE: "---\naliases: [Nessie]\n---\n# Agnes Thorne\n\n- Eyes: grey\n",
    BROTHER: "# Will Thorne\n\nHe lodges with [[Agnes Thorne]] in [her house](Agnes%20Thorne.md).\n",
    "bible/timeline.md": "# Timeline\n\n1. The wreck (chapter 1)\n2. The inquest (chapter 2)\n",
    "bible/ashore.md": "---\nbranch: ashore\nfrom: the wreck\n---\nNobody sails.\n",
    ONE: "# Chapter 1\n\nAgnes Thorne lit the lamp. Agnes' hands shook.\n\n"
    "***\n\n“Nessie!” called Will Thorne.\n",
    TWO: "# Chapter 2\n\n<!-- pov: Agnes -->\n"
    "The coroner nodded to Barnaby. “Will you sit?” he asked _Agnes_.\n",
    SCRIPT: "INT. LIGHTHOUSE - NIGHT\n\nAGNES climbs the stair.\n\nAGNES (V.O.)\nI heard the bell.\n",
}


async def rename(editor, file, words, new):
    params = types.RenameParams(**editor.at(file, words), new_name=new)
    editor.apply(await editor.client.text_document_rename_async(params))


async def test_definition_references_highlights_and_symbols(start):
    editor = await start(BOOK)
    client = editor.client

    async def definition(file, words):
        params = types.DefinitionParams(**editor.at(file, words))
        return editor.located(await client.text_document_definition_async(params))

    assert await definition(ONE, "Nessie") == await definition(SCRIPT, "AGNES (") == (NOTE, "Agnes Thorne")
    assert await definition(TWO, "Barnaby") == (TWO, "Barnaby")

    params = types.ReferenceParams(context=types.ReferenceContext(True), **editor.at(ONE, "Nessie"))
    found = [editor.located(place) for place in await client.text_document_references_async(params)]
    in_story = [
        (ONE, "Agnes Thorne"),
        (ONE, "Agnes"),
        (ONE, "Nessie"),
        (TWO, "Agnes"),
        *[(SCRIPT, "AGNES")] * 2,
    ]
    assert found[-6:] == in_story and (NOTE, "Agnes Thorne") in found

    lit = await client.text_document_document_highlight_async(
        types.DocumentHighlightParams(**editor.at(ONE, "Agnes"))
    )
    assert [editor.words(ONE, each.range) for each in lit] == ["Agnes Thorne", "Agnes", "Nessie"]

    [chapter] = await client.text_document_document_symbol_async(
        types.DocumentSymbolParams(editor.document(ONE))
    )
    assert chapter.name == "Chapter 1"
    assert [scene.name for scene in chapter.children] == [
        "Agnes Thorne lit the lamp. Agnes'…",
        "“Nessie!” called Will Thorne.",
    ]

    symbols = await client.workspace_symbol_async(types.WorkspaceSymbolParams("ness"))
    assert (symbols[0].name, editor.file(symbols[0].location.uri)) == ("Agnes Thorne (Nessie)", NOTE)


async def test_a_name_shows_its_state_at_that_point(start):
    dyed = "# Chapter 2\n\nAgnes dyed her hair black.\n\nLater Agnes went out.\n"
    editor = await start(BOOK | {NOTE: "# Agnes Thorne\n\n- Hair: red\n", TWO: dyed})
    now, later = (await editor.hover(ONE, "Agnes")).split("Not yet true")
    assert "red" in now and "black" in later
    now, earlier = (await editor.hover(TWO, "Agnes went")).split("No longer true")
    assert "black" in now and "red" in earlier
    assert await editor.hover(ONE, "lit") is None

    params = {"textDocument": {"uri": editor.uri(TWO)}, "position": {"line": 2, "character": 0}}
    story = await editor.client.protocol.send_request_async("continuity/story", params)
    assert [(event.name, event.isPast) for event in story.timeline] == [
        ("The wreck", True),
        ("The inquest", False),
    ]
    assert [(member.name, member.inScene) for member in story.cast[:2]] == [
        ("Agnes Thorne", True),
        ("Will Thorne", False),
    ]
    assert [(fact.value, fact.tense) for fact in story.cast[0].facts] == [("red", "now"), ("black", "later")]


async def test_completion(start):
    editor = await start(BOOK)
    editor.open(ONE)

    async def offered(typed):
        editor.type(ONE, [f"\n{typed}"])
        params = types.CompletionParams(editor.document(ONE), editor.position(ONE, len(editor.text(ONE))))
        items = (await editor.client.text_document_completion_async(params)).items
        return [(editor.words(ONE, item.text_edit.range), item.text_edit.new_text) for item in items]

    assert (await offered("Then Ag"))[:2] == [("Ag", "Agnes"), ("Ag", "Agnes Thorne")]
    assert ("NE", "NESSIE") in await offered("NE")
    assert await offered("and ag") == []
    assert ("before the in", "before the inquest") in await offered("<!-- when: before the in")
    assert await offered("%% branch:") == [("", " main"), ("", " ashore")]


async def test_rename_reaches_possessives_cues_markers_links_and_the_note(start):
    editor = await start(BOOK)
    await rename(editor, ONE, "Agnes'", "Mirela")
    assert editor.text(ONE) == BOOK[ONE].replace("Agnes'", "Mirela's").replace("Agnes", "Mirela")
    assert editor.text(SCRIPT) == BOOK[SCRIPT].replace("AGNES", "MIRELA")
    for old, new in ((TWO, TWO), (BROTHER, BROTHER), (NOTE, "bible/Mirela Thorne.md")):
        assert editor.text(new) == BOOK[old].replace("Agnes", "Mirela")


async def test_rename_spares_a_relative_and_a_verb_and_keeps_links_whole(start):
    def cannot_move_files(editor):
        editor.capabilities.workspace.workspace_edit.resource_operations = []

    editor = await start(BOOK, prepare=cannot_move_files)
    await rename(editor, ONE, "Agnes Thorne", "Agnes Pike")
    assert editor.text(ONE) == BOOK[ONE].replace("Agnes Thorne", "Agnes Pike")
    assert editor.text(BROTHER) == BOOK[BROTHER].replace("Thorne]]", "Thorne|Agnes Pike]]")

    await rename(editor, ONE, "Will", "Tobit Thorne")
    assert "called Tobit Thorne" in editor.text(ONE) and "Will you sit" in editor.text(TWO)

    for new, reason in (("Barnaby", "already means"), ("../x", "only letters")):
        with pytest.raises(JsonRpcException, match=reason):
            await rename(editor, ONE, "Agnes'", new)
