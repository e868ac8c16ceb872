"""Which place a phrase locates: "the vault" in "the vault, down in the cellar" and "the vault is in the cellar"."""

from dataclasses import dataclass
from functools import lru_cache

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.passages import Span
from continuity_ls.reading.things import Thing, thing
from continuity_ls.reading.tokens import Token


def listed(name: str) -> frozenset[str]:
    return lexicon.words("places", name)


_FILLERS = frozenset({",", "up", "down", "right", "high", "just", "directly", "away", "out", "back", "some"})


@dataclass(frozen=True, slots=True)
class Site:
    thing: Thing
    token: Token
    is_stated: bool  # "the vault is below", as against the passing "the vault below"
    sure: float = 1.0

    @property
    def key(self) -> str:
        """The same for every phrase that may be about this place."""
        return self.thing.name or self.thing.noun

    def stance(self, word: Token) -> Stance:
        return modes.stance(word) if self.is_stated else modes.stance(word).given


@lru_cache(1 << 14)
def is_site(noun: str) -> bool:
    return noun in listed("sites") or any(lexicon.is_a(noun, kind) for kind in ("structure.1", "room.1"))


def located_by(first: Token, head: Token) -> Site | None:
    """The place that a phrase locates, given its first word and the word that it hangs from."""
    while head.dep in ("pobj", "prep", "advmod", "acomp", "attr") and not _is_place(head):
        head = head.head
    before = first.beside(-1)
    while before and before.low in _FILLERS:
        before = before.beside(-1)
    if head.dep == "attr" and head.head.lemma == "be" and not _is_definite(head):
        head = head.head  # "the safe house is a flat in Linz"
    if head.is_verb and (subject := syntax.subject(head)):
        if head.lemma in listed("dwelling") and subject.entity and subject.entity.is_named:
            return Site(Thing("home", owner=subject.entity.name), subject, True, subject.sure)
        is_there = head.lemma in listed("standing") or (head.lemma, syntax.particle(head)) == ("take", "up")
        if is_there and (site := _site(subject, is_stated=True)):
            return site
    if before and (before.is_noun or before.entity):
        return _site(before, is_stated=False)
    return _site(head, is_stated=False) if head.is_noun and head.i < first.i else None


def _is_definite(noun: Token) -> bool:
    described = thing(noun)
    return bool(described and described.is_known)


def _is_place(token: Token) -> bool:
    return token.is_noun and (is_site(token.lemma) or bool(token.entity and token.entity.is_named))


def _site(token: Token, is_stated: bool) -> Site | None:
    entity, described = token.entity, thing(token)
    if token.is_supplied and token.lemma in listed("homes") and described:
        return Site(Thing("home", owner=described.owner), token, is_stated)
    if entity and entity.is_named and entity.kind is not Kind.ANIMAL:
        # An invented name is easily taken for a person's, but people do not lie north of rivers.
        is_place = entity.kind is not Kind.PERSON or (not entity.gender and token.head.lemma != "be")
        return Site(Thing(entity.noun, entity.name), token, is_stated, token.sure) if is_place else None
    if described is None or described.is_another or not is_site(described.noun):
        return None
    if described.owner and described.noun == "home":
        return Site(Thing("home", owner=described.owner), token, is_stated)
    return Site(described, token, is_stated, token.sure or 1.0)


def landmark(noun: Token) -> str:
    """What to know a landmark by: "the Ashen River" and "the river" may differ, but "town" is "the town"."""
    return noun.entity.name if noun.entity and noun.entity.is_named else noun.lemma


def noun_after(word: Token) -> Token | None:
    """The head of the noun phrase that follows a preposition."""
    found = word.child("pobj")
    return found if found and (found.is_noun or found.entity) else None


def name_span(noun: Token) -> Span:
    """The capitalised words, and any house number, that a noun is part of."""
    words = [noun]
    for step in (-1, 1):
        word = noun.beside(step)
        while (
            word
            and (word.text.istitle() or (step < 0 and word.text.isdigit()))
            and word.tag not in ("DT", "IN")
        ):
            words.append(word)
            word = word.beside(step)
    return Span.over(*words)
