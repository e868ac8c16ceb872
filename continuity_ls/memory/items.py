"""Cuts a description into lines, and a line into the items between its commas, without a parse."""

import re
import textwrap
from collections.abc import Iterator

from continuity_ls.memory.appearance.vocabulary import FEATURES, GARMENTS, VALUES, table
from continuity_ls.memory.wording import listed
from continuity_ls.reading import fragments, lexicon
from continuity_ls.reading.fragments import POSSESSIONS, words_of
from continuity_ls.reading.identity.nouns import LIVING, given_gender, kind_of

_NOT_SHORTENED = "".join(rf"(?<!\b{short})" for short in ("Mr", "Mrs", "Ms", "Dr", "St", "[A-Z]"))
_LINE = re.compile(rf"[^\s;|•*-][^\r\n;|•]*?(?:{_NOT_SHORTENED}[.!?]+[”\"]?(?=\s)|(?=[\r\n;|•])|$)")
_LONGEST_LINE = 500  # characters: the cost of reading a sentence grows faster than its length
_COMMA = re.compile(r",(?!\d) ?| ?[()—–] ?| - ")
_DESCRIBED_NAME = re.compile(r"[a-z-]+ [A-Z]\w+")  # "bearded Tomas"
_OPENERS = ("a", "an", "the", "his", "her", "their", "has", "with", "in", "wears", "wearing", "sports")
_OF_THE_WHOLE = ("ed", "en", "small", "bald")  # how such adjectives end
_OF_THE_BODY = {*table("height"), *table("build")} - {"short"}
_FEATURES = frozenset({*POSSESSIONS, *FEATURES})


def lines_of(text: str) -> list[str]:
    lines = (part for line in _LINE.findall(text) for part in textwrap.wrap(line, _LONGEST_LINE))
    return [line for line in lines if words_of(line)]


def items_of(line: str) -> Iterator[str]:
    """A series of adjectives stays with its noun: "deep, rough voice" is one item."""
    parts = _with_afterwords([part for part in _COMMA.split(line) if words_of(part)])
    held = ""
    for at, part in enumerate(parts):
        noun = next((later for later in parts[at + 1 : at + 4] if not _is_adjectives(later)), "")
        is_of_a_name = bool(_DESCRIBED_NAME.fullmatch(noun)) and (
            "-" in noun or _is_adjective(noun.split()[0])
        )
        if (has_feature(noun) or is_of_a_name) and _is_unfinished(part) and _opens_with_adjective(noun):
            held += f"{part}, "
        else:
            yield from _apart(held + part)
            held = ""


def _with_afterwords(parts: list[str]) -> list[str]:
    """So do those that follow it: "voice: deep, rough"."""
    joined: list[str] = []
    for at, part in enumerate(parts):
        earlier = words_of(joined[-1]) if joined else []
        is_field = not FEATURES.isdisjoint(earlier[:2]) and earlier[-1] not in FEATURES
        is_open = is_field or (not FEATURES.isdisjoint(earlier[-1:]) and VALUES.isdisjoint(earlier))
        words = set(words_of(part)) - {"and", "or", "a", *listed("hedges"), *listed("degrees")}
        is_of_the_next = parts[at + 1 :] and _opens_with_adjective(parts[at + 1]) and ":" not in parts[at + 1]
        if is_open and words and words <= VALUES - _OF_THE_BODY and not is_of_the_next:
            joined[-1] += f"{' and' * is_field} {part.removeprefix('and ')}"
        else:
            joined.append(part)
    return joined


def has_feature(text: str) -> bool:
    """Whether some words name a part of the body, a garment or the like."""
    *_, value, last = "", "", *words_of(text)
    is_doubtful = value in VALUES and last in listed("doubtful") and last != "waves"
    return is_doubtful or not _FEATURES.isdisjoint(_nouns(text))


def has_garment(text: str) -> bool:
    return not _nouns(text).isdisjoint(FEATURES & GARMENTS.keys())


def is_of_a_voice(item: str) -> bool:
    """Whether some words can only describe a voice, as "deep and raspy" does."""
    words = set(words_of(item)) - {"and", "very", "still"}
    return words <= {*table("pitch"), *table("timbre")} and not words.isdisjoint(listed("heard"))


def is_about_someone(text: str) -> bool:
    """Whether some words bring in a person of their own, as "a woman in a red coat" does."""
    noun = fragments.head_noun(text)
    return (fragments.is_being(noun) or kind_of(noun) in LIVING) and not has_feature(noun)


def _nouns(text: str) -> set[str]:
    return {form for word in words_of(text) for form in (word, lexicon.lemma(word, "NNS"))}


def _is_adjective(word: str) -> bool:
    return "adj" in lexicon.parts(word) and word not in _FEATURES and word not in _OPENERS


def _is_adjectives(item: str) -> bool:
    words = words_of(item)
    is_name = item[0].isupper() and given_gender(words[0])
    return (
        len(words) <= 2
        and not is_name
        and not item.endswith(_OF_THE_WHOLE)
        and words[-1] not in _OF_THE_BODY
        and all(map(_is_adjective, words))
    )


def _is_unfinished(item: str) -> bool:
    *_, before, last = "", *words_of(item)
    return _is_adjectives(item) or (
        before in _OPENERS
        and _is_adjective(last)
        and item.endswith(last)
        and (last in VALUES or lexicon.category(last) != "artifact")
    )


def _opens_with_adjective(item: str) -> bool:
    first = words_of(item)[0]
    return (
        first not in (*_OPENERS, "no")
        and first not in _FEATURES
        and not (first.endswith("s") and fragments.starts_at_verb(item))
    )


def _apart(item: str) -> list[str]:
    """ "Red hair and a wool coat" is two fragments, but "red and white scarf" is one."""
    first, _, rest = item.partition(" and ")
    is_pair = has_feature(first) and has_feature(rest)
    is_whole = not is_pair or fragments.is_sentence(first) or is_about_someone(first)
    return [item] if is_whole else [first, *_apart(rest)]
