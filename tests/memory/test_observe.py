import subprocess
import sys

import pytest


def test_an_empty_folder_will_do(director):
    found = director.observe("Tomas, black hair, deep rough voice", "Tomas talks to Greta at the mill.")
    assert [(r["entity"], r["attribute"], r["value"], r["status"]) for r in found["report"]] == [
        ("Tomas", "hair colour", "black", "new"),
        ("Tomas", "voice pitch", "deep", "new"),
        ("Tomas", "voice timbre", "rough", "new"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Tomas has red hair.",
        "Tomas (red hair) waves at Greta.",
        "Greta (blond) shakes hands with Tomas (red hair).",
        "Character: Tomas\nHair: red",
        "tomas, red hair",
        "TOMAS: RED HAIR",
        "Tomas - hair: red; eyes: blue",
        "Tomas\r\n- hair red\r\n- tall",
        "red hair, green eyes",
        "His hair is red.",
        "A man with red hair rows past.",
        "Red-haired Tomas rows past.",
        "Greta, black hair; Tomas, short, red hair",
        "Tomas rows past, his red hair streaming.",
        "Tomas pulls for the shore, red-haired and grim.",
        "Greta, grey scarf flying, waves to Tomas, whose hair is red.",
        "Greta turns to Tomas. His hair, still wet from the weir, is red.",
        "Tomas, a bear of a man with a mop of red curls, ships the oars.",
        "Tomas doffs his cap to show his hair. It is red.",
        "Tomas: *I shake the spray from my red hair*",
        "ECU on Tomas's hair (red).",
        '{"name": "Tomas", "hair": {"colour": "red", "length": "short"}}',
        '[\n {\n  "hair": {\n   "colour": "red"\n  },\n  "name": "Tomas"\n },\n {"name": "Greta"}\n]',
        "character=Tomas hair_color=red",
        "Tomas, solo, red_hair",
        "Hazel eyes, red hair",
        "Greta, black hair, steers while Tomas, red hair, bails.",
        "Greta, black hair, sits opposite Tomas, red hair.",
        "The oarsman, red-haired and sweating, pulls as he sings.",
        "Tomas steps up to the clerk with red hair and a cough.",
        "Tomas's hair has gone red.",
        "A grey-eyed red-haired man rows past.",
    ],
)
def test_however_it_is_put(director, text):
    report = director.observe(text, "Tomas rows.")["report"]
    assert ("Tomas", "hair colour", "red") in [(r["entity"], r["attribute"], r["value"]) for r in report]


@pytest.mark.parametrize(
    ("prompt", "text", "status"),
    [
        ("Tomas rows.", "Tomas, raven hair", "consistent"),
        ("Tomas rows.", "Tomas, red hair", "drift"),
        ("Tomas rows at sunset.", "Tomas's hair has turned red.", "drift"),
        ("Tomas rows.", "Tomas, red hair. He seems tired.", "drift"),
        ("Tomas rows.", "Tomas, bald", "drift"),
        ("Tomas dyes his hair red.", "Tomas, red hair", "expected"),
        ("Tomas goes blond.", "Tomas, blond hair", "expected"),
        ("Tomas has bleached his hair.", "Tomas, blond hair", "expected"),
        ("Greta dyes Tomas's hair.", "Tomas, red hair", "expected"),
        ("Tomas, thirty years later.", "Tomas, grey hair", "expected"),
        ("Tomas dyes his hair red.", "Tomas, blond hair", "drift"),
        ("Greta dyes her hair while Tomas watches.", "Tomas, red hair", "drift"),
        ("Tomas refuses to dye his hair.", "Tomas, red hair", "drift"),
        ("Tomas cuts his hair.", "Tomas, red hair", "drift"),
        ("Tomas wears a wig.", "Tomas, red hair", "temporary"),
        ("Tomas dances under neon.", "Tomas, pink hair", "temporary"),
        ("Fright leaves Tomas's hair white.", "Tomas, white hair", "expected"),
        ("Tomas has his hair done over in green.", "Tomas, green hair", "expected"),
        ("Greta and Tomas bleach their hair.", "Tomas, blond hair", "expected"),
        ("Tomas washes his hair.", "Tomas, red hair", "drift"),
        ("Tomas looks at the lamp.", "Tomas, red hair", "drift"),
        ("Tomas talks of going blond.", "Tomas, blond hair", "drift"),
        ("Tomas rows, lit by a red flare.", "Tomas, red hair", "temporary"),
        ("Tomas plays the king.", "Tomas, white hair", "temporary"),
        ("Tomas rows.", "Tomas, in a red wig", "temporary"),
        ("Tomas rows.", "The awning turns Tomas's hair red.", "temporary"),
        ("Tomas is covered in flour.", "Tomas, white hair", "temporary"),
        ("Tomas is covered in flour.", "Tomas, red hair", "drift"),
        ("Tomas weighs out flour.", "Tomas, white hair", "drift"),
        ("Greta curses Tomas.", "Tomas, white hair", "expected"),
        ("Tomas curses the tide.", "Tomas, white hair", "drift"),
        ("Tomas lets Greta dye his hair.", "Tomas, red hair", "expected"),
        ("Tomas dances under neon.", "Tomas's hair may be pink.", "ambiguous"),
        ("Tomas rows.", "The picture is grainy. Tomas's hair looks red.", "ambiguous"),
        ("Tomas rows.", "Tomas's hair is red or blond.", "ambiguous"),
        ("Tomas rows.", "Tomas, possibly red hair", "ambiguous"),
        ("Tomas rows.", "Tomas has red hair, though it is hard to tell.", "ambiguous"),
    ],
)
def test_a_difference_in_hair(director, prompt, text, status):
    director.hair("black")
    assert director.statuses(text, prompt)["hair colour"] == status
    assert director.hair("black") == ("drift" if status == "expected" else "consistent")


