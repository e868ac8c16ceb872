"""The terms of a denial, read word by word since notes parse badly: what is denied, where, and until when."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import dropwhile, takewhile

from continuity_ls.reading import lexicon
from continuity_ls.reading.tokens import Token

listed = partial(lexicon.words, "limits")
_EMPTY = lexicon.words("deeds", "empty_objects")
_CONDITIONS, _UNCONDITIONAL = listed("conditions"), listed("unconditional")
_QUALIFIERS, _EXCEPTING = listed("qualifiers"), listed("excepting")
_ENDINGS, _BREAKS = listed("endings"), listed("breaks")
_CIRCUMSTANCES = lexicon.groups("deeds", "circumstances")
_EVERYWHERE = listed("everywhere")
_IN_A_PHRASE = ("NN", "JJ", "DT", "PR", "PO", "CD", "HY", "PD")


@dataclass(frozen=True, slots=True)
class Terms:
    words: tuple[Token, ...] = ()
    condition: frozenset[str] = frozenset()  # lemmas of which one shows that it applies
    needs: frozenset[str] = frozenset()  # what it cannot be done without
    until: tuple[Token, ...] = ()
    is_qualified: bool = False  # "except on Sundays", "very well"


def after(token: Token) -> list[Token]:
    """The rest of a word's sentence, or of its speech."""
    tokens = token.sentence.tokens
    return list(takewhile(lambda word: word.text != "”", tokens[token.i - tokens[0].i + 1 :]))


def before(token: Token) -> list[Token]:
    """The words that lead up to one in its sentence, or in its speech, nearest first."""
    tokens = token.sentence.tokens
    return list(takewhile(lambda word: word.text not in "“”", reversed(tokens[: token.i - tokens[0].i])))


def things_after(token: Token) -> tuple[list[Token], Token]:
    """The heads of the noun phrases listed after a word, and the list's last word."""
    heads: list[Token] = []
    last = token
    while phrase := _phrase(after(last)[1:] if heads else after(last)):
        heads.append(_head(phrase))
        last = phrase[-1]
        if not _list_goes_on(last):
            break
    return heads, last


def _phrase(words: Sequence[Token]) -> list[Token]:
    if [word.low for word in words[:3]] == ["so", "much", "as"]:
        words = words[3:]
    found: list[Token] = []
    for word in words:
        is_joined = "-" in (word.text, word.word(-1), word.word(1)) and word.word(0) != "—"
        is_modifier = word.tag in ("VBG", "VBN") and word.dep in ("amod", "compound")
        is_new = word.tag == "DT" and bool(found) and found[-1].is_noun
        if (
            is_new
            or word.low in _CONDITIONS
            or not (
                word.tag[:2] in _IN_A_PHRASE
                or is_joined
                or is_modifier
                or _is_mistagged(word)
                or (found and word.low == "of")
            )
        ):
            break
        found.append(word)
    return found


def _is_mistagged(word: Token) -> bool:
    return word.is_verb and word.word(-1) in ("to", "no") and lexicon.category(word.low) in ("food", "animal")


def _head(phrase: list[Token]) -> Token:
    """ "French" in "a word of French", but "ship" in "a ship of any kind"."""
    ends = [word for word in phrase if word is phrase[-1] or word.word(1) == "of"]
    return next((word for word in reversed(ends) if word.lemma not in _EMPTY | _UNCONDITIONAL), ends[-1])


def _list_goes_on(last: Token) -> bool:
    following = last.beside(2)
    if following is None or last.word(1) not in ("or", "nor", ",", "and"):
        return False
    is_alone = following.word(1) in (",", "or", "and", ".", "")
    if last.word(1) in (",", "and"):
        return is_alone and "noun" in lexicon.parts(following.low) and following.tag[:2] != "JJ"
    return not following.is_verb


def terms_after(last: Token) -> Terms:
    """What the rest of a clause adds to a denial that has got as far as `last`."""
    rest = after(last)
    words = list(takewhile(lambda word: not _breaks(word), rest))
    own = list(takewhile(lambda word: word.low not in _ENDINGS, words))
    lacking = list(dropwhile(lambda word: word.low not in ("without", "unless"), own))
    own = own[: len(own) - len(lacking)]
    is_excepted = any(word.low in _EXCEPTING for word in rest[: len(words) + 2])
    is_side_effect = len(lacking) == 2 and lacking[1].low.endswith("ing")  # "cannot lie without blushing"
    return Terms(
        tuple(words),
        condition_in(own) | condition_in(_fronted(last)),
        nouns_in(lacking or _fronted_lack(last)),
        tuple(words[len(own) + len(lacking) + 1 :]),
        is_excepted or is_side_effect or any(word.low in _QUALIFIERS for word in own) or _lacks_unknown(last),
    )


def _lacks_unknown(token: Token) -> bool:
    """ "Without it, nobody can fly"."""
    lacking = _fronted_lack(token)
    return bool(lacking) and not nouns_in(lacking)


def _breaks(word: Token) -> bool:
    is_range = word.low == "and" and word.word(-2) == "between"
    is_degree = word.low == "so" and word.word(1) in _QUALIFIERS
    is_hyphen = word.text == "-" and word.end == (word.beside(1) or word).start
    return word.low in _BREAKS and not (is_range or is_degree or is_hyphen)


def _fronted(token: Token) -> list[Token]:
    """ "At night", in "At night, the wards fail"."""
    first = token.sentence.tokens[0]
    if first.low not in _CONDITIONS or first.dep != "prep":
        return []
    nouns = [word for word in first.subtree() if word.is_noun and word.i < token.i]
    return [first, *(nouns if nouns and nouns[-1].word(1) == "," else nouns[:1])]


def _fronted_lack(token: Token) -> list[Token]:
    """ "Without a wand", in "Without a wand, nobody can fly"."""
    lead = (word for word in before(token) if word.low == "without" and word.word(-1) in ("", ",", ";"))
    without = next(lead, None)
    return [without, *_phrase(after(without))] if without else []


def nouns_in(words: Sequence[Token]) -> frozenset[str]:
    return (
        frozenset(word.lemma for word in words if word.tag[:2] in ("NN", "JJ") or word.tag in ("VBN", "VBD"))
        - _UNCONDITIONAL
    )


def condition_in(words: Sequence[Token]) -> frozenset[str]:
    lows = [word.low for word in words]
    if {"sunset", "dusk", "dark", "sundown", "nightfall"} & {*lows}:
        return frozenset({"day" if "before" in lows or lows[1:2] in (["sunrise"], ["dawn"]) else "night"})
    words = list(takewhile(lambda word: word.low not in ("since", "for", "to", "despite"), words))
    telling = (
        w
        for w in words
        if w.is_noun or w.lemma in _CIRCUMSTANCES or w.low in ("right", "left", "underground", "underwater")
    )
    named = {
        word.entity.noun if word.entity and word.entity.noun in _EVERYWHERE else word.lemma
        for word in telling
        if word.low != "left" or word.word(-1) in ("his", "her", "the")
    }
    return frozenset(named - _UNCONDITIONAL - {"inside"})
