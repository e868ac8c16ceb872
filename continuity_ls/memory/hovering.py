"""What clips have shown of one subject, for an editor to put beside the story's own facts."""

from pathlib import Path
from typing import TYPE_CHECKING

from canon_store import LAST
from continuity_ls.memory.stores import ProjectStore

if TYPE_CHECKING:
    from continuity_ls.engine import Engine


def observed(engine: "Engine", root: Path, name: str) -> list[tuple[str, str, str]]:
    """Each attribute whose present value comes from a clip, with that value and the clip's id."""
    store = ProjectStore(root)
    if not store.may_exist:
        return []
    from continuity_ls.memory.memory import ClipEvidence, Memory

    return [
        (fact.attribute, fact.value, fact.evidence[0].source)
        for fact in Memory(engine, store, only=name).facts([name])
        if isinstance(fact.evidence[0], ClipEvidence) and fact.window.end == LAST
    ]
