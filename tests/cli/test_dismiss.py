def test_a_dismissal_persists_and_can_be_undone(writer):
    [name] = writer.ids()
    assert writer.run("dismiss", "--id", name)[0] == 0
    assert writer.run("check")[0] == 0
    assert [finding["status"] for finding in writer.json("check", "--all")["findings"]] == ["intentional"]
    writer.run("dismiss", "--id", name, "--undo")
    assert writer.ids() == [name]


def test_it_covers_repeats_and_survives_a_rename_but_not_another_point(writer):
    writer.run("dismiss", "--id", *writer.ids())
    (writer.root / "manuscript/01.md").rename(writer.root / "manuscript/01-arrival.md")
    writer.save("manuscript/02.md", "Ines opened her brown eyes.\n\nIt rained.\n\nInes shut her blue eyes.")
    assert [finding["quote"] for finding in writer.json("check")["findings"]] == ["blue eyes"]


def test_a_damaged_decisions_file_is_left_as_it_is(writer):
    name = writer.ids()[0]
    writer.save("continuity-decisions.toml", "<<<<<<< ours")
    assert writer.run("dismiss", "--id", name)[0] == 2
    assert writer.load("continuity-decisions.toml") == b"<<<<<<< ours"
