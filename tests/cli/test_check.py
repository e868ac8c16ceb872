def test_text_shows_the_line_the_underline_and_the_evidence(writer):
    status, output = writer.run("check")
    assert status == 1
    assert "error[attribute]: Ines's" in output
    assert "    --> manuscript/01.md:3:38\n" in output
    assert (
        f"    3 | The café 🌊 was shut. Ines closed her brown eyes.\n      | {' ' * 38}{'^' * 10}\n" in output
    )
    assert f"    ::: bible/Ines.md:3:1\n    3 | Eyes: grey\n      | {'-' * 10}\n" in output
    assert output.endswith("1 error. Read 2 files, 1 scene and 2 facts.\n")


def test_json_counts_code_points_from_one(writer):
    [finding] = writer.json("check")["findings"]
    assert (finding["file"], finding["quote"]) == ("manuscript/01.md", "brown eyes")
    assert (finding["start"], finding["end"]) == ({"line": 3, "column": 38}, {"line": 3, "column": 48})
    assert (finding["code"], finding["severity"], finding["status"]) == ("attribute", "error", "open")
    assert [evidence["quote"] for evidence in finding["evidence"]] == ["Eyes: grey"]


def test_github_annotations_escape_their_fields(writer):
    (writer.root / "manuscript/01.md").rename(writer.root / "manuscript/one, 100%.md")
    _, output = writer.run("check", "--format", "github")
    assert output.startswith("::error file=manuscript/one%2C 100%25.md,line=3,col=38,")


def test_a_clean_book_says_how_much_was_read(writer):
    writer.save("manuscript/01.md", "Ines closed her grey eyes.")
    assert writer.run("check") == (0, "No contradictions found. Read 2 files, 1 scene and 2 facts.\n")


def test_one_file_is_checked_within_its_project(writer):
    writer.save("manuscript/02.md", "Ines brushed her red hair.")
    assert [f["quote"] for f in writer.json("check", "manuscript/02.md")["findings"]] == ["red hair"]


def test_many_repeats_are_one_warning_that_lists_each_site(writer):
    writer.save(
        "manuscript/02.md", "Ines opened her brown eyes.\n\nIt rained.\n\nInes rubbed her brown eyes."
    )
    [finding] = writer.json("check")["findings"]
    assert finding["severity"] == "warning"
    assert [e["start"]["line"] for e in finding["evidence"] if e.get("repeat")] == [1, 5]


def test_an_id_survives_edits_above_it(writer):
    before = writer.ids()
    writer.save("manuscript/01.md", b"It was late.\n\n" + writer.load("manuscript/01.md"))
    assert writer.ids() == before


def test_escape_codes_in_the_manuscript_do_not_reach_the_terminal(writer):
    writer.save("manuscript/01.md", "It rang \x1b]0;x\x07 twice. Ines closed her brown eyes.")
    status, output = writer.run("check")
    assert status == 1
    assert "\x1b" not in output


def test_a_missing_path_is_named(writer):
    assert writer.run("check", "nowhere") == (2, "error: nowhere: no such file or folder.\n")


def test_nothing_to_check_is_not_approval(writer):
    (writer.root / "manuscript/01.md").unlink()
    status, output = writer.run("check")
    assert status == 2
    assert "no manuscript to check" in output


def test_an_unreadable_file_is_named_and_the_rest_are_checked(writer):
    writer.save("manuscript/02.md", bytes(range(256)) * 8)
    status, output = writer.run("check")
    assert status == 2
    assert "manuscript/02.md" in output
    assert "brown eyes" in output


def test_broken_settings_and_front_matter_are_named(writer):
    writer.save("continuity.toml", "checks = [")
    writer.save("manuscript/02.md", "---\npov: [Ines\n---\nIt rained.")
    found = {(finding["code"], finding["file"]) for finding in writer.json("check")["findings"]}
    assert found == {
        ("attribute", "manuscript/01.md"),
        ("setup", "continuity.toml"),
        ("setup", "manuscript/02.md"),
    }


def test_a_check_can_be_turned_off(writer):
    writer.save("continuity.toml", "[checks]\nattribute = false\n")
    assert writer.ids() == []
