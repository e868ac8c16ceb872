"""Everyone and everything that a story names."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from continuity_ls.reading.entities import NARRATOR, Entity, Kind
from continuity_ls.reading.identity.chapters import Billing, Chapter
from continuity_ls.reading.identity.entries import entry_of
from continuity_ls.reading.identity.names import Name, name_of

NAMELESS_NARRATOR = Entity(NARRATOR, Kind.PERSON)
K = TypeVar("K")
Question = Name | str  # who bears a name, or whom a noun can stand for
_LEADS, _NARRATOR = "Leads", "Narrator"  # no noun has a capital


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
    # Kept apart from the entities, so that a new alias does not change every passage about its bearer
    aliases: Mapping[Entity, frozenset[str]] = field(default_factory=dict)

    def aliases_of(self, entity: Entity) -> list[str]:
        """The other ways that someone's name is written, in alphabetical order."""
        return sorted(self.aliases.get(entity, ()))

    def names_of(self, entity: Entity) -> tuple[str, ...]:
        return entity.name, *self.aliases_of(entity)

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

    def changes(self, old: "Cast") -> set[Question]:
        """The questions that it answers otherwise than the `old` cast did."""
        roles = _differing(*({_LEADS: cast.leads, _NARRATOR: cast.narrator} for cast in (self, old)))
        return {*self.changed_names(old), *_differing(self.holders, old.holders), *roles}


class Inquiry:
    """The cast as one passage consults it. Its links hold while what it `asked` is answered alike."""

    def __init__(self, cast: Cast) -> None:
        self.asked: set[Question] = set()
        self._cast = cast

    def bearer(self, name: Name) -> Entity | None:
        self.asked.add(name)
        return self._cast.by_name.get(name)

    def holders(self, noun: str) -> Collection[Holder]:
        self.asked.add(noun)
        return self._cast.holders.get(noun, ())

    def is_narrator(self, entity: Entity) -> bool:
        self.asked.add(_NARRATOR)
        return entity == self._cast.narrator

    def is_lead(self, entity: Entity) -> bool:
        self.asked.add(_LEADS)
        return self.is_narrator(entity) or entity in self._cast.leads


def _differing(new: Mapping[K, object], old: Mapping[K, object]) -> set[K]:
    if new is old:
        return set()
    changed = {key for key, value in new.items() if (was := old.get(key)) is not value and was != value}
    return changed | (old.keys() - new.keys())
