"""Everyone and everything that is known, from the story or from earlier clips, and how a name finds them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache

from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.identity import Cast
from continuity_ls.reading.identity.names import name_of

_PRONOUN = re.compile(r"(?i)\b(?:she|her|he|his|him)\b")
_CONFIDENCE = {
    "name": 1.0,
    "alias": 0.95,
    "partial name": 0.9,
    "role": 0.8,
    "spelling": 0.75,
    "prompt": 0.7,
    "new": 1.0,
    "ambiguous": 0.0,
}


@dataclass(frozen=True, slots=True)
class Identity:
    mention: str
    entity: str | None  # None if the mention fits several
    method: str

    @property
    def confidence(self) -> float:
        return _CONFIDENCE[self.method]


class Roster:
    def __init__(
        self, cast: Cast, observed: Mapping[str, set[str]], gender: Callable[[str], str] = lambda _: ""
    ) -> None:
        self._cast, self._gender = cast, gender
        self.known_as = cache(self._known_as)
        self._names = {name: {name, *cast.aliases_of(entity)} for name, entity in cast.entities.items()}
        for subject, aliases in observed.items():
            self._names.setdefault(self.known_as(subject), set()).update({subject}, aliases)

    @property
    def names(self) -> list[str]:
        return [name for names in self._names.values() for name in names]

    def _known_as(self, subject: str) -> str:
        """The story's name for a subject of the store, if it has one."""
        entity = self._cast.named(subject) if subject[:1].isupper() and "'s " not in subject else None
        return entity.name if entity else subject

    def mentioned_in(self, text: str) -> dict[str, Entity]:
        """What is known of the bearer of each name in a text, under that name."""
        found, subjects = {}, {}
        for subject, names in self._names.items():
            parts = {word for name in names for word in name.split() if word.istitle()}
            for name in sorted(names | parts, key=lambda name: (-len(name), name)):
                if name[0].isupper() and name in text and re.search(rf"\b{re.escape(name)}\b", text):
                    is_alone = subject[0].isupper() and "'s " not in subject and _stands_alone(name, text)
                    guess = Entity(subject, Kind.PERSON) if is_alone or " " not in subject else None
                    if entity := self._cast.entities.get(subject, guess):
                        found[name], subjects[name] = replace(entity, name=name), subject
                    break
        if len(found) < 2 or not _PRONOUN.search(text):  # asking costs a read of the store
            return found
        return {
            name: entity if entity.gender else replace(entity, gender=self._gender(subjects[name]))
            for name, entity in found.items()
        }

    def identify(self, mention: str) -> Identity | None:
        """None for a name that is no one's yet."""
        low = mention.casefold()
        for method, fitting in (
            ("name", [subject for subject in self._names if subject.casefold() == low]),
            ("partial name", [s for s, names in self._names.items() if _is_part(mention, names)]),
            ("alias", [s for s, names in self._names.items() if low in map(str.casefold, names)]),
            ("alias", [entity.name] if (entity := self._cast.named(mention)) else []),
        ):
            if len(fitting) > 1 and (meant := self._cast.named(mention)):
                return Identity(mention, meant.name, "alias")
            if fitting:
                return Identity(
                    mention, *((fitting[0], method) if len(fitting) == 1 else (None, "ambiguous"))
                )
        return None

    def holder(self, noun: str) -> str | None:
        """The only one whom the story calls by a noun, such as "the ferryman"."""
        names = {holder.entity.name for holder in self._cast.holders.get(noun, ()) if not holder.owner}
        return names.pop() if len(names) == 1 else None

    def kind(self, subject: str) -> Kind | None:
        return self._cast.entities[subject].kind if subject in self._cast.entities else None


def _stands_alone(name: str, text: str) -> bool:
    """Whether it is one word, and no part of a longer name."""
    word = re.escape(name)
    return " " not in name and not re.search(rf"[A-Z]\w+ {word}|{word} [A-Z]", text)


def _is_part(mention: str, names: set[str]) -> bool:
    """Whether a name is a shorter or a longer form of someone's fullest."""
    if any("'s " in name or not name[0].isupper() for name in (mention, *names)):
        return False
    own, fullest = name_of(mention), max(map(name_of, sorted(names)), key=lambda name: len(name.words))
    is_other_title = bool(own.title and fullest.title) and own.title != fullest.title
    one, other = set(own.words), set(fullest.words)
    return bool(one and other) and not is_other_title and (one <= other or other <= one)
