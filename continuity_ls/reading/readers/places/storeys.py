"""A building with no upstairs: "a bungalow", "a single storey", "all on one floor"."""

from collections.abc import Iterator
from dataclasses import dataclass

from continuity_ls.reading import modes, syntax
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.places.sites import is_site, landmark, listed
from continuity_ls.reading.tokens import Token


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class OneStorey(Claim):
    names: frozenset[str]  # the nouns and names by which the building goes


@reads(listed("storeys") | listed("bungalows"))
def one_storey(noun: Token) -> Iterator[OneStorey]:
    count = noun.beside(-2 if noun.word(-1) == "-" else -1)
    is_bungalow = noun.lemma in listed("bungalows")
    if not is_bungalow and not (count and count.low in ("one", "single")):
        return
    verb = syntax.verb_of(noun)
    described = noun.head if noun.dep in ("compound", "nmod", "amod") and is_site(noun.head.lemma) else None
    subject = syntax.subject(verb) if verb.lemma in ("be", "have") else None
    names = [name for word in (subject, described) if word and (name := _building(word))]
    if names and (noun.lemma != "floor" or noun.word(-2) in ("on", "only", "has", "had", "a")):
        yield OneStorey(
            subject=names[0],
            aspect="storeys",
            value="one",
            token=noun,
            span=Span.over(noun, *([count] if count and not is_bungalow else [])),
            stance=modes.stance(noun),
            names=frozenset([*names, *([noun.lemma] if is_bungalow else [])]),
        )


def _building(word: Token) -> str:
    entity = word.entity
    if entity and entity.is_named:
        return "" if entity.gender else entity.name
    noun = entity.noun if entity else landmark(word)
    return noun if is_site(noun) else ""
