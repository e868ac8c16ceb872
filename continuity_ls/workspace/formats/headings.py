"""What a heading or a line of ornaments says about the shape of a book."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from continuity_ls.workspace.numbering import NUMBER, ROMAN, SPELLED, value_of

HASHES = re.compile(r"(#{1,6})!?(?:[ \t]+|(?=[A-Z][a-z]+ ))(?=\S)")
UNDERLINE = re.compile(r"={3,}$|-{3,}$")
BREAK = re.compile(r"(?:\\?[-*_=~#•·⁂§◆◇❖✦★+—–] *){3,}$|\\?[*#~⁂§◆◇❖✦★•]$|[-~]?o[0O]o[-~]?$|<hr ?/?>$")

_TITLE = r"(?:\s*[-—–:.)|]+\s*(?P<title>.*)|\s+(?P<loose>.*)|)$"
_CHAPTER = re.compile(
    rf"(?:chapter|chap\.?|ch\.?|episode|ep\.?|stave|canto) ?(?:the )?({NUMBER}){_TITLE}", re.I
)
_PART = re.compile(rf"(?:part|book|volume|vol\.|act|season) (?:the )?({NUMBER}){_TITLE}", re.I)
_EDGE = re.compile(rf"(prologue|prolog|epilogue|epilog|interlude|prelude|coda){_TITLE}", re.I)
_NUMBERED = re.compile(
    rf"(?:([0-9]{{1,3}}|{ROMAN}|{SPELLED}))(?:\.?|(?:[.:)]| ?[-—–]+) +(?P<title>.*))$", re.I
)
_TALE = re.compile(rf"(?:adventure|story|tale|letter) ({NUMBER})[.:](?: +(?P<title>.*))?$", re.I)
_MINOR = re.compile(
    r"(?:an?|the|and|or|but|of|in|on|at|to|for|by|with|from|into|as|d[aeiu]|v[ao]n|l[ae]|\W*\d\w*)\b"
)
_LONGEST = 100


class Division(Enum):
    PART = auto()
    CHAPTER = auto()
    NUMBERED = auto()  # a chapter, or a section of one


@dataclass(frozen=True, slots=True)
class Heading:
    division: Division
    number: int | None
    title: str
    edge: str = ""  # "Prologue", "Epilogue" or the like, in place of a number


def parse_heading(text: str) -> Heading | None:
    """What a heading's words make it, if they number or name a division of the book."""
    for pattern, division in _PATTERNS:
        if match := pattern.match(text):
            title = match["title"] or match.groupdict().get("loose") or ""
            if pattern is _EDGE:
                return Heading(division, None, title, edge=match[1])
            return Heading(division, value_of(match[1]), title)
    return None


def unmarked_heading(text: str) -> Heading | None:
    """The heading that a line on its own is, with no markup to say so."""
    if len(text) > _LONGEST or not (heading := parse_heading(text)):
        return None
    title = heading.title
    if heading.division is Division.NUMBERED and not title:
        return heading if not text.endswith(".") or text[:-1].isupper() or text[0].isdigit() else None
    is_sentence = title.endswith((".", "!", "?", ",", "”", ":")) and not (title.isupper() or is_title(title))
    if heading.division is Division.NUMBERED:
        is_initial = text[:2] in ("L.", "C.") and not text.isupper()
        is_counting = text[0].isalpha() and parse_heading(title) is not None
        return heading if is_title(title) and not (is_sentence or is_initial or is_counting) else None
    runs_on = title[:1].islower() and text[: -len(title)].rstrip()[-1].isalnum()
    return None if is_sentence or runs_on else heading


def is_title(text: str) -> bool:
    """Whether a few words are capitalised as a name or a title is."""
    words = text.split()
    return (
        0 < len(words) <= 12
        and not words[0][0].islower()
        and all(map(_MINOR.match, filter(str.islower, words)))
    )


_PATTERNS = (
    (_CHAPTER, Division.CHAPTER),
    (_TALE, Division.CHAPTER),
    (_EDGE, Division.CHAPTER),
    (_PART, Division.PART),
    (_NUMBERED, Division.NUMBERED),
)
