import pytest

from continuity_ls.findings import Keep
from tests.stories import check, read, repaired

BAKER = "# Imogen Thackray\nA baker."


def quiet(*texts, **story):
    assert not [finding for finding in read(*texts, **story).report.findings if finding.code == "name"]


@pytest.mark.parametrize(
    ("bible", "text"),
    [
        (BAKER, "«Imogen Thackeray» opened the shop."),
        (BAKER, "«Imogen Thornley» opened the shop."),
        (BAKER, "«Imogene» opened the shop."),
        ("# Katherine Voss\nA lawyer.", "«Catherine» opened the file."),
        ("# Dr. Mistry\nThe village doctor.", "«Dr. Mistri» listened to her chest."),
        ("# Places\n- Fallowmere Manor: the family seat", "They drove up to «Fallowfield Manor»."),
    ],
)
def test_a_variant_of_a_name_in_the_bible(bible, text):
    check(text, bible=bible, code="name")


def test_a_variant_needs_no_bible():
    (alarm,) = check("Osric Penhallow rowed out. Penhallow was cold.", "«Penhollow» shipped his oars.")
    assert alarm.message == "The name is Penhollow here, but Penhallow in 01.md."
    assert alarm.names == ("Penhollow", "Penhallow")


def test_a_misspelt_cue():
    script = (
        "INT. BARN - DAY\n\nROSALIND\nShut the door.\n\nROSALIND\nNow.\n\nINT. YARD - DAY\n\nROSALYND\n«Run»."
    )
    check(script=script, code="name")


@pytest.mark.parametrize(
    "text",
    [
        "Her brother, Ivor Thackray, opened the shop.",
        "The Thackrays came at six.",
        "Imogen Thackray nodded to Mr Thackeray.",
        "She signed the register under the alias Imogen Thornley.",
        '"Imogene!" the boy called. He never got her name right.',
    ],
)
def test_two_who_are_merely_alike(text):
    check(text, bible=BAKER)


def test_nicknames_and_the_other_sex_are_left_alone():
    check('"Hi, Danny," she said. Dan smiled.', bible="# Daniel Rusk\nA baker.")
    check("Julia opened the shop. She was cold.", bible="# Julian\nA baker. He is tall.")


@pytest.mark.parametrize("ruling", ["same", "different"])
def test_the_writer_may_settle_two_names(ruling):
    decisions = f'version = 1\n{ruling} = [["Imogen Thackeray", "Imogen Thackray"]]\n'
    quiet("Imogen Thackeray opened the shop.", bible=BAKER, files={"continuity-decisions.toml": decisions})


def test_a_variant_is_repaired_either_way():
    story = {"chapters": ["Imogen Thackeray opened the shop."], "bible": "Imogen Thackray is a baker."}
    assert repaired(**story) == "Imogen Thackray opened the shop."
    assert repaired(**story, keep=Keep.PROSE) == "Imogen Thackeray is a baker."


@pytest.mark.parametrize(
    ("bible", "text"),
    [
        ("Greta's dog is named Pepper.", "Greta whistled for her dog, «Juno»."),
        ("Greta has a cat called Smudge.", "Greta fed her tabby, «Mittens»."),
        ("# Greta\nHorse: Comet", "Greta saddled «Blaze», her horse, and rode out."),
        ("The inn is called the Drowned Bell.", "They reached the inn, the «Silver Swan», at dusk."),
        ("Greta's husband is Tomas.", "Greta came home late. Her husband, «Henrik», had left a light on."),
    ],
)
def test_the_one_holder_of_a_role_gets_another_name(bible, text):
    check(text, bible=bible, code="name")


@pytest.mark.parametrize(
    "text",
    [
        "Anton's dog, Juno, barked.",
        "Greta's new dog, Juno, barked.",
        "The neighbour's dog, Juno, barked at Greta.",
        "As a girl, Greta had loved her dog, Juno.",
    ],
)
def test_another_holder(text):
    check(text, bible="Greta's dog is named Pepper.")


def test_a_holder_who_is_named_in_the_next_sentence():
    check("They gave me a maid. Her name was Dorrie.", "«Hester», my maid, brought the tea.", code="name")


def test_each_owner_has_their_own_pet():
    bible = "Greta's dog is named Pepper. Anton's dog is named Bosun. The village is full of dogs."
    check("Greta whistled for her dog, «Juno».", bible=bible, code="name")


def test_a_holder_who_was_replaced():
    check(
        "The cook, Mrs. Aldous, let him in.",
        "Mrs. Aldous retired in May.",
        "The cook, Mrs. Finch, let him in.",
    )


def test_a_pet_is_given_back_its_name():
    assert (
        repaired("Greta fed her dog, Juno.", bible="Greta's dog is named Pepper.")
        == "Greta fed her dog, Pepper."
    )


def test_a_surname_gains_a_letter():
    check("«Edwin Marly» locked the office.", bible="# Edwin Marl\n\nA clerk.")


def test_a_surname_may_be_plural():
    check("The Edwin Marls came to dinner.", bible="# Edwin Marl\n\nA clerk.")
