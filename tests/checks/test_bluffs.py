from tests.stories import check

BIBLE = "# Ines Vidal\nJob: pilot"


def test_what_someone_tells_a_guard_is_not_held_against_them():
    check("The guard held up his lantern.\n\n“I am a nurse,” said Ines.", bible=BIBLE)


def test_the_same_words_among_friends_are():
    check("Oren held up his lantern.\n\n“I am a «nurse»,” said Ines.", bible=BIBLE)


def test_a_reminiscence_runs_on_through_a_speech():
    check(
        "“I rowed here as a boy,” said Oren. “I took the oar in both hands.”",
        bible="Oren lost his left hand at the siege.",
    )
