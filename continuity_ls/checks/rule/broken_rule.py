"""Something is done that the world's rules do not allow, or is there that does not exist."""

from collections.abc import Iterable, Iterator
from functools import partial

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.registry import each_scene
from continuity_ls.checks.rule.kinds import is_of_kind
from continuity_ls.checks.sightings import (
    Sighting,
    breaches,
    in_force,
    is_excused,
    is_met,
    once_a_paragraph,
    says,
    softened,
)
from continuity_ls.findings import Code
from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.deeds import ends_phrase
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.passages import Setting
from continuity_ls.reading.readers.limits.bans import Rule, individual
from continuity_ls.reading.tokens import Token
from continuity_ls.story import events
from continuity_ls.story.chronology import where
from continuity_ls.story.story import Story

_listed = partial(lexicon.words, "limits")
_RELIABILITY = 0.9
_LIKELY = 0.8


@each_scene
def breaks_a_rule(story: Story, setting: Setting) -> Iterable[Conflict]:
    return once_a_paragraph(_conflicts(story, setting))


def _conflicts(story: Story, setting: Setting) -> Iterator[Conflict]:
    for seen, rules in breaches(story, setting, Rule):
        broken = [(chance, rule) for rule in rules if (chance := _breach(story, seen, rule))]
        if broken:
            chance, rule = max(broken, key=lambda pair: pair[0])
            yield Conflict(
                code=Code.RULE,
                message=f"“{seen.span.text}” goes against “{rule.wording}” {where(rule.token, seen.cue)}.",
                at=seen.span,
                evidence=(rule.span,),
                confidence=_RELIABILITY * chance * rule.weight * (modes.stance(seen.cue).trust or 1),
                subject=rule.subject,
                point=f"{rule.deed} is ruled out",
                against=rule,
                proposals=softened(rule),
            )


def _breach(story: Story, seen: Sighting, rule: Rule) -> float:
    """The chance that a sighting breaks a rule."""
    is_a_thing = not (
        rule.deed.verb
        or rule.deed.is_known
        or rule.kind
        or (seen.cue.lemma in _listed("weather") and seen.cue.is_verb)
    )
    if is_a_thing and not _is_really_there(seen.cue, at_work=rule.at_work):
        return 0
    if rule.is_single and not _is_one_of_several(seen.cue):
        return 0
    chance = _binds(story, seen, rule) * _is_within(story, seen, rule)
    if not chance or is_excused(story, seen, rule):
        return 0
    if _is_recent(rule) and says(seen.cue.sentence, _listed("of_old")):
        return chance * _LIKELY
    return 0 if rule.is_new else chance * in_force(story, rule, seen.cue)


def _is_one_of_several(thing: Token) -> bool:
    is_a_month = (
        thing.word(-1) == "many" or thing.word(1) in ("ago", "later", "old") or thing.head.low == "for"
    )
    return (thing.is_plural or thing.word(-1) in ("second", "other", "smaller", "larger")) and not is_a_month


def _is_recent(rule: Rule) -> bool:
    """Whether a thing came in within the story's own time, rather than ages before it."""
    is_long_past = any(word.low in _listed("long") or events.year_in(word.text) for word in rule.until)
    return rule.is_new or (bool(rule.until) and not is_long_past)


def _binds(story: Story, seen: Sighting, rule: Rule) -> float:
    """The chance that a rule binds whoever is seen."""
    if rule.kind:
        return max((doer.sure or 1 for doer in seen.doers if is_of_kind(story, doer, rule.kind)), default=0)
    if rule.only:
        named = [(doer, entity) for doer in seen.doers if (entity := individual(doer))]
        is_exempt = any(
            entity.name == rule.only or is_of_kind(story, doer, rule.only) for doer, entity in named
        )
        return (
            0
            if is_exempt
            else _LIKELY * max((doer.sure for doer, entity in named if entity.in_bible), default=0)
        )
    return _is_theirs(seen.cue, rule.owner) if rule.owner else 1


def _is_theirs(thing: Token, owner: str) -> float:
    whose = syntax.possessor(thing) or syntax.possessor(thing.head)
    names = {owner, owner.lower().rpartition(" ")[2]}
    if whose:
        return float(
            whose.low == "our"
            or not names.isdisjoint({whose.lemma, whose.entity.name if whose.entity else ""})
        )
    return _LIKELY * thing.sentence.has(names)


def _is_within(story: Story, seen: Sighting, rule: Rule) -> float:
    """A rule of the story's own valley or island holds until the story is seen to leave it."""

    is_local = any(word.lemma in _listed("regions") for word in rule.token.sentence.tokens)
    if is_local and any(
        s.has(_listed("elsewhere"))
        for p in story.around(seen.cue.passage, 1)
        for s in p.sentences
        if s is not rule.token.sentence
    ):
        return 0
    return is_met(story, rule, seen) or _LIKELY * _may_be_set_there(story, seen, rule)


def _may_be_set_there(story: Story, seen: Sighting, rule: Rule) -> bool:
    """Whether a scene that names no place at all may be in the one that the bible says lacks a thing."""
    if not rule.in_bible or rule.deed.verb or rule.at_work or syntax.possessor(seen.cue):
        return False
    words = (word for passage in story.passages(seen.cue.passage.setting) for word in passage.tokens)
    return not any(
        word.lemma in _listed("elsewhere")
        or (word.entity and word.entity.is_named and word.entity.kind is Kind.PLACE)
        or word.lemma in rule.condition
        for word in words
    )


def _is_really_there(noun: Token, *, at_work: bool) -> bool:
    """Whether a noun stands for the thing itself, rather than for a likeness or a memory of it."""
    stance, verb = modes.stance(noun), syntax.verb_of(noun)
    is_part = ends_phrase(noun) or noun.word(1) in _listed("fittings")
    is_name = noun.text.istitle() and noun.word(-1) not in ("", "“")
    if (
        not (noun.tag[:2] in ("NN", "JJ") and noun.dep not in ("amod", "npadvmod") and is_part)
        or is_name
        or "-" in (noun.word(1), noun.word(-1))
        or (noun.dep == "attr" and noun.head.child("nsubj"))
    ):
        return False
    if (
        says(noun.sentence, _listed("likenesses"))
        or verb.lemma in _listed("minding")
        or noun.head.low in ("about", "without")
    ):
        return False
    is_used = verb.lemma not in _listed("inert") and noun.dep in ("nsubj", "dobj", "nsubjpass")
    is_general = noun.quoted and not noun.child("det", "poss", "nummod")
    return (is_used or not at_work) and not is_general and not (stance.earlier and at_work)
