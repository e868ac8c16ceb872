"""The writer's decisions. The server runs these commands itself, so they work in every editor."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from lsprotocol import types
from pydantic import BaseModel, model_validator

from continuity_ls.server.app import server
from continuity_ls.workspace import decisions
from continuity_ls.workspace.decisions import DECISIONS_FILE, Kind, Pair
from continuity_ls.workspace.errors import WorkspaceError

DECIDE, UNDO = "continuity.decide", "continuity.undo"
PAIRED: tuple[Kind, ...] = ("same", "different")
_TITLES = {
    "intentional": "This is intentional",
    "later": "Meant for a later book",
    "same": "{} are one person",
    "different": "{} are two people",
    "alive": "{} only seems dead",
}


class Decision(BaseModel):
    uri: str  # of any document in the project
    kind: Kind
    value: str | Pair

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if isinstance(self.value, str) == (self.kind in PAIRED):
            raise ValueError("“same” and “different” take two names, and the other kinds one value")
        return self

    @property
    def title(self) -> str:
        return _TITLES[self.kind].format(
            self.value if isinstance(self.value, str) else " and ".join(self.value)
        )

    def deciding(self) -> types.Command:
        return types.Command(self.title, command=DECIDE, arguments=[self.model_dump()])

    def undoing(self) -> types.Command:
        return types.Command(f"Undo “{self.title}”", command=UNDO, arguments=[self.model_dump()])


@server.command(DECIDE)
async def decide(*arguments: Any) -> None:
    await _change(decisions.record, Decision.model_validate(arguments[0]))


@server.command(UNDO)
async def undo(*arguments: Any) -> None:
    await _change(decisions.undo, Decision.model_validate(arguments[0]))


async def _change(change: Callable[[Path, Kind, str | Pair], bool], decision: Decision) -> None:
    if home := await server.shelf.home(decision.uri):
        root = home.session.workspace.root
        try:
            await asyncio.to_thread(change, root, decision.kind, decision.value)
        except WorkspaceError as error:
            server.complain(str(error))
        home.session.recheck([root / DECISIONS_FILE])
        await home.session.caught_up()
