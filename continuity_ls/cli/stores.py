"""`--store`, and the other things that the commands with a memory share."""

import gc
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from continuity_ls.cli.app import opened
from continuity_ls.cli.engines import EngineName
from continuity_ls.project.project import Project

if TYPE_CHECKING:
    from continuity_ls.api.service import Service
    from continuity_ls.memory.memory import Memory

StoreOption = Annotated[
    str | None,
    typer.Option(
        "--store", metavar="URL", help="A postgresql:// or sqlite:/// URL. By default, a file in the project."
    ),
]
AtOption = Annotated[
    str | None, typer.Option(help="A clip's id, FILE:LINE, “before EVENT” or “after EVENT”.")
]
BranchOption = Annotated[str | None, typer.Option(help="A branch of the story.")]


def memory_of(project: Project, store: str | None) -> "Memory":
    from continuity_ls.memory.memory import Memory
    from continuity_ls.memory.stores import ProjectStore

    return Memory(project.engine, ProjectStore(project.workspace.root, store))


def service_at(path: Path, store: str | None, engine: EngineName, yes: bool) -> "Service":
    from continuity_ls.api.checking import Claude
    from continuity_ls.api.service import Service

    with opened(path) as project:
        service = Service(project, store, Claude(yes) if engine is EngineName.CLAUDE else None)
    gc.freeze()  # the book is here to stay, but what each request leaves must be collected
    gc.set_threshold(10_000, 10, 10)
    return service
