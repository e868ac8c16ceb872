"""Whom or what a phrase is about."""

from dataclasses import dataclass, fields
from enum import StrEnum
from operator import attrgetter
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

NARRATOR = "the narrator"


class Kind(StrEnum):
    PERSON = "person"
    ANIMAL = "animal"
    PLACE = "place"
    THING = "thing"


class _Unique(type):
    """Equal entities are one object. They are compared and hashed millions of times, and made seldom."""

    def __call__(cls, *values: Any, **named: Any) -> Any:
        entity = super().__call__(*values, **named)
        with _making:
            return _made.setdefault(_VALUES(entity), entity)


@dataclass(frozen=True, slots=True, eq=False, weakref_slot=True)
class Entity(metaclass=_Unique):
    """A value: it changes only when the reading of it does, so it holds no counts, positions or aliases.

    Someone or something with no name of its own is described instead: "the housekeeper", "Ines's cat".
    Equal descriptions make equal entities, and it is for a check to say whether they are one thing.
    """

    name: str  # unique in the cast, and fit to show: "Ines Vidal", "Mrs Vidal", "the narrator"
    kind: Kind
    gender: str = ""  # "f", "m", or "" when unknown
    noun: str = ""  # what it is, as a lemma: "cat", "sword", "housekeeper"
    owner: str = ""  # for "Ines's cat", the name of the entity Ines
    is_named: bool = True  # one individual throughout the story; true also of the narrator
    titles: frozenset[str] = frozenset()  # "mr" or "mrs", where another of their names opens so
    in_bible: bool = False
    leaning: str = ""  # the likelier gender, on evidence that may be too slight for `gender`


_VALUES = attrgetter(*(field.name for field in fields(Entity)))
_made: WeakValueDictionary[object, Entity] = WeakValueDictionary()
_making = Lock()
