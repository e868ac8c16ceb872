import pytest

from continuity_ls.findings import Keep
from tests.stories import check, read, repaired


@pytest.mark.parametrize(
    ("note", "prose"),
    [
        ("Clara does not know about the lawsuit.", '"When did the «lawsuit» start?" Clara asked.'),
        ("Edmund is a smuggler. Clara has no idea.", "Clara knew that Edmund was a «smuggler»."),
        (
            "Edmund has told nobody about the tumour. Clara is his sister.",
            "Clara asked about the «tumour».",
        ),
        ("Edmund hides his debts from Clara.", '"Your «debts» will ruin us," Clara said.'),
        ("# Clara\nDoesn't know: that the mill is insured", '"The «mill is insured»," Clara said.'),
    ],
)
def test_a_secret_is_used_before_it_is_learnt(note, prose):
    check(prose, bible=note, code="knowledge")


def test_a_secret_lasts_until_its_chapter():
    bible = "Clara doesn't find out about the forgery until chapter 2."
    check('"It is a «forgery»," Clara said.', '"A forgery," Clara said.', bible=bible)


def test_being_told_ends_a_secret():
    check(
        '"There is a lawsuit," Edmund said.\n\n"Who brought the lawsuit?" Clara asked.',
        bible="Clara does not know about the lawsuit.",
    )


def test_others_may_speak_of_a_secret():
    check('"The lawsuit is going badly," Edmund said.', bible="Clara does not know about the lawsuit.")


def test_the_same_word_about_something_else_gives_nothing_away():
    check('"I like spy novels," Clara said.', bible="Clara does not know that Edmund is a spy.")


def test_what_was_told_is_no_surprise_later():
    check("Edmund told Clara about the auction.", "«Clara had never heard of any auction».", code="knowledge")


def test_a_bare_protest_is_about_what_was_just_said():
    check(
        '"The orchard is mortgaged," Edmund said.\n\nClara nodded.',
        '"The orchard is mortgaged," said the lawyer.\n\n"«Nobody told me»," Clara said.',
    )


def test_not_having_known_until_one_was_told_is_no_error():
    check("Edmund told Clara about the auction.", '"I had no idea about the auction until then," Clara said.')


def test_what_was_told_to_someone_else_may_surprise():
    check("Edmund told Martha about the auction.", "Clara had no idea about the auction.")


def test_the_note_can_move_the_discovery_up():
    fixed = repaired(
        "It rained.",
        '"It is a forgery," Clara said.',
        "It snowed.",
        bible="Clara doesn't find out about the forgery until chapter 3.",
        keep=Keep.PROSE,
    )
    assert fixed == "Clara doesn't find out about the forgery until chapter 2."


@pytest.mark.parametrize(
    ("telling", "surprise"),
    [
        ("Edmund told Clara that the mill had been sold.", "The sale of the mill came as a shock to Clara."),
        (
            "Edmund told Clara that he had stolen the spoons.",
            "Clara had no idea who stole the spoons.",
        ),
        (
            '"Martha was arrested," Edmund said.\n\nClara nodded.',
            "Clara had yet to learn of the arrest.",
        ),
        ("Edmund told them all about the reward. Clara whistled.", "Clara knew nothing of any reward."),
        ("The doctor told Clara that she was pregnant.", "Clara had no idea she was pregnant."),
        ("Clara read that the lodger was called Corvin.", "Clara had never heard of any Corvin."),
        ("Edmund told Clara that he was letting it to a dentist.", "Clara had no idea about the dentist."),
    ],
)
def test_a_surprise_need_not_repeat_the_telling(telling, surprise):
    assert [each.code for each in read(telling, surprise).report.findings if each.is_alarm] == ["knowledge"]


@pytest.mark.parametrize(
    "earlier",
    [
        '"Is the mill sold?" Clara asked.',
        '"The mill is not sold," Edmund told Clara.',
        'Clara left the room.\n\n"The mill is sold," Edmund said.',
        "Clara saw Edmund at the mill, which he had secretly sold.",
        "Edmund told Clara that the mill needed a roof.",
    ],
)
def test_what_was_not_quite_told_may_surprise(earlier):
    check(earlier, "Clara had no idea that the mill was sold.")


def test_what_the_bible_says_is_known_is_no_surprise():
    check("«Clara had no idea about the lawsuit».", bible="Clara knows about the lawsuit.")
    check("Clara had no idea about the lawsuit.", bible="Clara knows about the lawsuit by chapter 4.")


def test_one_knows_what_one_saw_and_no_more():
    check("Clara watched the duel.", "«Clara knew nothing about the duel».")
    check("Clara saw a heron, and far away the duel began.", "Clara knew nothing about the duel.")
