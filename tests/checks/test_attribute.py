import pytest

from continuity_ls.findings import Keep
from tests.stories import check, read, repaired

GREY_EYES = "# Ines\nEyes: grey"
BLACK_HAIR = "# Ines\nHair: long, black"
PLUMBER = "# Oren\nJob: plumber"


@pytest.mark.parametrize(
    "text",
    [
        "Ines closed her «brown eyes».",
        "Ines's «eyes were a deep, warm brown».",
        "Ines's «eyes, brown» and steady, did not leave the door.",
        "Ines had the «bluest eyes» in the county.",
        "Ines was tall, with a long nose, a wide mouth and «green eyes».",
        "Ines was «green-eyed» and quick.",
        "Ines fixed me with her «blue gaze».",
        "Did Ines close her «brown eyes»?",
    ],
)
def test_a_colour_however_it_is_put(text):
    check(text, bible=GREY_EYES, code="attribute")


@pytest.mark.parametrize(
    "text",
    [
        "Ines closed her slate eyes.",
        "Ines dreamed that her eyes were brown.",
        "Ines's eyes were red from crying.",
        "In the lamplight Ines's eyes were amber.",
        "Ines's red-rimmed eyes gave her away.",
        "Ines had a black eye by morning.",
        "Ines had always loved brown eyes.",
        "Ines danced with a man with brown eyes.",
        "Ines put in her contacts. Ines's brown eyes stared back from the mirror.",
    ],
)
def test_eyes_that_are_the_same_passing_or_not_hers(text):
    check(text, bible=GREY_EYES)


def test_the_message_names_both_sides():
    (alarm,) = check("Ines closed her «brown eyes».", bible=GREY_EYES)
    assert alarm.message == "Ines's eyes are brown here, but grey in the bible."


def test_a_book_is_checked_against_itself():
    check("Ines had eyes the colour of emeralds.", "Ines's «brown eyes» narrowed.")


def test_a_hedge_makes_it_a_hint():
    (finding,) = read("Perhaps Ines's eyes were brown.", bible=GREY_EYES).report.findings
    assert not finding.is_alarm


@pytest.mark.parametrize(
    "chapters",
    [
        ["Ines dyed her hair red.", "Ines's red hair turned heads."],
        ["Ines spent the afternoon with a box of henna.", "Ines's red hair turned heads."],
        ["Ines put on a wig. She tossed her blonde hair at the guard.", "Ines brushed her black hair."],
        ["Thirty years later Ines came home.", "Ines's white hair was pinned up."],
        ["Ines took the scissors to it that night.", "Ines's short hair felt cold."],
        ["Ines found a grey hair and plucked it."],
        ["Ines had had fair hair as a baby."],
    ],
)
def test_hair_that_changes_for_a_reason(chapters):
    check(*chapters, bible=BLACK_HAIR)


def test_an_explained_change_becomes_canon():
    check("Ines dyed her hair red.", "Ines shook out her «blonde hair».", bible=BLACK_HAIR)


def test_a_haircut_does_not_explain_long_hair():
    check("Ines cut her hair again.", "Ines plaited her «long hair».", bible="# Ines\nHair: cropped")


@pytest.mark.parametrize(
    ("note", "text"),
    [
        ("Completely bald.", "Oren ran a hand through his «hair»."),
        ("Clean-shaven, always.", "Oren stroked his «beard»."),
        ("Has a red beard.", "Oren tugged his «black beard»."),
        ("A short man.", "Oren, who stood «six feet four», ducked."),
        ("Build: stocky", "Oren folded his «thin frame» into the chair."),
        ("Voice: deep", "Oren answered in his «high voice»."),
        ("Skin: dark", "The cold had got into Oren's «pale skin»."),
        ("Left-handed.", "Oren was «right-handed», like his father."),
        ("Birthmark under his left ear.", "Oren hid the birthmark under his «right ear»."),
        ("Tattoo: swallow on his forearm", "The «tattoo on Oren's neck» flexed."),
        ("Nationality: Irish", "Oren was «French», and proud of it."),
        ("Born in Cork.", "Oren had been born in «Dublin», above a shop."),
        ("Race: elf", "Oren was a «dwarf»."),
        ("Jersey: 23", "Oren pulled on his number «32» jersey."),
        ("Lives at 14 Mill Lane.", "Oren lived at «22» Mill Lane."),
        ("Favourite colour: green", "Oren's favourite «colour was red»."),
        ("Plays the cello.", "Oren unpacked his «flute»."),
        ("Teaches Latin.", "Oren «taught physics»."),
    ],
)
def test_other_traits_of_a_person(note, text):
    check(text, bible=f"# Oren\n{note}", code="attribute")


@pytest.mark.parametrize(
    ("note", "text"),
    [
        ("Bald.", "Oren had no hair to speak of."),
        ("Has a red beard.", "Oren shaved off his beard. Oren was clean-shaven."),
        ("Tall.", "Oren was short with her all morning."),
        ("Scar on his left cheek.", "The knife left a scar on Oren's right hand."),
        ("Nationality: Irish", "Oren was a French teacher."),
        ("Born in Cork.", "Oren grew up in Dublin."),
    ],
)
def test_other_traits_that_agree(note, text):
    check(text, bible=f"# Oren\n{note}")


@pytest.mark.parametrize(
    "text",
    [
        "Oren was the town's «dentist».",
        "Oren, 44, a «dentist», came in.",
        "Oren works as a «dentist».",
        "As the only «lawyer» for miles, Oren knew everything.",
        "Oren ran the «bakery».",
    ],
)
def test_another_job(text):
    check(text, bible=PLUMBER, code="attribute")


