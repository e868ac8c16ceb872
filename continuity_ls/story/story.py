"""What checks may ask of a story.

Every question is recorded, and a check runs again only when an answer may have changed. So a check reaches
other passages through these methods alone, and asks as narrowly as it can.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from functools import wraps
from itertools import chain, islice, pairwise
from math import inf
from operator import attrgetter
from typing import Concatenate, ParamSpec, TypeVar

from continuity_ls.reading.claims import Claim
from continuity_ls.reading.entities import Entity
from continuity_ls.reading.identity import Cast
from continuity_ls.reading.passages import Passage, Setting, order, passage_order
from continuity_ls.reading.tokens import Parser, Token
from continuity_ls.story.index import OUTLINE, Mention
from continuity_ls.story.memo import Memo, Task
from continuity_ls.story.opinion import Opinion
from continuity_ls.story.reader import Reader
from continuity_ls.workspace.decisions import Decisions
from continuity_ls.workspace.snapshot import Snapshot

C = TypeVar("C", bound=Claim)
P = ParamSpec("P")
R = TypeVar("R")
_BESIDE = object()  # with a scene and a step, the key of its neighbour on that side


def derived(function: Callable[Concatenate["Story", P], R]) -> Callable[Concatenate["Story", P], R]:
    """Remember a function of the story until what it read changes. Its callers run again only if it differs.

    Its result may hold words, passages and claims, but not their indexes, which edits elsewhere shift.
    """

    @wraps(function)
    def remembered(story: "Story", /, *arguments: P.args, **_: P.kwargs) -> R:
        result: R = story.memo.get(Task(function, (story, *arguments)))
        return result

    return remembered


class Story:
    def __init__(self, parser: Parser) -> None:
        self.reader = Reader(parser)
        self.memo = Memo()
        self.decisions = Decisions()
        self.opinion = Opinion()
        self._chapters: dict[Setting, int] = {}  # in reading order
        self._rulings: object = None

    def update(self, snapshot: Snapshot, keeps_cast: bool = False) -> set[Hashable] | None:
        """Take in the project as it now is. Returns the index keys that changed, or None for all."""
        before = self.reader.cast
        self.reader.update(snapshot, keeps_cast)
        self.decisions = decisions = snapshot.decisions
        touched = self.reader.index.take_touched()
        outline, self._chapters = self._chapters, {each: each.chapter for each in self.reader.settings}
        rulings, self._rulings = self._rulings, (decisions.same, decisions.different, decisions.alive)
        if rulings != self._rulings or _kept(outline, self._chapters) != _kept(self._chapters, outline):
            self.memo.clear()
            return None
        if outline != self._chapters:
            touched.add(OUTLINE)
            for one, other in _seams(outline) ^ _seams(self._chapters):
                touched.update([(_BESIDE, one, 1), (_BESIDE, other, -1)])
        # Billings matter only to linking.
        if replace(self.reader.cast, billings=before.billings) != before:
            old, new = before.entities, self.reader.cast.entities
            touched.add(Cast)
            touched.update(
                (Entity, name) for name in old.keys() | new.keys() if old.get(name) != new.get(name)
            )
        self.memo.touch(touched)
        return touched

    @property
    def settings(self) -> list[Setting]:
        """Every scene in reading order. Read their paragraphs with `passages`."""
        self.memo.depend(OUTLINE)
        return self.reader.settings

    @derived
    def bible(self) -> list[Setting]:
        return [setting for setting in self.settings if setting.in_bible]

    def beyond(self, setting: Setting, step: int = 1) -> Iterator[Setting]:
        """The scenes after one, or with -1 before it, nearest first. Only those taken count as asked for."""
        while True:
            self.memo.depend((_BESIDE, setting, step))
            if not 0 <= setting.order + step < len(self.reader.settings):
                return
            yield (setting := self.reader.settings[setting.order + step])

    def between(self, first: Setting, last: Setting) -> Iterator[Setting]:
        """From one scene to another, with both. None if they stand the other way round."""
        return islice(chain([first], self.beyond(first)), max(last.order - first.order + 1, 0))

    def is_within(self, scenes: int, first: Setting, last: Setting) -> bool:
        """Whether `last` comes no more than so many scenes after `first`."""
        return last.order <= first.order or last in islice(self.beyond(first), scenes)

    def place(self, setting: Setting) -> int:
        """A scene's index in `settings`, to keep. Its `order` is only for comparing."""
        self.memo.depend(OUTLINE)
        return setting.order

    @property
    def cast(self) -> Cast:
        self.memo.depend(Cast)
        return self.reader.cast

    def entity(self, name: str) -> Entity | None:
        """A member of the cast, by the name that claims give as their subject."""
        self.memo.depend((Entity, name))
        return self.reader.cast.entities.get(name)

    @derived
    def aliases(self, entity: Entity) -> list[str]:
        return self.cast.aliases_of(entity)

    def passages(self, setting: Setting) -> list[Passage]:
        self.memo.depend(setting)
        return setting.passages

    def headings(self, setting: Setting) -> str:
        """A scene's own title, and its chapter's."""
        self.memo.depend(setting)
        return f"{setting.scene.title} {setting.scene.heading}"

    def around(self, passage: Passage, before: int = 0, after: int = 0) -> list[Passage]:
        """A passage with its neighbours in its scene."""
        return self.passages(passage.setting)[max(passage.index - before, 0) : passage.index + after + 1]

    def claims(self, family: type[C], subject: str | None = None, aspect: str | None = None) -> list[C]:
        """Claims of exactly that class, in reading order."""
        key: tuple[object, ...] = tuple(part for part in (family, subject, aspect) if part is not None)
        return self.reader.index.among(self.holding(key), key)

    def words(self, keys: Iterable[str | Mention], scene: Setting | None = None) -> list[Token]:
        """Every use of these lemmas or entities, in reading order. For a common one, go scene by scene."""
        index, found = self.reader.index, list[list[Token]]()
        for key in set(keys):
            self.memo.depend(scene or key)
            if passages := index[key] & index[scene] if scene else index[key]:
                found.append(index.among(sorted(passages, key=passage_order), key))
        return found[0] if len(found) == 1 else sorted(chain(*found), key=order)

    def mentions(self, name: str) -> list[Token]:
        """Every word that refers to an entity, in reading order. A lead character has thousands."""
        return self.words([Mention(name)])

    @derived
    def scenes_with(self, keys: frozenset[str | Mention]) -> list[Setting]:
        """The scenes that hold any of these lemmas and mentions, in reading order. Few edits change them."""
        found: set[Setting] = set()
        for key in keys:
            self.memo.depend(key)
            found.update(map(attrgetter("setting"), self.reader.index[key]))
        return sorted(found, key=attrgetter("order"))

    @derived
    def with_all(self, *keys: Hashable) -> list[Passage]:
        """The passages that hold every one of these lemmas and mentions, in reading order."""
        index = self.reader.index
        rarest, *others = sorted(keys, key=lambda key: len(index[key]))
        self.memo.depend(rarest)  # any passage that joins or leaves the answer holds it
        found: Iterable[Passage] = index[rarest]
        for key in others:
            found = filter(index[key].__contains__, found)
        return sorted(found, key=passage_order)

    @derived
    def count(self, key: str | Mention) -> int:
        """How many passages hold a lemma or a mention."""
        self.memo.depend(key)
        return len(self.reader.index[key])

    def holding(self, key: Hashable, most: float = inf) -> list[Passage]:
        """The passages under an index key, in reading order, or none if there are more than `most`."""
        self.memo.depend(key)
        found = self.reader.index[key]
        return sorted(found, key=passage_order) if len(found) <= most else []


def _seams(outline: Iterable[Setting]) -> set[tuple[Setting | None, Setting | None]]:
    return set(pairwise([None, *outline, None]))


def _kept(chapters: dict[Setting, int], others: dict[Setting, int]) -> list[tuple[Setting, int]]:
    """The scenes that two outlines share, in the order and the chapters of the first."""
    return [(setting, chapter) for setting, chapter in chapters.items() if setting in others]
