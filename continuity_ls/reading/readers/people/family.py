"""Which relatives someone has, and how many: "an only child", "never married", "her three sons"."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from continuity_ls.reading import kin, modes, syntax
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.identity.names import is_vocative
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.numbers import is_ordinal, number_at
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.people.castings import bearer, casting
from continuity_ls.reading.readers.people.parties import Party, subject_before
from continuity_ls.reading.readers.people.roles import Role, is_kin_word, may_be_kin, role_at
from continuity_ls.reading.tokens import Token

_COUNTED = (kin.SIBLING, kin.CHILD, kin.GRANDCHILD, kin.SPOUSE, kin.FORMER_SPOUSE, kin.PARENT)
_NONE = frozenset({"no", "neither", "none", "without"})
_ONE_OF_SEVERAL, _NEUTRAL = kin.listed("one_of_several"), kin.listed("neutral")


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Relatives(Claim):
    """The subject has at least so many relatives of a kind."""

    is_fact: ClassVar[bool] = False
    path: str
    gender: str
    count: int
    number: Span | None  # the words that give the count


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class FamilySize(Relatives):
    """The subject has just so many relatives of a kind, perhaps none."""

    is_fact: ClassVar[bool] = True


class _Count(NamedTuple):
    path: str
    size: int
    is_total: bool
    gender: str = ""
    number: Span | None = None
    sure: float = 1.0


def _claim(
    who: Party | None, count: _Count, token: Token, stance: Stance | None = None, span: Span | None = None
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
        )


@reads(may_be_kin)
def relatives(token: Token) -> Iterator[Relatives]:
    role = role_at(token)
    if role is None or role.path not in _COUNTED or _is_only_called_so(role):
        return
    if role.noun in ("child", "kid") and "only" in role.said:
        yield from _claim(bearer(token), _Count(kin.SIBLING, 0, is_total=True), token)
        if not role.owner:
            return
    yield from _implied(role)
    yield from _had(role)


def _is_only_called_so(role: Role) -> bool:
    """As in "Bless you, my son" and "they took him for her husband"."""
    is_endearment = role.noun in kin.listed("endearing") and is_vocative(role.first, role.last)
    is_likened = role.first.word(-1) in ("for", "as") or role.token.dep in ("oprd", "ccomp")
    is_passed_off = is_likened and syntax.verb_of(role.token).lemma in kin.listed("passing")
    is_endearment |= role.is_plural and (role.first.word(-2), role.first.word(-1)) == ("are", "all")
    return is_endearment or is_passed_off or (role.last.word(1), role.last.word(2)) == ("in", "arms")


def _implied(role: Role) -> Iterator[Relatives]:
    """What being a relative says of one's own family."""
    token, path = role.token, role.path
    if role.noun in ("widow", "widower"):
        yield from _claim(bearer(token), _Count(kin.SPOUSE, 1, is_total=False), token)
    elif path == kin.PARENT and (children := _parent_of_so_many(role)):
        yield from _claim(bearer(token), children, token)
    elif role.is_plural and (place := _place_among(role)) and (counted := _number_in(role)):
        siblings = _Count(kin.SIBLING, counted[0] - 1, True, kin.gender_of(role.noun))
        yield from _claim(bearer(place), siblings, place)
    elif path != kin.CHILD and (found := casting(role)) and found.owner and found.stance.is_so:
        other_end = _Count(kin.turned(kin.loosely(path)), 1, is_total=False, sure=0.9 * found.sure)
        yield from _claim(found.holder, other_end, token, found.stance, found.span)


def _parent_of_so_many(role: Role) -> _Count | None:
    """As in "a mother of three"."""
    found = _number(role.last.beside(2)) if role.last.word(1) == "of" else None
    return _Count(kin.CHILD, found[0], True, number=found[1]) if found else None


def _place_among(role: Role) -> Token | None:
    """The "eldest" of "the eldest of five children"."""
    place = role.first.beside(-2) if role.first.word(-1) == "of" and not role.possessor else None
    is_place = place and (place.low in _ONE_OF_SEVERAL or place.low == "one" or is_ordinal(place.low))
    return place if is_place and role.path in (kin.CHILD, kin.SIBLING) else None


def _number(word: Token | None) -> tuple[int, Span] | None:
    found = number_at(word) if word else None
    if found is None or found[0] > 30 or found[1][-1].word(1) in ("-", "year", "years", "month", "months"):
        return None
    return int(found[0]), Span.over(*found[1])


def _number_in(role: Role) -> tuple[int, Span] | None:
    """The count in "two sons", "all three of her sons" and, in a note, "Sons: two"."""
    words: list[Token | None] = [*role.qualifiers]
    if role.first.word(-1) == "of" and role.first.word(-3) == "all":
        words.append(role.first.beside(-2))
    if role.token.is_supplied and role.is_plural and not _names_another_kind(role):
        words.append(role.last.beside(2))
    return next(filter(None, map(_number, words)), None)


def _names_another_kind(role: Role) -> bool:
    """As "Children: two sons" does."""
    return any(is_kin_word(token.lemma) for token in role.token.sentence.tokens if not token.is_supplied)


def _first_listed(role: Role) -> Role:
    """The "two brothers" of "two brothers and a sister"."""
    before = role.first.beside(-2) if role.first.word(-1) in (",", "and", "or", "nor") else None
    earlier = role_at(before) if before and is_kin_word(before.lemma) else None
    return _first_listed(earlier) if earlier else role


