"""Who is the elder: "her older brother", "two years younger than Teo", "the eldest", "they are twins"."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from continuity_ls.reading import kin, lexicon, modes
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.notes import is_discursive
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.people.castings import bearer, casting
from continuity_ls.reading.readers.people.parties import (
    POSSESSIVES,
    Party,
    couple_before,
    named_at,
    subject_before,
)
from continuity_ls.reading.readers.people.roles import role_at
from continuity_ls.reading.tokens import Token

OPPOSITE = {"older": "younger", "younger": "older", "twin": "twin"}
A_SIBLING, EVERY_SIBLING = "a sibling", "every sibling"
_YEARS = frozenset({"year", "years"})
_MEASURES = frozenset({"much", "few", "good", "full", "some", "month", "months"})
_ALONE = frozenset({"", ".", ",", "and", "”", "by", ";"})
_LIKELY = 0.85
_BY_AGE = lexicon.groups("kin", "by_age")
ORDERS, _EXTREMES = lexicon.groups("kin", "seniority"), lexicon.groups("kin", "birth_order")


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Seniority(Claim):
    """The subject is older than `aspect`, or younger, or their twin, as `value` says."""

    is_fact: ClassVar[bool] = False
    are_siblings: bool = False
    gender: str = ""  # of the siblings who are meant
    in_years: bool = False  # so that they are no twins


def _both_ways(
    one: Party | None,
    other: Party | None,
    order: str,
    word: Token,
    span: Span,
    stance: Stance,
    **details: bool,
) -> Iterator[Seniority]:
    names = [party.name if party and party.is_named else A_SIBLING for party in (one, other)]
    sure = min(party.sure for party in (one, other) if party)
    for subject, aspect, value in ((*names, order), (*names[::-1], OPPOSITE[order])):
        if subject not in (A_SIBLING, aspect) and stance.is_so:
            yield Seniority(
                subject=subject,
                aspect=aspect,
                value=value,
                token=word,
                span=span,
                stance=stance,
                sure=sure,
                are_siblings=details.get("are_siblings", False),
                in_years=details.get("in_years", False),
            )


@reads({"brother", "sister", "sibling", "twin"})
def older_or_younger_sibling(token: Token) -> Iterator[Seniority]:
    role = role_at(token)
    if role is None or role.path != kin.SIBLING:
        return
    word = next((word for word in (*role.qualifiers, token) if word.low in ORDERS), None)
    verb = role.first.beside(-1)
    if word and role.is_plural and verb and (pair := couple_before(verb)) and word.lemma == "twin":
        yield from _both_ways(*pair, "twin", word, Span.over(pair[0].first, token), modes.stance(verb))
    elif word and (found := casting(role)) and found.owner:
        order = ORDERS[word.low]
        yield from _both_ways(
            found.holder, found.owner, order, word, found.span, found.stance, are_siblings=True
        )
    elif (
        word and role.owner and not (role.is_plural and word.word(-1) in ("two", "three") and role.possessor)
    ):
        # "Her two older brothers" may only be older than the third.
        stance, span = modes.stance(token), Span.over(role.first, token)
        stance = stance.given if role.possessor else stance
        yield from _both_ways(None, role.owner, ORDERS[word.low], word, span, stance, are_siblings=True)


@reads({"old", "young", "older", "younger"})
def older_or_younger_than(word: Token) -> Iterator[Seniority]:
    if word.low in OPPOSITE and word.word(1) == "than":
        yield from _by_comparison(word, word, _compared(word.beside(2)), word.low)


@reads({"senior", "junior", "elder", "old"})
def senior_or_junior(word: Token) -> Iterator[Seniority]:
    """As in "five years her junior" and "his elder by a year"."""
    role = role_at(word) if word.low in _BY_AGE else None
    if role and role.possessor and not role.qualifiers:
        is_aged = role.first.word(-1) in _YEARS or (word.word(1) == "by" and word.sentence.has({"year"}))
        if is_aged:
            yield from _by_comparison(word, role.first, role.possessor, _BY_AGE[word.low])


@reads({"bear"})
def born_before(word: Token) -> Iterator[Seniority]:
    """As in "born an hour before her"."""
    ahead = (word.beside(step) for step in range(1, 5)) if word.low == "born" else ()
    if link := next((each for each in ahead if each and each.low in _BY_AGE and not each.is_noun), None):
        other = _compared(link.beside(1 + (link.word(1) == "of")))
        yield from _by_comparison(link, word, other, _BY_AGE[link.low])


def _by_comparison(word: Token, first: Token, other: Party | None, order: str) -> Iterator[Seniority]:
    one, stance = _described(first), modes.stance(word)
    if one and other and one.is_named and other.is_named:
        in_years = (
            not _YEARS.isdisjoint((word.word(-1), first.word(-1), word.word(3))) or word.word(-1) == "much"
        )
        span = Span.over(one.first, other.last, word)
        yield from _both_ways(one, other, order, word, span, stance, in_years=in_years)


def _described(first: Token) -> Party | None:
    """Of whom a phrase is said, in "Ana was two years older" and "Ana, the eldest,"."""
    word = first.beside(-1)
    while word and (word.tag in ("CD", "RB", "DT") or word.low in _YEARS or word.low in _MEASURES):
        word = word.beside(-1)
    if word and word.low in ("being", "as") and word.word(-1) == ",":
        word = word.beside(-1)
    if word and word.low == ",":
        party = Party.at(word.beside(-1))
        return party if party and (party.naming or party.first.low == "i") else None
    if word and word.lemma == "be":
        return Party.topic(word) if word.is_supplied else subject_before(word)
    verb = first.head.head if first.dep == "conj" else None
    return subject_before(verb) if verb and verb.lemma == "be" else None


def _compared(word: Token | None) -> Party | None:
    """Who is meant after "than": "Teo", "you", "her brother Teo", but no one in "than she looked"."""
    if word and word.tag == "PRP$" and word.word(1) in ("brother", "sister"):
        return named_at(word.beside(3 if word.word(2) == "," else 2))
    party = Party.at(word)
    after = party.last.beside(1) if party else None
    return (
        None
        if after and (after.low == "'s" or after.is_noun or (after.is_verb and after.lemma != "be"))
        else party
    )


@reads({"old", "young", "elder", "baby", *OPPOSITE, *_EXTREMES})
def eldest_or_youngest(word: Token) -> Iterator[Seniority]:
    nouns = (
        token
        for step in range(1, 6)
        if (token := word.beside(step)) and token.is_noun and token.text.islower()
    )
    noun = next(nouns, None) if word.word(1) not in _ALONE else None
    order, sure = _place(word, noun)
    if not order:
        return
    noun = noun if noun and kin.path_of(noun.lemma) else None
    first = word.beside(-1) if word.word(-1) in POSSESSIVES else word
    who = bearer(noun if noun and word.word(1) != "of" else word) or _described(first or word)
    if who and who.is_named and (stance := modes.stance(word)).is_so:
        yield Seniority(
            subject=who.name,
            aspect=EVERY_SIBLING,
            value=order,
            token=word,
            span=Span.over(who.first, word, noun or word),
            stance=stance,
            sure=who.sure * sure,
            gender=kin.gender_of(noun.lemma) if noun else "",
        )


def _place(word: Token, noun: Token | None) -> tuple[str, float]:
    """Which end of a family a word puts someone at, and how surely it is a family that is meant."""
    if word.low == "baby":
        return "younger" * (word.word(1) == "of" and noun is not None and noun.lemma == "family"), 1
    is_extreme = word.low in _EXTREMES and word.low not in OPPOSITE
    order = _EXTREMES[word.low] if is_extreme else ORDERS.get(word.low, "") * (word.word(-1) == "the")
    path = kin.path_of(noun.lemma) if noun else ""
    if word.word(1) == "than" or (noun and path not in (kin.CHILD, kin.SIBLING) and noun.lemma != "family"):
        return "", 0
    if noun:  # "her youngest brother" may be older than she is
        is_anothers = path == kin.SIBLING and word.word(1) != "of" and is_extreme
        return order, 0.5 if is_anothers else 1 if is_extreme else _LIKELY
    is_terse = word.passage.in_bible and not is_discursive(word.passage)
    is_of_family = is_terse or word.low in ("eldest", "firstborn") or word.word(-1) in POSSESSIVES
    return order, 1 if is_of_family else _LIKELY