@pytest.mark.parametrize(
    "text",
    [
        "Oren was no doctor.",
        "Oren was a terrible cook.",
        "Oren's father was a dentist.",
        "Oren was a farmer's son.",
        "Oren had been a soldier in the war.",
        "Oren became a teacher.",
        "Oren, the doctor and the priest went in together.",
    ],
)
def test_not_his_job_or_a_new_one(text):
    check(text, bible=PLUMBER)


def test_a_general_word_agrees_with_its_kinds():
    check("Oren was a doctor, after all.", bible="# Oren\nJob: surgeon")


@pytest.mark.parametrize(
    "text", ["Ines saddled Juno, her «black mare».", "Ines saddled Juno, her grey «gelding»."]
)
def test_an_animal(text):
    check(text, bible="Ines rides a grey mare called Juno.", code="attribute")


def test_a_breed_after_the_species():
    check("Ines whistled for Pickle, her «poodle».", bible="Ines's dog Pickle is a beagle.")


def test_either_side_can_be_repaired():
    story = {"chapters": ["Ines closed her brown eyes."], "bible": "# Ines\nEyes: Grey"}
    assert repaired(**story) == "Ines closed her grey eyes."
    assert repaired(**story, keep=Keep.PROSE) == "# Ines\nEyes: Brown"


@pytest.mark.parametrize(
    ("bible", "text", "mended"),
    [
        (GREY_EYES, "Ines had the brownest eyes.", "Ines had the greyest eyes."),
        (PLUMBER, "Oren was an architect.", "Oren was a plumber."),
        ("# Oren\nLeft-handed.", "Oren was right-handed.", "Oren was left-handed."),
        (PLUMBER, "Oren ran the bakery.", None),
    ],
)
def test_a_repair_fits_its_sentence_or_is_not_offered(bible, text, mended):
    assert repaired(text, bible=bible) == mended


def test_a_note_with_no_heading_goes_on_about_its_subject():
    check("Ines closed her «brown eyes».", bible="Ines Vidal is the pilot. Grey eyes.")


def test_a_disguise_does_not_explain_the_eyes():
    check("Ines went in disguise. Ines narrowed her «brown eyes».", bible="# Ines\nEyes: grey")


def test_a_slip_in_a_surname_does_not_split_the_first_name_from_its_owner():
    alarms = check(
        "Edric Tarling had grey eyes. Edric mended nets.",
        "The letter was for «Edric Tarring». Edric shut his «brown eyes».",
    )
    assert {alarm.code for alarm in alarms} == {"name", "attribute"}


def test_a_file_named_for_a_titled_surname_is_the_note_of_its_heading():
    check(
        "Mr Quill opened the shop. Mr Quill's «brown eyes» were tired.",
        files={"bible/mr-quill.md": "# Barnaby Quill\n\nGrey eyes."},
    )


def test_a_note_goes_on_about_the_name_that_opens_it():
    check(
        "Odile Ferrant climbed the stair. Odile's «brown eyes» were tired.",
        bible="Odile Ferrant keeps the light. A widow, grey eyes.",
    )


def test_a_field_may_follow_a_sentence():
    check("Odile brushed her «red hair».", bible="# Odile Ferrant\n\nShe lives alone. Hair: black.")


def test_heights_differ_by_inches():
    check("Jed came in. Jed was «six foot one».", bible="- Jed Corliss, a drover, six foot four")


def test_a_height_may_be_rounded_by_an_inch():
    check("Jed came in. Jed was six foot three.", bible="- Jed Corliss, a drover, six foot four")


def test_a_colour_may_be_called_the_usual_one():
    check("Odile's «eyes were their usual slate grey».", bible="# Odile Ferrant\n\nEyes: green")


def test_a_pet_may_be_described_as_its_fur():
    check("Her cat, Mungo, was black.", "Mungo slept on the stairs, a ball of «white fur».")


def test_a_shop_may_go_by_its_keeper():
    check("Odile, who runs the «butcher»'s, waved.", bible="# Odile Ferrant\n\nRuns the bakery.")


def test_a_degree_gives_a_subject():
    check("Odile Ferrant was proud of her «history degree».", bible="# Odile Ferrant\n\nStudies physics.")


def test_a_shaved_head_has_no_curls():
    check("Jed shook the rain from his «dark curls».", bible="# Jed Corliss\n\nShaves his head.")


def test_someone_with_no_tattoos_shows_one():
    check("Jed scratched the «tattoo» on his wrist.", bible="# Jed Corliss\n\nNo tattoos.")


def test_a_drum_tattoo_is_no_ink():
    check("Jed beat a tattoo on the table with his fingers.", bible="# Jed Corliss\n\nNo tattoos.")


def test_miss_and_a_surname_is_the_woman_of_the_family():
    check(
        "Miss Thorne poured the tea. Miss Thorne's «brown eyes» were cold.",
        bible="# Cecily Thorne\n\nGreen eyes. Edwin Thorne is her nephew and her heir.",
    )


def test_a_pet_may_have_a_rank_for_a_name():
    check("Major yawned. Major's «white fur» was everywhere.", bible="# Major\n\nA black cat.")


@pytest.mark.parametrize("name", ["Alex", "Alexandra"])
def test_a_line_about_nobody_does_not_hide_a_character_named_like_the_stand_in(name):
    check(f"{name} closed her «brown eyes».", bible=f"Very cold in winter. {name} has grey eyes.")
