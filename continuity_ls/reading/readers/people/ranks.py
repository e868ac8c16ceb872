"""Someone's rank: "Sergeant Vidal", "Vidal, the first mate", "he was an earl"."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.identity.nouns import gender_of
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.people.castings import casting
from continuity_ls.reading.readers.people.parties import Party, named_at
from continuity_ls.reading.readers.people.roles import Role, is_kin_word, role_at
from continuity_ls.reading.tokens import Token

_BECOMING, _FORMER = lexicon.words("roles", "becoming"), lexicon.words("roles", "former")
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

    def agrees(self, other: Self) -> bool:
        return self.ladder != other.ladder or not self.ranks.isdisjoint(other.ranks)


class _Holder(NamedTuple):
    who: Party
    span: Span
    stance: Stance
    sure: float


def _rank_of(token: Token | None) -> tuple[str, str] | None:
    word = token.low.rstrip(".") if token else ""
    return (_RANKS.get(f"{token.word(-1)} {word}") or _RANKS.get(word)) if token else None


@reads({form for words in _RANKS for form in (words.split()[-1], f"{words}.")})
def rank(token: Token) -> Iterator[Rank]:
    found, before = _rank_of(token), token.beside(-1)
    if found is None or token.is_plural or token.word(-1) in _FORMER or _rank_of(token.beside(1)):
        return
    who = named_at(token)
    is_title = who and token is not who.last and token.word(1) != "of" and token.word(-1) != ":"
    holder = _titled(who) if who and is_title else _described(token)
    if holder and (person := holder.who.entity) and person.kind is Kind.PERSON and person.is_named:
        ladder, value = found
        yield Rank(
            subject=person.name,
            aspect="rank",
            value=token.low if gender_of(token.low) == "f" else value,
            token=token,
            span=holder.span,
            stance=holder.stance,
            sure=holder.sure * holder.who.sure,
            narrates=token.dep != "compound" and syntax.verb_of(token).lemma in _BECOMING,
            ladder=ladder,
            ranks=frozenset(rank for _, rank in filter(None, (found, _rank_of(before)))),
            words=Span.over(before, token) if before and " " in value else Span.over(token),
        )


def _titled(who: Party) -> _Holder | None:
    """As in "Major Vidal", but not "her father, Major Vidal", who only shares a surname."""
    if is_kin_word(who.first.word(-2)) or is_kin_word(who.first.word(-1)):
        return None
    stance = modes.stance(who.last)
    if who.last.dep != "attr":
        stance = stance.given
    elif stance.earlier:
        return None
    return _Holder(who, Span.over(who.first, who.last), stance, 1)


def _described(token: Token) -> _Holder | None:
    role = role_at(token)
    if role is None or token.is_verb or token.dep == "amod" or not role.said.isdisjoint(_FORMER):
        return None
    if who := _being(role):
        return _Holder(who, Span.over(who.first, token), modes.stance(token).given, 0.9)
    found = casting(role)
    if found is None or (token.dep == "attr" and found.stance.earlier):
        return None
    return _Holder(found.holder, found.span, found.stance, found.sure)


def _being(role: Role) -> Party | None:
    """As in "Vidal, being only a major", "they made her a major" and, in a note, "Rank: Major"."""
    token, verb = role.token, syntax.verb_of(role.token)
    if token.dep == "attr" and verb.low == "being":
        return Party.at(syntax.subject(verb))
    if verb.lemma in _BECOMING and token.dep != "nsubj":
        made = [word for word in verb.kids("dobj", "dative") + token.kids("nsubj") if word is not token]
        return Party.at(made[0] if made else syntax.subject(verb))
    fields = {token.passage.paragraph.label.lower(), role.first.word(-2)}
    is_field = token.passage.in_bible and not fields.isdisjoint(lexicon.words("identity", "role_fields"))
    return Party.topic(token) if is_field and token.sentence.index == 0 else None
