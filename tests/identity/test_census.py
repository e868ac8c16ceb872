import random

import pytest

from continuity_ls.reading.identity import Census, link, opening
from continuity_ls.workspace.decisions import Decisions
from tests.stories import read

BIBLE = "# Nadia Brill\n\nJob: pilot\n\nSister: Lucy\n\n# Places\n\n## Quenby\n\nA port."
CHAPTERS = [
    "# One\n\nDr Brill flew to Quenby. She was late.\n\n“Sit, Nadia,” said Leo Ferrar.\n\nThe pilot sat.",
    "# Two\n\nMr Ferrar fed his cat, Treacle.\n\nHer sister rang.\n\n“Leo?” Lucy asked.\n\nThe cat left.",
]


@pytest.fixture
def settings():
    return read(*CHAPTERS, bible=BIBLE).story.settings


@pytest.fixture
def passages(settings):
    return [passage for setting in settings for passage in setting.passages]


def census_of(passages):
    census = Census()
    for passage in passages:
        census.add(passage)
    return census


@pytest.mark.parametrize("seed", range(5))
def test_the_cast_depends_only_on_the_passages_held(passages, seed):
    chance, census, held = random.Random(seed), Census(), set()
    for passage in chance.choices(passages, k=60):
        (census.remove if passage in held else census.add)(passage)
        held ^= {passage}
        assert census.cast(Decisions()) == census_of(p for p in passages if p in held).cast(Decisions())


def test_an_unchanged_cast_is_the_same_object(passages):
    census = census_of(passages)
    before = census.cast(Decisions())
    census.remove(passages[-2])
    census.add(passages[-2])
    assert census.cast(Decisions()) is before


def test_a_passage_links_differently_only_if_an_answer_from_the_cast_has_changed(settings, passages):
    def links(passage, context, cast):
        after = link(passage, context, cast)
        return after, passage.topic, [(token.entity, token.sure, token.speaker) for token in passage.tokens]

    whole = census_of(passages).cast(Decisions())
    for missing in passages:
        cast = census_of(p for p in passages if p is not missing).cast(Decisions())
        changes = cast.changes(whole)
        for setting in settings:
            context = opening(setting, whole)
            for passage in setting.passages:
                before = links(passage, context, whole)
                assert changes & {*passage.asked} or links(passage, context, cast) == before
                context = before[0]


def test_the_effect_of_an_edit_on_the_context_dies_out():
    rest = "\n\n".join(["Nadia poured the tea. She drank it.", "“More?” asked Leo."] * 12)
    stories = [
        read(f"{start}\n\n{rest}").story for start in ("A sailor waved.", "It rained. The cook swore.")
    ]
    first, second = (story.settings[0].passages for story in stories)
    assert first[0].context_after != second[0].context_after
    assert first[-1].context_after == second[-1].context_after


def test_the_writer_has_the_last_word():
    census = census_of(read("We met Nadia Brill. Then Nadia saw Sparks.").story.settings[0].passages)
    ruled = census.cast(Decisions(same=frozenset({frozenset({"Sparks", "Nadia Brill"})})))
    assert ruled.named("Sparks") == ruled.named("Nadia")
    ruled = census.cast(Decisions(different=frozenset({frozenset({"Nadia", "Nadia Brill"})})))
    assert ruled.named("Nadia") != ruled.named("Nadia Brill")
