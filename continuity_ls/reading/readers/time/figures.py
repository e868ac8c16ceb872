"""Words that may give an age: "nine", "ten years old", "pushing fifty", "in her early thirties"."""

import re
from dataclasses import dataclass, replace

from continuity_ls.reading import lexicon, numbers
from continuity_ls.reading.dates import SEASONS
from continuity_ls.reading.durations import UNITS, YEAR
from continuity_ls.reading.passages import Span
from continuity_ls.reading.tokens import Token

AGES = {name: frozenset(listed.split()) for name, listed in lexicon.data("time")["ages"].items()}
_DECADES = {word: 10 * tens for tens, word in enumerate(lexicon.data("time")["ages"]["decades"].split(), 1)}
_THIRDS = {"early": (0, 5), "mid": (3, 8), "middle": (3, 8), "late": (5, 10)}
_DECADE = re.compile(r"(?:(?:early|mid|late)-)?(?:teen(?:s|ager)?|\w+t(?:y|ies)|[2-9]0'?s?)")
_SCHOOLING = 13  # a year up to this one may be of school or of a job
_TEENS = (13, 20)
_SHORTHAND = re.compile(r"(\d\d?)(?:yo|y/o|yrs?)")
_YOUNGEST, _OLDEST, _OLDEST_IN_NOTES = 3, 125, 999  # a bare number outside these is no age


@dataclass(frozen=True, slots=True)
class Figure:
    first: Token
    last: Token
    least: float  # in years
    most: float
    shown: str
    number: Span | None = None  # the words to change, if it is a number of years
    is_plain: bool = False  # its own words say that it is an age

    @property
    def lead(self) -> Token | None:
        """The word before it, past any that only qualify it."""
        word = self.first.beside(-1)
        while word and _qualifies(word):
            word = word.beside(-1)
        return word

    @property
    def words(self) -> list[str]:
        return [word.low for word in self.first.passage.tokens[self.first.i : self.last.i + 1]]


def _qualifies(word: Token) -> bool:
    if word.low in ("at", "the"):
        return word.word(1) in (("least", "most") if word.low == "at" else ("age", "ripe", "tender"))
    return word.low in AGES["qualifiers"] and word.word(-1) not in AGES["people"]


def is_cue(lemma: str) -> bool:
    return numbers.is_number(lemma) or bool(_DECADE.fullmatch(lemma) or _SHORTHAND.fullmatch(lemma))


def figure_at(word: Token) -> Figure | None:
    """The figure that begins with this number, or ends with this decade."""
    if shorthand := _SHORTHAND.fullmatch(word.low):
        return Figure(word, word, int(shorthand[1]), int(shorthand[1]) + 1, shorthand[1], is_plain=True)
    if word.low == "teenager" and word.word(-1) == "a":
        return Figure(word, word, *_TEENS, "a teenager")
    found = numbers.number_at(word)
    if found is None:
        return _decade(word)
    count, words = found
    if words[0] is not word or (word.word(-1) == "or" and numbers.is_number(word.word(-2))):
        return None
    return _birthday(count, words) if numbers.is_ordinal(words[-1].low) else _counted(count, words)


def _decade(word: Token) -> Figure | None:
    joined, _, decade = word.low.rpartition("-")
    start = _DECADES.get(decade) or (int(decade[:2]) if re.fullmatch(r"\d0'?s", decade) else 0)
    first = word
    while (before := first.beside(-1)) and (before.low in (*_THIRDS, "-", "to") or before.tag == "PRP$"):
        first = before
    words = (joined, *(token.low for token in word.passage.tokens[first.i : word.i]))
    thirds = [_THIRDS[each] for each in words if each in _THIRDS] or [(0, 10)]
    preposition = first.beside(-1) if first.tag == "PRP$" and first.word(-1) == "in" else None
    if not (start and (preposition or is_cast_list(word))):
        return None
    first = preposition or first
    least, most = start + thirds[0][0], start + thirds[-1][1]
    return Figure(first, word, least, most, Span.over(first, word).text, is_plain=bool(preposition))


def is_cast_list(word: Token) -> bool:
    """Whether it stands where ages are put in shorthand: in the bible, or in a script's action."""
    return word.passage.in_bible or (word.passage.setting.document.is_script and not word.quoted)


def _birthday(count: float, words: list[Token]) -> Figure | None:
    noun = words[-1].beside(1)
    if noun and noun.low == "year" and words[0].word(-2) == "in" and count > _SCHOOLING and _ends(noun):
        first = words[0].beside(-2) or words[0]  # "in her sixtieth year"
        return Figure(first, noun, count - 1, count + 1, f"{count - 1:g}", is_plain=True)
    if noun is None or noun.low != "birthday":
        return None
    return Figure(words[0], noun, count - 1, count + 1, f"{count:g}", Span.over(*words), is_plain=True)


