"""Someone's rank: "Sergeant Vidal", "Vidal, the first mate", "he was an earl"."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from canon_store import Change
from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.people.castings import casting
from continuity_ls.reading.readers.people.parties import Party
from continuity_ls.reading.readers.people.roles import Role, role_at
from continuity_ls.reading.tokens import Token

_BECOMING = lexicon.words("roles", "becoming")
_FORMER = frozenset({"former", "ex", "retired", "acting", "future", "new", "then", "honorary"})
_RANKS = {
    word.replace("_", " "): (ladder, rank)
    for ladder, ranks in lexicon.data("roles")["ladders"].items()
    for rank, others in ranks.items()
    for word in (rank, *others.split())
}


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Rank(Claim):
    ladder: str
    ranks: frozenset[str]  # a lieutenant colonel answers to either
    words: Span
    is_title: bool  # stands before the name

    def agrees(self, other: Self) -> bool:
        return self.ladder != other.ladder or not self.ranks.isdisjoint(other.ranks)


def _rank_of(token: Token) -> tuple[str, str] | None:
    word = token.low.rstrip(".")
    return _RANKS.get(f"{token.word(-1)} {word}") or _RANKS.get(word)


@reads({form for words in _RANKS for form in (words.split()[-1], f"{words}.")})
def rank(token: Token) -> Iterator[Rank]:
    after, before = token.beside(1), token.beside(-1)
    found = _rank_of(token)
    if found is None or token.is_plural or (after and _rank_of(after)):
        return
    holder, span, stance, sure, is_title = _titled(token) or _described(token) or (None, None, None, 0, False)
    if not (holder and span and stance and holder.entity):
        return
    if holder.entity.kind is Kind.PERSON and holder.entity.is_named and token.word(-1) not in _FORMER:
        ladder, value = found
        joined = _rank_of(before) if before else None
        is_new = not is_title and syntax.verb_of(token).lemma in _BECOMING
        yield Rank(
            subject=holder.name,
            aspect="rank",
            value=value,
            token=token,
            span=span,
            stance=stance,
            sure=sure * holder.sure,
            change=Change.EXPLAINED if is_new else Change.UNEXPLAINED,
            ladder=ladder,
            ranks=frozenset({value, joined[1]} if joined else {value}),
            words=Span.over(before, token) if before and " " in value else Span.over(token),
            is_title=is_title,
        )


Reading = tuple[Party, Span, Stance, float, bool]


def _titled(token: Token) -> Reading | None:
    party = Party.at(token)
    if not (party and party.naming and party.naming.name.words):
        return None
    is_title = token is not party.last and token.word(1) != "of"
    return (
        (party, Span.over(party.first, party.last), modes.stance(token).given, 1, True) if is_title else None
    )


def _described(token: Token) -> Reading | None:
    role = role_at(token)
    if role is None or token.is_verb or token.dep == "amod" or not role.said.isdisjoint(_FORMER):
        return None
    holder = _being(role)
    if not holder and (found := casting(role)):
        return found.holder, found.span, found.stance, found.sure, False
    return (holder, Span.over(holder.first, token), modes.stance(token).given, 0.9, False) if holder else None


def _being(role: Role) -> Party | None:
    """ "Vidal, being only a major", and in a note "Rank: Major"."""
    token = role.token
    if token.dep == "attr" and token.head.low == "being":
        return Party.at(syntax.subject(token.head))
    if (verb := syntax.verb_of(token)).lemma in _BECOMING:
        return next(
            map(Party.at, [*verb.kids("dobj", "nsubjpass"), *token.kids("nsubj"), syntax.subject(verb)])
        )
    fields = {token.passage.paragraph.label.lower(), role.first.word(-2)}
    is_field = token.passage.in_bible and not fields.isdisjoint(lexicon.words("identity", "role_fields"))
    return Party.topic(token) if is_field and token.sentence.index == 0 else None
