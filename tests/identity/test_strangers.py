from continuity_ls.workspace.snapshot import assemble
from tests.identity.links import cast, expect
from tests.stories import read

ARRIVAL = "Nadia waited.\n\nA tall thin man came in. He shook his umbrella.\n\n"
NAMED = "“I am Leo Ferrar,” he said.\n\n“Sit down, Leo,” said Nadia. Then Leo sat down."


def meant(engine, word):
    tokens = (t for setting in engine.story.settings for passage in setting.passages for t in passage.tokens)
    return next(token.entity.name for token in tokens if token.text == word)


def test_a_stranger_is_whoever_is_named_next_for_as_long_as_the_name_stands():
    engine = read(ARRIVAL + NAMED, "Then Leo Ferrar slept.")
    assert meant(engine, "He") == "Leo Ferrar"
    engine.update(assemble({"manuscript/01.md": ARRIVAL, "manuscript/02.md": "Then Leo Ferrar slept."}))
    assert meant(engine, "He") == "the man"


def test_a_speech_within_a_speech_goes_by_its_own_tag():
    expect("“‘I[Leo] am tired,’ said Leo, and I[Nadia] laughed,” said Nadia.")


def test_an_epithet_settles_on_whoever_comes_and_goes_with_it():
    with_him = "Then Leo sighed, and Oscar nodded. The painter frowned. The painter left."
    found = cast(*[with_him, "Then Oscar sighed. Then Oscar slept. Then Oscar woke."] * 8)
    assert [holder.entity.name for holder in found.holders["painter"]] == ["Leo"]
