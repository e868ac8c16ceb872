"""All that the census knows of one way of writing a name, with its counts rounded."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from continuity_ls.reading.entities import Kind
from continuity_ls.reading.identity.names import Name, is_word
from continuity_ls.reading.identity.nouns import LIVING, gender_of, given_gender, kind_of, listed
from continuity_ls.reading.identity.sightings import Clue, Cue, Source, Spelling

_TITLE_VOTES = 1000
_GIVEN_NAME_VOTES = 3


@dataclass(frozen=True, eq=False)
class Profile:
    """The census keeps one for as long as its values hold, so conclusions are remembered by its identity."""

    name: Name
    spelling: str
    seen: int
    certain: bool  # it is a name, whatever other names there are
    narrated: int
    addressed: int
    living: int
    acts: int
    place: int
    article: int
    is_epithet: bool  # it mostly follows "the", and so is no first name
    she: int
    he: int
    noted: bool
    featured: bool
    entry: bool
    mourned: bool
    filed: Kind | None
    first_file: str  # by name, of those that hold it in full

    @property
    def has_article(self) -> bool:
        return bool(self.article) or self.spelling.startswith("The ")

    @property
    def is_personal(self) -> bool:
        """Whether it could be a person's, and so be shortened to a first name or a surname."""
        words = self.name.words
        if self.filed:
            return self.filed in LIVING
        if self.name.title or self.living > self.place + self.article:
            return True
        if any(word.endswith("'s") for word in words) or self.place > 3 * self.living + 2 + self.acts // 2:
            return False
        is_common = len(words) > 1 and (
            words[-1] in listed("places") or ("of" in words and (self.has_article or is_word(words[0])))
        )
        return (not is_common or bool(given_gender(words[0]))) and 3 * (
            self.place + self.article
        ) <= self.seen


def votes(profiles: Iterable[Profile]) -> tuple[int, int]:
    """For "she" and for "he", from the names of one person, the fullest first."""
    first, *_ = profiles = list(profiles)
    # "The River King" has its title last.
    genders = [gender_of(p.name.title or (p.name.words[-1] if p.article else "")) for p in profiles]
    is_surname = first.name.title not in ("", *listed("family")) and len(first.name.words) < 2
    given = given_gender(first.name.words[0]) if first.name.words and not is_surname else ""
    she, he = sum(p.she for p in profiles), sum(p.he for p in profiles)
    # Stray pronouns mount up in a long book. A first name that sides with most of them settles it.
    backing = _GIVEN_NAME_VOTES + (she + he) * (given == ("f" if she > he else "m" if he > she else ""))
    return (
        she + _TITLE_VOTES * ("f" in genders) + backing * (given == "f"),
        he + _TITLE_VOTES * ("m" in genders) + backing * (given == "m"),
    )


def gender_by(she: int, he: int) -> str:
    return "f" if she > 2 * he + 2 else "m" if he > 2 * she + 2 else ""


def rounded(count: int) -> int:
    """To two binary digits, so that most edits leave it as it was."""
    spare = max(count.bit_length() - 2, 0)
    return count >> spare << spare


def profile(name: Name, tally: Counter[Clue]) -> Profile | None:
    spellings = [(count, clue.text) for clue, count in tally.items() if isinstance(clue, Spelling)]
    if not spellings:
        return None
    is_month = not name.title and len(name.words) == 1 and name.words[0] in listed("months")
    certain = tally[Cue.LIVING] > tally[Cue.PLACE] if is_month else _is_certain(name, tally)
    article, living = tally[Cue.ARTICLE], tally[Cue.LIVING] + tally[Cue.ADDRESSED]
    is_epithet = bool(name.words) and 2 * article > tally[Cue.SEEN]
    if is_epithet and _is_a_being(name, tally):
        article, living = 1, living + article
        certain = certain and 8 * tally[Cue.QUALIFIED] < tally[Cue.SEEN]
    is_single = not name.title and len(name.words) == 1
    is_beast = is_single and tally[Cue.BESTIAL] >= 2 + 4 * tally[Cue.SPEAKS] + tally[Cue.SEEN] // 40
    return Profile(
        name,
        spelling=max(spellings, key=lambda spelling: (not _has_epithet(spelling[1]), spelling))[1],
        seen=rounded(tally[Cue.SEEN]),
        certain=certain,
        narrated=rounded(tally[Cue.NARRATED]),
        addressed=rounded(tally[Cue.ADDRESSED]),
        living=rounded(living),
        acts=rounded(tally[Cue.ACTS]),
        place=rounded(tally[Cue.PLACE]),
        article=rounded(article),
        is_epithet=is_epithet,
        she=rounded(tally[Cue.SHE]),
        he=rounded(tally[Cue.HE]),
        noted=bool(tally[Cue.NOTED]),
        featured=bool(tally[Cue.FEATURED]),
        entry=bool(tally[Cue.ENTRY]),
        mourned=bool(tally[Cue.MOURNED]),
        filed=next((kind for kind in Kind if tally[kind]), Kind.ANIMAL if is_beast else None),
        first_file=min((clue.file for clue in tally if isinstance(clue, Source)), default=""),
    )


def _is_a_being(name: Name, tally: Counter[Clue]) -> bool:
    """Whether a name that takes "the" is someone's, as "the Dane" may be."""
    is_person = kind_of(name.words[-1]) is Kind.PERSON and tally[Cue.SPEAKS] + tally[Cue.HE] > 1
    return is_person or tally[Cue.SPEAKS] >= 2 + tally[Cue.ARTICLE] // 16


def _is_certain(name: Name, tally: Counter[Clue]) -> bool:
    """A word such as "Wren" is a name if it heads a note, and the text treats it as alive."""
    is_spoken = tally[Cue.SEEN] >= 4 * (tally[Cue.NARRATED] + 1) and not tally[Cue.NOTED] + tally[Cue.ENTRY]
    if is_spoken and not tally[Cue.INNER] and len(name.words) == 1 and not given_gender(name.words[0]):
        return False  # dialect or a cry, which has a capital only when it opens a sentence
    return bool(tally[Cue.CERTAIN] or (tally[Cue.ENTRY] and tally[Cue.LIVING] and tally[Cue.NARRATED]))


def _has_epithet(spelling: str) -> bool:
    return spelling.partition(" ")[0].lower() in listed("epithets")
