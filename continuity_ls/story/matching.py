"""Which scenes and paragraphs of an edited document carry on from before, and so keep what was read."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import TypeVar

from continuity_ls.reading import modes
from continuity_ls.reading.passages import Passage, Setting
from continuity_ls.workspace.documents import Document, Paragraph, Scene

T = TypeVar("T")
_SETTLING = 20  # paragraphs that are likely to link differently when their scene opens at another place


def unchanged_ends(
    old: Sequence[T], new: Sequence[Scene | Paragraph], key: Callable[[T], object]
) -> tuple[int, int]:
    """How many items at the start, and at the end, are as they were."""
    most, head, tail = min(len(old), len(new)), 0, 0
    while head < most and ((was := key(old[head])) is new[head] or was == new[head]):
        head += 1
    while head + tail < most and ((was := key(old[-1 - tail])) is new[-1 - tail] or was == new[-1 - tail]):
        tail += 1
    return head, tail


def unchanged_paragraphs(old: Sequence[Passage], scene: Scene) -> tuple[int, int]:
    return unchanged_ends(old, [block.paragraph for block in scene.blocks], attrgetter("paragraph"))


def forerunners(old: Sequence[Setting], new: Sequence[Scene]) -> list[Setting | None]:
    """For each of some changed scenes, the setting that it may take over. They keep their order."""
    if old and new and _keeps_its_end(old, new):
        return [*forerunners(old[:-1], new[:-1]), old[-1]]
    spare = list(reversed(old))
    return [spare.pop() if spare and _fits(spare[-1].scene, scene) else None for scene in new]


def _fits(old: Scene, new: Scene) -> bool:
    return old.opens_chapter == new.opens_chapter and _scene_frame(old) == _scene_frame(new)


def _keeps_its_end(old: Sequence[Setting], new: Sequence[Scene]) -> bool:
    """Whether a scene was split or joined so near its start that the second part is the one to keep."""
    if len(old) + len(new) != 3 or _scene_frame(old[-1].scene) != _scene_frame(new[-1]):
        return False
    head, _ = unchanged_paragraphs(old[0].passages, new[0])
    _, tail = unchanged_paragraphs(old[-1].passages, new[-1])
    return tail > head + _SETTLING


def document_frame(document: Document) -> object:
    """What bears on the reading of every paragraph in a document."""
    return document.role, document.is_script, [(marker.key, marker.value) for marker in document.markers]


def _scene_frame(scene: Scene) -> object:
    """What bears on the reading of every paragraph in a scene."""
    markers = tuple((marker.key, marker.value) for marker in scene.markers)
    return markers, scene.chapter, modes.titles_a_dream(scene.title)
