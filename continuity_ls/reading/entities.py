"""Whom or what a phrase is about."""

from dataclasses import dataclass
from enum import StrEnum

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

    def __hash__(self) -> int:
        return hash(self.name)
