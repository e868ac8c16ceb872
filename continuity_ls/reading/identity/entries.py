"""What the titles, headings, rows and bullets of a note say that it is about."""

import re
from functools import lru_cache
from typing import NamedTuple

from continuity_ls.reading import lexicon
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.fragments import head_noun
from continuity_ls.reading.identity.names import NICKNAME, Name, is_word, name_of, not_names
from continuity_ls.reading.identity.nouns import LIVING, gender_of, given_gender, kind_of, listed
from continuity_ls.reading.passages import Passage
from continuity_ls.workspace.documents import Form

_ASIDE = re.compile(r"\s*(?:[(\[:;|/]|\s[—–-]+\s|[—–]|(?<=\w{5})\. ).*")
_LEAD_IN = re.compile(r"(?i)^[\W\d_]*(?:(?:of|about|on|meet) )?")
_ME = re.compile(r"(?i)me(?: \(|, )([^(),]+)\)?")
_WORD = re.compile(r"[\w'-]+")


class Entry(NamedTuple):
    name: Name
    spelling: str
    nicknames: tuple[Name, ...]
    narrates: bool
    is_cased: bool  # its capitals were chosen, unlike those of "ines.md" or "INES"
    filed: Kind | None = None  # under "Characters" or "Places"
    founds: bool = False  # it is a name, though the text may never use it


@lru_cache(1 << 13)
def entry_of(text: str) -> Entry | None:
    """The name in a heading such as "Vidal, Ines (Nessa) — pilot", if it has the shape of one."""
    before, colon, after = text.partition(": ")
    if colon and _is_generic(name_of(before)):
        return entry_of(after)
    if (me := _ME.fullmatch(text)) and (entry := entry_of(me[1])):
        return entry._replace(narrates=True)
    nicknames = [each for each in NICKNAME.findall(text) if each.istitle() and not _is_generic(name_of(each))]
    written = _uninverted(_LEAD_IN.sub("", _ASIDE.sub("", NICKNAME.sub("", text))).strip(" .!"))
    if written.lower().removeprefix("the ") in listed("narrator_words") and nicknames:
        written = nicknames.pop(0)
    is_cased = not (written.islower() or written.isupper())
    if not is_cased:
        written = re.sub("[-_]" if written.islower() else "_", " ", written).title().replace("'S", "'s")
    if not _is_namelike(written):
        return None
    narrates = not listed("narrator_words").isdisjoint(_WORD.findall(text.lower()))
    return Entry(name_of(written), written, tuple(map(name_of, nicknames)), narrates, is_cased)


def _uninverted(text: str) -> str:
    """What stands before a comma, with the first name from after it in "Brill, Ana"."""
    before, given, *_ = (part.strip() for part in f"{text},".split(","))
    is_given = given.istitle() and (given_gender(given.lower()) or not is_word(given.lower()))
    return f"{given} {before}" if is_given and " " not in before else before


def _is_namelike(text: str) -> bool:
    words = [word for word in text.split() if word != "the" and word not in listed("particles")]
    is_capitalised = 0 < len(words) < 7 and all(word[0].isupper() for word in words)
    return is_capitalised and "?" not in text and not _is_generic(name_of(text))


def _is_generic(name: Name) -> bool:
    unfit = listed("not_topics"), not_names(), lexicon.groups("identity", "sections")
    words = [word for word in name.words if word not in ("the", *listed("particles"))]
    return any(word in known for word in words for known in unfit) or not (words or name.title)


