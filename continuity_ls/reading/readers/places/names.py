"""The names of places, known by their words, since the cast takes many of them for people's."""

from typing import NamedTuple

from continuity_ls.reading import lexicon
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.gazetteer import toponym
from continuity_ls.reading.readers.places.sites import is_site, listed, name_words, site
from continuity_ls.reading.things import Thing
from continuity_ls.reading.tokens import Token

_GENERIC = lexicon.words("identity", "places") | lexicon.words("identity", "place_prefixes")
_ENDINGS = tuple(listed("endings"))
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
    return not (is_known or is_placelike)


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


def spot(noun: Token) -> Spot | None:
    """The place that a word stands for, where the sentence leads one to expect a place."""
    titled = noun.beside(2) if noun.word(1) == "of" and is_site(noun.lemma) else None
    before = noun.beside(-1) if noun.lemma in listed("homes") and noun.text.islower() else None
    for word in filter(None, (titled, noun, before)):
        if (words := place_name(word)) and words[-1].word(1) != "'s":
            return Spot(Thing(words[-1].low, written(words)), words[-1])
    found = site(noun, is_stated=True)
    return Spot(found.thing, noun) if found else None
