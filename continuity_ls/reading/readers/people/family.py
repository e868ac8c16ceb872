"""Which relatives someone has, and how many: "an only child", "never married", "her three sons"."""

from collections.abc import Iterator

from continuity_ls.reading import kin, modes
from continuity_ls.reading.claims import reads
from continuity_ls.reading.identity.nouns import gender_of
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.numbers import is_ordinal, number_at
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.people.castings import bearer, casting
from continuity_ls.reading.readers.people.having import first_listed, who_has
from continuity_ls.reading.readers.people.roles import (
    Role,
    is_kin_word,
    is_only_called_so,
    may_be_kin,
    role_at,
)
from continuity_ls.reading.readers.people.sizes import Count, Relatives, size_claim
from continuity_ls.reading.tokens import Token

_AHEAD = 8  # words
_COUNTED = (kin.SIBLING, kin.CHILD, kin.GRANDCHILD, kin.SPOUSE, kin.FORMER_SPOUSE, kin.PARENT)
_NONE = frozenset({"no", "neither", "none", "without"})
_ONE_OF_SEVERAL, _NEUTRAL = kin.listed("one_of_several"), kin.listed("neutral")


@reads(may_be_kin)
def relatives(token: Token) -> Iterator[Relatives]:
    role = role_at(token)
    if role is None or role.path not in _COUNTED or is_only_called_so(role):
        return
    if role.noun in ("child", "kid") and "only" in role.said:
        if not role.is_plural:
            yield from size_claim(bearer(token), Count(kin.SIBLING, 0, is_total=True), token)
        if not role.owner:
            return
    yield from _implied(role)
    yield from _had(role)


def _implied(role: Role) -> Iterator[Relatives]:
    """What being a relative says of one's own family."""
    token, path = role.token, role.path
    if role.noun in ("widow", "widower"):
        yield from size_claim(bearer(token), Count(kin.SPOUSE, 1, is_total=False), token)
    elif path == kin.PARENT and (children := _parent_of_so_many(role)):
        yield from size_claim(bearer(token), children, token)
    elif role.is_plural and (place := _place_among(role)) and (counted := _number_in(role)):
        siblings = Count(kin.SIBLING, counted[0] - 1, True, kin.gender_of(role.noun))
        yield from size_claim(bearer(place), siblings, place)
    elif path != kin.CHILD and (found := casting(role)) and found.owner and found.stance.is_so:
        other_end = Count(kin.turned(kin.loosely(path)), 1, is_total=False, sure=0.9 * found.sure)
        yield from size_claim(found.holder, other_end, token, found.stance, found.span)


def _parent_of_so_many(role: Role) -> Count | None:
    """As in "a mother of three"."""
    if (role.last.word(1), role.last.word(2)) in (("of", "twin"), ("of", "twins")):
        return Count(kin.CHILD, 2, is_total=False)
    found = _number(role.last.beside(2)) if role.last.word(1) == "of" else None
    return Count(kin.CHILD, found[0], True, number=found[1]) if found else None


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


def _had(role: Role) -> Iterator[Relatives]:
    token, path, gender = role.token, kin.loosely(role.path), kin.gender_of(role.noun)
    who, verb = who_has(role)
    stance = modes.stance(verb or token)
    if _is_denied(role) or (verb and stance.negated):
        is_never = verb is not None and any(child.low == "never" for child in verb.children)
        lasts = path != kin.PARENT and (path != kin.SPOUSE or is_never or token.is_supplied)
        if lasts and role.said <= {"own"} and not _is_limited(role):
            yield from size_claim(who, Count(path, 0, True, gender), token, stance)
        return
    if role.possessor and token.dep != "attr" and not _may_be_to_come(role, stance):
        stance = stance.given
    if stance.is_so and not (token.is_supplied and _names_another_kind(role)):
        span = Span.over(
            role.first, role.last, verb or token, *filter(None, [token.beside(2)] * token.is_supplied)
        )
        count = _counted(role, verb)
        yield from size_claim(who, count, token, stance, span)
        if count.is_total and (gender := _only_sex(role, count)):
            other = Count(path, 0, True, "f" if gender == "m" else "m", sure=count.sure)
            yield from size_claim(who, other, token, stance, span)


def _only_sex(role: Role, count: Count) -> str:
    """The sex of all those counted in "one child, a girl" and "his only sibling is his brother"."""
    if count.gender or count.path not in (kin.CHILD, kin.SIBLING):
        return ""
    after = [word for word in role.token.passage.tokens[role.last.i + 1 :][:_AHEAD] if not word.is_supplied]
    nouns = [word for word in after if word.is_noun and word.text.islower() and may_be_kin(word.lemma)]
    is_apposed = after and (
        after[0].lemma in (",", ":", "be") or after[0].sentence is not role.token.sentence
    )
    if is_apposed and len(nouns) == 1 and (count.size == 1 or nouns[0].word(-1) in ("all", "both")):
        return gender_of(nouns[0].lemma)
    found = casting(role) if count.size == 1 else None
    return found.holder.entity.gender if found and found.holder.naming and found.holder.entity else ""


def _may_be_to_come(role: Role, stance: Stance) -> bool:
    """Anyone may wonder about a husband or a child that they have not got."""
    is_expected = (
        role.token.dep == "nsubj"
        and role.token.head.head is role.token.head
        and role.token.head.lemma == "be"
    )
    if role.possessor and role.possessor.naming and _number_in(role):
        return False
    is_imagined = (
        role.token.sentence.has(kin.listed("imagining"))
        or (role.token.dep in ("nsubj", "nsubjpass") and stance.modal not in ("", "can"))
        or not role.token.quoted
    )
    is_open = stance.supposed and is_imagined
    return role.path != kin.SIBLING and is_open and not (is_expected and role.path == kin.SPOUSE)


def _is_denied(role: Role) -> bool:
    is_bare = role.first is role.words[0] and role.first.word(-1) in ("or", "nor")
    first = first_listed(role).first if is_bare else role.first
    is_field = role.token.is_supplied and role.last.word(2) in _NONE and not _names_another_kind(role)
    is_field |= role.token.is_supplied and role.last.word(2) == "none"
    if (
        role.last.word(1) == "of"
        and role.last.word(2) in ("mine", "ours", "yours", "hers", "his")
        and role.last.word(3) != "own"
    ):
        return False  # "no son of mine will…" denies the deed
    return is_field or first.low in _NONE or first.word(-1) in ("without", "neither")


def _counted(role: Role, verb: Token | None) -> Count:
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
    # "The two sons of Teo" are those who are there.
    is_total &= not (
        is_given and role.first.low == "the" and role.last.word(1) == "of" and role.token.dep != "attr"
    )
    return Count(path, size, is_total, kin.gender_of(role.noun), number, 0.85 if may_be_some else 1)


def _is_limited(role: Role) -> bool:
    """As in "no sons left" and "two brothers in the navy", which leave room for others."""
    after = role.last.beside(1)
    if after is None or after.low in ("of", "or", "nor", "and") or role.last.word(2) == "all":
        return False
    return (after.head is role.token and after.dep != "punct") or after.low in kin.listed("limiting")
