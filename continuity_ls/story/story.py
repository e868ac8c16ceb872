"""What checks may ask of a story.

Every question is recorded, and a check runs again only when an answer may have changed. So a check reaches
other passages through these methods alone, and asks as narrowly as it can.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import wraps
from math import inf
from operator import attrgetter
from typing import Concatenate, ParamSpec, TypeVar

from continuity_ls.reading.claims import Claim
from continuity_ls.reading.entities import Entity
from continuity_ls.reading.identity import Cast
from continuity_ls.reading.passages import Passage, Setting, order
from continuity_ls.reading.tokens import Parser, Token
from continuity_ls.story.index import Mention
from continuity_ls.story.memo import Memo, Task
from continuity_ls.story.opinion import Opinion
from continuity_ls.story.reader import Reader
from continuity_ls.workspace.decisions import Decisions
from continuity_ls.workspace.snapshot import Snapshot

C = TypeVar("C", bound=Claim)
P = ParamSpec("P")
R = TypeVar("R")
_OUTLINE = object()  # the key of which scenes there are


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
            touched.add(_OUTLINE)
        if self.reader.cast is not before:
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
        self.memo.depend(_OUTLINE)
        return self.reader.settings

    def place(self, setting: Setting) -> int:
        """A scene's index in `settings`, to count by or to keep. Its `order` is only for comparing."""
        self.memo.depend(_OUTLINE)
        return setting.order

    @property
    def cast(self) -> Cast:
        self.memo.depend(Cast)
        return self.reader.cast

    def entity(self, name: str) -> Entity | None:
        """A member of the cast, by the name that claims give as their subject."""
        self.memo.depend((Entity, name))
        return self.reader.cast.entities.get(name)

    def passages(self, setting: Setting) -> list[Passage]:
        self.memo.depend(setting)
        return setting.passages

    def around(self, passage: Passage, before: int = 0, after: int = 0) -> list[Passage]:
        """A passage with its neighbours in its scene."""
        return self.passages(passage.setting)[max(passage.index - before, 0) : passage.index + after + 1]

    def claims(self, family: type[C], subject: str | None = None, aspect: str | None = None) -> list[C]:
        """Claims of exactly that class, in reading order."""
        key: tuple[object, ...] = tuple(part for part in (family, subject, aspect) if part is not None)
        found = (
            claim
            for passage in self._holding([key])
            for claim in passage.claims
            if type(claim) is family and subject in (None, claim.subject) and aspect in (None, claim.aspect)
        )
        return sorted(found, key=lambda claim: order(claim.token))

    def words(self, lemmas: Iterable[str]) -> list[Token]:
        """Every use of these lemmas, in reading order."""
        found: list[Token] = []
        for lemma in set(lemmas):
            self.memo.depend(lemma)
            found += self.reader.index.uses(lemma)
        return sorted(found, key=order)

    def mentions(self, name: str) -> list[Token]:
        """Every word that refers to an entity, in reading order. A lead character has thousands."""
        tokens = (token for passage in self._holding([Mention(name)]) for token in passage.tokens)
        return [token for token in tokens if token.entity and token.entity.name == name]

    @derived
    def with_all(self, *keys: Hashable) -> list[Passage]:
        """The passages that hold every one of these lemmas and mentions, in reading order."""
        rarest, *others = sorted(keys, key=lambda key: len(self.reader.index[key]))
        # Any passage that joins or leaves the answer holds the rarest key.
        return [p for p in self._holding([rarest]) if all(p in self.reader.index[key] for key in others)]

    @derived
    def count(self, key: str | Mention) -> int:
        """How many passages hold a lemma or a mention."""
        self.memo.depend(key)
        return len(self.reader.index[key])

    def holding(self, key: Hashable, most: float = inf) -> list[Passage]:
        """The passages under an index key, in reading order, or none if there are more than `most`."""
        self.memo.depend(key)
        return self._holding([key]) if len(self.reader.index[key]) <= most else []

    def _holding(self, keys: Iterable[Hashable]) -> list[Passage]:
        found: set[Passage] = set()
        for key in keys:
            self.memo.depend(key)
            found.update(self.reader.index[key])
        return sorted(found, key=attrgetter("setting.order", "index"))


def _kept(chapters: dict[Setting, int], others: dict[Setting, int]) -> list[tuple[Setting, int]]:
    """The scenes that two outlines share, in the order and the chapters of the first."""
    return [(setting, chapter) for setting, chapter in chapters.items() if setting in others]
