"""What a prompt and its description, laid side by side before any parse, show about names."""

import re

from continuity_ls.memory.items import has_feature
from continuity_ls.memory.wording import listed
from continuity_ls.reading import lexicon
from continuity_ls.reading.fragments import SUBJECTS, is_function_word, words_of
from continuity_ls.reading.identity.names import is_word, not_names
from continuity_ls.reading.identity.nouns import given_gender

_AS_A_SUBJECT = re.compile(r"\b[A-Z][a-z]+(?='s | [a-z]+s\b| and [A-Z]|,)|^[A-Z][a-z]+(?= )")
_AS_AN_OBJECT = re.compile(r"(?<=[a-z] )(?<!\bin )(?<!\bat )[A-Z][a-z]+(?![\w-])")
_EPITHETS = "(?:Old|Young|Little|Big|Poor) "
_CAPITAL = re.compile(r"(?<![\w'-])[A-Z][a-z]+(?:'[a-z]{2,})?(?![\w-])")
_INNER = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+(?:'[a-z]{2,})?")
_OPENING = re.compile(r"(?:^|[.;] )([a-z]{3,})\b")
_AS_A_HEADING = r"\s?[,:(\[{\"—–-]|['’]s| (?:has|wears|wearing)\b"
_IN_PROSE = r"[.;]| (?:[a-z]+s|in an?|with)\b|[^.]*\b(?:his|her|their)\b"
_AS_A_PERSON = r" is an? | [a-z]+s (?:his|her)\b|[^.A-Z]*\. (?:She|He|Her|His)\b"


def shared_names(prompt: str, description: str) -> list[str]:
    """Common words that both texts use as a name: "Reed waits" and "Reed: grey hair"."""
    words = dict.fromkeys([*_AS_A_SUBJECT.findall(prompt), *_AS_AN_OBJECT.findall(prompt)])
    both = f"{prompt}. {description}"
    found = [
        word
        for word in words
        if _is_described(word, description, set(_INNER.findall(prompt)) <= {word})
        and _stands_alone(word, both)
    ]
    return [*found, *_coined(prompt, description)] or _sole(prompt, description)


def _sole(prompt: str, description: str) -> list[str]:
    """Where looks are described and there is no one else to have them, even "Snow" or "Seven" is a name."""
    shared = set(_CAPITAL.findall(prompt)) & set(_CAPITAL.findall(description))
    others = {*_INNER.findall(prompt), *_INNER.findall(description)} - shared
    words = words_of(description)
    has_another = others or any(
        word in lexicon.words("identity", "general") or (given_gender(word) and not is_word(word))
        for word in words
    )
    fit = [
        word
        for word in shared
        if re.search(rf"\b{word}(?:'s|[,:]| [a-z]+s\b)", description) and _is_singular(word)
    ]
    return fit if len(fit) == 1 and has_feature(description) and not has_another else []


def _is_singular(word: str) -> bool:
    low = word.lower()
    return (
        lexicon.lemma(low, "NNS") == low
        and low not in listed("shots")
        and not is_function_word(low)
        and low not in SUBJECTS
    )


def _coined(prompt: str, description: str) -> list[str]:
    """In lower case, a name shows only by being no word, and by opening a clause of the description."""
    asked = set(words_of(prompt.replace("'s", "")))
    openers = dict.fromkeys(_OPENING.findall(description))
    return [
        word.title()
        for word in openers
        if word in asked
        and not (is_word(word) or word in not_names() or has_feature(word) or word in listed("shots"))
    ]


def _is_described(word: str, description: str, is_sole: bool) -> bool:
    """Sentences also begin with "Rain" and "Gulls", so such words count only as a heading."""
    noun = lexicon.lemma(word.lower(), "NNS")
    is_scenery = noun != word.lower() or lexicon.category(noun) in listed("staging")
    after = _AS_A_HEADING if is_scenery else f"{_AS_A_HEADING}|{_IN_PROSE}"
    after += f"|{_AS_A_PERSON}" if is_sole else "| is an? "
    return bool(re.search(rf"\b(?:{word}|{word.upper()})\b(?:{after})", description))


def _stands_alone(word: str, text: str) -> bool:
    """Whether it is never in lower case, after "the", or part of a longer name."""
    is_otherwise = re.search(
        rf"\b{word.lower()}\b|\b(?:the|(?!{_EPITHETS})[A-Z]\w+) {word}|{word} [A-Z]", text
    )
    return not (is_otherwise or word.lower() in not_names() or has_feature(word))
