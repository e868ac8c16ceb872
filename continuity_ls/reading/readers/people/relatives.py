"""Every passing word for someone's relative, named or not: "her aunt", "I'm his son", "Yes, Uncle"."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar

from continuity_ls.reading import kin, lexicon, modes
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.identity.names import is_vocative
from continuity_ls.reading.identity.nouns import THIRD_PERSON
from continuity_ls.reading.modes import Mode, Stance
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.people.castings import casting, copula, could_be, is_reported
from continuity_ls.reading.readers.people.parties import Party, named_at
from continuity_ls.reading.readers.people.roles import Role, is_only_called_so, may_be_kin, role_at, traced
from continuity_ls.reading.tokens import Token

_SIDES = lexicon.groups("kin", "sides")


class Way(Enum):
    TOLD = auto()  # "she is my aunt", "Ana, his aunt"
    MENTIONED = auto()  # "her aunt came in"
    CALLED = auto()  # "Yes, Aunt", "ask Aunt Ana"


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Relative(Claim):
    """The subject has a relative at the end of a path, who is `value` if the words say who."""

    is_fact: ClassVar[bool] = False
    is_slight: ClassVar[bool] = True
    path: str
    gender: str
    way: Way
    role: Role
    other: Party | None  # the words for the relative, if there are any but the role's
    is_turned: bool = False  # the role is the subject's own
    side: str = ""  # the sex of the one through whom they are related

    @property
    def firmness(self) -> float:
        """How far it can be relied on for who both of them are."""
        return self.weight * (self.other.sure if self.other else 1)


@reads(may_be_kin)
def relative(token: Token) -> Iterator[Relative]:
    role = role_at(token)
    if role is None or not role.path or (role.possessor and is_only_called_so(role)):
        return
    found = casting(role)
    found = found if found and could_be(found) else None
    holder, owner = (found.holder, found.owner) if found else (None, role.owner)
    stance = found.stance if found else modes.stance(token).given
    if not found and role.possessor and stance.frame is Mode.FIGURATIVE:
        stance = Stance()  # one who is as tall as her aunt has an aunt
    way = Way.TOLD if found or copula(role) else Way.MENTIONED
    if not found and (verb := copula(role)):
        stance = modes.stance(verb)
    if owner is None and (holder is None or (holder.first.i - token.i in (0, 1) and role.first.tag != "DT")):
        if not _is_a_title(role):
            return
        way = Way.CALLED
        owner = Party(token, token, token.speaker, 0.85) if token.speaker else None
    owner, through, side = traced(owner, role) if owner else (None, "", "")
    path = kin.joined(through, role.path)
    span = found.span if found else Span.over(role.first, role.last)

    def claim(one: Party | None, other: Party | None, is_turned: bool) -> Iterator[Relative]:
        if one and one.entity and one.entity.kind is not Kind.PLACE and stance.is_so:
            is_known = other and other.entity and other.name != one.name
            yield Relative(
                subject=one.name,
                aspect=role.noun,
                value=other.name if other and is_known else "",
                token=token,
                span=span,
                stance=stance,
                sure=one.sure * (found.sure if found else 1) * (0.6 if is_reported(role) else 1),
                path=kin.turned(path) if is_turned else path,
                gender=_gender(other) if is_turned else kin.gender_of(role.noun) or _gender(other),
                way=way,
                role=role,
                other=other,
                is_turned=is_turned,
                side=side or next((_SIDES[word] for word in role.said if word in _SIDES), ""),
            )

    yield from claim(owner, holder, is_turned=False)
    yield from claim(holder, owner, is_turned=True)


def _is_a_title(role: Role) -> bool:
    """Whether it is what the speaker calls someone."""
    token = role.token
    if role.is_plural or role.noun not in kin.listed("titles") or role.first.tag == "DT":
        return False
    if named_at(token):
        return role.path not in (kin.PARENT, kin.SIBLING)  # Father Brown, Sister Agnes
    is_bare = role.first is token and token.dep in ("nsubj", "dobj", "pobj", "poss", "dative")
    return role.path != kin.SIBLING and (is_bare or is_vocative(role.first, role.last))


def _gender(party: Party | None) -> str:
    if party is None:
        return ""
    return THIRD_PERSON.get(party.pronoun) or (
        party.entity.gender if party.entity and party.sure > 0.8 else ""
    )
