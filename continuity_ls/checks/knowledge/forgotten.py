"""Someone is surprised by what they were told in an earlier scene."""

from collections.abc import Iterator, Sequence

from continuity_ls.checks.conflicts import HINT, Conflict
from continuity_ls.checks.knowledge.tellings import tells
from continuity_ls.checks.knowledge.traces import spelt_out, traces
from continuity_ls.checks.name.directory import is_crowded
from continuity_ls.checks.registry import each_subject
from continuity_ls.findings import Code
from continuity_ls.reading import lexicon, syntax
from continuity_ls.reading.readers.secrets.ignorance import EVERYONE, Allusion, Ignorance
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
    telling = next((trace for trace in traces(story, surprise) if tells(story, trace, surprise)), None)
    if telling is None:
        return None
    return Conflict(
        code=Code.KNOWLEDGE,
        message=f"{name} does not know of “{telling.span.text}” here, "
        f"but heard of it {chronology.where(telling.first, cue)}.",
        at=surprise.span,
        evidence=(syntax.clause(telling.first),),
        confidence=_likelihood(surprise) * _reliability(story, surprise.is_news or is_now),
        subject=name,
        point=f"forgets {' '.join(sorted(surprise.gist))}",
    )


def _reliability(story: Story, is_surprised: bool) -> float:
    """In a long book, the words of any doubt have been used before about something else."""
    return 0.88 if is_surprised else HINT if is_crowded(story) else 0.75


def _likelihood(surprise: Ignorance) -> float:
    """That the same person was told the same thing bears out a doubtful "she"."""
    return (1 + surprise.sure) / 2


def _is_feigned(story: Story, surprise: Ignorance) -> bool:
    return any(
        sentence.has(_FEIGNING)
        for near in story.around(surprise.passage, after=1)
        for sentence in near.sentences
    )