def _counted(count: float, words: list[Token]) -> Figure | None:
    first, last = words[0], words[-1]
    least, most, shown = _range(count, first, last)
    bare = Figure(first, last, least, most, shown, Span.over(*words))
    after = [token for step in range(1, 6) if (token := last.beside(step)) and token.low != "-"]
    lows = [token.low for token in after]
    unit = lows[0].removesuffix("s") if lows else ""
    if unit in UNITS and (lows[1:2] == ["old"] or lows[1:3] == ["of", "age"]):
        end, size = after[1 if lows[1] == "old" else 2], UNITS[unit] / YEAR
        if size != 1:
            return Figure(first, end, least * size, most * size, Span.over(first, end).text, is_plain=True)
        return replace(bare, last=end, is_plain=True)
    is_labelled = "age" in (first.word(-1), first.word(-2)) or first.word(-1) == "aged"
    if UNITS.get(unit) == YEAR and (is_labelled or _is_a_lifetime(first, after[0])):
        return replace(bare, last=after[0], is_plain=True)
    if first.passage.in_bible and re.match(r"y\W*o\b", " ".join(lows)):
        return replace(bare, is_plain=True)
    is_likely = _YOUNGEST <= count <= (_OLDEST_IN_NOTES if first.passage.in_bible else _OLDEST)
    is_aged = first.word(-1) in ("age", "aged") or (first.word(-2), first.word(-1)) == ("age", "of")
    is_described = first.word(-1) == "of" and first.word(-2) in AGES["people"]
    is_whole = _ends(last) or (is_described and bool(after) and after[0].tag[:2] in ("VB", "MD", "RB"))
    return _with_later_age(replace(bare, is_plain=is_aged)) if (is_likely or is_aged) and is_whole else None


def _is_a_lifetime(first: Token, unit: Token) -> bool:
    """ "In all her twenty years", "a boy of ten summers", "he had seen sixty winters"."""
    before = first.beside(-1)
    if before is None or unit.word(1) in ("of", "as", "in", "at", "on", "with", "here", "there", "together"):
        return False
    is_seen = unit.lemma != "year" and unit.head.lemma in ("see", "live", "through", "be")
    is_described = before.low == "of" and before.word(-1) in AGES["people"]
    is_own = before.word(-1) in ("all", "despite") or (before.word(-1) in ("of", "for") and _ends(unit))
    is_own |= unit.head.lemma in AGES["bearing"] or before.word(-1) in ("notwithstanding", "with")
    is_own |= before.word(-1) == "of" and before.word(-2) in ("one", "spite", "weight", "burden", "wisdom")
    return is_seen or is_described or (before.tag == "PRP$" and is_own)


def _ends(last: Token) -> bool:
    """Whether a number counts nothing that follows it."""
    following = last.beside(1)
    if following is None or following.low in AGES["closers"]:
        return True
    other = numbers.number_at(after) if following.low == "or" and (after := last.beside(2)) else None
    if other and other[1][0].i > last.i:  # "forty-five or forty-six"
        return _ends(other[1][-1])
    if following.low == "or":
        return last.word(2) in ("so", "thereabouts", "more")
    if following.low == "the":
        return last.word(2) in (*SEASONS, "year", "day", "night")
    is_listed = (
        following.low == "," and numbers.is_number(last.word(2)) and last.word(3) not in ("years", "of")
    )
    return following.dep == "punct" and following.low not in ("-", "%", "/", "'", ":") and not is_listed


def _with_later_age(figure: Figure) -> Figure:
    """A note may follow someone through the book: "16 at the start, 25 by the end"."""
    sentence = figure.first.sentence
    if not (figure.first.passage.in_bible and sentence.has(AGES["stages"])):
        return figure
    counts = [
        found[0] for word in sentence.tokens if (found := numbers.number_at(word)) and found[0] <= _OLDEST
    ]
    return replace(figure, most=max(figure.most, *(count + 1 for count in counts), 0))


def _range(count: float, first: Token, last: Token) -> tuple[float, float, str]:
    leading = {first.word(-1), first.word(-2)}
    is_denied = not {first.word(-3), first.word(-4), first.word(-5)}.isdisjoint(
        ("not", "n't", "no", "hardly")
    )
    if is_denied and leading & AGES["over"]:  # "she was no more than twenty"
        return count * 0.75, count + 1, f"at most {count:g}"
    if first.word(-2) == "less":
        return count * 0.75, count * 1.5, f"about {count:g}"
    if leading & AGES["over"]:
        return count, count * 1.5, f"over {count:g}"
    if leading & AGES["under"] or last.word(1) == "next" or (first.word(-2), first.word(-1)) == ("on", "for"):
        return count - max(1, count / 8), count + 1, f"nearly {count:g}"
    if leading & AGES["about"] or "or" in (first.word(-1), last.word(1)):
        return count * 0.85 - 1, count * 1.15 + 2, f"about {count:g}"
    is_round = count >= 100 and count % 50 == 0
    return count * 0.9 if is_round else count, count * 1.1 if is_round else count + 1, f"{count:g}"
