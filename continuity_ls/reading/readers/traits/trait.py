"""The claims that trait readers make."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple, Self, TypedDict

from canon_store import Change
from continuity_ls.reading import lexicon, modes
from continuity_ls.reading.claims import Claim
from continuity_ls.reading.entities import Entity
from continuity_ls.reading.modes import Mode, Stance
from continuity_ls.reading.passages import Span
from continuity_ls.reading.tokens import Token

_CONDITIONS = lexicon.words("modes", "conditions")
_CLOSE = 6  # words


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Trait(Claim):
    """A value in one dimension, in which values exclude each other."""

    dimension: str  # says how easily it changes, and what may change it
    families: frozenset[str]  # the plain values that it may stand for: "auburn" is red or brown
    words: Span | None  # those that another value could take the place of
    is_asserted: bool  # "her eyes were grey", rather than "her grey eyes"
    lead: str  # how a message begins: "Ines's eyes are"
    worded: str  # and goes on: "grey"
    bearer: "Bearer | None" = None

    @property
    def bearer_word(self) -> Token | None:
        return self.bearer.word if self.bearer else None

    def agrees(self, other: Self) -> bool:
        return not self.families.isdisjoint(other.families)

    def in_place_of(self, old: str) -> str:
        """Its value, put as some other value is."""
        is_superlative = lexicon.lemma(old.lower(), "JJS") != old.lower() and self.value.isalpha()
        if not is_superlative:
            return self.value
        return "reddest" if self.value == "red" else f"{self.value.removesuffix('e')}est"


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Sign(Trait):
    """A trait that is only implied, as combing one's hair implies having some."""

    is_fact: ClassVar[bool] = False


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Glimpse(Trait):
    """A trait of a stranger: "a tall man", "the porter". It is for a check to say who that is."""

    is_fact: ClassVar[bool] = False


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Detail(Claim):
    """A fact to show among its owner's, which is checked as a claim of another class."""

    @classmethod
    def of(cls, trait: Trait, subject: str, aspect: str) -> Self:
        where, stance = trait.span, trait.stance
        return cls(
            subject=subject, aspect=aspect, value=trait.value, token=trait.token, span=where, stance=stance
        )


class Bearer(NamedTuple):
    """Whose trait it is, and how surely."""

    entity: Entity
    sure: float
    word: Token | None = None  # that stands for them
    is_stranger: bool = False

    def doubted(self, chance: float) -> "Bearer":
        return self._replace(sure=self.sure * chance)


class Source(TypedDict):
    token: Token
    span: Span
    words: Span | None
    is_asserted: bool
    stance: Stance
    change: Change


class Reading(NamedTuple):
    """Words that give a value, and how they are put."""

    words: Sequence[Token]
    about: Token  # the word that they describe
    is_given: bool = False  # taken for granted, so that it holds even in a question
    change: Change = Change.UNEXPLAINED
    is_literal: bool = True  # the words are the value, unlike "the bakery" for a baker

    @property
    def text(self) -> str:
        return Span.over(*self.words).text

    @property
    def is_asserted(self) -> bool:
        return self.about.i < self.words[0].i

    @property
    def _stance(self) -> Stance:
        """The parser lets a comparison run on over a list: "a nose like a beak, and grey eyes"."""
        stance = modes.stance(self.about).given if self.is_given else modes.stance(self.words[-1])
        if stance.supposed and self._precedes_the_doubt:
            stance = stance.given
        if stance.frame is not Mode.FIGURATIVE:
            return stance
        if self.is_given and (whose := self.about.child("poss")) and whose.is_named:
            return replace(stance, frame=Mode.SAID if whose.quoted else Mode.NARRATED)  # "like her red hair"
        marks = (word for word in self.about.ancestors() if word.low in ("like", "than"))
        mark = next((word for word in marks if word.dep == "prep" and word.i < self.about.i), None)
        between = self.about.passage.tokens[mark.i : self.about.i] if mark else []
        commas = (word for word in between if word.low == "," and word.word(1) in ("and", "a", "with", "the"))
        return modes.stance(mark.head) if mark and any(commas) else stance

    @property
    def _precedes_the_doubt(self) -> bool:
        """As in "a tall man, with eyes that might have quelled a riot"."""
        about = self.about
        doubts = [word for word in about.sentence.tokens if word.tag == "MD" or word.low in _CONDITIONS]
        is_told = not about.quoted and "?" not in about.sentence.lemmas and not self.is_asserted
        return is_told and bool(doubts) and doubts[0].i > about.i

    @property
    def source(self) -> Source:
        """The underline takes in the word described, if that is close by or is a field's name."""
        words, about = self.words, self.about
        is_field = about.is_supplied and bool(about.passage.paragraph.label) and about.sentence.index == 0
        is_close = not about.is_supplied and min(abs(about.i - word.i) for word in words) <= _CLOSE
        return Source(
            token=words[-1],
            span=Span.over(*words, about) if is_close or is_field else Span.over(*words),
            words=Span.over(*words) if self.is_literal else None,
            is_asserted=self.is_asserted,
            stance=self._stance,
            change=self.change,
        )


class Slot(NamedTuple):
    """An aspect of someone that has one value at a time."""

    aspect: str
    dimension: str
    says: str = " is"  # what follows their name in a message
    puts: str = "{}"  # and how the value follows that; {a} is its indefinite article

    def filled(
        self, whose: Bearer, reading: Reading, value: str, families: Iterable[str], as_a: type[Trait] = Trait
    ) -> Trait:
        return (Glimpse if whose.is_stranger else as_a)(
            subject=whose.entity.name,
            aspect=self.aspect,
            value=value,
            dimension=self.dimension,
            families=frozenset(families),
            lead=whose.entity.name + self.says,
            worded=self.puts.format(value, a=lexicon.indefinite(value)),
            sure=whose.sure,
            bearer=whose,
            **reading.source,
        )
