"""Someone is surprised by what they were told in an earlier scene."""

from collections.abc import Iterator
from dataclasses import fields

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.knowledge.traces import Trace, is_present, traces
from continuity_ls.checks.registry import each_subject
from continuity_ls.checks.sightings import says
from continuity_ls.findings import Code
from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.claims import Claim
from continuity_ls.reading.readers.secrets import EVERYONE, Ignorance, Surprise, gist_of
from continuity_ls.story import chronology
from continuity_ls.story.story import Story, derived


@each_subject(Ignorance)
def forgets(story: Story, surprises: list[Ignorance]) -> Iterator[Conflict]:
    for surprise in surprises:
        if not surprise.in_bible and (conflict := _forgotten(story, surprise)):
            yield conflict


@derived
def _forgotten(story: Story, ignorance: Ignorance) -> Conflict | None:
    return _told_before(story, ignorance)


@each_subject(Surprise)
def is_surprised_again(story: Story, surprises: list[Surprise]) -> Iterator[Conflict]:
    for surprise in surprises:
        if conflict := _no_news(story, surprise):
            yield conflict


@derived
def _no_news(story: Story, surprise: Surprise) -> Conflict | None:
    previous = story.around(surprise.passage, before=1)[0]
    said = (
        gist_of(word for word in sentence.tokens if word.quoted) for sentence in reversed(previous.sentences)
    )
    gist = next(filter(None, said), None)
    if previous is surprise.passage or gist is None:
        return None
    claim = {field.name: getattr(surprise, field.name) for field in fields(Claim)}
    return _told_before(story, Ignorance(**claim, gist=gist, is_news=True))


def _told_before(story: Story, surprise: Ignorance) -> Conflict | None:
    name, cue = surprise.subject, surprise.token
    is_now = says(cue.sentence, lexicon.words("knowledge", "only_now"))
    if name == EVERYONE or (surprise.until and not is_now) or _is_feigned(story, surprise):
        return None
    for trace in traces(story, surprise):
        is_earlier = trace.passage.setting.order < cue.passage.setting.order and not trace.passage.in_bible
        if (
            is_earlier
            and trace.is_telling
            and (not surprise.is_plain or trace.is_whole)
            and chronology.same_thread(story, trace.first, cue)
            and _hears(story, name, trace)
        ):
            return Conflict(
                code=Code.KNOWLEDGE,
                message=f"{name} does not know of “{trace.span.text}” here, "
                f"but heard of it {chronology.where(trace.first, cue)}.",
                at=surprise.span,
                evidence=(syntax.clause(trace.first),),
                confidence=surprise.sure * (0.88 if surprise.is_news or is_now else 0.75),
                subject=name,
                point=f"forgets {' '.join(sorted(surprise.gist))}",
            )
    return None


def _is_feigned(story: Story, surprise: Ignorance) -> bool:
    feigning = lexicon.words("knowledge", "feigning")
    return any(
        sentence.has(feigning)
        for near in story.around(surprise.passage, after=1)
        for sentence in near.sentences
    )


def _hears(story: Story, name: str, trace: Trace) -> bool:
    stance = modes.stance(trace.first)
    if not stance.is_so or stance.hedged:
        return False
    if trace.first.quoted:
        return is_present(story, name, trace.passage)
    return trace.shows_learning(name) or trace.knower() == name
