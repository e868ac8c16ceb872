"""Someone turns up once, after the book has let them die and has gone on without them."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.death.absence import (
    LINGERING,
    TELLING,
    Appearance,
    is_name,
    is_past,
    last_appearances,
)
from continuity_ls.checks.death.excuses import is_excused
from continuity_ls.checks.novels import is_a_book
from continuity_ls.checks.registry import each_subject
from continuity_ls.findings import Code
from continuity_ls.reading.passages import order
from continuity_ls.reading.readers.death_signs import DeathSign
from continuity_ls.story import chronology
from continuity_ls.story.states import is_declared_alive
from continuity_ls.story.story import Story

# How much the signs must add up to, against so many paragraphs that show someone alive
_NEEDED = {1: 0.75, 2: 3.0}
_WITHOUT_SILENCE = 1.0  # a short text has no long silence to go by, and so it takes more signs
_FALLS_SILENT = 0.35
_LEAST, _MOST, _GAIN = 0.72, 0.9, 0.06


@each_subject(DeathSign)
def lone_return(story: Story, signs: list[DeathSign]) -> Iterator[Conflict]:
    name = signs[0].subject
    if signs[0].in_bible or all(sign.sure < TELLING for sign in signs) or is_declared_alive(story, name):
        return
    last = last_appearances(story, name)
    for back in last:
        margin, told = max(
            (_case(story, signs[at:], last, back) for at, sign in enumerate(signs) if sign.sure >= TELLING),
            key=lambda case: case[0],
            default=(-1, []),
        )
        if (
            margin >= 0
            and chronology.holds(story, told[0], back.mention)
            and not is_excused(story, told, back.mention)
        ):
            yield _conflict(told, back, margin)


def _case(
    story: Story, signs: list[DeathSign], last: list[Appearance], back: Appearance
) -> tuple[float, list[DeathSign]]:
    """By how much the signs outweigh the appearances since the first of them, and those before this one."""
    since = [each for each in last if is_past(story, signs[0], each.mention)]
    told = [sign for sign in signs if order(sign.token) < order(back.mention)]
    is_a_scene = len({each.mention.passage.setting for each in since}) < len(since)
    if back not in since or len(since) not in _NEEDED or is_a_scene:
        return -1, []
    by_sentence = {sign.token.sentence: sign.sure for sign in sorted(told, key=lambda sign: sign.sure)}
    weight = sum(by_sentence.values()) + _FALLS_SILENT * _falls_silent(story, signs[0], back)
    if signs[0].passage.setting is back.mention.passage.setting:
        weight /= 2  # a death is often told before what led up to it
    needed = _NEEDED[len(since)] + (0 if is_a_book(story) else _WITHOUT_SILENCE)
    return weight - needed, told


def _falls_silent(story: Story, sign: DeathSign, back: Appearance) -> bool:
    """Whether someone who was in the scene leaves the book at a sign, which shows it to be of them."""
    before = story.around(sign.passage, before=LINGERING)
    is_long = not story.is_within(1, sign.passage.setting, back.mention.passage.setting)
    return is_long and any(is_name(word, sign.subject) for passage in before for word in passage.tokens)


def _conflict(told: list[DeathSign], back: Appearance, margin: float) -> Conflict:
    best = sorted(told, key=lambda sign: -sign.sure)[:3]
    death = best[0]
    return Conflict(
        code=Code.DEATH,
        message=f"{death.subject} is alive here, but is dead {chronology.where(death.token, back.mention)}.",
        at=back.span,
        evidence=tuple(sign.span for sign in best if sign.sure >= TELLING),
        confidence=min(_LEAST + _GAIN * margin, _MOST) * back.sure,
        subject=death.subject,
        point="acts after death",
        against=death,
        rests_on_more=True,
    )
