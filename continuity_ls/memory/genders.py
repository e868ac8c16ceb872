"""Whether someone is "she" or "he", from the lines that earlier clips gave of them."""

import re
from collections import Counter
from collections.abc import Iterable

from canon_store.sightings import Sighting
from continuity_ls.reading.fragments import words_of
from continuity_ls.reading.identity.nouns import THIRD_PERSON, gender_of, listed

_INNER_NAME = re.compile(r"(?<=[\w,] )[A-Z][a-z]+")


def gender_in(sightings: Iterable[Sighting]) -> str:
    """ "f", "m", or "" unless most lines agree."""
    votes = Counter(_vote(seen) for seen in sightings)
    return "f" if votes["f"] > 2 * votes["m"] else "m" if votes["m"] > 2 * votes["f"] else ""


def _vote(seen: Sighting) -> str:
    if seen.attribute == "beard":
        return "m"
    is_alone = all(name in seen.subject for name in _INNER_NAME.findall(seen.quote))
    found = (THIRD_PERSON.get(word) or _of_a_noun(word) for word in words_of(seen.quote) if word != "him")
    return next(filter(None, found), "") if is_alone else ""


def _of_a_noun(word: str) -> str:
    return gender_of(word) if word in listed("general") else ""
