"""Someone does what a lasting injury rules out: claps with one hand, reads though blind."""

from collections.abc import Iterator
from dataclasses import dataclass

from continuity_ls.checks.conditions import credence, in_force, is_cue, present, states_of
from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.registry import each_scene
from continuity_ls.findings import Code
from continuity_ls.reading import conditions, modes
from continuity_ls.reading.bearers import bearers, is_denied, sureness
from continuity_ls.reading.conditions import State
from continuity_ls.reading.modes import Mode
from continuity_ls.reading.passages import Setting, Span
from continuity_ls.reading.phrases import Match
from continuity_ls.reading.readers.conditions import DEAD, Condition
from continuity_ls.reading.tokens import Token
from continuity_ls.story.chronology import where
from continuity_ls.story.states import history, is_lifted
from continuity_ls.story.story import Story, derived

_ABSENT = conditions.words("absent")
_NEAR = 8  # words, within which an excuse is about the deed
_SPOKEN = 0.85  # people say "I see" and "I hear" loosely


@dataclass(frozen=True, slots=True)
class Breach:
    span: Span
    sure: float
    condition: Condition


@each_scene
def ruled_out(story: Story, setting: Setting) -> Iterator[Conflict]:
    if setting.in_bible:
        return
    for name in present(story, setting):
        for state in states_of(story, name):
            if state is not DEAD:
                yield from _conflicts(story, setting, name, state)


def _conflicts(story: Story, setting: Setting, name: str, state: State) -> Iterator[Conflict]:
    breaches = _breaches(story, setting, name, state)
    if not breaches:
        return
    breach = max(breaches, key=lambda breach: round(breach.sure, 1))
    condition = breach.condition
    most = credence(story, condition, lambda other: _breaches(story, other, name, state))
    there = where(condition.token, breach.span.passage.tokens[0])
    tellings = {claim.passage for claim in history(story, name, state) if not claim.in_bible}
    yield Conflict(
        code=Code.BODY,
        message=f"{name} is {condition.value} {there}, which rules out “{breach.span.text}” here.",
        at=breach.span,
        evidence=(condition.span,),
        confidence=min(most, min(breach.sure, condition.weight) * state.reliability),
        subject=name,
        point=f"not {state.name}",
        against=condition,
        rests_on_more=len(tellings) > 1 and not condition.in_bible,
    )


@derived
def _breaches(story: Story, setting: Setting, name: str, state: State) -> tuple[Breach, ...]:
    mentions = present(story, setting).get(name, ())
    found = [
        *_deeds(story, name, state, mentions),
        *(_speeches(name, mentions) if state.silences else ()),
    ]
    return tuple(
        Breach(span, sure, condition)
        for word, span, sure in found
        if (condition := in_force(story, name, state, word)) and condition.token.sentence is not word.sentence
    )


def _deeds(
    story: Story, name: str, state: State, mentions: tuple[Token, ...]
) -> Iterator[tuple[Token, Span, float]]:
    barred = [state.always_rules_out, *(() if is_lifted(story, name, state) else [state.rules_out])]
    for sentence in dict.fromkeys(mention.sentence for mention in mentions):
        for match in (match for phrases in barred for match in phrases.among(sentence.tokens)):
            bearer = next((b for b in bearers(match.key) if b.entity and b.entity.name == name), None)
            if bearer and _is_done(match, bearer) and not _is_excused(match, state):
                yield match.key, match.span, sureness(bearer) * (_SPOKEN if bearer.quoted else 1)


def _speeches(name: str, mentions: tuple[Token, ...]) -> Iterator[tuple[Token, Span, float]]:
    for mention in mentions:
        if is_cue(mention, name) and not mention.passage.paragraph.aside:
            yield mention, Span.over(*mention.sentence.tokens), 0.9


def _is_done(match: Match, bearer: Token) -> bool:
    """Whether it takes place, by the narration or by the speaker's own word."""
    stance = modes.stance(match.key)
    if stance.negated or stance.hedged or stance.long_ago or is_denied(match.first):
        return False
    if "nothing" in (match.last.low, match.last.word(1)):
        return False
    is_just_now = match.key.word(1) in ("that", "you", "it")
    is_past = stance.earlier or (match.key.quoted and match.key.tag == "VBD" and not is_just_now)
    if is_past and stance.frame is not Mode.NARRATED:
        return False
    is_fact = not stance.supposed or stance.modal == "can" or (stance.modal == "could" and not bearer.quoted)
    return is_fact and (stance.frame is Mode.NARRATED or (stance.frame is Mode.SAID and bearer.low == "i"))


def _is_excused(match: Match, state: State) -> bool:
    others = (word for word in match.key.sentence.find(state.excuses) if word.quoted == match.key.quoted)
    near = (word for word in others if word.lemma in _ABSENT or abs(word.i - match.key.i) <= _NEAR)
    return any(word not in match.words and not word.is_named for word in near)
