"""Finds the offline alarms that the judge read, with their evidence, and let pass."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.review import ADVISORY
from continuity_ls.claude import stretches
from continuity_ls.claude.judging import Hearing
from continuity_ls.claude.replies import Judgement
from continuity_ls.reading.passages import Span
from continuity_ls.reading.tokens import Sentence
from continuity_ls.story.opinion import Remark, wording
from continuity_ls.story.story import Story


@dataclass(frozen=True, slots=True)
class _Sides:
    """The sentences of a contradiction."""

    at: set[Sentence]
    evidence: set[Sentence]

    @classmethod
    def of(cls, at: Span | None, *evidence: Span | None) -> "_Sides":
        return cls(_sentences([at]), _sentences(evidence))


def waived(
    story: Story, heard: Iterable[tuple[Hearing, Judgement | None]], remarks: Sequence[Remark]
) -> frozenset[Hashable]:
    queries = [
        _Sides.of(*(mark.find(story.reader) for mark in (remark.at, *remark.evidence)))
        for remark in remarks
        if remark.code not in ADVISORY
    ]
    return frozenset(
        wording(alarm.at, alarm.evidence)
        for hearing, judgement in heard
        if judgement and hearing.alarms
        for alarm in _unqueried(hearing, judgement, queries)
    )


def _unqueried(hearing: Hearing, judgement: Judgement, queries: list[_Sides]) -> Iterator[Conflict]:
    # A contradiction that was dropped for its evidence still queries its words.
    quoted = [stretches.find(found.quote, hearing.stretch[::-1]) for found in judgement.contradictions]
    if None in quoted:
        return  # it might be about any of them
    queries = [*queries, *map(_Sides.of, quoted)]
    here = {sentence for passage in hearing.stretch for sentence in passage.sentences}
    for alarm in hearing.alarms:
        own = _Sides.of(alarm.at, *alarm.evidence)
        is_queried = any(q.at & (own.at | own.evidence) or q.evidence & own.at for q in queries)
        # The judge reports each error once, however often a stretch repeats it.
        is_repeat = any(q.at & here and q.evidence & own.evidence for q in queries)
        if not is_queried and not is_repeat:
            yield alarm


def _sentences(spans: Iterable[Span | None]) -> set[Sentence]:
    return {sentence for span in spans if span for sentence in stretches.sentences(span)}
