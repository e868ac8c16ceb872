"""A dead person or animal acts or speaks."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from continuity_ls.checks.conditions import (
    credence,
    in_force,
    is_cue,
    present,
    states_of,
)
from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.death.deeds import deed, main_verb
from continuity_ls.checks.death.excuses import may_be_anyones
from continuity_ls.checks.name.directory import is_crowded
from continuity_ls.checks.novels import is_a_book
from continuity_ls.checks.registry import each_scene
from continuity_ls.checks.seeming import only_seems
from continuity_ls.findings import Code
from continuity_ls.reading.bearers import sureness
from continuity_ls.reading.identity.nouns import listed
from continuity_ls.reading.passages import Setting, Span
from continuity_ls.reading.readers.conditions import DEAD, Condition
from continuity_ls.reading.tokens import Token
from continuity_ls.story.chronology import where
from continuity_ls.story.index import Mention
from continuity_ls.story.states import history, is_disproved, is_shaky
from continuity_ls.story.story import Story, derived

_UNSEEN = re.compile(
    r"\bv\.? ?o\b|voice|tape|record|video|screen|letter|memory|ghost|filtered", re.IGNORECASE
)
_FEW = 10  # paragraphs
_HEARSAY = 0.75
_SURE_ENOUGH = 0.7


@dataclass(frozen=True, slots=True)
class Act:
    span: Span
    sure: float
    death: Condition
    is_speech: bool = False


@each_scene
def dead_acts(story: Story, setting: Setting) -> Iterator[Conflict]:
    if setting.in_bible:
        return
    for name in present(story, setting):
        if DEAD in states_of(story, name) and (acts := _acts(story, setting, name)):
            act = next((act for act in acts if act.sure >= _SURE_ENOUGH), acts[0])
            if not (is_disproved(story, act.death) or _is_too_slight(story, act.death)):
                yield _conflict(story, act)


def _is_too_slight(story: Story, death: Condition) -> bool:
    """Hearsay, or a "he died", settles nothing about a main character, and a long book has several judges."""
    if death.may_be_anyone and _has_several(story, death.subject.split()[-1]):
        return True
    return is_shaky(death) and story.count(Mention(death.subject)) > _FEW


@derived
def _has_several(story: Story, noun: str) -> bool:
    """Whether "the ferryman" may be another each time, as in any story with a large cast."""
    if is_crowded(story) or story.count(noun) > _FEW:
        return True
    uses = list(story.words({noun}))
    return any(use.is_plural for use in uses) or sum(use.word(-1) != "the" for use in uses) > 1


def _conflict(story: Story, act: Act) -> Conflict:
    death = act.death
    most = credence(story, death, lambda setting: _acts(story, setting, death.subject))
    sure = min(act.sure, death.weight * (_HEARSAY if death.is_hearsay else 1))
    there = where(death.token, act.span.passage.tokens[0])
    doing = "speaks" if act.is_speech else "is alive"
    return Conflict(
        code=Code.DEATH,
        message=f"{death.subject} {doing} here, but is dead {there}.",
        at=act.span,
        evidence=(death.span,),
        confidence=min(most, sure * DEAD.reliability),
        subject=death.subject,
        point="acts after death",
        against=death,
    )


@derived
def _acts(story: Story, setting: Setting, name: str) -> tuple[Act, ...]:
    """What someone does in a scene while dead."""
    found, shown = [], _scenes_of_death(story, name)
    for mention, verb in _appearances(present(story, setting).get(name, ()), name):
        death = in_force(story, name, DEAD, mention)
        if death is None or _is_told_again(mention, death) or only_seems(story, mention):
            continue
        if not mention.is_named and may_be_anyones(mention) and is_a_book(story):
            continue
        if verb is None:
            found.append(Act(Span.over(*mention.sentence.tokens), 1, death, is_speech=True))
        elif done := deed(story, verb, is_in_view=setting in shown, is_long_dead=not shown):
            found.append(Act(Span.over(*mention.kids("compound"), mention, done), sureness(mention), death))
    return tuple(found)


def _appearances(mentions: Iterable[Token], name: str) -> Iterator[tuple[Token, Token | None]]:
    """The mentions that are subjects, each with its verb, and a script's speeches, with none.

    The dead are much spoken of, so a nearby "he" is easily taken for them. It counts only after their name.
    """
    on_stage = None
    for mention in mentions:
        verb, passage = main_verb(mention), mention.passage
        if is_cue(mention, name):
            if not _UNSEEN.search(f"{passage.paragraph.speaker} {passage.paragraph.aside}"):
                yield mention, None
            continue
        is_vague = mention.tag in ("PRP", "PRP$") or mention.lemma in listed("general")
        if not is_vague:
            on_stage = passage if verb and not verb.child("acomp", "attr") else None
        if verb and (not is_vague or (on_stage is passage and mention.low in ("he", "she"))):
            yield mention, verb


def _is_told_again(mention: Token, death: Condition) -> bool:
    """Whether a word is part of a telling of the death, which need not keep to the order of events."""
    if is_shaky(death) and death.passage.setting is mention.passage.setting:
        return True
    claims = (claim for claim in mention.passage.claims if isinstance(claim, Condition))
    return any(claim.subject == death.subject and claim.state is DEAD for claim in claims)


def _scenes_of_death(story: Story, name: str) -> list[Setting]:
    told = (claim for claim in history(story, name, DEAD) if claim.narrates and not claim.in_bible)
    return [claim.passage.setting for claim in told if not claim.stance.earlier]
