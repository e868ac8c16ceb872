"""Whom or what a phrase is about."""

from dataclasses import dataclass, fields
from enum import StrEnum
from operator import attrgetter

NARRATOR = "the narrator"


class Kind(StrEnum):
    PERSON = "person"
    ANIMAL = "animal"
    PLACE = "place"
    THING = "thing"


@dataclass(frozen=True, slots=True)
class Entity:
    """A value: it changes only when the reading of it does, so it holds no counts or positions.

    Someone or something with no name of its own is described instead: "the housekeeper", "Ines's cat".
    Equal descriptions make equal entities, and it is for a check to say whether they are one thing.
    """

    name: str  # unique in the cast, and fit to show: "Ines Vidal", "Mrs Vidal", "the narrator"
    kind: Kind
    gender: str = ""  # "f", "m", or "" when unknown
    noun: str = ""  # what it is, as a lemma: "cat", "sword", "housekeeper"
    owner: str = ""  # for "Ines's cat", the name of the entity Ines
    is_named: bool = True  # one individual throughout the story; true also of the narrator
    aliases: frozenset[str] = frozenset()  # other ways that it is written
    in_bible: bool = False
    leaning: str = ""  # the likelier gender, on evidence that may be too slight for `gender`

    def __eq__(self, other: object) -> bool:
        """As the dataclass's own, but quick where the answer is plain, as it nearly always is."""
        return self is other or (
            isinstance(other, Entity) and self.name == other.name and _VALUES(self) == _VALUES(other)
        )

    def __hash__(self) -> int:
        return hash(self.name)


_VALUES = attrgetter(*(field.name for field in fields(Entity)))
