"""Which passages hold a word, mention an entity or make a claim."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Set
from typing import NamedTuple

from continuity_ls.reading.claims import Claim
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.tokens import Token

FAULTY = object()  # the key of passages that could not be read
_WORD = re.compile(r"\w+")


class Mention(NamedTuple):
    name: str


def _word_keys(passage: Passage) -> set[str]:
    """Lemmas, and words as written: the cast knows names by the second."""
    paragraph = passage.paragraph
    keys = {token.low for token in passage.tokens}
    keys.update(*(sentence.lemmas for sentence in passage.sentences))
    if beside := (*paragraph.trail, paragraph.label) if passage.in_bible else paragraph.speaker.split():
        keys.update(_WORD.findall(" ".join(beside).lower()))
    return keys


def _keys(passage: Passage, names: Iterable[str]) -> set[Hashable]:
    keys: set[Hashable] = {passage.setting, *map(Mention, names), *_word_keys(passage)}
    for claim in passage.claims:
        family: type = type(claim)
        keys.update(((family,), (family, claim.subject), (family, claim.subject, claim.aspect)))
    if passage.fault:
        keys.add(FAULTY)
    return keys


def _uses(key: str | Mention, passage: Passage) -> list[Token]:
    if isinstance(key, Mention):
        return [token for token in passage.tokens if token.entity and token.entity.name == key.name]
    return [token for each in passage.sentences if key in each.lemmas for token in each.find((key,))]


class Index:
    def __init__(self) -> None:
        self.families: set[type[Claim]] = set()  # the classes of claim that have been seen
        # Under a lemma or a mention, each passage has its uses of it, once they have been asked for.
        self._passages: defaultdict[Hashable, dict[Passage, tuple[Token, ...] | None]] = defaultdict(dict)
        # Whom each passage mentions. It may have been linked again by the time that it is removed.
        self._names: dict[Passage, tuple[str, ...]] = {}
        self._touched: set[Hashable] = set()

    def __getitem__(self, key: Hashable) -> Set[Passage]:
        return self._passages.get(key, {}).keys()

    def keys(self) -> Set[Hashable]:
        return self._passages.keys()

    def uses(self, key: str | Mention, passages: Iterable[Passage]) -> Iterator[Token]:
        """The words for a lemma or an entity, in some of the passages that hold it."""
        known = self._passages.get(key, {})
        for passage in passages:
            if (found := known[passage]) is None:
                found = known[passage] = tuple(_uses(key, passage))
            yield from found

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

    def take_touched(self) -> set[Hashable]:
        """The keys whose passages have changed since this was last called."""
        touched, self._touched = self._touched, set()
        return touched
