"""How many storeys a building has: "a bungalow", "three storeys", "all on one floor"."""

from collections.abc import Iterator
from dataclasses import dataclass

from continuity_ls.reading import modes, numbers, syntax
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.places.sites import is_site, landmark, listed
from continuity_ls.reading.tokens import Token


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Storeys(Claim):
    count: int
    names: frozenset[str]  # the nouns and names by which the building goes


@reads(listed("storeys") | {"level"})
def storeys(noun: Token) -> Iterator[Storeys]:
    before = noun.beside(-2 if noun.word(-1) == "-" else -1)
    if before is None or numbers.is_ordinal(before.low) or noun.word(1) in listed("relative"):
        return
    counted = (1, [before]) if before.low == "single" else numbers.number_at(before)
    is_attributive = noun.dep in ("compound", "nmod", "amod") and is_site(noun.head.lemma)
    is_whole = is_attributive or noun.lemma == "storey" or before.word(-1) in ("on", "only", "has", "had")
    if counted and is_whole:
        span = Span.over(*counted[1], noun)
        yield from _claim(noun, int(counted[0]), span, noun.head if is_attributive else None)


@reads({"bungalow"})
def bungalow(noun: Token) -> Iterator[Storeys]:
    if not noun.is_plural:
        yield from _claim(noun, 1, Span.over(noun), noun)


def _claim(noun: Token, count: int, span: Span, described: Token | None) -> Iterator[Storeys]:
    verb = syntax.verb_of(noun)
    subject = syntax.subject(verb) if verb.lemma in ("be", "have", "stand") else None
    if names := [name for word in (subject, described) if word and (name := _building(word))]:
        is_a_home = not listed("homes").isdisjoint(names)
        yield Storeys(
            subject=names[0],
            aspect="storeys",
            value=numbers.spell(count),
            token=noun,
            span=span,
            stance=modes.stance(noun),
            count=count,
            names=frozenset([*names, *(["house", "home"] if is_a_home else [])]),
        )


def _building(word: Token) -> str:
    entity = word.entity
    if entity and entity.is_named:
        return "" if entity.gender else entity.name
    noun = entity.noun if entity else landmark(word)
    return noun if is_site(noun) else ""
