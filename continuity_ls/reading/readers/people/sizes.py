"""Claims of how many relatives someone has."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from continuity_ls.reading import kin, modes, syntax
from continuity_ls.reading.claims import Claim
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.people.parties import Party, is_named_in
from continuity_ls.reading.tokens import Token


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Relatives(Claim):
    """The subject has at least so many relatives of a kind."""

    is_fact: ClassVar[bool] = False
    path: str
    gender: str
    count: int
    number: Span | None  # the words that give the count
    is_by_name: bool  # its sentence names the subject


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class FamilySize(Relatives):
    """The subject has just so many relatives of a kind, perhaps none."""

    is_fact: ClassVar[bool] = True


class Count(NamedTuple):
    path: str
    size: int
    is_total: bool
    gender: str = ""
    number: Span | None = None
    sure: float = 1.0


def size_claim(
    who: Party | None, count: Count, token: Token, stance: Stance | None = None, span: Span | None = None
) -> Iterator[Relatives]:
    """With no stance given, the word's own must affirm it."""
    is_told = stance.trust if stance else modes.stance(token).is_so
    if who and who.is_particular and is_told:
        yield (FamilySize if count.is_total else Relatives)(
            subject=who.name,
            aspect=kin.plural(count.path, count.gender),
            value=str(count.size or "none"),
            token=token,
            span=span or syntax.clause(token),
            stance=stance or modes.stance(token),
            sure=count.sure * who.sure,
            path=count.path,
            gender=count.gender,
            count=count.size,
            number=count.number,
            is_by_name=who.naming is not None or is_named_in(token.sentence, who.name),
        )
