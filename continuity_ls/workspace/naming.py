"""What writers mean by the names that they give to folders, files and sections."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache

from continuity_ls.workspace.numbering import NUMBER, value_of
from continuity_ls.workspace.sources import REMEMBERED


class Sign(Enum):
    DISCARD = auto()
    TEMPLATE = auto()
    HOUSEKEEPING = auto()
    EXPORT = auto()
    PLAN = auto()
    NOTES = auto()
    STORY = auto()


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These mark notes wherever they stand in a name. The rest of the vocabulary must make up the whole name.
_PLAINLY_NOTES = _words(
    "bible note character timeline chronology glossary worldbuilding lore wiki codex canon dossier "
    "questionnaire personae npc oc"
)
_VOCABULARY = {  # the first sign that a name shows is the one that counts
    Sign.TEMPLATE: _words("template templater boilerplate"),
    Sign.DISCARD: _words(
        "old older archive archived trash bin backup bak cut deleted discarded scrap scrapped unused "
        "outtake graveyard boneyard obsolete deprecated superseded snapshot translation junk darling"
    ),
    Sign.HOUSEKEEPING: _words(
        "readme license licence copying changelog contributing conduct agent claude gemini todo review "
        "feedback critique query submission blurb marketing cover colophon copyright acknowledgement "
        "acknowledgment dedication toc contents requirement prompt workflow pipeline asset attachment "
        "image homepage dashboard skill matter"
    ),
    Sign.EXPORT: _words("export exported output out build dist compiled typeset pdf epub ebook site"),
    Sign.PLAN: _words(
        "outline outlining idea brainstorm brainstorming beat structure card treatment shot summary "
        "craft voice seed"
    ),
    Sign.NOTES: _PLAINLY_NOTES
    | _words(
        "cast people person place location setting world universe reference research background backstory "
        "history faction family style sheet fact rule magic continuity profile bio who planning prep plan "
        "plot synopsis encyclopedia encyclopaedia lexicon bestiary dramatis roster compendium"
    ),
    Sign.STORY: _words(
        "manuscript ms mss chapter ch novel novella prose scene draft book story writing text episode ep "
        "script screenplay part volume vol act season wip published narrative fic"
    ),
}
_FILLER = _words(
    "the a an my of and to for about s main minor major supporting series show list guide building "
    "system tree info detail new misc file folder doc version v stuff author front back code title page "
    "quick random arc content previous earlier z full"
)
_KNOWN = _FILLER.union(*_VOCABULARY.values())
_DIVISIONS = _words("chapter chap ch part pt book volume vol act season episode ep scene section canto")
_FIRST = _words("prologue prolog preface prelude foreword introduction intro teaser pilot")
_LAST = _words("epilogue epilog afterword coda finale appendix")
_BEFORE_ALL, AFTER_ALL = -1, 10**10

_TOKEN = re.compile(r"[0-9]{1,9}|[^\W\d_]+")
_NUMBER = re.compile(NUMBER)


@lru_cache(REMEMBERED)
def tokens_of(name: str) -> tuple[str, ...]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFC", name))
    return tuple(_TOKEN.findall(spaced.lower()))


@lru_cache(REMEMBERED)
def words_of(name: str) -> frozenset[str]:
    """A name's words in the singular, without its numbers."""
    tokens = (token for token in tokens_of(name) if not _NUMBER.fullmatch(token))
    return frozenset(map(_singular, tokens))


@lru_cache(REMEMBERED)
def sign_of(name: str) -> Sign | None:
    """What a name says, if it says nothing else: "02 Old Drafts", but not "The Old Mill"."""
    words = words_of(name)
    if not words <= _KNOWN:
        return None
    signs = [sign for sign, known in _VOCABULARY.items() if words & known]
    if "the" in words:  # "The Archive" is a title
        signs = [sign for sign in signs if sign in (Sign.NOTES, Sign.STORY)]
    if words & {"previous", "earlier"} and words & {"draft", "version"}:
        return Sign.DISCARD
    if signs[:1] in ([Sign.TEMPLATE], [Sign.DISCARD]):
        return signs[0]
    if (words & {"plan", "plot", "synopsis"} and words & _DIVISIONS) or {"author", "note"} <= words:
        return Sign.PLAN
    if (is_canon(name) and not words & {"idea", "brainstorm"}) or tokens_of(name)[:1] == ("about",):
        return Sign.NOTES
    return next(iter(signs), None)


def is_canon(name: str) -> bool:
    """Whether a name promises facts, as "characters" does and "notes" may not."""
    return bool(words_of(name) & _PLAINLY_NOTES - {"note"})


def mentions(name: str, sign: Sign) -> bool:
    """Whether a name holds a word that leaves little doubt, among others: "Ashfall notes"."""
    telling = {Sign.NOTES: _PLAINLY_NOTES, Sign.PLAN: {"outline", "brainstorm"}, Sign.TEMPLATE: {"template"}}
    return not words_of(name).isdisjoint(telling[sign])


@lru_cache(REMEMBERED)
def place_of(name: str) -> tuple[int, ...]:
    """The numbers that plainly give a name its place: "03 The Lock", "Part Two, ch. 4b", "Epilogue"."""
    rest = " ".join(tokens_of(name)).replace("cold open", "teaser")
    place: list[int] = []
    expected = True  # at the start, or after a number
    while rest:
        word, _, after = rest.partition(" ")
        if _singular(word) in _DIVISIONS and (number := _NUMBER.match(after)):
            place.append(value_of(number[0]))
            after, expected = after[number.end() :].lstrip(), True
        elif expected and (word.isdecimal() or (not place and _NUMBER.fullmatch(rest))):
            place.append(value_of(word if word.isdecimal() else rest))
            after = after if word.isdecimal() else ""
        elif expected and (word in _FIRST or word in _LAST):
            place.append(_BEFORE_ALL if word in _FIRST else AFTER_ALL)
        elif place and len(word) == 1 and f"{place[-1]}{word}" in name.lower() and not after[:1].isdecimal():
            place.append(ord(word))
        else:
            expected = expected and (
                word == "the" or (len(word) == 1 and after[:1].isdecimal() and word in "sce")
            )
        rest = after
    return tuple(place)


def is_numbered(name: str) -> bool:
    """Whether a name might be one of a run: "03 The Lock", but also "night-two" and "session 4"."""
    tokens = tokens_of(name)
    is_counted = len(tokens) > 1 and (tokens[1].isdecimal() or _NUMBER.fullmatch(" ".join(tokens[1:])))
    return bool(is_counted or place_of(name))


def _singular(word: str) -> str:
    forms = (word.removesuffix("s"), word.removesuffix("ies") + "y")
    return word if word in _KNOWN else next((form for form in forms if form in _KNOWN), word)
