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


def test_a_thread_may_be_meant_for_a_later_book(writer):
    writer.save("manuscript/01.md", "Someone had hidden a sealed blue envelope behind the clock.\n")
    writer.save("manuscript/02.md", "Ines rowed across.\n\n***\n\nShe rowed back.\n")
    (thread,) = writer.ids()
    assert writer.run("dismiss", "--id", thread, "--later")[1].startswith("Meant for a later book")
    assert b"later = [" in writer.load("continuity-decisions.toml")
    assert writer.ids() == []
    writer.run("dismiss", "--id", thread, "--undo")
    assert writer.ids() == [thread]


def test_only_a_thread_can_wait_for_a_later_book(writer):
    status, said = writer.run("dismiss", "--id", writer.ids()[0], "--later")
    assert status == 2 and "Only a thread" in said
