"""The operations that both servers offer. Their signatures and docstrings are what clients are shown."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Annotated

from pydantic import Field

from canon_store.sightings import PROMOTE_AFTER
from continuity_ls.api.checking import Claude, Trial
from continuity_ls.api.drafts import Draft
from continuity_ls.memory import context, explaining, limits, observing
from continuity_ls.memory.memory import Memory
from continuity_ls.memory.stores import ProjectStore
from continuity_ls.project.project import Project
from continuity_ls.project.records import Record
from continuity_ls.reading import parser

_Short = Annotated[str, Field(max_length=limits.LONGEST_ID)]
Scene = Annotated[str, Field(max_length=limits.LONGEST_SCENE, description="The new scene, or claim.")]
Prompt = Annotated[str, Field(max_length=limits.LONGEST_TEXT, description="What the generator is asked for.")]
Description = Annotated[
    str, Field(max_length=limits.LONGEST_TEXT, description="What came out, in sentences or fragments.")
]
When = Annotated[
    _Short | None, Field(description="“before EVENT” or “after EVENT”. By default, after all else.")
]
At = Annotated[_Short | None, Field(description="A clip's id, FILE:LINE, “before EVENT” or “after EVENT”.")]
Branch = Annotated[_Short | None, Field(description="A branch of the story.")]


class Service:
    """Answers one request at a time, from the project's files as they then are."""

    def __init__(self, project: Project, store: str | None = None, claude: Claude | None = None) -> None:
        self._project, self._claude, self._lock = project, claude, Lock()
        self._memory = Memory(project.engine, ProjectStore(project.workspace.root, store))
        self._memory.roster()  # a store that cannot be used is reported now, not at the first request

    @property
    def operations(self) -> list[Callable[..., Record]]:
        return [self.check, self.repair, self.context, self.observe, self.canon, self.explain]

    def warm_up(self) -> None:
        """Load the parser, so that the first request does not wait for it."""
        with self._lock:
            parser.warm_up()

    def health(self) -> Record:
        """Say that the server is up, and which engine checks and repairs."""
        return {"status": "ok", "engine": "claude" if self._claude else "offline"}

    def check(self, text: Scene, when: When = None, branch: Branch = None) -> Record:
        """Find what a new scene or claim contradicts, with the evidence. Nothing is stored."""
        with self._current() as memory:
            return self._trial(memory, Draft(text, when, branch)).check()

    def repair(
        self,
        text: Scene,
        when: When = None,
        branch: Branch = None,
        ids: Annotated[list[_Short] | None, Field(description="Findings to repair. By default, all.")] = None,
    ) -> Record:
        """Return a new scene with verified repairs made. No file is changed."""
        with self._current() as memory:
            return self._trial(memory, Draft(text, when, branch)).repair(ids or [])

    def context(
        self,
        prompt: Prompt,
        budget: Annotated[int, Field(ge=1, description="The most tokens to return.")] = limits.TOKEN_BUDGET,
        at: At = None,
        branch: Branch = None,
    ) -> Record:
        """Return the facts in force for those whom a prompt names. Ask before generating."""
        with self._current() as memory:
            return context.context(memory, prompt, budget, at, branch)

    def observe(
        self,
        id: Annotated[_Short, Field(description="The clip's or turn's id. Using it again replaces it.")],
        text: Description,
        prompt: Prompt = "",
        promote_after: Annotated[
            int,
            Field(ge=0, le=limits.MOST_DRIFTS, description="Drifts in a row that become canon; 0 for never."),
        ] = PROMOTE_AFTER,
    ) -> Record:
        """Compare what was generated with canon, and remember it."""
        with self._current() as memory:
            return observing.observe(memory, id, prompt, text, promote_after)

    def canon(self, about: _Short | None = None, at: At = None, branch: Branch = None) -> Record:
        """List every fact or, given a time or a branch, those in force there."""
        with self._current() as memory:
            return {"facts": memory.listing(about, at, branch)}

    def explain(self, about: _Short, attribute: _Short | None = None) -> Record:
        """Say why a fact is canon and what it replaced, citing scenes and clips."""
        with self._current() as memory:
            return explaining.explain(memory, about, attribute)

    def _trial(self, memory: Memory, draft: Draft) -> Trial:
        limits.require("text", draft.text, limits.LONGEST_SCENE)
        limits.require("marker", draft.front_matter, may_be_blank=True)
        return Trial(memory, draft, self._claude)

    @contextmanager
    def _current(self) -> Iterator[Memory]:
        with self._lock:
            workspace, engine = self._project.workspace, self._memory.engine
            if workspace.refresh():
                engine.update(workspace.snapshot())
                self._memory = Memory(engine, self._memory.store)
            yield self._memory
