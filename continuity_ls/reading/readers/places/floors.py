"""Which floor a room is on: "on Deck Five", "her attic studio", "upstairs", "over the baker's"."""

from collections.abc import Iterator

from continuity_ls.reading import lexicon, numbers, syntax
from continuity_ls.reading.claims import reads
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.places.sites import Site, is_site, listed, located_by, noun_after, site
from continuity_ls.reading.readers.places.whereabouts import Position, Whereabouts, governor, locate
from continuity_ls.reading.things import Thing
from continuity_ls.reading.tokens import Token

FLOOR = "floor"
_FLOORS = {word: (low, high) for word, (low, high) in lexicon.data("places")["floors"].items()}
_PREMISES = ("place_of_business.1", "restaurant.1", "workplace.1")


@reads(listed("storeys") | listed("decks"))
def numbered_floor(noun: Token) -> Iterator[Whereabouts]:
    if not (number := _number_of(noun)):
        return
    counted = numbers.number_at(number)
    low, high = (counted[0], counted[0]) if counted else _FLOORS[number.low]
    words = counted[1] if counted else [number]
    position = Position(FLOOR, between=(low, high), span=Span.over(*words))
    last = max(noun, *words, key=lambda word: word.i)
    if preposition := governor(number if noun.head is number else noun, "on", "at"):
        yield from locate(located_by(preposition, is_nested=True), position, preposition, last)
    else:
        yield from locate(_described_by(last), position, min(noun, *words, key=lambda word: word.i), last)


def _number_of(floor: Token) -> Token | None:
    before, after = floor.beside(-2 if floor.word(-1) == "-" else -1), floor.beside(1)
    if before and (numbers.is_ordinal(before.low) or before.low in _FLOORS):
        return before
    return after if after and numbers.is_number(after.low) and floor.word(-1) not in ("the", "a") else None


def _described_by(floor: Token) -> Iterator[Site]:
    """The room in "her third-floor office", or in the note "Office: third floor"."""
    if floor.dep in ("compound", "nmod", "amod") and floor.head.i > floor.i:
        yield from filter(None, [site(floor.head, is_stated=False)])
    elif (noun := floor.beside(1)) and is_site(noun.lemma):
        yield from filter(None, [site(noun, is_stated=False)])
    elif floor.passage.in_bible and floor.dep in ("attr", "dobj"):
        subject = floor.head.child("nsubj")
        yield from filter(None, [subject and site(subject, is_stated=True)])


@reads(listed("named_floors"))
def named_floor(word: Token) -> Iterator[Whereabouts]:
    position = Position(FLOOR, between=_FLOORS[word.lemma])
    if preposition := governor(word, "in"):
        yield from locate(located_by(preposition, is_nested=True), position, preposition, word)
    elif word.dep in ("compound", "amod") or not word.low.endswith("stairs"):
        yield from locate(_described_by(word), position, word, word)
    elif word.word(1) == "to" and (goal := noun_after(word.sentence.passage.tokens[word.i + 1])):
        yield from locate(filter(None, [site(goal, is_stated=False)]), position, word, word)
    else:
        yield from locate((each for each in located_by(word) if each.is_stated), position, word, word)


@reads({"up", "upstairs", "stair", "staircase"})
def climbed_to(word: Token) -> Iterator[Whereabouts]:
    """ "Ran up to her room", "climbed the stairs to the study", "went upstairs to bed"."""
    verb, link = syntax.verb_of(word), word.beside(1)
    is_up = word.low.startswith("up") or verb.lemma in ("climb", "mount", "ascend") or word.word(-2) == "up"
    goal = noun_after(link) if link and link.low in ("to", "into", "in") else None
    position = Position(FLOOR, between=_FLOORS["upstairs"])
    if not is_up or verb.lemma not in (*listed("climbing"), "mount", "ascend", "be"):
        return
    if goal and lexicon.is_a(goal.lemma, "room.1", most=2) and word.low != "upstairs":
        yield from locate(filter(None, [site(goal, is_stated=False)]), position, word, goal)
    elif (
        word.low != "up"
        and word.sentence.has(listed("bedtime"))
        and (who := syntax.subject(verb))
        and who.entity
        and who.is_named
    ):
        yield from locate(
            [Site(Thing("room", owner=who.entity.name), who, False, who.sure)], position, word, word
        )


@reads({"flight"})
def flights_up(noun: Token) -> Iterator[Whereabouts]:
    """ "Climbed the four flights to her flat". A storey may take one flight or two."""
    before, link = noun.beside(-1), noun.beside(3 if noun.word(1) == "of" else 1)
    counted = numbers.number_at(before) if before and noun.is_plural else None
    goal = noun_after(link) if link and link.low == "to" else None
    if counted and goal and not noun.sentence.has({"down", "descend"}):
        position = Position(FLOOR, between=(counted[0] / 2, counted[0] + 1))
        yield from locate(filter(None, [site(goal, is_stated=False)]), position, counted[1][0], noun)


@reads({"above", "over", "under", "beneath", "below"})
def over_or_under(preposition: Token) -> Iterator[Whereabouts]:
    """A room over the baker's is upstairs, and it is not over the chemist's."""
    noun = noun_after(preposition)
    if noun is None or not (_is_premises(noun) or lexicon.is_a(noun.lemma, "tree")):
        return
    sites = list(located_by(preposition, is_nested=True))
    side = "over" if preposition.low in ("above", "over") else "under"
    if _is_premises(noun):
        between = _FLOORS["upper" if side == "over" else "basement"]
        yield from locate(sites, Position(FLOOR, between=between), preposition, noun)
    sort = noun.kids("compound") if noun.lemma in listed("unsorted") else [noun]
    position = Position(
        f"what it is {side}", words=frozenset(word.lemma for word in sort), span=Span.over(*sort, noun)
    )
    yield from locate(sites, position, preposition, noun)


def _is_premises(noun: Token) -> bool:
    return noun.lemma in listed("premises") or any(
        lexicon.is_a(noun.lemma, kind, most=2) for kind in _PREMISES
    )
