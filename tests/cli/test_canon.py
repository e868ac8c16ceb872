def facts(writer, *arguments):
    return {(fact["subject"], fact["value"]) for fact in writer.json("canon", *arguments)["facts"]}


def test_facts_come_with_their_evidence_and_drift_is_not_canon(writer):
    assert facts(writer) == {("Ines", "grey"), ("Ines", "black")}
    assert "bible/Ines.md:3 “Eyes: grey”" in writer.run("canon")[1]


def test_lines_that_gave_nothing_are_listed(writer):
    assert [line["quote"] for line in writer.json("canon")["unread"]] == ["On balance, a mystery to all."]


def test_about_one_subject(writer):
    writer.save("bible/Oren.md", "# Oren\n\nEyes: blue\n")
    assert facts(writer, "--about", "oren") == {("Oren", "blue")}


def test_at_a_line_or_an_event(writer):
    writer.save("bible/timeline.md", "1. The siege\n2. The peace\n")
    writer.save("bible/Oren.md", "# Oren\n\nOren drowned in the siege.\n")
    assert facts(writer, "--about", "Oren", "--at", "before the siege") == set()
    assert facts(writer, "--about", "Oren", "--at", "after the siege")
    assert facts(writer, "--about", "Oren", "--at", "manuscript/01.md:3")


def test_an_unknown_name_or_event_suggests_the_nearest(writer):
    writer.save("bible/timeline.md", "1. The siege\n2. The peace\n")
    assert "the nearest is “Ines”" in writer.run("canon", "--about", "Inez")[1]
    status, output = writer.run("canon", "--at", "before the seige")
    assert status == 2
    assert "the nearest is “The siege”" in output


def test_files_are_listed_with_their_roles(writer):
    listed = [(entry["file"], entry["role"]) for entry in writer.json("files")["files"]]
    assert listed == [("bible/Ines.md", "bible"), ("manuscript/01.md", "manuscript")]