def _having(role: Role) -> tuple[Party | None, Token | None]:
    """Who has relatives, and any verb that says so."""
    if role.possessor or (role.last.word(1) == "of" and role.last.word(3) != "own" and role.owner):
        return role.owner, None
    if role.token.dep == "poss" or (role.noun == "twin" and role.first.low == "the"):
        return None, None
    if (found := casting(role)) and found.holder.entity == role.token.passage.topic:
        return None, None
    first = _first_listed(role).first
    word = first.beside(-2 if first.word(-1) in ("got", "neither", "only", "just") else -1)
    if word and word.lemma in kin.listed("having"):
        return subject_before(word), word
    if (
        word
        and word.low in ("with", "without")
        and (word.head.lemma in ("grow", "be") or first.passage.in_bible)
    ):
        return Party.at(syntax.subject(syntax.verb_of(word))), None
    is_noted = first.low != "the" and (word is None or word.is_supplied or word.text in ",;")
    return Party.topic(first) if is_noted else None, None


def _had(role: Role) -> Iterator[Relatives]:
    token, path, gender = role.token, kin.loosely(role.path), kin.gender_of(role.noun)
    who, verb = _having(role)
    stance = modes.stance(verb or token)
    if _is_denied(role) or (verb and stance.negated):
        is_never = verb is not None and any(child.low == "never" for child in verb.children)
        lasts = path != kin.PARENT and (path != kin.SPOUSE or is_never or token.is_supplied)
        if lasts and role.said <= {"own"} and not _is_limited(role):
            yield from _claim(who, _Count(path, 0, True, gender), token, stance)
        return
    if role.possessor and token.dep != "attr" and not _may_be_to_come(role, stance):
        stance = stance.given
    if stance.is_so and not (token.is_supplied and _names_another_kind(role)):
        span = Span.over(
            role.first, role.last, verb or token, *filter(None, [token.beside(2)] * token.is_supplied)
        )
        yield from _claim(who, _counted(role, verb), token, stance, span)


def _may_be_to_come(role: Role, stance: Stance) -> bool:
    """Anyone may wonder about a husband or a child that they have not got."""
    is_expected = (
        role.token.dep == "nsubj"
        and role.token.head.head is role.token.head
        and role.token.head.lemma == "be"
    )
    if role.possessor and role.possessor.naming and _number_in(role):
        return False
    return role.path != kin.SIBLING and stance.supposed and not (is_expected and role.path == kin.SPOUSE)


def _is_denied(role: Role) -> bool:
    is_bare = role.first is role.words[0] and role.first.word(-1) in ("or", "nor")
    first = _first_listed(role).first if is_bare else role.first
    is_field = role.token.is_supplied and role.last.word(2) in _NONE and not _names_another_kind(role)
    is_field |= role.token.is_supplied and role.last.word(2) == "none"
    if role.last.word(1) == "of" and role.last.word(2) in ("mine", "ours", "yours"):
        return False  # "no son of mine will…" denies the deed
    return is_field or first.low in _NONE or first.word(-1) in ("without", "neither")


def _counted(role: Role, verb: Token | None) -> _Count:
    least = 2 if role.is_plural and not role.token.is_supplied else 1
    size, number = _number_in(role) or (least, None)
    is_given = (
        number is not None
        and not is_ordinal(number.text.lower())
        and (role.is_plural or verb is not None or role.first.word(-1) == "with")
    )
    is_all = all(word.low in _NEUTRAL or word.tag == "CD" for word in role.qualifiers) and not _is_limited(
        role
    )
    if "other" in role.said:
        size += 1
    elif not role.said.isdisjoint(_ONE_OF_SEVERAL):
        size = max(size, 2)
    path = kin.loosely(role.path)
    is_total = (is_given or "only" in role.said) and is_all and path != kin.PARENT
    may_be_some = is_total and is_given and role.possessor is not None and not role.token.is_supplied
    return _Count(path, size, is_total, kin.gender_of(role.noun), number, 0.85 if may_be_some else 1)


def _is_limited(role: Role) -> bool:
    """As in "no sons left" and "two brothers in the navy", which leave room for others."""
    after = role.last.beside(1)
    if after is None or after.low in ("of", "or", "nor", "and") or role.last.word(2) == "all":
        return False
    return (after.head is role.token and after.dep != "punct") or after.low in kin.listed("limiting")


@reads(kin.listed("childless") | kin.listed("unmarried"))
def single_or_childless(word: Token) -> Iterator[Relatives]:
    if word.word(1) not in ("of", "'s") and not word.is_plural:
        path = kin.CHILD if word.lemma in kin.listed("childless") else kin.SPOUSE
        yield from _claim(bearer(word), _Count(path, 0, is_total=True), word)


@reads(kin.listed("marrying"))
def married_or_never(word: Token) -> Iterator[Relatives]:
    if word.is_noun:
        return
    stance = modes.stance(word)
    who = subject_before(word) or bearer(word)
    if "never" in (word.word(-1), word.word(-2)):
        whom = word.child("dobj")
        is_qualified = (
            whom.low not in ("anyone", "anybody") if whom else word.word(1) in kin.listed("qualifying")
        )
        if not is_qualified and word.tag != "VB":
            yield from _claim(who, _Count(kin.SPOUSE, 0, is_total=True), word, stance)
    elif word.tag in ("VBD", "VBN", "JJ") and _is_of_old(word, stance):
        yield from _claim(who, _Count(kin.SPOUSE, 1, is_total=False, sure=0.9), word)


def _is_of_old(word: Token, stance: Stance) -> bool:
    """Whether a marriage is no news: "divorced" and "married for years", but not "married in June"."""
    is_noted = word.passage.in_bible and word.word(1) in ("to", "with", ".", ",")
    is_over = word.low.startswith(("divorc", "widow"))
    return is_noted or is_over or stance.long_ago or word.sentence.has(kin.listed("lasting"))
