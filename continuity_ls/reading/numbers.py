"""Numbers as prose writes them: 41, forty-one, one-and-forty, a dozen, two hundred, fourth."""

import re
from functools import lru_cache

from continuity_ls.reading import lexicon
from continuity_ls.reading.tokens import Token

_CARDINALS = lexicon.data("numbers")["cardinals"].split()
_ORDINALS = lexicon.data("numbers")["ordinals"].split()
_VALUES = [*range(20), *range(20, 100, 10)]
_SMALL = dict(zip(_CARDINALS, _VALUES, strict=True)) | dict(zip(_ORDINALS, _VALUES, strict=True))
_SCALES: dict[str, int] = lexicon.data("numbers")["scales"]
_DIGITS = re.compile(r"(\d{1,3}(?:,\d{3}){1,4}|\d{1,15}(?:\.\d+)?)(?:st|nd|rd|th)?")


def is_number(word: str) -> bool:
    return word in _SMALL or word in _SCALES or (word[:1].isdigit() and bool(_DIGITS.fullmatch(word)))


def is_ordinal(word: str) -> bool:
    return word in _ORDINALS or (word[-2:] in ("st", "nd", "rd", "th") and is_number(word))


@lru_cache(4096)
def parse_number(text: str) -> float | None:
    """The value of words that are all one number."""
    words = [word for word in re.split(r"[\s-]+", text.lower()) if word not in ("", "a", "and")]
    if not words or not all(map(is_number, words)):
        return None
    total = group = 0.0
    for word in words:
        if word not in _SCALES:
            group += _SMALL[word] if word in _SMALL else float(re.sub(r"[a-z,]", "", word))
        elif _SCALES[word] < 1000:
            group = (group or 1) * _SCALES[word]
        else:
            total, group = total + (group or 1) * _SCALES[word], 0
    return total + group


def number_at(token: Token) -> tuple[float, list[Token]] | None:
    """The whole number that a word is part of, and its words."""
    if not is_number(token.low):
        return None
    words = [token]
    for step in (-1, 1):
        while more := _joined(words[0 if step < 0 else -1], step):
            words = sorted(words + more, key=lambda word: word.i)
    if words[0].low == "dozen" and (half := words[0].beside(-2)) and half.low == "half":
        return 6, [half, *words]
    value = parse_number(" ".join(word.low for word in words))
    return None if value is None else (value, words)


def _joined(edge: Token, step: int) -> list[Token]:
    """The words by which a number goes on, one way, from its last known word."""
    between: list[Token] = []
    while (word := edge.beside(step * (len(between) + 1))) and word.low in ("-", "and") and len(between) < 3:
        between.append(word)
    if word is None or not is_number(word.low):
        return []
    left, right = (word.low, edge.low) if step < 0 else (edge.low, word.low)
    first, second = _SMALL.get(left, 0), _SMALL.get(right, 0)
    if any(token.low == "and" for token in between):
        fits = left in _SCALES or (0 < first < 10 and second >= 20)
    else:
        fits = left in _SCALES or right in _SCALES or (first >= 20 and 0 < second < 10)
    return [*between, word] if fits and not is_ordinal(left) else []


def spell(number: int, like: str = "one") -> str:
    """A number written as `like` is: in digits or words, as a count or an ordinal."""
    ordinal = is_ordinal(re.split(r"[\s-]", like.lower())[-1])
    if like[:1].isdigit() or not 0 <= number < 1000 or (ordinal and number >= 100):
        ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
        return f"{number}{ending if ordinal else ''}"
    if number in _VALUES:
        return str((_ORDINALS if ordinal else _CARDINALS)[_VALUES.index(number)])
    if number < 100:
        return f"{spell(number - number % 10)}-{spell(number % 10, like)}"
    return f"{spell(number // 100)} hundred" + (f" and {spell(number % 100)}" if number % 100 else "")
