"""Weighs the signs, and asks the second reading about the likeliest pair."""

from collections.abc import Iterator

from continuity_ls.checks.clashes import second_reading
from continuity_ls.checks.clashes.wording import worded
from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.odds import chance, weighed
from continuity_ls.checks.registry import each_scene
from continuity_ls.checks.time.echoes.contrasts import Signs
from continuity_ls.checks.time.echoes.excuses import is_excused
from continuity_ls.checks.time.echoes.reporting import guess
from continuity_ls.checks.time.echoes.signs import candidates, is_in_reach
from continuity_ls.checks.time.echoes.topics import topic
from continuity_ls.reading import lexicon
from continuity_ls.reading.passages import Setting
from continuity_ls.reading.readers.time.mentions import Timed
from continuity_ls.reading.readers.time.present import is_dateline
from continuity_ls.story.story import Story, derived

WORTH_READING = -2.0  # log odds, by the signs alone
_LIKELY = 0.76


@each_scene
def time_is_echoed_wrongly(story: Story, setting: Setting) -> Iterator[Conflict]:
    if is_in_reach(story):
        yield from filter(None, (_echo(story, later) for later in mentions_in(story, setting)))


def mentions_in(story: Story, setting: Setting) -> Iterator[Timed]:
    for passage in () if setting.in_bible else story.passages(setting):
        found = [claim for claim in passage.claims if isinstance(claim, Timed)]
        yield from found if found and not is_dateline(passage) else ()


def odds_by(signs: Signs, weights: dict[str, float]) -> float:
    return round(weights["base"] + weighed(signs, weights), 3)


def second_signs(story: Story, odds: float, earlier: Timed, later: Timed) -> Signs:
    texts = (" ".join(map(worded, topic(story, each).sentences)) for each in (earlier, later))
    second = second_reading.odds_of(*texts)
    return {"first": odds, "second": min(second, 4), "second denies": min(second + 4.5, 0)}


@derived
def _echo(story: Story, later: Timed) -> Conflict | None:
    weights = lexicon.data("echo_odds")
    found = {earlier: odds_by(signs, weights["first"]) for earlier, signs in candidates(story, later)}
    earlier = max(found, key=found.__getitem__, default=None)
    if earlier is None or found[earlier] < WORTH_READING or is_excused(story, earlier, later):
        return None
    if chance(odds_by(second_signs(story, found[earlier], earlier, later), weights["second"])) < _LIKELY:
        return None
    return guess(earlier, later)
