"""Keeps one clash for each slip, and none where a rule has already spoken."""

from collections.abc import Container, Iterator, Sequence

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.review import is_alarm, reading_order
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.tokens import Sentence


def queried_by(ruled: Sequence[Conflict], within: Container[Passage]) -> set[Sentence]:
    alarms = (conflict for conflict in ruled if conflict.at.passage in within and is_alarm(conflict))
    return {sentence for alarm in alarms for sentence in alarm.at.sentences}


def sifted(clashes: Sequence[Conflict], ruled: Sequence[Conflict]) -> Iterator[Conflict]:
    queried = queried_by(ruled, {span.passage for clash in clashes for span in (clash.at, *clash.evidence)})
    cited = [span for alarm in filter(is_alarm, ruled) for span in alarm.evidence[:1]]
    for clash in sorted(clashes, key=lambda clash: (-clash.confidence, reading_order(clash))):
        own, (evidence,) = set(clash.at.sentences), clash.evidence
        if queried.isdisjoint(own.union(evidence.sentences)) and not any(map(evidence.overlaps, cited)):
            queried |= own
            cited.append(evidence)
            yield clash
