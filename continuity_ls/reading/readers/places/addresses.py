"""Which street, town or county a place is in, and where someone lives."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from canon_store import Change
from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.bearers import is_living
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.entities import NARRATOR
from continuity_ls.reading.gazetteer import Size, Toponym, toponym
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.places.names import (
    Spot,
    is_a_place,
    name_after,
    name_before_where,
    named_as,
    place_name,
    spot,
    written,
)
from continuity_ls.reading.readers.places.sites import HOME, is_site, listed
from continuity_ls.reading.things import Thing
from continuity_ls.reading.tokens import Token

NUMBER = "number "  # a house that is known only so
_ALIKE = lexicon.groups("places", "alike")
_NEAR = 8  # words: a place so close to its address is underlined too
_MOST_WORDS = 22  # between a place and its address
_FURTHER = 0.9  # the chance that an address belongs also to a place further back in its phrase
_WITHIN_A_PHRASE = ("DT", "JJ", "NN", "CD", "PRP$", "POS", "HYPH", "RB", "WDT", "VBN")


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Located(Claim):
    """A claim whose value is the name of a place."""

    place: Toponym
    name: Span

    def agrees(self, other: Self) -> bool:
        return not self.place.excludes(other.place)


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Address(Located):
    spot: Spot

    @property
    def is_former(self) -> bool:
        return self.stance.earlier or (not self.in_bible and self.token.sentence.has(listed("former")))

    @property
    def worded(self) -> str:
        """ "In Orl", "on Quay Street"."""
        lead = self.passage.paragraph.text[: self.name.start]
        return f"{'on' if lead.endswith(' on ') else 'in'} {self.value}"

    @property
    def is_shown(self) -> bool:
        return bool(self.spot.thing.name or self.spot.thing.owner or self.in_bible) and self.sure > _FURTHER


@reads({"in", "on", "at", "near", "outside"})
def address(preposition: Token) -> Iterator[Address]:
    if name := name_after(preposition):
        size = toponym(written(name)).size
        if preposition.low != "on" or size in (Size.STREET, Size.WORLD) or name[0].word(-1) == "of":
            for found, sure, stance in _leading_up_to(preposition):
                yield from _addresses(found, name, sure, stance)


@reads({"of"})
def of_a_place(of: Token) -> Iterator[Address]:
    """ "Mr Vane, of Orl"."""
    resident = of.beside(-2 if of.word(-1) == "," else -1)
    home = _home_of(resident) if resident and resident.tag == "NNP" else None
    if home and (name := name_after(of)) and is_a_place(name[-1]) and name[-1].entity != home.token.entity:
        yield from _addresses(home, name, _FURTHER * home.token.sure, modes.stance(of).given)


@reads(listed("dwelling"))
def where_they_live(verb: Token) -> Iterator[Address]:
    """ "Orl, where she lived"."""
    if (name := name_before_where(verb)) and (home := _subject_of(verb)):
        yield from _addresses(home, name, home.token.sure, modes.stance(verb))


@reads({"home"})
def home_to(home: Token) -> Iterator[Address]:
    """ "Went home to Orl"."""
    link = home.beside(1)
    who = syntax.subject(home.head) if link and link.low == "to" and home.head.is_verb else None
    if link and who and (found := _home_of(who)) and (name := name_after(link)) and is_a_place(name[-1]):
        yield from _addresses(found, name, _FURTHER * who.sure, modes.stance(home).given)


@reads(is_site)
def named_for_its_town(noun: Token) -> Iterator[Address]:
    """ "Her Leeds office", "the Kent village of Orl"."""
    words = [word for step in (-1, -2) if (word := noun.beside(step)) and word.dep != "det"]
    name = next(filter(None, map(place_name, words)), [])
    if noun.text.istitle():
        name = name[:1] if noun.word(1) == "of" and name and name[0] is not noun else []
    is_lead = name and all(word.is_noun or word.tag in ("JJ", "VBG") for word in words if word.i > name[-1].i)
    place = toponym(written(name)) if is_lead else None
    if place and (place.is_real or place.size is Size.STREET) and (found := _unnamed(noun)):
        yield from _addresses(found, name, 1.0, modes.stance(noun).given)


@reads(listed("streets") | lexicon.words("identity", "places"))
def followed_by_its_town(noun: Token) -> Iterator[Address]:
    """ "Quay Street, Orl", and "Ida Marsh, 12 Quay Street"."""
    if not noun.text.istitle() or len(own := place_name(noun)) < 2 or own[-1] is not noun:
        return
    stance = modes.stance(noun).given
    if noun.word(1) == "," and (name := _set_off(noun)) and (found := spot(noun)):
        yield from _addresses(found, name, 1.0, stance, is_chained=False)
    number = own[0].beside(-2 if own[0].word(-1) == "," else -1)
    if number and number.low[0].isdigit() and toponym(written(own)).size is Size.STREET:
        if len(number.text) > 1:  # every street has a number 3
            yield from _addresses(Spot(Thing(NUMBER + number.text), number), own, 1.0, stance)
        resident = number.beside(-2) if number.word(-1) in (",", "of") else None
        if resident and (home := _home_of(resident)):
            yield from _addresses(home, own, resident.sure, stance)


@reads(listed("streets"))
def street_of_a_visit(street: Token) -> Iterator[Address]:
    """ "Drove to Quay Street, and knocked at Ida's house"."""
    name = place_name(street)
    if len(name) < 2 or name[0].word(-1) not in ("to", "reached") or street.word(1) not in (",", "and"):
        return
    homes = (word for word in street.sentence.find(listed("homes")) if 0 < word.i - street.i < _MOST_WORDS)
    home = next(homes, None)
    if home and home.word(1) not in ("in", "on", "at") and (found := spot(home)) and found.thing.owner:
        yield from _addresses(found, name, _FURTHER, modes.stance(home).given)


def _unnamed(noun: Token) -> Spot | None:
    """The place that a noun stands for, apart from the town's name before it."""
    if noun.word(1) == "of" and (name := name_after(noun.passage.tokens[noun.i + 1])):
        return spot(name[-1])
    owner = syntax.possessor(noun)
    whose = owner.entity.name if owner and owner.entity else ""
    sort = frozenset(word.lemma for word in noun.kids("compound") if word.text.islower())
    is_known = not syntax.is_indefinite(noun)
    thing = Thing(noun.lemma, owner=whose, sort=sort, is_plural=noun.is_plural, is_known=is_known)
    return Spot(thing, noun) if noun.text.islower() else None


