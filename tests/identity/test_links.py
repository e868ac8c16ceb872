import pytest

from tests.identity.links import expect


@pytest.mark.parametrize(
    "text",
    [
        "Nadia met Leo at the gate. She[Nadia] gave him[Leo] her[Nadia] coat.",
        "Nadia hated the cold. Lucy hugged her[Nadia], and then blamed herself[Lucy].",
        "Quenby sat down. She[Quenby] was tired.",
        "When she[Nadia] woke, Nadia was alone.",
        "Leo waited. A stranger came in and shook his[the stranger] umbrella.",
        "Mr Ferrar waited. Nobody knew where she[] had gone.",
        "I thanked Nadia, who[Nadia] had lent me[the narrator] a pen.",
        "Nadia picked up the lantern and dropped it[the lantern] in the well. It[] was late.",
        "Nadia took off her gloves and burned them[Nadia's glove].",
    ],
)
def test_pronouns(text):
    expect(text)


@pytest.mark.parametrize(
    "text",
    [
        "Colonel Ferrar came in. The Colonel[Colonel Ferrar] sat down.",
        "Nadia fed her cat[Treacle], Treacle[Treacle].\n\nThe cat[Treacle] purred.",
        "Nadia waved to her mother[Nadia's mother] and to the housekeeper[the housekeeper].",
        "Nadia's brother Leo was late.\n\nNadia rang her brother[Leo].",
        "Lucy was Leo's daughter.\n\nLucy kissed her father[Leo].",
        "I found Mum[Mum] in the shed. My mother[Mum] was sawing.",
        "Nadia was a pilot[]. She had been a cook[].",
    ],
)
def test_descriptions(text):
    expect(text)


def test_a_role_from_the_bible_stands_for_its_holder():
    expect("The vicar[Leo Ferrar] knocked.", bible="# Leo Ferrar\n\nJob: vicar")


def test_a_breed_answers_to_its_species():
    expect("The dog[Treacle] barked.", bible="Treacle is a spaniel.")


def test_a_name_may_be_an_ordinary_word():
    expect("Nadia turned to Will[Will].\n\n“Will[] you come?” she asked.")


@pytest.mark.parametrize(
    "text",
    [
        "{Nadia}“I[Nadia] am cold,” said Nadia. {Nadia}“Very cold.”",
        "Leo shut the door. {Leo}“Sit down, Nadia. You[Nadia] look ill.”",
        "“Tea?” asked Leo.\n\n“No,” said Nadia.\n\n{Leo}“Are you[Nadia] sure?”\n\n{Nadia}“Quite.”",
        "Leo and Nadia sat.\n\n“Well, Nadia?” said Leo.\n\n{Nadia}“I[Nadia] lost it.”",
        "A man came in.\n\n{Leo}“I'm Leo,” he said.\n\nHe[Leo] sat down.",
        "Nadia called it {}“the shed” for years.",
    ],
)
def test_speakers(text):
    expect(text)


def test_a_marker_names_the_narrator():
    expect(
        "<!-- pov: Leo -->\nI[Leo Ferrar] woke.", bible="# Leo Ferrar\n\nAge: 9\n\n# Nadia Brill\n\nAge: 40"
    )


def test_a_heading_names_the_narrator_only_if_the_chapter_does_not_tell_of_them():
    bible = "# Leo Ferrar\n\nAge: 9\n\n# Nadia Brill\n\nAge: 40"
    expect("# Two: Leo\n\nI[Leo Ferrar] woke. Nadia had gone.", bible=bible)
    expect("# Two: Leo\n\nI[the narrator] woke. Leo and Nadia had gone.", bible=bible)


def test_a_scene_may_open_on_a_pronoun():
    expect("She[Nadia] ran.\n\nThe gate was shut, so Nadia climbed it.")


def test_a_story_may_be_told_to_you():
    expect("You[the narrator] wake. Your[the narrator] feet are cold.")


def test_pronouns_in_a_note_default_to_its_topic():
    expect("# Quenby Brill\n\nLeo adores her[Quenby Brill]. She[Quenby Brill] cannot swim.", note=True)


def test_no_one_is_their_own_relative():
    expect("# Nadia Brill\n\nA pilot.\n\n# Lucy Ferrar\n\nHer[] sister.", note=True)
