"""Tells, without a parse, what sort of fragment some words of a note are. The parser is lost on fragments."""

import re

from continuity_ls.reading import lexicon, numbers

WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)?")
_ASIDE = re.compile(r"\([^()]*\)|“[^”]*”")
_DEPENDENT = re.compile(r"(?<=.)\b(?:who|whose|which|that|where|when|because|until|since)\b|[:—]")
_PARTICIPLE = re.compile(r"(?<=\w)-\w+ed\b")  # "blue-eyed" has no verb in it
_LONGEST_FRAGMENT = 16  # words
_FARTHEST = 120  # characters to look ahead for a subject

SUBJECTS, ARTICLES, AUXILIARIES, ADVERBS, PASSIVES, POSSESSIONS, LINKS, KIN = (
    lexicon.words("notes", name)
    for name in ("subjects", "articles", "auxiliaries", "adverbs", "passives", "possessions", "links", "kin")
)


def words_of(text: str) -> list[str]:
    return WORD.findall(text.lower())


def is_function_word(word: str) -> bool:
    return any(word.lower() in listed for listed in (ARTICLES, AUXILIARIES, LINKS))


def is_name(text: str) -> bool:
    """Whether some words are all capitalised, and are more than one common word at the start of a line."""
    words = WORD.findall(_ASIDE.sub("", text))
    if not 0 < len(words) <= 4 or not all(word[0].isupper() and "'s" not in word for word in words):
        return False
    return not is_function_word(words[0]) and (len(words) > 1 or not lexicon.parts(words[0].lower()))


def head_noun(text: str) -> str:
    """The lemma of the last word before any preposition, name or participle: "scar" in "old scar on chin"."""
    head = ""
    for word in WORD.findall(_ASIDE.sub("", text).partition(",")[0]):
        low = word.lower()
        if head and (low in LINKS or low in PASSIVES or (word[0].isupper() and head in KIN)):
            break
        head = lexicon.lemma(low, "NNS")
    return head


def is_being(noun: str) -> bool:
    return noun in KIN or lexicon.category(noun) == "animal" or lexicon.is_a(noun, "person", most=2)


def starts_at_verb(text: str) -> bool:
    """ "Can't swim", "never married", "runs the shop"; but not "Dragons talk" or "shaved head"."""
    words = words_of(text)
    first, second, *rest = [*(words[1:] if words[:1] and words[0] in ADVERBS else words), "", ""]
    if first in AUXILIARIES:
        return not (first == "may" and (not second or numbers.is_number(second)))
    if not _is_inflected(first) or first in POSSESSIONS or lexicon.lemma(first, "NNS") in POSSESSIONS:
        return False
    if first.endswith("s"):
        if re.match(r"\w+, \w+s\b", text):
            return False  # a list of things
        verb = rest[0] if second in ADVERBS else second
        return not (verb in AUXILIARIES or _is_plain_verb(verb) or (second in ADVERBS and _can_be_verb(verb)))
    describes = "adj" in lexicon.parts(first) and (
        second in POSSESSIONS or is_being(second) or second == "handed"
    )
    return not describes and not any(word in AUXILIARIES or word == "never" for word in rest[:1])


def is_sentence(text: str) -> bool:
    """Whether a clause has a subject and a finite verb of its own."""
    main = _DEPENDENT.split(_ASIDE.sub("", _PARTICIPLE.sub("", text)))[0]
    words = words_of(main)
    if words and (words[0] in SUBJECTS or words[0].partition("'")[0] in SUBJECTS):
        return True
    if not words or starts_at_verb(main):
        return False
    if "i" in words or "you" in words:
        return True
    parts = main.split(",")
    if words[0] in LINKS and "," in text and is_sentence(text.split(",", 1)[1][:_FARTHEST]):
        return True  # after an opening phrase: "In winter, the pass is shut"
    # A verb after two commas closes an apposition: "Her horse, Pip, is grey".
    is_apposition = len(parts) > 2 and (words[0] in ARTICLES or is_name(parts[0]) or "'s" in parts[0])
    opening = WORD.findall(parts[0]) + (WORD.findall(parts[2])[:2] if is_apposition else [])
    return len(words_of(parts[0])) > _LONGEST_FRAGMENT or any(
        _is_finite(opening[at].lower(), opening[at - 1], opening[at + 1 :], at > 1)
        for at in range(1, len(opening))
        if opening[at] != "May"
    )


def _is_finite(word: str, before: str, after: list[str], is_inner: bool) -> bool:
    low = before.lower()
    if word in AUXILIARIES:
        return low != "and"
    is_named = before.istitle() and (is_inner or not lexicon.parts(low)) and not low.endswith("'s")
    if word in LINKS or word == "handed" or not (is_named or _can_end_a_subject(low)):
        return False
    if is_named and after and word.endswith("s") and _is_inflected(word):
        return True
    if _can_be_verb(word) and (low in ADVERBS or low.endswith(("s", "people", "men", "children", "dead"))):
        return bool(after) or low in ADVERBS or _is_plain_verb(word)
    if word in PASSIVES or (word == lexicon.lemma(word, "VBD") and _can_be_verb(word)):
        # "Oren lost both legs" and "Sal quit smoking", but not "Oren lost at sea"
        has_object = bool(after) and (after[0] in (*ARTICLES, "both", "one") or after[0].endswith("ing"))
        return has_object and before[0].isupper()
    is_noun = word.endswith("s") and not after and before.islower() and "noun" in lexicon.parts(word)
    return _is_inflected(word) and lexicon.lemma(word, "NNS") not in POSSESSIONS and not is_noun


def _can_end_a_subject(word: str) -> bool:
    if word in ADVERBS:
        return True
    is_modifier = word.endswith("'s") or numbers.is_number(word) or is_function_word(word) or word == "no"
    return not is_modifier and "noun" in (lexicon.parts(word) or {"noun"})


def _is_inflected(word: str) -> bool:
    forms = (lexicon.lemma(word, tag) for tag in ("VBZ", "VBD"))
    is_other = word.endswith("ing") or word == "left"
    return not is_other and any(form != word and lexicon.senses(form, "verb") for form in forms)


def _can_be_verb(word: str) -> bool:
    return bool(lexicon.senses(word, "verb")) and not _is_inflected(word)


def _is_plain_verb(word: str) -> bool:
    return _can_be_verb(word) and lexicon.parts(word) == {"verb"}
