"""Runs the checks that an edit bears on, and keeps the results of the rest."""

import logging
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from continuity_ls import checks
from continuity_ls.checks.clashes.doubting import allowing_for_misreading
from continuity_ls.checks.clashes.watch import Watch
from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.novels import allowing_for_length
from continuity_ls.checks.pretence import allowing_for_pretence
from continuity_ls.checks.registry import checks_for, story_checks
from continuity_ls.plugins import import_all
from continuity_ls.story.memo import Task
from continuity_ls.story.opinion import Opinion
from continuity_ls.story.story import Story

log = logging.getLogger(__name__)


class Runner:
    def __init__(self, story: Story, is_partial: bool = False) -> None:
        import_all(checks.__name__)
        self._story, self._is_partial = story, is_partial
        self._conflicts: dict[Task, list[Conflict]] = {}
        self._faults: dict[Hashable, str] = {}
        self._watch = Watch(story)
        self._unwatched: set[Hashable] | None = None  # the keys that it has yet to hear of, or None for all

    @property
    def ruled(self) -> list[Conflict]:
        return [conflict for found in self._conflicts.values() for conflict in found]

    @property
    def conflicts(self) -> list[Conflict]:
        return self.ruled + (self._watch.conflicts if self._is_guessing else [])

    @property
    def _is_guessing(self) -> bool:
        """A large model's reading makes the small ones' guesses needless. Their odds go by a whole book."""
        return self._story.opinion == Opinion() and not self._is_partial

    @property
    def faults(self) -> list[str]:
        return sorted({*self._faults.values()})

    def update(self, touched: set[Hashable] | None) -> None:
        """Catch up with the story, given the index keys that changed, or None for all."""
        memo, index = self._story.memo, self._story.reader.index
        due = {task for task in memo.settle() if task.function == self._run}
        if touched is None:
            self._conflicts, self._faults = {}, {}
            due = {Task(self._run, (check, None)) for check in story_checks}
        keys = index.keys() if touched is None else touched
        due.update(Task(self._run, (check, key)) for key in keys for check in checks_for(key))
        for task in due:
            self._conflicts.pop(task, None)
            self._faults.pop(task, None)
            memo.forget(task)
            key = task.arguments[1]
            if key is None or index[key]:
                self._keep(task)
        self._unwatched = None if touched is None or self._unwatched is None else self._unwatched | touched
        self._faults.pop(Watch, None)
        if self._is_guessing:
            self._find_clashes()

    def _find_clashes(self) -> None:
        touched, self._unwatched = self._unwatched, set()
        watch, self._watch = self._watch, Watch(self._story)  # one that fails starts afresh
        with self._guarding(Watch, Watch):
            watch.update(touched, self.ruled)
            self._watch = watch

    def _keep(self, task: Task) -> None:
        with self._guarding(task, task.arguments[0]):
            if found := self._story.memo.get(task):
                self._conflicts[task] = found

    @contextmanager
    def _guarding(self, key: Hashable, check: object) -> Iterator[None]:
        try:
            yield
        except Exception as fault:  # the other checks still run
            log.debug("A check failed", exc_info=True)
            self._faults[key] = f"The check {check.__module__} failed with {fault!r}."

    def _run(self, check: Callable[..., Iterable[Conflict]], key: Any) -> list[Conflict]:
        story = self._story
        story.memo.depend(key)
        subject = () if key is None else (story.claims(*key) if isinstance(key, tuple) else key,)
        found = (allowing_for_pretence(story, conflict) for conflict in check(story, *subject))
        return [allowing_for_misreading(story, allowing_for_length(story, each)) for each in found]
