import pytest

from tests.stories import check

NIECE = "Lise is Greta's niece."


def test_a_lone_tie_against_many_small_signs():
    check(
        "Anton Falk lit the lamp.\n\nGreta Falk watched her father in silence.",
        "Anton came home late.\n\nGreta took her father's coat.",
        "They were met by «Greta's uncle, Anton Falk».",
        code="relationship",
    )


def test_an_uncle_who_is_called_so_again_is_no_slip():
    check(
        "Anton Falk lit the lamp.\n\nGreta Falk thought of her father.",
        "Anton came home late.\n\nGreta took her uncle's coat.",
        "They were met by Greta's uncle, Anton Falk.",
    )


def test_a_father_who_stands_beside_the_uncle_is_someone_else():
    check(
        "Greta Falk watched her father quarrel with Anton.",
        "Greta poured tea for her father and Anton.",
        "They were met by Greta's uncle, Anton Falk.",
    )


def test_a_surname_and_a_full_name_are_one_man():
    check(
        "Greta Falk, Mr Falk's daughter, kept the books.",
        "They were met by «Greta's uncle, Anton Falk».",
    )


def test_someone_who_is_once_another_relative_of_no_one_named():
    check(
        "Greta went to stay with her uncle, Bruno Falk.",
        "Greta wrote to «Bruno Falk, the grandfather» who had taught her to swim.",
    )


@pytest.mark.parametrize(
    "text",
    [
        'Lise climbed the mast.\n\n"That\'s «my granddaughter»," said Greta.',
        "Greta stood at the gate.\n\nLise ran up. Lise kissed «her grandmother».",
    ],
)
def test_an_unnamed_relative_who_can_only_be_the_one_at_hand(text):
    check(text, bible=NIECE, code="relationship")


@pytest.mark.parametrize(
    "text",
    [
        "Greta stood at the gate.\n\nLise thought of her grandmother.",
        "Lise kissed her grandmother and nodded to Greta.",
        "Greta went to the market.\n\nThe baker thought Greta was Lise's mother.",
    ],
)
def test_an_unnamed_relative_who_is_someone_else(text):
    check(text, bible=NIECE)


def test_a_family_title_that_is_used_once():
    usual = "Aunt Ilse sat down. Aunt Ilse sighed.", "Greta kissed Aunt Ilse. Aunt Ilse wept."
    check(*usual, "Then «Grandma Ilse» rose.", code="relationship")
    check(*usual, '"Good night, Grandma Ilse," said Nils.')


def test_those_of_one_surname_are_related_two_ways():
    check("The Falk brothers rowed out.", "The two «Falks, who were cousins», rowed back.")
    check("Anton Falk rowed out with his son Nils.", "The two «Falks, uncle and nephew», rowed back.")
    check("Anton Falk rowed out with his son Nils.", "The two Falks, father and son, rowed back.")


def test_signs_at_both_ends_outweigh_some_other_cousin():
    before = (
        "Greta waited at the gate for her brother.\n\nBruno was late.",
        "Bruno carried the trunk for his sister.\n\nGreta thanked him.",
        "Greta scolded her brother.\n\nBruno laughed.",
        "Greta had a letter from her cousin in Bergen.",
    )
    check(*before, "«Bruno, Greta's cousin», came in.", code="relationship")
