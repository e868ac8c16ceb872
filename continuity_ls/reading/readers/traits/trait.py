"""The claims that trait readers make."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self, TypedDict

from canon_store import Change
from continuity_ls.reading import modes
from continuity_ls.reading.claims import Claim
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.passages import Span
from continuity_ls.reading.tokens import Token

_CLOSE = 6  # words


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Trait(Claim):
    """A value in one dimension, in which values exclude each other."""

    dimension: str  # says how easily it changes, and what may change it
    families: frozenset[str]  # the plain values that it may stand for: "auburn" is red or brown
    words: Span  # those that give the value, which a repair replaces
    lead: str  # how a message begins: "Ines's eyes are"
    worded: str  # and goes on: "grey"

    def agrees(self, other: Self) -> bool:
        return not self.families.isdisjoint(other.families)


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Sign(Trait):
    """A trait that is only implied, as combing one's hair implies having some."""

    is_fact: ClassVar[bool] = False


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Detail(Claim):
    """A fact to show among its owner's, which is checked as a claim of another class."""


class Reading(NamedTuple):
    """Words that give a value, and how they are put."""

    words: Sequence[Token]
    about: Token  # the word that they describe
    is_given: bool = False  # taken for granted ("her grey eyes") rather than asserted
    change: Change = Change.UNEXPLAINED

    @property
    def text(self) -> str:
        return Span.over(*self.words).text

    @property
    def stance(self) -> Stance:
        stance = modes.stance(self.about if self.is_given else self.words[-1])
        return stance.given if self.is_given else stance


class Source(TypedDict):
    token: Token
    span: Span
    words: Span
    stance: Stance
    change: Change


def source(reading: Reading) -> Source:
    """Where and how a trait was read. The underline takes in the word described, if that is close by."""
    words, about = reading.words, reading.about
    is_field = about.is_supplied and bool(about.passage.paragraph.label) and about.sentence.index == 0
    is_close = not about.is_supplied and min(abs(about.i - word.i) for word in words) <= _CLOSE
    return Source(
        token=words[-1],
        span=Span.over(*words, about) if is_close or is_field else Span.over(*words),
        words=Span.over(*words),
        stance=reading.stance,
        change=reading.change,
    )