def _set_off(last: Token) -> list[Token]:
    """The name after the comma in "Orl, Kent", unless both are in a list."""
    name = name_after(last.passage.tokens[last.i + 1])
    is_listed = name and not {name[-1].word(1), name[-1].word(2)}.isdisjoint(("and", "or"))
    return (
        [] if is_listed or not name or name[-1].dep == "nsubj" or not toponym(written(name)).is_real else name
    )


def _leading_up_to(preposition: Token) -> Iterator[tuple[Spot, float, Stance]]:
    """The places that a phrase locates. It goes by word order, as the parse is poor."""
    sure, given = 1.0, modes.stance(preposition).given
    for word in filter(None, (preposition.beside(-step) for step in range(1, _MOST_WORDS))):
        if word.is_verb and word.dep not in ("amod", "compound"):
            if word.lemma not in listed("placed"):
                if found := _subject_of(word):
                    yield found, sure * (found.token.sure or 1), modes.stance(word)
                return
        elif word.is_noun:
            after = word.beside(1)
            is_head = after is not None and not after.is_noun and after.tag not in ("POS", "HYPH")
            if is_head and (found := spot(word)):
                yield found, sure, given
            elif is_head and (
                is_living(word)
                or lexicon.category(word.lemma) not in ("artifact", "location", "object", "group")
            ):
                return
            sure = _FURTHER if is_head else sure
        elif word.low == "and" and (before := word.beside(-1)) and before.tag == "JJ":
            continue
        elif not word.tag.startswith(_WITHIN_A_PHRASE) and word.low not in listed("links"):
            return


def _subject_of(verb: Token) -> Spot | None:
    subject = syntax.subject(verb)
    if subject is None:
        return None
    if verb.lemma in listed("dwelling") or (verb.lemma in listed("lodging") and verb.passage.in_bible):
        return _home_of(subject)
    if verb.lemma not in listed("standing") or (found := spot(subject)) is None:
        return None
    # "Orl was in Kent" may as well be said of a person whom the cast does not know.
    is_a_place = is_site(subject.lemma) or found.thing.noun in listed("streets") or verb.child("attr")
    return found if is_a_place or verb.lemma != "be" or verb.passage.in_bible else None


def _home_of(someone: Token) -> Spot | None:
    entity = someone.entity
    return (
        Spot(Thing(HOME, owner=entity.name), someone)
        if entity and entity.is_named and is_living(someone)
        else None
    )


def _as_a_home(found: Spot) -> Spot:
    """Someone's "rooms" are a home, and "our" home in narration is the narrator's."""
    thing, whose = found.thing, syntax.possessor(found.token)
    if whose and whose.low == "our" and not whose.quoted:
        thing = replace(thing, owner=NARRATOR)
    is_suite = thing.owner and thing.is_plural and thing.noun in listed("suites")
    return Spot(replace(thing, noun=HOME, is_plural=False) if is_suite else thing, found.token)


def _addresses(
    found: Spot, name: list[Token], sure: float, stance: Stance, is_chained: bool = True
) -> Iterator[Address]:
    found = _as_a_home(named_as(found))
    place, thing = toponym(written(name)), found.thing
    is_a_building = place.size is Size.TOWN and not place.is_real and is_site(name[-1].low)
    is_real = thing.name and toponym(thing.name).is_real
    if found.token not in name and place.size is not Size.REGION and not (is_a_building or is_real):
        is_home = thing.owner and not thing.name and thing.noun in listed("homes")
        has_moved = name[0].sentence.has(listed("moving")) and not name[0].passage.in_bible
        yield Address(
            subject=f"{thing.owner}'s {HOME}"
            if is_home
            else _ALIKE.get(" ".join((*thing.sort, thing.noun)), _ALIKE.get(found.key, found.key)),
            aspect=place.size,
            value=written(name),
            token=name[-1],
            span=Span.over(*name, *([found.token] if abs(name[0].i - found.token.i) < _NEAR else [])),
            stance=stance,
            sure=sure,
            change=Change.EXPLAINED if has_moved and not thing.name else Change.UNEXPLAINED,
            place=place,
            name=Span.over(*name),
            spot=found,
        )
    if is_chained and name[-1].word(1) == "," and (wider := _set_off(name[-1])):
        yield from _addresses(found, wider, sure, stance)
