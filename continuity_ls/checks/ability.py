"""Someone does what they cannot, or never do."""

import re
from collections.abc import Iterable

from continuity_ls.checks.bans.conditions import is_met
from continuity_ls.checks.bans.force import in_force, is_excused
from continuity_ls.checks.bans.lessons import is_learnt
from continuity_ls.checks.bans.reporting import lifted, once_a_paragraph
from continuity_ls.checks.bans.sightings import Sighting, breaches
from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.name.directory import is_crowded
from continuity_ls.checks.registry import each_scene
from continuity_ls.findings import Code
from continuity_ls.reading import lexicon
from continuity_ls.reading.deeds import Deed
from continuity_ls.reading.passages import Setting, order
from continuity_ls.reading.readers.limits.bans import Limit
from continuity_ls.reading.tokens import Token
from continuity_ls.story import chronology
from continuity_ls.story.story import Story

_RELIABILITY = 0.93
_HEARSAY = 0.65  # "he does not drink", said of someone once in a long book
_IRREGULAR = {"be": "is", "have": "has"}
_COUNTED = ("artifact", "animal", "person")  # kinds of thing that take "a"


@each_scene
def does_what_they_cannot(story: Story, setting: Setting) -> Iterable[Conflict]:
    return once_a_paragraph(
        _conflict(seen, limit, _chance(story, seen, limit, doer) * is_met(story, limit, seen))
        for seen, limit in breaches(story, setting, Limit)
        for doer in seen.doers
        if doer.entity and doer.entity.name == limit.subject and _is_broken(story, seen, limit)
    )


def _conflict(seen: Sighting, limit: Limit, chance: float) -> Conflict:
    doing = limit.deed if limit.deed.verb else f"have a {limit.deed.thing}"
    does, at, evidence = f"{limit.subject} {_does(limit.deed)}", seen.span, limit.span
    message = f"{does} here, but {chronology.source(limit.token, seen.cue)} says “{limit.wording}”."
    is_denied_after = not limit.in_bible and order(seen.cue) < order(limit.token)
    if is_denied_after:
        at, evidence = evidence, at
        message = f"This says “{limit.wording}”, but {does} {chronology.where(seen.cue, limit.token)}."
    return Conflict(
        code=Code.ABILITY,
        message=message,
        at=at,
        evidence=(evidence,),
        rests_on_more=limit.deed.is_skill or (limit.from_birth and limit.deed.is_known),
        confidence=_RELIABILITY * chance,
        subject=limit.subject,
        point=f"is seen to {doing}",
        against=None if is_denied_after else limit,
        proposals=lifted(limit),
    )


def _does(deed: Deed) -> str:
    """A deed in the present tense: "cries", "speaks Welsh", "owns a car"."""
    verb = deed.verb or "have"
    if verb in _IRREGULAR:
        verb = _IRREGULAR[verb]
    elif re.search(r"[^aeiou]y$", verb):
        verb = f"{verb[:-1]}ies"
    else:
        verb += "es" if verb.endswith(("s", "x", "z", "ch", "sh", "o")) else "s"
    thing = deed.thing
    if thing.islower() and (not deed.verb or any(lexicon.is_a(thing, kind) for kind in _COUNTED)):
        thing = f"{lexicon.indefinite(thing)} {thing}"
    return f"{verb} {thing}".strip()


def _chance(story: Story, seen: Sighting, limit: Limit, doer: Token) -> float:
    """An old habit halves the doubt, since no exception or change of heart explains it."""
    chance = limit.weight * doer.sure * seen.trust
    is_hearsay = limit.token.quoted and limit.token.word(-1) == "does"
    if is_hearsay and limit.passage.setting is not seen.cue.passage.setting and is_crowded(story):
        chance *= _HEARSAY
    return (1 + chance) / 2 if seen.is_habitual else chance


def _is_broken(story: Story, seen: Sighting, limit: Limit) -> bool:
    is_first_time = limit.so_far and not seen.is_habitual and order(limit.token) < order(seen.cue)
    if seen.cue.passage.in_bible:
        return True
    if is_first_time or not in_force(story, limit, seen.cue) or is_excused(story, seen, limit):
        return False
    return not is_learnt(story, limit, seen.cue)
