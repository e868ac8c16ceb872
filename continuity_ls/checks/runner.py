"""Runs the checks that an edit bears on, and keeps the results of the rest."""

import logging
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from continuity_ls import checks
from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.pretence import allowing_for_pretence
from continuity_ls.checks.registry import checks_for, story_checks
from continuity_ls.plugins import import_all
from continuity_ls.story.memo import Task
from continuity_ls.story.story import Story

import_all(checks.__name__)

log = logging.getLogger(__name__)


class Runner:
    def __init__(self, story: Story) -> None:
        self._story = story
        self._conflicts: dict[Task, list[Conflict]] = {}
        self._faults: dict[Task, str] = {}

    @property
    def conflicts(self) -> list[Conflict]:
        return [conflict for found in self._conflicts.values() for conflict in found]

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

    def _keep(self, task: Task) -> None:
        try:
            if found := self._story.memo.get(task):
                self._conflicts[task] = found
        except Exception as fault:  # the other checks still run
            log.debug("A check failed", exc_info=True)
            self._faults[task] = f"The check {task.arguments[0].__module__} failed with {fault!r}."

    def _run(self, check: Callable[..., Iterable[Conflict]], key: Any) -> list[Conflict]:
        story = self._story
        story.memo.depend(key)
        subject = () if key is None else (story.claims(*key) if isinstance(key, tuple) else key,)
        return [allowing_for_pretence(story, conflict) for conflict in check(story, *subject)]
