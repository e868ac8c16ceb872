import pytest

from continuity_ls.workspace.documents import Role
from continuity_ls.workspace.snapshot import assemble
from tests.workspace.reading import NOTE, STORY, in_role, messages, stories


@pytest.mark.parametrize(
    "order",
    [
        "2.md|10.md",
        "Prologue.md|Chapter Two.md|Chapter Ten.md|Chapter Twenty-One.md|Epilogue.md",
        "iv.md|v.md|ix.md|x.md",
        "ch3.md|ch3a.md|ch3b.md|ch4.md",
        "Scene 1.2.md|Scene 1.10.md|Scene 2.1.md",
        "part-one/b1.md|part-two/a1.md|part-five/a1.md",
        "ch14.md|ch15.md|chapters/ch16.md|chapters/ch17.md",
        "Book One/chapters/1.md|Book One/chapters/2.md|Book Two/chapters/1.md",
        "night-one.md|night-two.md|night-three.md",
        "S01E02.md|S01E10.md|S02E01.md",
        "2024-02-09.md|2024-10-01.md",
        "1 Three Sisters.md|2 One Last Drink.md",
    ],
)
def test_order_from_names(order):
    files = order.split("|")
    snapshot = assemble(stories(*reversed(files)))
    assert (in_role(snapshot), messages(snapshot)) == (files, [])


@pytest.mark.parametrize(
    "opening", ["# Chapter {}\n\n", "---\nchapter: {}\n---\n", "---\nchapterTitle: Chapter {}\n---\n"]
)
def test_order_from_within(opening):
    texts = {file: opening.format(n) + STORY.format(n) for n, file in enumerate(["Weir.md", "Ash.md"], 1)}
    assert in_role(assemble(texts)) == ["Weir.md", "Ash.md"]


def test_front_matter_overrules_stale_numbers():
    texts = {
        f"0{3 - n} x.md": f"---\ntype: scene\nact: 1\nsequence: {n}\n---\n{STORY.format(n)}" for n in (1, 2)
    }
    assert in_role(assemble(texts)) == ["02 x.md", "01 x.md"]


def test_an_unknown_order_is_queried_until_it_is_set():
    snapshot = assemble(stories("Weir.md", "Ash.md"))
    assert "`order`" in messages(snapshot)[0]
    settled = snapshot.edited("continuity.toml", 'order = ["Weir.md", "Ash.md"]')
    assert (in_role(settled), messages(settled)) == (["Weir.md", "Ash.md"], [])


def longform(*scenes, draft=1):
    keys = f"format: scenes, title: Tide, draftNumber: {draft}, sceneFolder: /, scenes: [{', '.join(scenes)}]"
    return f"---\nlongform: {{{keys}}}\n---\n"


@pytest.mark.parametrize(
    ("index", "text"),
    [
        ("Index.md", longform("The Weir", "[Ash]")),
        ("SUMMARY.md", "# Summary\n\n[Weir](The%20Weir.md)\n\n- [Ash](./Ash.md)\n- [Draft]()\n"),
        ("_quarto.yml", "book:\n  chapters:\n    - The Weir.md\n    - part: Two\n      chapters: [Ash.md]\n"),
        ("Book.txt", "The Weir.md\nAsh.md\n"),
    ],
)
def test_order_from_an_index(index, text):
    snapshot = assemble(
        stories("src/Ash.md", "src/The Weir.md") | {f"src/{index}": text, "src/cast.md": NOTE}
    )
    assert (in_role(snapshot), messages(snapshot)) == (["src/The Weir.md", "src/Ash.md"], [])
    assert in_role(snapshot, Role.BIBLE) == ["src/cast.md"]


def test_indexes_with_one_title_are_drafts():
    indexes = {"a/Index.md": longform("x", draft=2), "b/Index.md": longform("x", draft=1)}
    assert in_role(assemble(stories("a/x.md", "b/x.md") | indexes)) == ["a/x.md"]


def test_an_emptied_index_loses_nothing():
    assert in_role(assemble(stories("1.md", "2.md") | {"Index.md": longform()})) == ["1.md", "2.md"]


@pytest.mark.parametrize(
    ("listing", "cause"),
    [
        ("a.md\nb.md\n../../secret.md", "outside the project"),
        ("a.md\nb.md\n/etc/secret.md", "outside the project"),
        ("a.md\nb.md\nc.md", "no such file"),
        ("a.md", "not listed"),
    ],
)
def test_an_index_that_does_not_match_the_files(listing, cause):
    snapshot = assemble(stories("manuscript/a.md", "manuscript/b.md") | {"manuscript/Book.txt": listing})
    assert [cause in message for message in messages(snapshot)] == [True]