@pytest.mark.parametrize(
    ("first", "prompt", "then", "attribute", "status"),
    [
        ("red wool coat", "", "Tomas wears a blue coat.", "coat", "drift"),
        ("red wool coat", "", "Tomas, in a crimson overcoat", "coat", "consistent"),
        ("red wool coat", "Tomas changes into a blue jacket.", "Tomas, blue jacket", "coat", "expected"),
        ("red coat", "Tomas swaps his red coat for a blue one.", "Tomas, blue coat", "coat", "expected"),
        ("red coat", "Greta hands Tomas a blue coat.", "Tomas, blue coat", "coat", "expected"),
        ("red coat", "Tomas buys a new coat.", "Tomas, blue coat", "coat", "expected"),
        ("red coat", "Tomas admires a blue coat.", "Tomas, blue coat", "coat", "drift"),
        ("red coat", "Tomas meets Greta, who wears a blue coat.", "Tomas, blue coat", "coat", "drift"),
        ("red tie", "Tomas changes into a clean shirt.", "Tomas, blue tie", "tie", "drift"),
        ("red coat", "Tomas borrows a pen.", "Tomas, coat: blue", "coat", "drift"),
        ("deep voice", "Tomas has a heavy cold.", "Tomas, high voice", "voice pitch", "temporary"),
        ("red coat", "Tomas inherits a coat.", "Tomas, blue coat", "coat", "expected"),
        ("red coat", "Moths ruin Tomas's coat.", "Tomas, blue coat", "coat", "expected"),
        ("red coat", "Tomas changes before supper.", "Tomas, blue coat", "coat", "expected"),
        ("red coat", "Tomas buttons his coat.", "Tomas, blue coat", "coat", "drift"),
        ("red hat", "", "Tomas holds his blue hat.", "hat", "drift"),
        ("long hair", "Tomas sells his hair.", "Tomas, short hair", "hair length", "expected"),
        (
            "smooth voice",
            "Tomas is in bed with bronchitis.",
            "Tomas, rough voice",
            "voice timbre",
            "temporary",
        ),
        ("smooth voice", "Tomas strains his voice.", "Tomas, rough voice", "voice timbre", "temporary"),
        (
            "smooth voice",
            "Tomas strains his voice for good.",
            "Tomas, rough voice",
            "voice timbre",
            "expected",
        ),
        ("gruff voice", "", "Tomas answers gruffly.", "voice timbre", "consistent"),
        ("gruff voice", "", "Tomas answers in a warm voice.", "voice timbre", "ambiguous"),
        ("gruff voice", "", "Tomas, nasal voice", "voice timbre", "drift"),
        ("scar on chin", "", "Tomas, scar on cheek", "scar", "drift"),
        ("husky voice", "", "Tomas, soft voice", "voice timbre", "drift"),
        ("bearded", "", "Tomas, no beard", "beard", "drift"),
        ("deep voice", "", "Tomas speaks in a high, squeaky voice.", "voice pitch", "drift"),
        ("scar on left cheek", "", "Tomas, no scar", "scar", "drift"),
        ("scar on left cheek", "", "Tomas, scar on right cheek", "scar on the cheek", "drift"),
        ("bearded", "Tomas shaves.", "Tomas, clean-shaven", "beard", "expected"),
        ("glasses", "Tomas takes off his glasses.", "Tomas, no glasses", "glasses", "expected"),
    ],
)
def test_other_traits(director, first, prompt, then, attribute, status):
    director.observe(f"Tomas, {first}")
    assert director.statuses(then, prompt)[attribute] == status


