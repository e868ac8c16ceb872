"""Which town or street a place is in."""

from collections.abc import Iterator

from continuity_ls.reading import lexicon, syntax
from continuity_ls.reading.claims import reads
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.places.sites import (
    is_site,
    listed,
    located_by,
    name_words,
    noun_after,
)
from continuity_ls.reading.readers.places.whereabouts import Position, Whereabouts, locate
from continuity_ls.reading.tokens import Token

TOWN, STREET = "town", "street"


@reads({"in", "on", "at"})
def town_or_street(preposition: Token) -> Iterator[Whereabouts]:
    noun = noun_after(preposition)
    if noun and noun.lemma in listed("middles"):
        noun = next(iter(syntax.objects_of(noun, "of")), None)
    if noun is None or not noun.text.istitle() or noun.child("det", "poss"):
        return
    name = name_words(noun)
    is_street = len(name) > 1 and name[-1].low in listed("streets")
    if is_street or (preposition.low == "in" and _may_be_a_town(noun)):
        words = frozenset(word.low for word in name)
        position = Position(STREET if is_street else TOWN, words=words, span=Span.over(*name))
        yield from locate(located_by(preposition, is_nested=True), position, preposition, name[-1])


def _may_be_a_town(name: Token) -> bool:
    entity = name.entity
    if entity is None or is_site(name.lemma):
        return False
    return entity.kind is Kind.PLACE or not (entity.gender or entity.in_bible or lexicon.parts(name.low))
