"""Which place a phrase locates: "the vault" in "the vault, down below" and "the vault is below"."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.bearers import is_living
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.things import Thing, is_mistagged, thing_or_guess
from continuity_ls.reading.tokens import Token

HOME = "home"


def listed(name: str) -> frozenset[str]:
    return lexicon.words("places", name)


_KINDS: list[str] = lexicon.data("places")["site_kinds"].split()  # senses keep their underscores
_WITHIN_A_PHRASE = ("DT", "JJ", "NN", "CD", "PRP$", "POS", "HYPH")
_MOST_WORDS = 16  # between a place and what is said of it


@dataclass(frozen=True, slots=True)
class Site:
    thing: Thing
    token: Token
    is_stated: bool  # "the vault is below", as against the passing "the vault below"
    sure: float = 1.0

    @property
    def key(self) -> str:
        """The same for every phrase that may be about this place."""
        return self.thing.name or (HOME if self.thing.noun in listed("homes") else self.thing.noun)

    def stance(self, word: Token) -> Stance:
        return modes.stance(word) if self.is_stated else modes.stance(word).given


@lru_cache(1 << 14)
def is_site(noun: str) -> bool:
    """Whether a noun is for something that stays where it is."""
    if noun in listed("sites") or noun in listed("homes"):
        return True
    return noun not in listed("not_sites") and any(lexicon.is_a(noun, kind) for kind in _KINDS)


def located_by(first: Token, is_nested: bool = False) -> Iterator[Site]:
    """The places that a phrase locates, given its first word. It goes by word order, as the parse is poor.

    What holds of a building's street holds of its rooms, so an `is_nested` phrase locates both places in
    "my office over the bank in Quay Street".
    """
    has_passed = False
    for word in _leading_up_to(first):
        if word.is_verb and word.dep not in ("amod", "compound"):
            if word.lemma not in listed("placed"):
                yield from _subject_of(word)
                return
        elif _is_head(word):
            is_predicate = word.dep == "attr" and not word.text.istitle()
            is_inverted = word.dep == "nsubj" and word.head.i < word.i
            found = None if is_predicate else site(word, is_stated=is_inverted)
            if found and (is_nested or not has_passed):
                yield found
                if not is_nested and not _follows_a_preposition(word):
                    return
            has_passed = True
        elif word.low == "of" and not is_nested and word.word(-1) not in listed("edges"):
            has_passed = False
        elif not word.tag.startswith(_WITHIN_A_PHRASE) and word.low not in listed("links"):
            return


def _leading_up_to(first: Token) -> Iterator[Token]:
    words = (first.beside(-step) for step in range(1, _MOST_WORDS))
    return (word for word in words if word)


def _is_head(word: Token) -> bool:
    after = word.beside(1)
    is_noun = word.is_noun or (word.dep != "amod" and is_mistagged(word))
    return is_noun and not (after and (after.tag in ("POS", "HYPH") or word.dep == "compound"))


def _follows_a_preposition(noun: Token) -> bool:
    return noun.dep == "pobj" and noun.head.low in listed("links")


def _subject_of(verb: Token) -> Iterator[Site]:
    subject = syntax.subject(verb)
    if subject is None:
        return
    if verb.lemma in listed("dwelling") or (verb.lemma in listed("lodging") and verb.passage.in_bible):
        if subject.entity and subject.entity.is_named and is_living(subject):
            yield Site(Thing(HOME, owner=subject.entity.name), subject, True, subject.sure)
    elif verb.lemma in listed("standing") or (verb.lemma, verb.word(1)) == ("take", "up"):
        yield from filter(None, [site(subject, is_stated=True)])


def site(token: Token, is_stated: bool) -> Site | None:
    """The one place that a noun or pronoun stands for, if it does."""
    token = _named(token)
    entity, described = token.entity, thing_or_guess(token)
    if entity and entity.is_named:
        # An invented name is easily taken for a person's, so the words after it may have to tell.
        is_place = entity.kind is Kind.PLACE or is_site(entity.name.lower().split()[-1])
        if is_place or not (entity.gender or entity.kind is Kind.ANIMAL or _may_be_someone(token)):
            return Site(Thing(entity.noun, entity.name), token, is_stated, token.sure)
        return None
    if described and not listed("storeys").isdisjoint(described.sort | described.marks):
        described = replace(described, sort=frozenset(), marks=frozenset(), is_another=False)  # "third-floor"
    if described is None or described.is_another or not is_site(described.noun):
        return None
    if described.owner and described.noun in listed("bedrooms") and not described.sort:
        described = replace(described, noun="room")
    if not described.is_known and (token.passage.in_bible or not token.child("det")):
        described = replace(described, is_known=True)
    return Site(described, token, is_stated, token.sure if token.tag == "PRP" else 1.0)


def _may_be_someone(name: Token) -> bool:
    """People are in towns and on floors, but they do not lie north of rivers."""
    is_mapped = name.sentence.has(listed("mapping")) and name.tag != "PRP"
    is_a_thing = name.entity is not None and name.entity.kind is Kind.THING
    return not is_mapped or not (is_a_thing or name.dep in ("nsubj", "nsubjpass") or name.is_supplied)


def _named(noun: Token) -> Token:
    """The name in "the island of Orl", or in the note "Orl's location"."""
    if noun.lemma in listed("fields"):
        return noun.child("poss") or noun
    if noun.lemma not in listed("titled"):
        return noun
    return next((name for name in syntax.objects_of(noun, "of") if name.text.istitle()), noun)


def landmark(noun: Token) -> str:
    """What to know a landmark by: its name, or else its noun."""
    return _named(noun).name_or_lemma


def may_be_one(first: str, second: str) -> bool:
    """Whether two landmarks may be the same, as "Ashen River" and "river" may."""
    one, other = (set(name.lower().split()) for name in (first, second))
    return one <= other or other <= one


def called(name: str) -> str:
    """A landmark as a message names it."""
    return name if name[0].isupper() else f"the {name}"


def noun_after(word: Token) -> Token | None:
    """The head of the noun phrase that follows a preposition."""
    found = word.child("pobj")
    return found if found and (found.is_noun or found.entity) else None


def name_words(noun: Token) -> list[Token]:
    """The capitalised words that a noun is part of."""
    words = [noun]
    for step in (-1, 1):
        word = noun.beside(step)
        while word and word.text.istitle() and word.tag not in ("DT", "IN", "PRP"):
            words.append(word)
            word = word.beside(step)
    return sorted(words, key=lambda word: word.i)
