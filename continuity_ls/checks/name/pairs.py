"""A name beside an established one that it may stand for, and points for how alike the two are."""

from typing import NamedTuple

from continuity_ls.checks.name.likeness import Likeness, is_formed_from, is_sounded_out, likeness
from continuity_ls.reading.identity.names import Name, not_names
from continuity_ls.reading.identity.nouns import gender_of, given_gender, listed

_LONG = 8  # letters; such names are seldom alike by chance


class Pair(NamedTuple):
    """Two names, and the one word of each in which they differ."""

    name: Name
    word: str
    known: Name
    known_word: str

    @property
    def likeness(self) -> Likeness:
        return likeness(self.word, self.known_word)

    @property
    def shared(self) -> set[str]:
        return set(self.name.words) & set(self.known.words)

    @property
    def is_bare(self) -> bool:
        """Whether nothing but their likeness ties the two."""
        return not self.shared and not (self.name.title and self.name.title == self.known.title)

    @property
    def is_first_word(self) -> bool:
        return self.name.words[0] == self.word


def resemblance(pair: Pair) -> float:
    """Points for the words alone: their likeness, and what else the two names share."""
    if not (pair.shared or pair.likeness) or _is_another_form(pair):
        return 0
    if is_sounded_out(pair.word, pair.known_word):
        return 0
    if not pair.likeness and pair.known_word in listed("particles") | not_names():
        return 0
    if {gender_of(pair.name.title), gender_of(pair.known.title)} == {"f", "m"}:
        return 0
    rest, known_rest = set(pair.name.words) - {pair.word}, set(pair.known.words) - {pair.known_word}
    if rest and known_rest:
        is_same_frame = (rest <= known_rest or known_rest <= rest) and "of" not in rest
        is_in_place = pair.is_first_word == (pair.known.words[0] == pair.known_word)
        is_in_place &= (pair.name.words[-1] == pair.word) == (pair.known.words[-1] == pair.known_word)
        return _in_full(pair) if is_same_frame and is_in_place else 0
    is_long = pair.likeness is Likeness.CLOSE and len(pair.word) >= _LONG
    return pair.likeness + 0.25 * is_long - 0.5 * bool(rest) + 0.75 * (not pair.is_bare)


def _is_another_form(pair: Pair) -> bool:
    """A surname that follows its first name may be made plural, but is no pet name."""
    is_surname = pair.shared and not pair.is_first_word and pair.likeness >= Likeness.CLEAR
    is_plural = pair.word.endswith("s") or pair.known_word.endswith("s")
    is_slight = abs(len(pair.word) - len(pair.known_word)) == 1 and pair.word[-1] != "n"
    return is_formed_from(pair.word, pair.known_word) and not (is_surname and is_slight and not is_plural)


def _in_full(pair: Pair) -> float:
    """Points for full names. A shared surname says less than a shared first name, as relatives have one."""
    if len(pair.shared) > 1:
        return pair.likeness + 2.75
    if pair.is_first_word:
        words = (pair.word, pair.known_word)
        is_pet_form = words[0][:3] == words[1][:3] and sum(word.endswith("ie") for word in words) == 1
        return 0 if is_pet_form else pair.likeness + 1.25
    is_any_tom = not pair.likeness and given_gender(pair.name.words[0])
    return 1.75 if is_any_tom else pair.likeness + 2.25