def entries(passage: Passage) -> tuple[Entry, ...]:
    """Whom or what a passage of a note might be about, likeliest first."""
    if not passage.in_bible:
        return ()
    paragraph = passage.paragraph
    found, filed = _trail(paragraph.trail)
    is_named = paragraph.label.lower() in listed("name_fields")
    own = entry_of(paragraph.label if paragraph.label and not is_named else paragraph.text)
    if own and paragraph.label and not own.name.words and _is_an_animal(paragraph.text):
        return own._replace(founds=True), *found  # "Major: her spaniel"
    if not own or not (own.name.words or paragraph.form is Form.HEADING):
        return found
    if not paragraph.label and paragraph.form is not Form.HEADING and _is_a_part(own):
        return found
    if found and paragraph.form is Form.ITEM and not paragraph.label and _is_a_sort_of_person(own.name):
        return found
    if is_named:
        founds = own.is_cased
    elif paragraph.form is Form.HEADING:
        founds = own.narrates or _is_plausible(own, filed, is_prominent=True)
    else:
        is_prominent = bool(filed and paragraph.label)
        founds = (own.is_cased or bool(own.name.title)) and _is_plausible(own, filed, is_prominent)
    is_title = bool(paragraph.label) or paragraph.form is Form.HEADING
    found = _further_out(own, found) if paragraph.form is Form.HEADING else found
    narrates = (own.narrates and is_title) or paragraph.label.lower() == "me"
    return own._replace(filed=filed, founds=founds, narrates=narrates), *found


def _is_an_animal(text: str) -> bool:
    noun = head_noun(text.partition(".")[0])
    return noun in text and kind_of(noun) is Kind.ANIMAL  # in lower case, unlike a surname


def _further_out(inner: Entry, outer: tuple[Entry, ...]) -> tuple[Entry, ...]:
    """The entries above a heading, less a "mr-brill.md" that only abridges its "Anton Brill"."""
    if not outer or outer[0].is_cased or len(inner.name.words) < 2:
        return outer
    title, words = outer[0].name
    genders = {gender_of(title), given_gender(inner.name.words[0])}
    is_abridged = title and words == inner.name.words[-1:] and genders != {"f", "m"}
    return outer[1:] if is_abridged else outer


def _is_a_sort_of_person(name: Name) -> bool:
    """The bullet "Vegetarian" describes someone, and names nobody."""
    word = " ".join(name.words)
    return not name.title and lexicon.category(word) == "person" and not given_gender(word)


@lru_cache(1 << 12)
def _trail(trail: tuple[str, ...]) -> tuple[tuple[Entry, ...], Kind | None]:
    """The entries of a trail, innermost first, and the section that it ends in."""
    sections = lexicon.groups("identity", "sections")
    found: tuple[Entry, ...] = ()
    filed = None
    for text in trail:
        if entry := entry_of(text):
            founds = bool(filed) and _is_plausible(entry, filed, is_prominent=entry.is_cased)
            found = (entry._replace(filed=filed, founds=founds), *_further_out(entry, found))
            filed = None
        elif text.count(" ") < 5:
            filed = next((Kind(sections[word]) for word in name_of(text).words if word in sections), filed)
    return found, filed


def _is_plausible(entry: Entry, filed: Kind | None, is_prominent: bool) -> bool:
    words = entry.name.words
    if not words:
        is_called_so = is_prominent and entry.is_cased and " " not in entry.spelling  # a cat called Major
        return entry.name.title in listed("family") or (is_called_so and entry.name.title in listed("ranks"))
    if entry.spelling.startswith("The "):
        return filed is not None and (filed not in LIVING or kind_of(words[-1]) in LIVING)
    is_coined = not all(map(is_word, words))
    is_titled = bool(entry.name.title) and (
        is_coined or filed in LIVING or entry.name.title not in listed("adjectival_titles")
    )
    if is_titled or (given_gender(words[0]) and (is_coined or is_prominent or len(words) > 1)):
        return True
    if len(words) > 1:
        return (is_coined and entry.is_cased) or (filed is not None and is_prominent)
    return is_coined and is_prominent and (entry.is_cased or filed is not None)


def _is_a_part(entry: Entry) -> bool:
    """Whether a line opens by saying what its topic is, as "Widower." and "Captain of the Gull" do."""
    first, *rest = entry.name.words
    return first == "of" or (
        not rest and not entry.name.title and kind_of(first) in LIVING and not given_gender(first)
    )
