"""Who has no relative of some kind living: "a widow", "an orphan", "no family at all"."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from continuity_ls.reading import kin, lexicon, modes, syntax
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.people.castings import bearer
from continuity_ls.reading.readers.people.having import who_has
from continuity_ls.reading.readers.people.parties import Party, subject_before
from continuity_ls.reading.readers.people.roles import role_at
from continuity_ls.reading.tokens import Token

_BEREFT = lexicon.data("kin")["bereft"]
_UNLIMITED = frozenset({"", ".", ",", ";", "”", "and", "living", "left", "alive", "whatever"})


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Bereft(Claim):
    """The subject is `value`, and so has no living relative at the end of these paths, or of any if none."""

    is_fact: ClassVar[bool] = False
    paths: frozenset[str]


@reads({*_BEREFT, "divorce"})
def widow_or_orphan(word: Token) -> Iterator[Bereft]:
    if word.low not in _BEREFT or (word.text.istitle() and word.dep == "compound") or word.dep == "amod":
        return
    who = bearer(word) or (subject_before(word) if word.is_verb else None)
    entry, is_noun = _BEREFT[word.low], word.is_noun
    value = f"{lexicon.indefinite(word.low)} {word.low}" if is_noun else word.low
    if modes.stance(word).is_so and word.word(-1) not in ("grass", "once", "twice"):
        yield from _claim(who, word, value, frozenset(entry["paths"].split()), entry["sure"])


@reads(kin.listed("family"))
def no_family(word: Token) -> Iterator[Bereft]:
    role = role_at(word)
    if role is None or role.first.low != "no" or not role.said <= {"living", "surviving", "known"}:
        return
    rest = " ".join(word.word(step) for step in (1, 2, 3))
    is_unlimited = word.word(1) in _UNLIMITED or rest.startswith(("in the world", "of any", "at all"))
    # "No relation" and "he is no kin" compare two people.
    is_compared = word.low in ("relation", "kin") and not role.said and not word.word(1).isalpha()
    if is_unlimited and not is_compared and modes.stance(word).trust:
        yield from _claim(who_has(role)[0], word, "without family", frozenset(), 0.9)


def _claim(
    who: Party | None, word: Token, value: str, paths: frozenset[str], sure: float
) -> Iterator[Bereft]:
    if who and who.is_particular:
        yield Bereft(
            subject=who.name,
            aspect="family",
            value=value,
            token=word,
            span=Span.over(word) if word.passage.in_bible and paths else syntax.clause(word),
            stance=modes.stance(word).given,
            sure=sure * who.sure,
            paths=paths,
        )
