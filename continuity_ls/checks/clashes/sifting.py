"""Keeps one clash for each slip, and none where a rule has already spoken."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.review import is_alarm, reading_order
from continuity_ls.reading.passages import Span
from continuity_ls.reading.tokens import Sentence


def queried_by(ruled: Sequence[Conflict]) -> set[Sentence]:
    return {sentence for alarm in filter(is_alarm, ruled) for sentence in _sentences(alarm.at)}


@lru_cache(1 << 10)  # asked of every alarm at every edit
def _sentences(span: Span) -> list[Sentence]:
    return span.sentences


def sifted(clashes: Sequence[Conflict], ruled: Sequence[Conflict]) -> Iterator[Conflict]:
    queried = queried_by(ruled)
    cited = [span for alarm in filter(is_alarm, ruled) for span in alarm.evidence[:1]]
    for clash in sorted(clashes, key=lambda clash: (-clash.confidence, reading_order(clash))):
        own, (evidence,) = set(clash.at.sentences), clash.evidence
        if queried.isdisjoint(own.union(evidence.sentences)) and not any(map(evidence.overlaps, cited)):
            queried |= own
            cited.append(evidence)
            yield clash
