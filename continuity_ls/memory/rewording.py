"""Puts shorthand and set phrases into the plain words that the readers know, before any parse."""

import re
from collections.abc import Callable
from itertools import pairwise

from continuity_ls.memory.appearance.vocabulary import FEATURES, VALUES, table
from continuity_ls.memory.wording import any_of, listed
from continuity_ls.reading import lexicon

_PLAIN = {
    phrase.replace("-", " "): plain.replace("_", " ")
    for phrase, plain in lexicon.groups("clips", "plainly").items()
    if phrase != plain
}
_TALL, _SHORT = 183, 158  # centimetres
_PHRASE = re.compile(rf"(?i)(?<![\w-])(?:{any_of(_PLAIN)})(?![\w-])")
_FILLER = re.compile(rf",? \b(?:{any_of(listed('fillers'))})\b")
_CONTRACTED = re.compile(r"(?<=[a-z])'s (?:(?P<got>got )|(?=(?:an?|in|wearing|not|dressed) ))")
_DIRECTION = re.compile(r" ?\((?:CONT'D|cont'd|O\.S\.|O\.C\.)\)")
_SHOUTED = re.compile(r"\b[A-Z]{3,}\b")
_ENDING = re.compile(r"\b([A-Za-z]+?) ?(haired|eyed|voiced)\b(?! (?:an?|the|his|her|him)\b)")
_OF_A_PART = re.compile(r"\b([a-z]+) of (hair|eye|voice)\b")
_COLOUR_OF = re.compile(r"(?i)\b(hair|eye)s? colou?r (?=[a-z]+\b)(?!of\b|change|job)")
_PITCHED = re.compile(r"(?<=[,:] )(high|low)-pitched(?=[,.]|$)")
_BRACKETED_SITE = re.compile(r"\b(scar|tattoo|birthmark) \((?=[a-z ]+\))(?!on )")
_STATURE = re.compile(
    r"(?i)(?<![\w:] )(?<!\d)"
    r"(?:(?P<feet>[4-7]) ?(?:'|ft) ?(?P<inches>\d\d?)(?:\"|in\b)?|(?P<cm>[12]\d\d) ?cm\b)"
)
_TAG = re.compile(r"[a-z-]+(?: [a-z-]+)*")
_WEIGHT = re.compile(r"\(([\w -]+):[01]\.\d+\)")  # "(red hair:1.3)"
_QUERIED = re.compile(r"\b([a-z]+) ?\(\?\)")
_ENDINGS = {"hair": "haired", "eye": "eyed", "voice": "voiced"}


def reworded(text: str) -> str:
    for pattern, plain in _STEPS:
        text = pattern.sub(plain, text)
    return text


def _plainly(found: re.Match[str]) -> str:
    """A capital inside a sentence makes it a name: "flies to Oxford"."""
    phrase, before = found[0], found.string[: found.start()]
    is_a_name = phrase.istitle() and before[-2:-1].isalpha()
    return phrase if is_a_name else _PLAIN.get(phrase.lower().replace("-", " "), phrase)


def _lowered(found: re.Match[str]) -> str:
    """A screenplay puts a RED COAT in capitals, as it does a name."""
    word, following = found[0].lower(), found.string[found.end() :].lower().split()[:1]
    is_a_value = word in VALUES and not FEATURES.isdisjoint(each.strip(".,") for each in following)
    return word if word in FEATURES or is_a_value else found[0]


def _is_an_adjective(word: str) -> bool:
    return word in VALUES and "adj" in lexicon.parts(word) and word not in listed("portions")


def _stature(found: re.Match[str]) -> str:
    height = int(found["cm"]) if found["cm"] else 2.54 * (12 * int(found["feet"]) + int(found["inches"]))
    return "tall" if round(height) >= _TALL else "short" if height <= _SHORT else found[0]


def _with_commas(run: str) -> str:
    """ "Red hair green eyes" and "hair red eyes green" are each two items."""
    words = run.split()
    features = [at for at, word in enumerate(words) if word in FEATURES]
    for one, other in pairwise(features):
        between = words[one + 1 : other]
        if between and all(word in VALUES for word in between) and between[-1] in table("colour"):
            is_value_first = features[0] > 0 and words[features[0] - 1] in VALUES
            is_value_last = not VALUES.isdisjoint(words[features[-1] + 1 :][:1])
            if is_value_first or is_value_last:
                words[one if is_value_first else other - 1] += ","
    return " ".join(words)


_STEPS: tuple[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]], ...] = (
    (_FILLER, ""),
    (_DIRECTION, ""),
    (_WEIGHT, r"\1"),
    (_QUERIED, r"maybe \1"),
    (_PHRASE, _plainly),
    (_BRACKETED_SITE, r"\1 on "),
    (_SHOUTED, _lowered),
    (_CONTRACTED, lambda m: " has " if m["got"] else " is "),
    (_ENDING, lambda m: f"{m[1]}-{m[2]}" if m[1].lower() in VALUES else m[0]),
    (_OF_A_PART, lambda m: f"{m[1]}-{_ENDINGS[m[2]]}" if _is_an_adjective(m[1]) else m[0]),
    (_PITCHED, lambda m: m[0] if "voice" in m.string.lower() else f"{m[1]} voice"),
    (_COLOUR_OF, lambda m: "hair " if m[1].lower() == "hair" else "eyes "),
    (_STATURE, _stature),
    (_TAG, lambda m: _with_commas(m[0])),
)
