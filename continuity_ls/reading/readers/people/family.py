"""Which relatives someone has, and how many: "an only child", "never married", "her three sons"."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from continuity_ls.reading import kin, modes, syntax
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.identity.names import is_vocative
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.numbers import is_ordinal, number_at
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.people.kinship import kin_role
from continuity_ls.reading.readers.people.phrases import (
    Party,
    Role,
    casting,
    is_kin_word,
    role_at,
    subject_before,
)
from continuity_ls.reading.tokens import Token

_COUNTED = (kin.SIBLING, kin.CHILD, kin.SPOUSE, "DD")
_NONE = frozenset({"no", "neither", "without"})
_ONE_OF_SEVERAL = frozenset({"other", "eldest", "oldest", "youngest", "middle"})
_ALL_OF_THEM = frozenset({"only", "own", "grown", "up", "-", "adult", "small", "young", "fine", "twin"})


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Relatives(Claim):
    """The subject has at least so many relatives of a kind."""

    is_fact: ClassVar[bool] = False
    path: str
    gender: str = ""
    count: int = 1
    number: Span | None = None  # the words that give the count


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class FamilySize(Relatives):
    """The subject has just so many relatives of a kind, perhaps none."""

    is_fact: ClassVar[bool] = True


def plural(path: str, gender: str) -> str:
    noun = kin.noun_for(path, gender)
    return "wives" if noun == "wife" else f"{noun}ren" if noun.endswith("child") else f"{noun}s"


def _claims(
    family: type[Relatives],
    who: Party | None,
    path: str,
    count: int,
    token: Token,
    stance: Stance,
    *,
    gender: str = "",
    span: Span | None = None,
    number: Span | None = None,
    sure: float = 1.0,
) -> Iterator[Relatives]:
    if who and who.entity and who.entity.is_named and stance.trust:
        yield family(
            subject=who.name,
            aspect=plural(path, gender),
            value=str(count or "none"),
            token=token,
            span=span or syntax.clause(token),
            stance=stance,
            sure=sure * who.sure,
            path=path,
            gender=gender,
            count=count,
            number=number,
        )


@reads(is_kin_word)
def relatives(token: Token) -> Iterator[Relatives]:
    found = kin_role(token)
    if found is None:
        return
    role, path = found
    if role.noun in kin.listed("endearing") and is_vocative(role.first, role.last):
        return
    if role.noun in ("widow", "widower"):
        yield from _claims(Relatives, _bearer(role), kin.SPOUSE, 1, token, _affirmed(token))
    if role.noun == "child" and "only" in role.said:
        yield from _claims(FamilySize, _bearer(role), kin.SIBLING, 0, token, _affirmed(token))
        if not role.possessor:
            return
    if path == kin.PARENT and role.last.word(1) == "of":
        yield from _parent_of_so_many(role)
    if path in (kin.CHILD, kin.SIBLING) and role.is_plural:
        yield from _one_of_so_many(role)
    if path in (*_COUNTED, kin.FORMER_SPOUSE, kin.PARENT):
        yield from _had(role, kin.loosely(path))
    if path in (kin.SIBLING, kin.SPOUSE, kin.PARENT) and (cast := casting(role)) and cast.owner:
        stance = cast.stance if cast.stance.is_so else Stance(supposed=True)
        yield from _claims(
            Relatives, cast.holder, kin.turned(path), 1, token, stance, span=cast.span, sure=0.9
        )


def _affirmed(token: Token) -> Stance:
    stance = modes.stance(token)
    return stance if stance.is_so else Stance(supposed=True)


def _bearer(role: Role) -> Party | None:
    """Who is said to be an only child, a widow or a bachelor."""
    if found := casting(role):
        return found.holder
    token = role.token
    if role.first.word(-1) in ("as", "being") or token.dep in ("attr", "acomp", "oprd"):
        verb = syntax.verb_of(token)
        return Party.at(syntax.subject(verb)) if verb.lemma == "be" or token.dep == "pobj" else None
    return None


def _count_in(role: Role) -> tuple[int, Span] | None:
    for word in role.qualifiers:
        if (found := number_at(word)) and found[0] < 100 and not any(map(_is_in_compound, found[1][-1:])):
            return int(found[0]), Span.over(*found[1])
    return None


def _is_in_compound(word: Token) -> bool:
    return word.word(1) in ("-", "year", "years")


def _first_listed(role: Role) -> Role:
    """The "two brothers" of "two brothers and a sister"."""
    before = role.first.beside(-2) if role.first.word(-1) in (",", "and", "or", "nor") else None
    earlier = role_at(before) if before and is_kin_word(before.lemma) else None
    return _first_listed(earlier) if earlier else role


def _haver(role: Role) -> tuple[Party | None, Token | None]:
    """Who has relatives, and the verb that says so."""
    first = _first_listed(role).first
    verb = first.beside(-2 if first.word(-1) in ("got", "neither", "only", "just") else -1)
    if verb and verb.lemma in ("have", "raise", "bear", "rear"):
        return subject_before(verb), verb
    is_noted = first.passage.in_bible and (verb is None or verb.is_supplied or verb.text in ",;")
    return (Party.topic(first), None) if is_noted and first.low != "the" else (None, None)


def _had(role: Role, path: str) -> Iterator[Relatives]:
    token, gender, counted = role.token, kin.gender_of(role.noun), _count_in(role)
    who, verb = (role.owner, None) if role.possessor or role.last.word(1) == "of" else _haver(role)
    if role.last.word(1) == "of" and role.last.word(3) == "own":
        who, verb = _haver(role)
    if who and who.pronoun in ("their", "they"):
        return
    stance = modes.stance(verb or token)
    is_bare = role.first is role.words[0] and role.first.word(-1) in ("or", "nor")
    lead = _first_listed(role).first if is_bare else role.first
    if lead.low in _NONE or (verb and stance.negated) or token.word(2) == "none":
        if not role.said - {"own"} and not _is_limited(role) and _lasts(path, verb):
            yield from _claims(FamilySize, who, path, 0, token, stance, gender=gender)
        return
    if role.possessor and token.dep != "attr" and (path == kin.SIBLING or not stance.supposed):
        stance = stance.given
    if not stance.is_so or (
        token.is_supplied and not verb and token.passage.paragraph.text[:2].lower() == "no"
    ):
        return
    count, number = counted or (2 if role.is_plural and not token.is_supplied else 1, None)
    is_place_in_line = number is not None and is_ordinal(number.text.lower())
    is_total = "only" in role.said or bool(counted and not is_place_in_line and (verb or not role.possessor))
    is_total |= bool(counted and role.is_plural and role.possessor is not None)
    is_total &= all(w.low in _ALL_OF_THEM or w.tag == "CD" for w in role.qualifiers) and not _is_limited(role)
    count += (not role.said.isdisjoint(_ONE_OF_SEVERAL) and not role.said.isdisjoint({"other"})) or 0
    count = max(count, 2) if not role.said.isdisjoint(_ONE_OF_SEVERAL) else count
    span = Span.over(role.first, role.last, *([verb] if verb else []))
    family = FamilySize if is_total and path != kin.PARENT else Relatives
    sure = 0.85 if is_total and counted and role.possessor else 1
    yield from _claims(
        family, who, path, count, token, stance, gender=gender, span=span, number=number, sure=sure
    )


def _is_limited(role: Role) -> bool:
    """As in "no sons left" and "two brothers in the navy", which leave room for others."""
    after = role.last.beside(1)
    if after is None or after.low in ("of", "or", "nor", "and") or role.last.word(2) == "all":
        return False
    return (after.head is role.token and after.dep != "punct") or after.low in (
        "left",
        "yet",
        "here",
        "now",
        "in",
        "at",
    )


def _lasts(path: str, verb: Token | None) -> bool:
    """One who has no wife or mother may have had one."""
    is_never = verb is not None and any(child.low == "never" for child in verb.children)
    return path != kin.PARENT and (path != kin.SPOUSE or is_never)


def _parent_of_so_many(role: Role) -> Iterator[Relatives]:
    """ "A mother of three"."""
    word = role.last.beside(2)
    if word and (found := number_at(word)) and found[1][-1].word(1) in ("", ",", ".", "children", "and", "”"):
        count, number = int(found[0]), Span.over(*found[1])
        yield from _claims(
            FamilySize, _bearer(role), kin.CHILD, count, word, _affirmed(role.token), number=number
        )


def _one_of_so_many(role: Role) -> Iterator[Relatives]:
    """ "The eldest of five children", who has four siblings."""
    counted, place = _count_in(role), role.first.beside(-2)
    if not (counted and place and role.first.word(-1) == "of") or role.possessor:
        return
    if place.low in _ONE_OF_SEVERAL or place.low == "one" or is_ordinal(place.low):
        who = _bearer(found) if (found := role_at(place)) else None
        gender, stance = kin.gender_of(role.noun), _affirmed(place)
        yield from _claims(FamilySize, who, kin.SIBLING, counted[0] - 1, role.token, stance, gender=gender)


@reads(kin.listed("childless") | kin.listed("unmarried"))
def single_or_childless(word: Token) -> Iterator[Relatives]:
    role = role_at(word)
    if role is None or word.word(1) in ("of", "'s"):
        return
    who = _bearer(role)
    if word.dep == "conj" and not who and (first := role_at(syntax.first_conjunct(word))):
        who = _bearer(first)
    path = kin.CHILD if word.lemma in kin.listed("childless") else kin.SPOUSE
    yield from _claims(FamilySize, who, path, 0, word, _affirmed(word))


@reads({"marry", "married", "wed", "divorce", "divorced", "widowed", "widow", "remarry"})
def married_or_never(word: Token) -> Iterator[Relatives]:
    if word.is_noun:
        return
    verb = word if word.is_verb and word.dep != "acomp" else word.head
    who = Party.at(syntax.subject(verb)) if verb.is_verb else None
    stance = modes.stance(verb)
    if "never" in (word.word(-1), word.word(-2)):
        is_qualified = word.child("dobj") or word.word(1) in ("to", "again", "before", "for", "until")
        if not is_qualified and word.tag != "VB":
            yield from _claims(FamilySize, who, kin.SPOUSE, 0, word, stance)
    elif stance.is_so and word.tag in ("VBD", "VBN", "JJ") and _is_of_old(word, stance):
        yield from _claims(Relatives, who, kin.SPOUSE, 1, word, stance, sure=0.9)


def _is_of_old(word: Token, stance: Stance) -> bool:
    """Whether a marriage is no news: "divorced", "married for years", but not "they were married in June"."""
    is_lasting = word.sentence.has({"since", "year", "twice", "happily"}) or stance.long_ago
    return (
        is_lasting
        or (word.passage.in_bible and word.word(1) in ("to", ".", ","))
        or word.low[:3] in ("div", "wid")
    )
