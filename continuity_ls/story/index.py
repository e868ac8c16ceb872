"""Which passages hold a word, mention an entity or make a claim."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Set
from operator import attrgetter
from typing import Any, NamedTuple

from continuity_ls.reading.claims import Claim
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.tokens import Token

FAULTY = object()  # the key of passages that could not be read
OUTLINE = object()  # the key of which scenes there are, and how they are headed
_WORD = re.compile(r"\w+")


class Mention(NamedTuple):
    name: str


def _word_keys(passage: Passage) -> set[str]:
    """Lemmas, and words as written: names are looked for by the second."""
    paragraph = passage.paragraph
    keys = {token.low for token in passage.tokens}
    keys.update(*(sentence.lemmas for sentence in passage.sentences))
    if beside := (*paragraph.trail, paragraph.label) if passage.in_bible else paragraph.speaker.split():
        keys.update(_WORD.findall(" ".join(beside).lower()))
    return keys


def _keys(passage: Passage, names: Iterable[str]) -> set[Hashable]:
    keys: set[Hashable] = {passage.setting, *map(Mention, names), *_word_keys(passage)}
    for claim in passage.claims:
        keys.update(_claim_keys(claim))
    if passage.fault:
        keys.add(FAULTY)
    return keys


def _claim_keys(claim: Claim) -> tuple[Hashable, ...]:
    family: type = type(claim)
    return (family,), (family, claim.subject), (family, claim.subject, claim.aspect)


def _found(key: Hashable, passage: Passage) -> list[Token] | list[Claim]:
    if isinstance(key, Mention):
        return [token for token in passage.tokens if token.entity and token.entity.name == key.name]
    if isinstance(key, str):
        return [token for each in passage.sentences if key in each.lemmas for token in each.find((key,))]
    return sorted([claim for claim in passage.claims if key in _claim_keys(claim)], key=attrgetter("token.i"))


class Index:
    def __init__(self) -> None:
        self.families: set[type[Claim]] = set()  # the classes of claim that have been seen
        # Under a key, each passage has its words or claims for it, once they have been asked for.
        self._passages: defaultdict[Hashable, dict[Passage, tuple[Any, ...] | None]] = defaultdict(dict)
        # Whom each passage mentions. It may have been linked again by the time that it is removed.
        self._names: dict[Passage, tuple[str, ...]] = {}
        self._touched: set[Hashable] = set()

    def __getitem__(self, key: Hashable) -> Set[Passage]:
        return self._passages.get(key, {}).keys()

    def keys(self) -> Set[Hashable]:
        return self._passages.keys()

    def among(self, passages: Iterable[Passage], key: Hashable) -> list[Any]:
        """The words or the claims that a key stands for, from some of the passages that hold it."""
        known, found = self._passages.get(key, {}), list[Any]()
        for passage in passages:
            if (own := known[passage]) is None:
                own = known[passage] = tuple(_found(key, passage))
            found += own
        return found

    def add(self, passage: Passage) -> None:
        self._names[passage] = tuple({token.entity.name for token in passage.tokens if token.entity})
        keys = _keys(passage, self._names[passage])
        self._touched.update(keys)
        self.families.update(map(type, passage.claims))
        for key in keys:
            self._passages[key][passage] = None

    def remove(self, passage: Passage) -> None:
        keys = _keys(passage, self._names.pop(passage))
        self._touched.update(keys)
        for key in keys:
            del self._passages[key][passage]
            if not self._passages[key]:
                del self._passages[key]

    def touch(self, *keys: Hashable) -> None:
        self._touched.update(keys)

    def take_touched(self) -> set[Hashable]:
        """The keys whose passages have changed since this was last called."""
        touched, self._touched = self._touched, set()
        return touched
