"""Someone does what they cannot, or never do."""

from collections.abc import Iterable, Iterator

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.registry import each_scene
from continuity_ls.checks.sightings import (
    Sighting,
    breaches,
    in_force,
    is_excused,
    is_met,
    once_a_paragraph,
    softened,
)
from continuity_ls.findings import Code
from continuity_ls.reading import lexicon, modes
from continuity_ls.reading.deeds import Deed
from continuity_ls.reading.passages import Setting, Span, order
from continuity_ls.reading.readers.limits.bans import Limit
from continuity_ls.reading.tokens import Sentence, Token
from continuity_ls.story import events
from continuity_ls.story.chronology import where
from continuity_ls.story.index import Mention
from continuity_ls.story.story import Story, derived

_LEARNING = lexicon.words("limits", "learning")
_RELIABILITY = 0.93


@each_scene
def does_what_they_cannot(story: Story, setting: Setting) -> Iterable[Conflict]:
    return once_a_paragraph(_conflicts(story, setting))


def _conflicts(story: Story, setting: Setting) -> Iterator[Conflict]:
    for seen, limits in breaches(story, setting, Limit):
        doers = {doer.entity.name: doer for doer in seen.doers if doer.entity}
        broken = [
            (_confidence(story, seen, limit, doers[limit.subject]), limit)
            for limit in limits
            if limit.subject in doers and _is_broken(story, seen, limit)
        ]
        if broken:
            confidence, limit = max(broken, key=lambda pair: pair[0])
            yield Conflict(
                code=Code.ABILITY,
                message=f"{limit.subject} is seen to {_doing(limit.deed)} here, "
                f"despite “{limit.wording}” {where(limit.token, seen.cue)}.",
                at=seen.span,
                evidence=(limit.span,),
                confidence=confidence,
                subject=limit.subject,
                point=f"{limit.aspect} {limit.deed}",
                against=limit,
                proposals=softened(limit),
            )


def _doing(deed: Deed) -> str:
    return str(deed) if deed.verb else f"have a {deed.thing}"


def _is_broken(story: Story, seen: Sighting, limit: Limit) -> bool:
    is_first_time = limit.so_far and not seen.is_habitual and order(limit.token) < order(seen.cue)
    if is_first_time or not in_force(story, limit, seen.cue):
        return False
    lessons = (
        *_lessons(story, limit.subject, limit.deed),
        *_learning(limit.passage.sentences[limit.token.sentence.index :][:2]),
    )
    return not any(_is_past(lesson, seen.cue) for lesson in lessons) and not is_excused(story, seen, limit)


def _is_past(lesson: Token, token: Token) -> bool:
    if not lesson.passage.in_bible:
        return order(lesson) <= order(token)
    chapter = events.chapter_in(Span.over(*lesson.sentence.tokens).text)
    return chapter is None or chapter <= token.passage.setting.chapter


def _confidence(story: Story, seen: Sighting, limit: Limit, doer: Token) -> float:
    """An old habit is the surer sign, since no exception or change of heart explains it."""
    chance = limit.weight * doer.sure * (modes.stance(seen.cue).trust or 1)
    if seen.is_habitual:
        chance += (1 - chance) / 2
    return _RELIABILITY * chance * is_met(story, limit, seen)


@derived
def _lessons(story: Story, name: str, deed: Deed) -> list[Token]:
    """Where someone is said to learn a deed, or to be taught it."""
    topics = {
        deed.thing.lower() or deed.verb,
        f"{deed.verb.removesuffix('e')}ing",
        f"{deed.verb}{deed.verb[-1:]}ing",
    }
    passages = (
        p
        for topic in sorted(topics)
        for verb in sorted(_LEARNING)
        for p in story.with_all(verb, topic, Mention(name))
    )
    return _learning(s for passage in dict.fromkeys(passages) for s in passage.sentences if s.has(topics))


def _learning(sentences: Iterable[Sentence]) -> list[Token]:
    words = (word for sentence in sentences for word in sentence.find(_LEARNING))
    return [word for word in words if not modes.stance(word).negated and word.word(-1) not in ("no", "never")]
