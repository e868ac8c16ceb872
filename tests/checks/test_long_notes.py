"""Essays, synopses and sample speech in a bible lay down little, and real rules among them still bind."""

import pytest

from tests.stories import check, read

ESSAY = "The town has been turning in on itself for a generation, and the whole of the book is about that."


def shown(*texts, **story):
    settings = read(*texts, **story).story.settings
    claims = (claim for setting in settings for passage in setting.passages for claim in passage.claims)
    return [(claim.subject, claim.aspect, claim.value) for claim in claims if claim.is_shown]


@pytest.mark.parametrize(
    ("note", "text"),
    [
        ("Margaret keeps a diary nobody reads.", "Bram read the notice."),
        ("There is a lock that no one can pick.", "Bram picked an apple."),
        ("Margaret has never spoken to Bram.", "“Good morning,” Margaret said to the baker."),
        ("Margaret does not eat for three days.", "Margaret ate the bread."),
        ("Margaret has not spoken directly to Bram for ten years.", "“Good day,” Margaret said."),
        (f"{ESSAY} The clerks sit all day writing reports that no one reads.", "Bram read the notice."),
        ("Margaret cannot explain.", "Margaret explained the timetable."),
        ("Margaret is tired, not ready.", "Margaret readied the boat."),
        ("Most sailors cannot swim.", "The sailor swam to the buoy."),
        ("Without it, nobody can teleport.", "Bram teleported to the roof."),
        ("Voice: “We don't dance, we don't gamble.”", "Bram gambled all night."),
        (f"{ESSAY} Margaret comes to the wake. She does not speak.", "“Pass the salt,” Margaret said."),
        (f"{ESSAY} Margaret knocks twice. No one responds.", "Bram responded at once."),
        (f"{ESSAY} They cannot climb out of it.", "Bram climbed the ladder."),
        (f"{ESSAY} No ceremony, no flowers.", "Bram picked the flowers."),
        (f"{ESSAY} There is no garden here.", "Bram dug the garden."),
        (f"{ESSAY} Its hall seats six guests.", "Bram wrote to the nine guests."),
        (
            f"{ESSAY} Margaret finds a coast she never knew existed.",
            "“I know the coast exists,” Margaret said.",
        ),
        ("## What Margaret Cannot See", "Margaret read the letter."),
    ],
)
def test_a_remark_is_no_rule(note, text):
    check(text, bible=f"# Margaret Farr\n\nAge: 30\n\n# Bram Oake\n\nAge: 41\n\n# Themes\n\n{note}")


@pytest.mark.parametrize(
    ("note", "text"),
    [
        ("Margaret cannot swim.", "Margaret «swam» to the buoy."),
        ("Margaret, who cannot swim, runs the ferry.", "Margaret «swam» to the buoy."),
        ("There are no horses anywhere.", "Margaret saddled the «horse»."),
    ],
)
def test_a_rule_in_an_essay_still_binds(note, text):
    check(text, bible=f"# Margaret Farr\n\n{ESSAY} {note}")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("The ache behind Margaret's left eye was gone.", "Margaret rubbed her left eye."),
        ("There were no inns in that country of the north.", "They reached the inn by dark."),
        ("There are no spells in the world that can mend a heart.", "Margaret cast a spell."),
        ("Margaret was too proud not to swim.", "Margaret swam across."),
        ("It was a script Margaret could not read.", "Margaret read the letter."),
        ("Margaret watched the fire die.", "Margaret walked home."),
        ("“I am Margaret,” said Margaret. Margaret bowed.", "“Mar-ga-ret,” said the parrot."),
    ],
)
def test_prose_that_only_looks_like_a_fact(first, second):
    check(first, second)


def test_the_years_on_a_gravestone_do_not_date_the_scene():
    check("Bram wrote: Ana Roos. 1902-1970. Margaret was thirty.", bible="# Margaret\n\nBorn in 1990.")


def test_a_doubtful_pronoun_does_not_carry_out_a_planned_death():
    check(
        "Bram thought about the dog. He had died in May.",
        "Bram opened the door.",
        bible="Bram dies at the end.",
    )


def test_either_of_two_noted_jobs_is_right():
    check("“I'm an auditor,” said Margaret.", bible="# Margaret\n\nRole: journalist and auditor")


def test_a_note_headed_by_a_name_that_is_also_a_word():
    check("Wren opened her «brown eyes».", bible="# Wren\n\nEyes: grey")


def test_a_name_that_comes_at_the_end_of_a_description():
    check(
        "Bram opened the door. He was a shy lad with black hair, and his name was Osric Vane.",
        "Osric combed his «red hair».",
    )


def test_a_narrator_who_gives_their_name():
    check("I, Osric Vane, have grey eyes.", "Osric Vane rubbed his «brown eyes».")


def test_a_relative_of_someone_with_an_epithet():
    check("It was Osric, brother to Bram the porter, and he bowed.", "«Osric was Bram's son».")


def test_a_job_is_shown_in_full():
    assert shown(bible="# Margaret\n\nOccupation: ferry pilot") == [("Margaret", "job", "ferry pilot")]


def test_a_lost_hand_is_shown_once():
    facts = shown(bible="# Margaret\n\nLost her left hand.")
    assert facts == [("Margaret", "hands", "missing the left hand")]


@pytest.mark.parametrize(
    "note",
    [
        "# Margaret\n\nShe sleeps in her lab.",
        "# Margaret\n\nShort, clipped sentences.",
        "# Master Timeline\n\nNothing yet.",
    ],
)
def test_no_fact_is_made_up(note):
    assert shown(bible=note) == []


def test_a_short_text_with_few_small_words_is_english():
    text = (
        "Rain hammered tin roofs. Ana hurried past shuttered stalls, dodged carts, crossed narrow bridges, "
        "climbed wet steps, knocked twice, waited, knocked again, cursed softly, finally turned home."
    )
    assert read(text).story.settings
