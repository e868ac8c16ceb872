"""Keeps the clashes up to date, putting only new pairs of sentences to the network, and all at once."""

from collections.abc import Hashable, Sequence

from continuity_ls.checks.clashes import circumstances, pairing
from continuity_ls.checks.clashes.excuses import is_excused
from continuity_ls.checks.clashes.pairing import Pair
from continuity_ls.checks.clashes.reporting import report
from continuity_ls.checks.clashes.sifting import queried_by, sifted
from continuity_ls.checks.clashes.suspicion import Suspicion, fitted
from continuity_ls.checks.conflicts import HINT, Conflict
from continuity_ls.checks.pretence import allowing_for_pretence
from continuity_ls.checks.review import is_alarm
from continuity_ls.story.memo import Task
from continuity_ls.story.story import Story


class Watch:
    def __init__(self, story: Story) -> None:
        self.conflicts: list[Conflict] = []
        self._story = story
        self._pairing = pairing.Pairing(story)
        self._asked: set[Pair] = set()
        self._suspicions: dict[Pair, Task] = {}

    def update(self, touched: set[Hashable] | None, ruled: Sequence[Conflict]) -> None:
        """Catch up with the story, given the index keys that changed, or None for all."""
        memo, pairs = self._story.memo, self._pairing.update(touched)
        for gone in [pair for pair in self._suspicions if pair not in pairs]:
            memo.forget(self._suspicions.pop(gone))
        if new := [pair for pair in pairs if pair not in self._asked]:
            found = fitted().suspect(new)
            self._suspicions |= {each.pair: Task(_conflict, (self._story, each)) for each in found}
        self._asked = set(pairs)
        queried = queried_by(ruled, {sentence.passage for pair in self._suspicions for sentence in pair})
        tasks = (task for pair, task in self._suspicions.items() if queried.isdisjoint(pair))
        self.conflicts = list(sifted(list(filter(None, map(memo.get, tasks))), ruled))


def _conflict(story: Story, suspicion: Suspicion) -> Conflict | None:
    confidence = circumstances.confidence(story, suspicion)
    if confidence <= HINT or is_excused(story, *suspicion.tokens):
        return None
    conflict = allowing_for_pretence(story, report(suspicion, confidence))
    return conflict if is_alarm(conflict) else None  # a guess is not worth a hint
