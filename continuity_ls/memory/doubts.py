"""Whether a description is unsure of a value."""

import re
from collections.abc import Sequence
from itertools import groupby

from continuity_ls.memory.appearance.presence import is_lacking
from continuity_ls.memory.appearance.vocabulary import FEATURES
from continuity_ls.memory.items import has_feature
from continuity_ls.memory.values import Value
from continuity_ls.memory.wording import ahead, any_listed, any_of, is_listed, lately, listed
from continuity_ls.reading.tokens import Token

_HARDLY, _QUITE, _TELLING, _DOUBTS = (
    any_of(listed(name)) for name in ("hardly", "quite", "telling", "doubts")
)
_DOUBT = re.compile(
    rf"(?i)(?:\b(?:{_HARDLY}|too \w+)|n't) (?:(?:{_QUITE}) )*(?:{_TELLING})\b|\b(?:{_DOUBTS})\b"
    r"|\b(?:confidence|conf|probability|certainty) (?:is |of |: )?(?:0?\.[0-5]|[1-5]?\d %)"
)
# Doubt that is a character's own: "Ada looks unsure"
_PUZZLED = re.compile(
    r"\b(?:(?!It\b|I\b|Hair|Colou?r|That|This)[A-Z]\w+|s?he) "
    r"(?:(?:looks|seems|feels) (?:unsure|uncertain)|is (?:unsure|uncertain|not sure) wh"
    r"|(?:ca n't|can not|does n't|does not) (?:see|tell|say|know|read))"
)
_EXCUSE = re.compile(r"\b(?:it|that) (?:\w+ ){0,2}(?:is|'s|be)\b")  # "though it could be the glare"
_STOPS = (",", ".", "!", "but", "while", "though", "although")


def is_hedged(value: Value) -> bool:
    """Whether its own clause is unsure, or one beside it says no more than that it is hard to tell."""
    passage = value.token.passage
    words = [word for each in passage.setting.passages[passage.index :][:2] for word in each.tokens]
    runs = groupby(words, lambda word: word.text in _STOPS)
    clauses = [[], *(list(clause) for is_stop, clause in runs if not is_stop), [], []]
    at = next((at for at, clause in enumerate(clauses) if value.token in clause), 1)
    own = clauses[at]
    is_after_another = at > 2 and has_feature(_text(clauses[at - 2])) and value.noun not in clauses[at - 2]
    beside = [clauses[at + 1]] if is_after_another else [clauses[at - 1], clauses[at + 1]]
    return (
        (bool(_DOUBT.search(_text(own))) and not any_listed(own, "backdrops"))
        or any(_is_hedge(word, value) and _reaches(word, value, own) for word in own)
        or any(map(_is_only_doubt, beside))
    )


def _reaches(hedge: Token, value: Value, clause: Sequence[Token]) -> bool:
    """Not the hair of "red hair and maybe green eyes", nor of "seems to be lost and has red hair"."""
    if hedge.passage is not value.token.passage:
        return True
    if hedge.i > max(value.noun.i, value.token.i):
        return not any(word.low in FEATURES and word.i > hedge.i for word in clause)
    between = [word for word in clause if hedge.i < word.i < value.noun.i]
    return not any(
        word.word(-1) in ("and", "as") and word.tag in ("VBZ", "PRP") and word.word(-2) != "looks"
        for word in between
    )


def _text(words: Sequence[Token]) -> str:
    return _PUZZLED.sub("", " ".join(word.text for word in words if not word.quoted))


def _is_only_doubt(clause: Sequence[Token]) -> bool:
    text = _text(clause)
    is_short = len(clause) <= 4 or bool(_EXCUSE.search(text))
    is_bare = is_short and any(is_listed(word, "hedges") for word in clause if word.text != "May")
    return bool(is_bare or _DOUBT.search(text)) and not (
        has_feature(text) or any_listed(list(clause), "backdrops")
    )


def _is_hedge(word: Token, value: Value) -> bool:
    is_murky = word.lemma in ("look", "sound") and any_listed([*lately(word), *ahead(word)], "murky")
    if word.lemma in listed("seeming") or is_murky:  # "appears in the doorway" and "seems tired" are no doubt
        is_before = any(0 < each.i - word.i <= 3 for each in (value.token, *value.words))
        is_going = word.word(1) in ("in", "with", "at", "wearing", "sporting", "again")
        is_of_the_clause = word.word(1) in ("to", "that", "like") or word.word(-1) == "it"
        return (is_of_the_clause and not is_murky) or (is_before and not is_going)
    if word.low == "?":
        return (
            any(word.beside(step) in value.words for step in (-1, -2))
            and word.word(-1) != "now"
            and word.word(1) != "!"
        )
    if word.low == "or":
        return not is_lacking(value.noun) and any(word.beside(step) in value.words for step in (-1, 1))
    if word.lemma == "look" and word.word(2) in ("a", "an", "the"):  # "looks like a queen"
        return word.word(1) == "like" and any(0 < each.i - word.i <= 3 for each in value.words)
    return word.text != "May" and not word.quoted and is_listed(word, "hedges")
