"""What is said of a whole person: bald, bearded or clean-shaven, tall or short, thin or heavy."""

from collections.abc import Iterator
from itertools import takewhile

from continuity_ls.memory.appearance import whose
from continuity_ls.memory.appearance.describers import leading, opener
from continuity_ls.memory.appearance.presence import is_lacking, is_shed
from continuity_ls.memory.appearance.vocabulary import PARTS, senses
from continuity_ls.memory.values import Value
from continuity_ls.memory.wording import ahead, any_listed, around, behind, is_listed, listed
from continuity_ls.reading import lexicon
from continuity_ls.reading.fragments import is_being
from continuity_ls.reading.passages import Span
from continuity_ls.reading.tokens import Token

_STATES = lexicon.groups("clips", "states")
_PAUSES = ("", ",", ".", "!", ";", ")", "and", "but", "here", "now", "today", "still", "again")


def physique(word: Token) -> Iterator[Value]:
    if state := _state(word):
        is_noun = word.low in PARTS or whose.is_owned(word)
        if owner := whose.bearer(word) if is_noun else whose.described(word):
            # Baldness is kept as a colour of hair, so that any other contradicts it.
            attribute, dimension = ("hair colour", "hair") if state == "bald" else ("beard", "beard")
            meant = frozenset({f"{attribute.replace(' ', '_')}:{state}"})
            yield Value(owner.name, attribute, state, meant, dimension, word, Span.over(word), words=(word,))
    for shape in ("height", "build"):
        if (meant := senses(shape, [word])) and _is_of_the_body(word) and (owner := whose.described(word)):
            yield Value(owner.name, shape, word.low, meant, shape, word, Span.over(word), words=(word,))


def _state(word: Token) -> str | None:
    if word.low in ("shaved", "shaven"):
        is_of_head = any(each.low in ("head", "scalp", "skull", "pate") for each in around(word, 3))
        is_clean = word.word(-1) in ("-", "clean", "cleanly", "freshly")
        return "bald" if is_of_head else "clean-shaven" if is_clean else None
    if word.low in ("scalp", "pate") and any_listed(around(word, 2), "bare"):
        return "bald"
    if (
        word.low in ("chin", "jaw", "cheeks")
        and any_listed(around(word, 2), "bare")
        and not word.sentence.has({"scar"})
    ):
        return "clean-shaven"
    if word.low == "hair":
        return "bald" if word.word(-1) in ("no", "without") or _is_all_gone(word) else None
    state = _STATES.get(word.low)
    if word.low == "hairless" and word.sentence.has({"face", "chin", "jaw"}):
        return "clean-shaven"
    if state == "bearded" and (is_lacking(word) or is_shed(word) or word.word(-1) in ("no", "not")):
        return "clean-shaven"
    return None if word.word(-1) in ("not", "longer") or word.word(1) in listed("trappings") else state


def _is_all_gone(hair: Token) -> bool:
    """Not so in "her red hair is gone" or "her hair has gone white"."""
    rest = list(takewhile(lambda word: word.text.isalpha(), ahead(hair)))
    is_the_end = bool(rest) and rest[-1].low in ("gone", "off") and any_listed(rest[-2:], "vanishing")
    return is_the_end and hair.word(1) in ("is", "has") and not leading(hair)


def _is_of_the_body(word: Token) -> bool:
    """Not so in "short hair", "a tall tree" or "stops short"."""
    if word.word(1) == "-":
        return False
    noun = next((each for each in ahead(word, 6) if each.is_noun and word in leading(each)), None)
    is_set_off = word.word(1) in _PAUSES and word.low not in listed("of_anything")
    if noun:
        start = opener(noun)
        is_what_they_are = (
            start is not None and start.word(-1) == "is" and any(map(whose.is_someone, behind(start, 2)))
        )
        return (
            is_set_off
            or is_what_they_are
            or whose.is_someone(noun)
            or is_being(noun.lemma)
            or is_listed(noun, "bodies")
        )
    last = next((each for each in behind(word) if each.is_noun or each.low in ("he", "she")), None)
    is_of_someone = last is None or not last.is_noun or whose.is_someone(last) or is_listed(last, "bodies")
    is_said = word.word(1) in (*_PAUSES, *listed("asides")) and word.word(-1) not in (
        "stops",
        "falls",
        "too",
    )
    return (
        is_said
        and word.tag != "VB"
        and (is_of_someone or (is_set_off and word.word(-1) in (",", ":", "very")))
    )
