"""Weighs the signs, asks the second reading about the likeliest pair, and words the finding."""

from collections.abc import Iterator

from continuity_ls.checks.clashes import second_reading
from continuity_ls.checks.clashes.circumstances import chance
from continuity_ls.checks.clashes.wording import worded
from continuity_ls.checks.conflicts import Conflict, Proposal, restate
from continuity_ls.checks.registry import each_scene
from continuity_ls.checks.time.differences import swaps
from continuity_ls.checks.time.echoes.contrasts import Signs, differing
from continuity_ls.checks.time.echoes.excuses import is_excused
from continuity_ls.checks.time.echoes.signs import candidates, is_in_reach
from continuity_ls.checks.time.echoes.topics import topic
from continuity_ls.checks.time.wording import redate
from continuity_ls.findings import Code, Keep
from continuity_ls.reading import lexicon, syntax
from continuity_ls.reading.passages import Setting, Span
from continuity_ls.reading.readers.time.mentions import Timed
from continuity_ls.reading.readers.time.present import is_dateline
from continuity_ls.story.chronology import where
from continuity_ls.story.story import Story, derived

WORTH_READING = -2.0  # log odds, by the signs alone
_LIKELY = 0.73
_CONFIDENCE = 0.62  # below that of any rule, which says the same thing better


@each_scene
def time_is_echoed_wrongly(story: Story, setting: Setting) -> Iterator[Conflict]:
    if is_in_reach(story):
        yield from filter(None, (_echo(story, later) for later in mentions_in(story, setting)))


def mentions_in(story: Story, setting: Setting) -> Iterator[Timed]:
    for passage in () if setting.in_bible else story.passages(setting):
        found = [claim for claim in passage.claims if isinstance(claim, Timed)]
        yield from found if found and not is_dateline(passage) else ()


def weighed(signs: Signs, weights: dict[str, float]) -> float:
    return round(weights["base"] + sum(weights.get(name, 0) * value for name, value in signs.items()), 3)


def second_signs(story: Story, odds: float, earlier: Timed, later: Timed) -> Signs:
    texts = (" ".join(map(worded, topic(story, each).sentences)) for each in (earlier, later))
    second = second_reading.odds_of(*texts)
    return {"first": odds, "second": min(second, 4), "second denies": min(second + 4.5, 0)}


@derived
def _echo(story: Story, later: Timed) -> Conflict | None:
    weights = lexicon.data("echo_odds")
    found = {earlier: weighed(signs, weights["first"]) for earlier, signs in candidates(story, later)}
    earlier = max(found, key=found.__getitem__, default=None)
    if earlier is None or found[earlier] < WORTH_READING or is_excused(story, earlier, later):
        return None
    if chance(weighed(second_signs(story, found[earlier], earlier, later), weights["second"])) < _LIKELY:
        return None
    return Conflict(
        code=Code.TIME,
        message=f"This says “{later.value}”, but it seems to be “{earlier.value}” "
        f"{where(earlier.token, later.token)}.",
        at=later.span,
        evidence=(_with_its_clause(earlier),),
        confidence=_CONFIDENCE,
        subject=later.subject,
        point=f"{later.value}, not {earlier.value}",
        is_guess=True,
        proposals=tuple(_proposals(earlier, later)),
    )


def _with_its_clause(timed: Timed) -> Span:
    clause = syntax.clause(timed.token)
    return Span(timed.passage, min(clause.start, timed.span.start), max(clause.end, timed.span.end))


def _proposals(earlier: Timed, later: Timed) -> Iterator[Proposal]:
    if earlier.length and later.length:
        yield from swaps(later, earlier, later.length, earlier.length)
    elif earlier.date and later.date:
        parts = differing(earlier.date, later.date)
        if len(parts) == 1 and later.span.start >= 0:
            yield from redate(later, later.date, parts[0], earlier.date[parts[0]] or 0, Keep.BIBLE)
    else:
        yield restate(later, later.span, earlier.value, Keep.BIBLE)
