"""Claims, and the register of the readers that find them."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, Self

from canon_store import Change
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.passages import Passage, Span
from continuity_ls.reading.shorthand import STAND_IN
from continuity_ls.reading.tokens import Token


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Claim:
    """What some words say about a subject. Each reader has its own subclasses.

    Claims of one class with one subject and aspect make a history, in which one value holds at a time.
    """

    is_fact: ClassVar[bool] = True  # worth showing as canon, unlike a passing act
    is_slight: ClassVar[bool] = False  # one of many signs to add up, which by itself settles nothing
    begins: ClassVar[bool] = False  # comes about at some time, as a death does, rather than always being so

    subject: str  # an entity's name, or a noun for something that has none
    aspect: str  # fit to show: "eye colour"
    value: str  # fit to show: "grey"
    token: Token  # the word that carries the value
    span: Span  # the words to underline or quote
    stance: Stance
    sure: float = 1.0  # the chance that it was read rightly
    change: Change = Change.UNEXPLAINED
    narrates: bool = False  # tells of it coming about ("died"), not just of its being so ("is dead")

    @property
    def passage(self) -> Passage:
        return self.token.passage

    @property
    def in_bible(self) -> bool:
        return self.token.passage.in_bible

    @property
    def weight(self) -> float:
        """How far it can be relied on, from 0 to 1."""
        return self.sure * self.stance.trust

    @property
    def is_shown(self) -> bool:
        """Whether this one is worth a line in canon."""
        return self.is_fact

    def agrees(self, other: Self) -> bool:
        return self.value == other.value


WordReader = Callable[[Token], Iterable[Claim]]
PassageReader = Callable[[Passage], Iterable[Claim]]
Cue = Collection[str] | Callable[[str], object]

_word_readers: list[WordReader] = []
# The cues of each, with its place in that list
_listed: defaultdict[str, list[int]] = defaultdict(list)
_tested: list[tuple[int, Callable[[str], object]]] = []
_passage_readers: list[PassageReader] = []


def reads(cue: Cue) -> Callable[[WordReader], WordReader]:
    """Call this reader on each word whose lemma is in `cue`, or passes it. It sees that passage alone."""

    def register(reader: WordReader) -> WordReader:
        if callable(cue):
            _tested.append((len(_word_readers), cue))
        else:
            for lemma in set(cue):
                _listed[lemma].append(len(_word_readers))
        _word_readers.append(reader)
        return reader

    return register


def reads_passages(reader: PassageReader) -> PassageReader:
    """Call this reader on every passage, for what no one word signals."""
    _passage_readers.append(reader)
    return reader


@lru_cache(1 << 16)
def _readers(lemma: str) -> tuple[WordReader, ...]:
    places = [*_listed.get(lemma, ()), *[place for place, passes in _tested if passes(lemma)]]
    return tuple([_word_readers[place] for place in sorted(places)])


def claims_in(passage: Passage) -> tuple[Claim, ...]:
    found = [claim for reader in _passage_readers for claim in reader(passage)]
    for token in passage.tokens:
        for read in _readers(token.lemma):
            found += read(token)
    if passage.in_bible and _is_about_nobody(passage):
        return tuple(claim for claim in found if STAND_IN not in re.findall(r"\w+", claim.subject.title()))
    return tuple(found)


def _is_about_nobody(note: Passage) -> bool:
    """Whether the stand-in stands for no one here, and no real character shares its name."""
    namesakes = [token for token in note.tokens if token.text == STAND_IN]
    return any(t.is_supplied and not t.entity for t in namesakes) and all(t.is_supplied for t in namesakes)
