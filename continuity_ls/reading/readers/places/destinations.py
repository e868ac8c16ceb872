"""The country, state or county that someone goes to, or stays in."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from continuity_ls.reading import modes, syntax
from continuity_ls.reading.claims import reads
from continuity_ls.reading.gazetteer import Size, toponym
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.limits.bans import individual
from continuity_ls.reading.readers.places.addresses import Located
from continuity_ls.reading.readers.places.names import name_after, written
from continuity_ls.reading.readers.places.sites import listed
from continuity_ls.reading.tokens import Token


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Destination(Located):
    is_fact: ClassVar[bool] = False


@reads(listed("going"))
def destination(verb: Token) -> Iterator[Destination]:
    for link in filter(None, map(verb.beside, (1, 2, 3))):
        name = name_after(link) if link.low in ("to", "for", "in") and syntax.verb_of(link) is verb else []
        if not name or (place := toponym(written(name))).size not in (Size.COUNTRY, Size.PROVINCE):
            continue
        who = verb.child("dobj") if verb.lemma in ("send", "take", "carry") else syntax.subject(verb)
        if who and (entity := individual(who)):
            yield Destination(
                subject=entity.name,
                aspect=place.size,
                value=written(name),
                token=name[-1],
                span=Span.over(verb, *name),
                stance=modes.stance(verb).given,
                sure=who.sure,
                place=place,
                name=Span.over(*name),
            )
