"""Something is done that the world's rules do not allow, or is there that does not exist."""

from collections.abc import Iterable

from continuity_ls.checks.bans.conditions import is_met
from continuity_ls.checks.bans.force import in_force, is_excused
from continuity_ls.checks.bans.reporting import lifted, once_a_paragraph
from continuity_ls.checks.bans.sightings import Sighting, breaches
from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.registry import each_scene
from continuity_ls.checks.rule.echoes import echoes
from continuity_ls.checks.rule.kinds import is_of_kind
from continuity_ls.checks.rule.presence import is_really_there, is_theirs
from continuity_ls.findings import Code
from continuity_ls.reading import syntax
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.passages import Passage, Setting
from continuity_ls.reading.readers.limits.bans import Rule, individual
from continuity_ls.reading.readers.limits.decrees import Decree
from continuity_ls.reading.readers.limits.terms import listed
from continuity_ls.reading.signs import says
from continuity_ls.reading.tokens import Sentence, Token
from continuity_ls.story import chronology, events
from continuity_ls.story.story import Story

_RELIABILITY = 0.84
_LIKELY = 0.8  # the chance of a step that the text leaves to the reader


@each_scene
def breaks_a_rule(story: Story, setting: Setting) -> Iterable[Conflict]:
    # A rule and its looser reading are one slip.
    reading: dict[tuple[Passage, Sentence], type[Rule]] = {}
    found = [
        *((seen, rule, _breach(story, seen, rule)) for seen, rule in breaches(story, setting, Rule)),
        *((seen, rule, echoes(story, seen, rule)) for seen, rule in breaches(story, setting, Decree)),
    ]
    return once_a_paragraph(
        _conflict(seen, rule, chance)
        for seen, rule, chance in found
        if chance and reading.setdefault((seen.cue.passage, rule.token.sentence), type(rule)) is type(rule)
    )


def _conflict(seen: Sighting, rule: Rule, chance: float) -> Conflict:
    return Conflict(
        code=Code.RULE,
        message=f"The story has “{seen.span.text}” here, "
        f"but {chronology.source(rule.token, seen.cue)} says “{rule.wording}”.",
        at=seen.span,
        evidence=(rule.span,),
        confidence=_RELIABILITY * chance * rule.weight * seen.trust,
        subject=rule.subject,
        point=f"{rule.deed} is ruled out",
        against=rule,
        proposals=lifted(rule),
    )


def _breach(story: Story, seen: Sighting, rule: Rule) -> float:
    """The chance that a sighting breaks a rule."""
    is_a_thing = not (rule.deed.verb or rule.deed.is_known or rule.kind)
    if is_a_thing and not is_really_there(seen.cue, rule):
        return 0
    chance = _binds(story, seen, rule) * _is_within(story, seen, rule)
    if not chance or is_excused(story, seen, rule):
        return 0
    if _is_recent(rule) and says(seen.cue.sentence, listed("of_old")):
        return chance * _LIKELY
    return chance if not rule.is_new and in_force(story, rule, seen.cue) else 0


def _is_recent(rule: Rule) -> bool:
    """Whether a thing came in so lately that nobody can have known it all their life."""
    is_long_past = any(word.low in listed("long") or events.year_in(word.text) for word in rule.until)
    return rule.is_new or (bool(rule.until) and not is_long_past)


def _binds(story: Story, seen: Sighting, rule: Rule) -> float:
    """The chance that a rule binds whoever is seen."""
    if rule.kind:
        # A pronoun that seems to break a rule has more likely been mislinked.
        bound = (doer for doer in seen.doers if is_of_kind(story, doer, rule.kind))
        return max((1 if doer.is_noun else doer.sure**2 for doer in bound), default=0)
    if rule.only:
        # Only someone whom the bible describes can be known not to be of the favoured kind.
        described = [doer for doer in seen.doers if (entity := individual(doer)) and entity.in_bible]
        is_exempt = any(is_of_kind(story, doer, rule.only) for doer in seen.doers)
        return 0 if is_exempt else _LIKELY * max((doer.sure for doer in described), default=0)
    return _LIKELY * is_theirs(seen.cue, rule.owner) if rule.owner else 1


def _is_within(story: Story, seen: Sighting, rule: Rule) -> float:
    """A rule of the story's own valley or island holds until the story is seen to leave it."""
    if rule.token.sentence.has(listed("regions")) and rule.deed.verb != "leave":
        nearby = (
            sentence for near in story.around(seen.cue.passage, before=1) for sentence in near.sentences
        )
        if any(
            sentence.has(listed("elsewhere")) for sentence in nearby if sentence is not rule.token.sentence
        ):
            return 0
    return is_met(story, rule, seen) or _LIKELY * _may_be_set_there(story, seen, rule)


def _may_be_set_there(story: Story, seen: Sighting, rule: Rule) -> bool:
    """Whether a scene that names no place at all may be in the one that the bible says lacks a thing."""
    if not rule.in_bible or rule.deed.verb or rule.at_work or syntax.possessor(seen.cue):
        return False
    noted = (
        entity for entity in story.cast.entities.values() if entity.kind is Kind.PLACE and entity.in_bible
    )
    if sum(1 for _ in noted) > 2:  # too many places to guess between
        return False
    words = (word for passage in story.passages(seen.cue.passage.setting) for word in passage.tokens)
    return not any(word.lemma in rule.condition or _is_a_place(word) for word in words)


def _is_a_place(word: Token) -> bool:
    entity = word.entity
    return word.lemma in listed("elsewhere") or bool(entity and entity.is_named and entity.kind is Kind.PLACE)
