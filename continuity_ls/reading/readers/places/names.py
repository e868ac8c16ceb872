"""The names of places, known by their words, since the cast takes many of them for people's."""

from typing import NamedTuple

from continuity_ls.reading import lexicon, syntax
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.gazetteer import toponym
from continuity_ls.reading.readers.places.sites import is_site, listed, located_by, name_words, site
from continuity_ls.reading.things import Thing
from continuity_ls.reading.tokens import Token

_GENERIC = lexicon.words("identity", "places") | lexicon.words("identity", "place_prefixes")
_LEADING = frozenset[str]().union(
    *map(listed, ("links", "roughly", "spans", "at_least", "at_most")), {"than", "the"}
)
_ENDINGS = tuple(listed("endings"))
_STAYING = listed("staying") | listed("dwelling") | {"arrive", "bear", "born", "settle"}
_TITLES = lexicon.words("identity", "courtesy") | lexicon.words("identity", "ranks")
_NOT_NAMES = lexicon.words("identity", "not_names") | lexicon.words("identity", "months")


class Spot(NamedTuple):
    """A place as one phrase speaks of it."""

    thing: Thing
    token: Token

    @property
    def words(self) -> frozenset[str]:
        return frozenset((self.thing.name or self.thing.noun).lower().split())

    @property
    def key(self) -> str:
        """The same for "Port Orl", "Orl" and "Orl Harbour"."""
        words = self.thing.name.split()
        telling = (word for word in words if word.lower() not in _GENERIC and word.istitle())
        return next(telling, words[-1].lower()) if words else self.thing.noun

    def may_be(self, other: "Spot") -> bool:
        return self.words <= other.words or other.words <= self.words


def place_name(noun: Token) -> list[Token]:
    """The words of the name that a word is part of, unless it is plainly someone's."""
    if not noun.text.istitle() or noun.tag[:2] not in ("NN", "JJ") or noun.low in _NOT_NAMES:
        return []
    words = name_words(noun)
    first = words[0]
    if first.beside(-1) is None or first.word(-1) == "“":
        is_common = not first.entity and first.tag != "NNP" and lexicon.parts(first.low)
        words = words[1:] if is_common else words
    return [] if not words or words[0].low in _TITLES or _is_someone(words) else words


def _is_someone(name: list[Token]) -> bool:
    last = name[-1]
    if not any(word.entity and (word.entity.gender or word.entity.kind is Kind.ANIMAL) for word in name):
        return False
    is_only_name = all(not word.entity or word.entity.name == written(name) for word in name)
    is_known = toponym(written(name)).is_real and (
        name[0].word(-1) == "in" or (is_only_name and not name[0].dep.startswith("nsubj"))
    )
    is_placelike = last.low.endswith(_ENDINGS) or (
        len(name) > 1 and (last.low in _GENERIC or is_site(last.low))
    )
    lead = name[0].beside(-1)
    is_stayed_at = (
        lead is not None
        and lead.low in ("in", "at")
        and (lead.head.lemma in _STAYING or is_site(lead.head.lemma))
    )
    return not (is_known or is_placelike or (is_stayed_at and last.word(1) not in ("'s", "'")))


def is_a_place(word: Token) -> bool:
    """Whether a word ends a name that is a place's on its own showing, or by the word before it."""
    if (
        word.tag[:3] != "NNP"
        or not (name := place_name(word))
        or name[-1] is not word
        or word.word(1) == "'s"
    ):
        return False
    is_cast = word.entity is not None and word.entity.kind is Kind.PLACE
    return (
        is_cast
        or toponym(written(name)).is_real
        or name[0].word(-1) in ("in", "at", "near", "from", "to", "reached")
    )


def written(name: list[Token]) -> str:
    return " ".join(word.text for word in name)


def name_after(word: Token) -> list[Token]:
    """The name that follows a preposition, also in "in the heart of Orl" and "at 12, Quay Street"."""
    step = 1
    if word.word(1) in ("the", "his", "her", "my", "their", "our"):
        step = next(
            (at + 2 for at in range(2, 5) if word.word(at) in listed("parts") and word.word(at + 1) == "of"),
            1,
        )
        if (
            word.word(step) == "the"
            and word.word(step + 1) in listed("parts")
            and word.word(step + 2) == "of"
        ):
            step += 3
    while word.word(step) in listed("before_names") or word.word(step)[:1].isdigit():
        step += 1
    first = word.beside(step)
    name = place_name(first) if first else []
    return name if name and name[-1].word(1) not in ("'s", "'") else []


def name_before_where(verb: Token) -> list[Token]:
    """The place in "Cork, where she was born"."""
    where = next((word for step in range(-6, 0) if (word := verb.beside(step)) and word.low == "where"), None)
    before = where and where.beside(-2 if where.word(-1) == "," else -1)
    return place_name(before) if before else []


def spot_before(first: Token) -> Spot | None:
    """The place that a phrase locates: named just before it, or as the subject of "lay" or "was"."""
    word = first.beside(-1)
    while word and word.low in _LEADING:
        word = word.beside(-1)
    if word and word.is_verb and word.lemma in listed("standing"):
        word = syntax.subject(word)
    if word and (word.is_noun or word.entity) and (found := spot(word)):
        return named_as(found)
    return next((Spot(each.thing, each.token) for each in located_by(first)), None)


def named_as(found: Spot) -> Spot:
    """Orl, for the town in "Orl, a small town"."""
    name = found.token.head if found.token.dep == "appos" and not found.thing.name else None
    return (name and name.text.istitle() and spot(name)) or found


def spot(noun: Token) -> Spot | None:
    """The place that a word stands for, where the sentence leads one to expect a place."""
    titled = noun.beside(2) if noun.word(1) == "of" and is_site(noun.lemma) else None
    before = noun.beside(-1) if noun.lemma in listed("homes") and noun.text.islower() else None
    for word in filter(None, (titled, noun, before)):
        if (words := place_name(word)) and words[-1].word(1) != "'s":
            return Spot(Thing(words[-1].low, written(words)), words[-1])
    found = site(noun, is_stated=True)
    return Spot(found.thing, noun) if found else None
