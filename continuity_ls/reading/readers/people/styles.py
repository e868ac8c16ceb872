"""What a name says of kinship: "Aunt Ana", "the Vidal brothers", "the two Vidals, uncle and nephew"."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from continuity_ls.reading import kin, modes
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.identity.nouns import plain
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.people.parties import named_at
from continuity_ls.reading.readers.people.roles import is_kin_word
from continuity_ls.reading.tokens import Token

_BEFORE_A_TIE = frozenset({",", "who", "were", "are", "being", "first", "second", "twin", "both"})


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Styled(Claim):
    """The subject, a name as it is spelt, has the family title `value`."""

    is_fact: ClassVar[bool] = False
    is_slight: ClassVar[bool] = True


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Kindred(Claim):
    """Some who bear the subject, a surname, are related to each other."""

    is_fact: ClassVar[bool] = False
    path: str


@reads(lambda lemma: kin.loosely(kin.path_of(plain(lemma))) in kin.TITLED)
def family_title(word: Token) -> Iterator[Styled]:
    who = named_at(word) if word.text.istitle() else None
    if who and who.naming and who.first is word and not word.is_plural:
        yield Styled(
            subject=" ".join(who.naming.name.words).title(),
            aspect="title",
            value=plain(word.low),
            token=word,
            span=Span.over(word, who.last),
            stance=modes.stance(word).given,
        )


@reads(is_kin_word)
def kindred(word: Token) -> Iterator[Kindred]:
    path, last = mutual_tie(word)
    if path and (surname := _surname(word)) and (stance := modes.stance(word)).is_so:
        is_plural = surname.i < word.i - 1
        yield Kindred(
            subject=surname.text.removesuffix("s" * is_plural),
            aspect="kindred",
            value=Span.over(word, last).text.lower(),
            token=word,
            span=Span.over(surname, word, last),
            stance=stance,
            path=min(path, kin.turned(path)),
        )


def mutual_tie(word: Token) -> tuple[str, Token]:
    """The path and last word of "cousins" or "father and son"."""
    path, other = kin.path_of(word.lemma), word.beside(2)
    if word.is_plural:
        return path * (path in (kin.SIBLING, kin.COUSIN)), word
    is_pair = other and word.word(1) == "and" and kin.path_of(other.lemma) == kin.turned(path)
    return (path, other) if other and is_pair else ("", word)


def _surname(tie: Token) -> Token | None:
    before, after = tie.beside(-1), tie.beside(1)
    if tie.is_plural and tie.word(-1) == "the" and after and after.tag == "NNP":
        return after
    if tie.is_plural and before and before.tag == "NNP" and tie.word(-2) in ("the", "two", "three"):
        return before
    while before and before.low in _BEFORE_A_TIE:
        before = before.beside(-1)
    is_family = before and before.text.istitle() and before.text.endswith("s")
    return before if before and is_family and before.word(-1) in ("the", "two") else None
