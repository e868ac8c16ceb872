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
from continuity_ls.reading.readers.people.parties import Party, couple_before, named_at, subject_before
from continuity_ls.reading.readers.people.roles import role_at
from continuity_ls.reading.tokens import Token

OPPOSITE = {"older": "younger", "younger": "older", "twin": "twin"}
A_SIBLING, EVERY_SIBLING = "a sibling", "every sibling"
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
    elif word and role.owner:
        stance, span = modes.stance(token), Span.over(role.first, token)
        stance = stance.given if role.possessor else stance
        yield from _both_ways(None, role.owner, ORDERS[word.low], word, span, stance, are_siblings=True)


@reads({"old", "young", "older", "younger"})
def older_or_younger_than(word: Token) -> Iterator[Seniority]:
    verb = word.head if word.dep != "conj" else word.head.head
    if word.low not in OPPOSITE or word.word(1) != "than" or verb.lemma != "be":
        return
    one, other = subject_before(verb), _compared(word.beside(2))
    if one and other and one.is_named and other.is_named:
        span, in_years = Span.over(one.first, other.last), word.word(-1) in ("year", "years", "much")
        yield from _both_ways(one, other, word.low, word, span, modes.stance(word), in_years=in_years)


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


@reads({"old", "young", *_EXTREMES})
def eldest_or_youngest(word: Token) -> Iterator[Seniority]:
    order = _EXTREMES.get(word.low)
    nouns = (
        token
        for step in range(1, 6)
        if (token := word.beside(step)) and token.is_noun and token.text.islower()
    )
    noun = next(nouns, None) if word.word(1) not in ("", ".", ",", "and", "”") else None
    if order is None or (noun and kin.path_of(noun.lemma) not in (kin.CHILD, kin.SIBLING)):
        return
    who = bearer(noun if noun and word.word(1) != "of" else word)
    is_terse = word.passage.in_bible and not is_discursive(word.passage)
    is_of_family = noun is not None or word.low == "eldest" or is_terse
    if who and who.is_named and is_of_family and (stance := modes.stance(word)).is_so:
        yield Seniority(
            subject=who.name,
            aspect=EVERY_SIBLING,
            value=order,
            token=word,
            span=Span.over(who.first, word, noun or word),
            stance=stance,
            sure=who.sure
            * (0.5 if noun and noun.lemma in ("brother", "sister") and word.word(1) != "of" else 1),
            gender=kin.gender_of(noun.lemma) if noun else "",
        )
