"""Keeps one clash for each slip, and none where a rule has already spoken."""

from collections.abc import Iterator, Sequence

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.review import is_alarm, reading_order
from continuity_ls.reading.passages import Passage, Span

_Sentence = tuple[Passage, int]  # a sentence, by its index in its paragraph


def sifted(clashes: Sequence[Conflict], ruled: Sequence[Conflict]) -> Iterator[Conflict]:
    alarms = [conflict for conflict in ruled if is_alarm(conflict)]
    queried = {sentence for alarm in alarms for sentence in _sentences(alarm.at)}
    cited = [span for alarm in alarms for span in alarm.evidence[:1]]
    for clash in sorted(clashes, key=lambda clash: (-clash.confidence, reading_order(clash))):
        own, (evidence,) = _sentences(clash.at), clash.evidence
        if queried.isdisjoint(own | _sentences(evidence)) and not any(map(evidence.overlaps, cited)):
            queried |= own
            cited.append(evidence)
            yield clash


def _sentences(span: Span) -> set[_Sentence]:
    tokens = span.passage.tokens
    return {(span.passage, t.sentence.index) for t in tokens if span.start < t.end and t.start < span.end}