@pytest.mark.parametrize(
    "text",
    [
        "Tomas eyes the green door.",
        "Tomas holds up a red coat.",
        "Tomas rows through grey waves.",
        "Tomas fills two glasses.",
        "Tomas passes a waiter in a white jacket.",
        "Tomas ties on a blue hair ribbon.",
        "Tomas fixes his eyes on the blue hills.",
    ],
)
def test_what_is_not_a_look_of_his(director, text):
    assert "Tomas" not in [line["entity"] for line in director.observe(text, "Tomas rows.")["report"]]


def test_no_light_casts_doubt_on_a_first_sighting(director):
    assert director.hair("red", "Tomas reads by candlelight.") == "new"


def test_someone_brought_in_with_a_title_is_known_without_it(director):
    director.observe("Ragnvald, red hair", "Jarl Ragnvald holds court.")
    assert director.statuses("Ragnvald walks off in the rain, black-haired.") == {"hair colour": "drift"}


def test_a_common_word_may_be_a_name(director):
    director.observe("Reed: grey hair", "Reed mends nets.")
    assert director.context("Reed orders whiskey.")["text"] == "Reed: grey hair"


def test_the_third_drift_in_a_row_is_promoted(director):
    colours = ["black", "red", "red", "black", "red", "blond", "red", "red", "red", "red"]
    statuses = [director.hair(colour) for colour in colours]
    assert statuses == ["new", "drift", "drift", "consistent", *["drift"] * 4, "promoted", "consistent"]


def test_promotion_can_be_turned_off(director):
    director.hair("black")
    assert {director.hair("red", "", "--promote-after", "0") for _ in range(4)} == {"drift"}
    assert director.context("Tomas waits.")["text"] == "Tomas: black hair"


def test_nothing_is_promoted_over_the_bible(director):
    director.hair("red")
    director.save("bible/Tomas Reyl.md", "# Tomas Reyl\n\nHair: black\n")
    assert {director.hair("red") for _ in range(4)} == {"drift"}
    assert director.context("Tomas waits.")["text"] == "Tomas Reyl: black hair"


def test_an_id_used_again_is_replaced(director):
    director.hair("black")
    assert {director.hair("red", clip="retake") for _ in range(3)} == {"drift"}
    found = director.observe("Tomas, black hair", clip="retake")
    assert found["replaced"]
    assert found["scores"] == {"overall": 1, "attributes": {"hair colour": 1}, "clip": 1}


@pytest.mark.parametrize(
    ("prompt", "name", "entity", "method"),
    [
        ("", "Tomas Reyl", "Tomas Reyl", "name"),
        ("", "Mr Reyl", "Tomas Reyl", "partial name"),
        ("Tomas rows.", "Tomaz", "Tomas Reyl", "spelling"),
        ("", "Tomas Brandt", "Tomas Brandt", "new"),
        ("", "Greta", None, "ambiguous"),
    ],
)
def test_identities(director, prompt, name, entity, method):
    for known in ("Tomas Reyl", "Greta Holm", "Greta Sand"):
        director.observe(f"{known}, black hair")
    found = director.observe(f"{name}, red hair", prompt)
    assert (found["identities"][-1]["entity"], found["identities"][-1]["method"]) == (entity, method)
    assert [line["entity"] for line in found["report"]] == [entity] * bool(entity)


def test_what_was_not_understood_is_listed(director):
    assert (
        "Nothing was taken from “Gulls wheel overhead.”"
        in director.run("observe", "--id", "1", "--text", "Gulls wheel overhead.")[1]
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--text", " "], "The text is empty"),
        (["--text", "a" * 20_001], "longer than 20,000"),
        (["--text", "caf\udce9"], "not UTF-8"),
        (["--text", "Tomas", "--store", "mysql://me:hunter2@localhost/x"], "postgresql://USER"),
        (["--text", "Tomas", "--store", "sqlite:///no/such/folder.db"], "cannot be used"),
    ],
)
def test_bad_input(director, options, message):
    status, printed = director.run("observe", "--id", "1", *options)
    assert (status, message in printed, "hunter2" in printed) == (2, True, False)
    assert not list(director.root.iterdir())


def test_a_damaged_store_is_left_as_it_is(director):
    director.save("continuity-memory.db", "not a database, but long enough to have a header " * 9)
    before = director.load("continuity-memory.db")
    assert "is not a database" in director.run("observe", "--id", "1", "--text", "Tomas, red hair")[1]
    assert director.load("continuity-memory.db") == before


def test_a_missing_extra_is_named(tmp_path):
    script = "import sys; sys.modules['sqlalchemy'] = None; from continuity_ls.cli import main; main()"
    command = [sys.executable, "-c", script, "observe", tmp_path, "--id", "1", "--text", "Tomas"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    assert (done.returncode, '[memory]"' in done.stderr) == (2, True)
