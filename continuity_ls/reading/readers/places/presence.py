"""Where someone was on some occasion: "on the night of the fire she was in Leeds"."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

from continuity_ls.reading import modes, syntax
from continuity_ls.reading.bearers import is_living
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.places.sites import is_site, landmark, listed, may_be_one
from continuity_ls.reading.tokens import Token


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Presence(Claim):
    """Its aspect is the occasion."""

    is_fact: ClassVar[bool] = False

    is_named: bool

    def agrees(self, other: Self) -> bool:
        # A kitchen may well be in Leeds.
        return self.is_named != other.is_named or may_be_one(landmark(self.token), landmark(other.token))


@reads(listed("occasions"))
def presence(time: Token) -> Iterator[Presence]:
    event = next(iter(syntax.objects_of(time, "of")), None)
    if event is None or event.word(-1) != "the":
        return
    for verb in time.sentence.find(listed("staying")):
        person = syntax.subject(verb)
        place = next(filter(_is_a_place, syntax.objects_of(verb, "in", "at")), None)
        if place and person and person.entity and person.entity.is_named and is_living(person):
            yield Presence(
                subject=person.entity.name,
                aspect=f"the {time.lemma} of the {event.lemma}",
                value=Span.over(place.head, place).text,
                token=place,
                span=Span.over(verb, place),
                stance=modes.stance(verb),
                sure=person.sure,
                is_named=place.text.istitle(),
            )


def _is_a_place(noun: Token) -> bool:
    return noun.entity.kind is Kind.PLACE if noun.entity and noun.entity.is_named else is_site(noun.lemma)
