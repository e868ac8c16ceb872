"""All that the census knows of one way of writing a name, with its counts rounded."""

from collections import Counter
from typing import NamedTuple

from continuity_ls.reading.entities import Kind
from continuity_ls.reading.identity.names import Name, is_word
from continuity_ls.reading.identity.nouns import gender_of, given_gender, kind_of, listed
from continuity_ls.reading.identity.sightings import Cue

_FILED = {kind: Cue[f"FILED_{kind.name}"] for kind in Kind}
_TITLE_VOTES = 1000


class Profile(NamedTuple):
    name: Name
    spelling: str
    seen: int
    certain: bool  # it is a name, whatever other names there are
    narrated: int
    addressed: int
    living: int
    place: int
    article: int
    she: int
    he: int
    acts: int
    noted: bool
    entry: bool
    filed: Kind | None
    narrates: bool  # the chapters that it heads

    @property
    def gender(self) -> str:
        return gender_by(self.she, self.he)

    @property
    def is_personal(self) -> bool:
        """Whether it could be a person's, and so be shortened to a first name or a surname."""
        if self.filed:
            return self.filed in (Kind.PERSON, Kind.ANIMAL)
        words = self.name.words
        if self.name.title or self.living > self.place + self.article:
            return True
        is_common = len(words) > 1 and (words[-1] in listed("places") or "of" in words)
        return not is_common and 2 * (self.place + self.article) <= self.seen


def gender_by(she: int, he: int) -> str:
    return "f" if she > 1.6 * he + 1 else "m" if he > 1.6 * she + 1 else ""


def _rounded(count: int) -> int:
    """To two binary digits, so that most edits leave a profile as it was."""
    spare = max(count.bit_length() - 2, 0)
    return count >> spare << spare


def profile(name: Name, tally: Counter[Cue | str]) -> Profile | None:
    spellings = [(count, cue) for cue, count in tally.items() if isinstance(cue, str)]
    if not spellings:
        return None
    gender = gender_of(name.title)
    given = given_gender(name.words[0]) if len(name.words) > bool(name.title) else ""
    return Profile(
        name,
        spelling=max(spellings)[1],
        seen=_rounded(tally[Cue.SEEN]),
        certain=_is_certain(name, tally),
        narrated=_rounded(tally[Cue.NARRATED]),
        addressed=_rounded(tally[Cue.ADDRESSED]),
        living=_rounded(tally[Cue.LIVING] + tally[Cue.ADDRESSED]),
        place=_rounded(tally[Cue.PLACE]),
        article=_rounded(tally[Cue.ARTICLE]),
        she=_TITLE_VOTES if gender == "f" else _rounded(tally[Cue.SHE]) + 2 * (given == "f"),
        he=_TITLE_VOTES if gender == "m" else _rounded(tally[Cue.HE]) + 2 * (given == "m"),
        acts=_rounded(tally[Cue.ACTS]),
        noted=bool(tally[Cue.NOTED]),
        entry=bool(tally[Cue.ENTRY]),
        filed=next((kind for kind, cue in _FILED.items() if tally[cue]), None),
        narrates=tally[Cue.HEADS_I] > 4 * tally[Cue.HEADS_SELF],
    )


def _is_certain(name: Name, tally: Counter[Cue | str]) -> bool:
    if not name.words:
        return name.title in listed("family") and tally[Cue.CERTAIN] > 0
    if not name.title and name.words[0] in listed("months") and len(name.words) == 1:
        return tally[Cue.LIVING] > tally[Cue.PLACE]
    if tally[Cue.CERTAIN]:
        return True
    if not tally[Cue.ENTRY]:
        return False
    if any(tally[cue] for cue in _FILED.values()):
        return (
            bool(tally[Cue.SEEN])
            or len(name.words) > 1
            or kind_of(name.words[0]) is not None
            or _coined(name)
        )
    return bool(name.title) or (_coined(name) and len(name.words) < 4)


def _coined(name: Name) -> bool:
    return not is_word(name.words[0])
