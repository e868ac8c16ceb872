"""The county or state that the scenery is said to be of: "the deep Devon lanes"."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from continuity_ls.reading import modes
from continuity_ls.reading.claims import reads
from continuity_ls.reading.gazetteer import Size, toponym
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.places.addresses import Located
from continuity_ls.reading.readers.places.sites import listed
from continuity_ls.reading.tokens import Token


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Scenery(Located):
    """Its subject is the country."""

    is_fact: ClassVar[bool] = False
    is_slight: ClassVar[bool] = True


@reads(listed("scenery"))
def scenery(noun: Token) -> Iterator[Scenery]:
    name = noun.beside(-1)
    if name is None or not name.text.istitle() or name.quoted or name.passage.in_bible:
        return
    place, stance = toponym(name.text), modes.stance(noun)
    is_at_hand = not {name.word(-1), name.word(-2)}.isdisjoint(("the", "this", "these"))
    if place.size is Size.PROVINCE and place.country and is_at_hand and not stance.long_ago:
        yield Scenery(
            subject=place.country,
            aspect=place.size,
            value=name.text,
            token=name,
            span=Span.over(name, noun),
            stance=stance.given,
            place=place,
            name=Span.over(name),
        )
