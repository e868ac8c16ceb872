"""Someone is surprised by what they were told in an earlier scene."""

from collections.abc import Iterator, Sequence

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.knowledge.traces import Trace, follows, is_present, spelt_out, traces
from continuity_ls.checks.registry import each_subject
from continuity_ls.findings import Code
from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.readers.secrets import EVERYONE, Allusion, Ignorance
from continuity_ls.reading.signs import says
from continuity_ls.story import chronology
from continuity_ls.story.story import Story, derived

_ONLY_NOW, _FEIGNING = lexicon.words("knowledge", "only_now"), lexicon.words("knowledge", "feigning")


def forgets(story: Story, surprises: Sequence[Ignorance]) -> Iterator[Conflict]:
    for surprise in surprises:
        if (
            not surprise.in_bible
            and surprise.subject != EVERYONE
            and (conflict := _told_before(story, surprise))
        ):
            yield conflict


each_subject(Ignorance)(forgets)
each_subject(Allusion)(forgets)


@derived
def _told_before(story: Story, claim: Ignorance) -> Conflict | None:
    surprise = spelt_out(story, claim)
    name, cue = surprise.subject, surprise.token
    is_now = says(cue.sentence, _ONLY_NOW)
    if (surprise.until and not is_now) or _is_feigned(story, surprise):
        return None
    telling = next((trace for trace in traces(story, surprise) if _tells(story, trace, surprise)), None)
    if telling is None:
        return None
    return Conflict(
        code=Code.KNOWLEDGE,
        message=f"{name} does not know of “{telling.span.text}” here, "
        f"but heard of it {chronology.where(telling.first, cue)}.",
        at=surprise.span,
        evidence=(syntax.clause(telling.first),),
        confidence=surprise.sure * (0.88 if surprise.is_news or is_now else 0.75),
        subject=name,
        point=f"forgets {' '.join(sorted(surprise.gist))}",
    )


def _is_feigned(story: Story, surprise: Ignorance) -> bool:
    return any(
        sentence.has(_FEIGNING)
        for near in story.around(surprise.passage, after=1)
        for sentence in near.sentences
    )


def _tells(story: Story, trace: Trace, surprise: Ignorance) -> bool:
    """Whether a trace shows someone hearing, in an earlier scene, what surprises them later."""
    name, stance = surprise.subject, modes.stance(trace.first)
    is_earlier = trace.passage.setting.order < surprise.passage.setting.order and not trace.passage.in_bible
    is_slight = len(surprise.gist) == 1 and (
        surprise.is_plain or not surprise.value or not trace.first.is_noun
    )
    is_the_same = trace.is_telling and not is_slight and (trace.share == 1 or not surprise.is_plain)
    if not (is_earlier and is_the_same and stance.is_so) or stance.hedged:
        return False
    hears = (
        is_present(story, name, trace.passage)
        if trace.first.quoted
        else trace.shows_learning(name) or trace.knower() == name
    )
    return hears and follows(story, trace.first, surprise.token)
