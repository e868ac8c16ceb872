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


def test_looks_under_a_false_name_are_a_disguise():
    note = {"bible/Ines.md": "---\naliases: [Madame Zora]\n---\n# Ines Vidal\nHair: grey"}
    check("Madame Zora shook her black curls.", files=note)
    check("Ines shook her «black curls».", files=note)


def test_a_claim_that_is_corrected_at_once_is_a_quarrel():
    check("“I am nineteen,” said Oren.\n\n“Oren is sixteen,” said Ines.")
