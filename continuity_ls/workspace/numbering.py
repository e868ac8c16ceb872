"""Numbers as writers put them in headings and file names: 12, Twelve, twelfth, XII."""

import re

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_UNIT_ORDINALS = (
    "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = (
    {word: value for words in (_UNITS, _UNIT_ORDINALS) for value, word in enumerate(words.split())}
    | {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
    | {word[:-1] + "ieth": 10 * value for value, word in enumerate(_TENS.split(), 2)}
)
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_SMALL = "|".join(sorted(_WORDS, key=len, reverse=True))
_SPELLED = rf"(?:(?:{_TENS.replace(' ', '|')})[- ]?)?(?:{_SMALL})"

# Patterns to build on; they expect re.IGNORECASE.
SPELLED = rf"(?:(?:(?:{_SMALL})[- ])?hundred(?:[- ](?:and[- ])?{_SPELLED})?|{_SPELLED})(?![a-z])"
ROMAN = r"(?=[ivxlc])c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})(?<=[ivxlc])(?![a-z'’])"
NUMBER = rf"(?:[0-9]{{1,9}}|{SPELLED}|{ROMAN})"

_WORD = re.compile(f"hundred|{_SMALL}")


def value_of(number: str) -> int:
    """The value of something that NUMBER matched."""
    number = number.lower()
    if number.isdecimal():
        return int(number)
    if spelled := _WORD.findall(number):
        total = 0
        for word in spelled:
            total = max(total, 1) * 100 if word == "hundred" else total + _WORDS[word]
        return total
    digits = [_ROMAN.get(letter, 1) for letter in number]
    return sum(-d if d < after else d for d, after in zip(digits, [*digits[1:], 0], strict=True))
