"""Everyone and everything that a story names."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from continuity_ls.reading import lexicon
from continuity_ls.reading.entities import NARRATOR, Entity, Kind
from continuity_ls.reading.identity.chapters import Billing, Chapter
from continuity_ls.reading.identity.entries import entry_of
from continuity_ls.reading.identity.names import Name, name_of

NAMELESS_NARRATOR = Entity(NARRATOR, Kind.PERSON)
K = TypeVar("K")


class Holder(NamedTuple):
    """One of the cast that a noun can stand for."""

    entity: Entity
    owner: str  # whose brother or dog; "" if no one's, "?" if unknown
    in_bible: bool
    is_titled: bool = False  # as Dr Brill is "the doctor"
    is_settled: bool = False  # the book habitually calls them so


@dataclass(frozen=True)
class Cast:
    entities: Mapping[str, Entity] = field(default_factory=dict)
    by_name: Mapping[Name, Entity] = field(default_factory=dict)
    holders: Mapping[str, frozenset[Holder]] = field(default_factory=dict)  # by noun
    narrator: Entity = NAMELESS_NARRATOR
    leads: tuple[Entity, ...] = ()  # of the whole book: its most named woman and man
    billings: Mapping[Chapter, Billing] = field(default_factory=dict)

    def named(self, text: str) -> Entity | None:
        """Whom or what a name stands for, however it is written."""
        if found := self.entities.get(text):
            return found
        entry = entry_of(text)
        name = entry.name if entry else name_of(text)
        if name.words == ("narrator",):
            return self.entities.get(self.narrator.name)
        return self.by_name.get(name) or self.by_name.get(Name("", name.words)) or self._bearer(name)

    def _bearer(self, name: Name) -> Entity | None:
        """The only one whose name holds these words, for a short form that the text never uses."""
        words = set(name.words)
        bearers = {entity for known, entity in self.by_name.items() if words and words <= set(known.words)}
        return bearers.pop() if len(bearers) == 1 else None

    def first(self, names: tuple[Name, ...]) -> Entity | None:
        return next((self.by_name[name] for name in names if name in self.by_name), None)

    def changed_names(self, old: "Cast") -> set[Name]:
        return _differing(self.by_name, old.by_name)

    def changed_words(self, old: "Cast") -> set[str]:
        """Words of which a passage holds one, if it could link otherwise than it did with the `old` cast."""
        words = _differing(self.holders, old.holders)
        for name in self.changed_names(old):
            words.update(name.words or (name.title,))
        words.update([part for word in words for part in word.replace("'", "-").split("-")])
        short_forms = lexicon.groups("identity", "short_forms")
        return words | {short for short, full in short_forms.items() if full in words}


def _differing(new: Mapping[K, object], old: Mapping[K, object]) -> set[K]:
    if new is old:
        return set()
    changed = {key for key, value in new.items() if (was := old.get(key)) is not value and was != value}
    return changed | (old.keys() - new.keys())
