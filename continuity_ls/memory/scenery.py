"""Lights and coatings, which alter everyone's colours for the moment."""

from itertools import takewhile

from continuity_ls.memory.appearance.presence import governing
from continuity_ls.memory.appearance.vocabulary import FEATURES, families, table
from continuity_ls.memory.appearance.whose import is_someone
from continuity_ls.memory.values import Value
from continuity_ls.memory.wording import ahead, behind, is_listed, listed
from continuity_ls.reading import lexicon
from continuity_ls.reading.tokens import Token

_TINTS = {colour: frozenset(words.split()) for colour, words in lexicon.data("clips")["tints"].items()}


def is_scenery(word: Token) -> bool:
    following = word.beside(1)
    if following and families("colour", following) and word.word(2) not in listed("plain_lights"):
        return word.low in listed("overlaid")  # "lit blue", but "light brown" and "neon pink"
    if is_listed(word, "plain_lights") and not is_listed(word, "lights"):
        if word.word(1) == "up" or (word.low, word.word(1)) == ("lit", "from"):  # "her eyes light up"
            return False
        return _is_coloured(word) or any(map(_tints, word.sentence.find(listed("tinting"))))
    is_coating = word.lemma in listed("coatings") and _coats(word)
    is_coating = is_coating or (
        is_listed(word, "coating") and word.word(2) in ("in", "with") and any(map(is_someone, ahead(word, 1)))
    )
    return is_coating or is_listed(word, "splashing") or is_listed(word, "lights")


def can_give(scenery: Token, value: Value) -> bool:
    """Flour makes nothing green, nor firelight blue, unless it is said to have a colour of its own."""
    if value.attribute == "eye colour" and (
        is_listed(scenery, "coatings") or is_listed(scenery, "splashing")
    ):
        return False
    named = (scenery, *ahead(scenery, 2))  # "covered in flour"
    usual, seen = {colour for word in named for colour in usual_colours(word)}, colours_of(value)
    return not (usual and seen and usual.isdisjoint(seen)) or _is_coloured(scenery)


def usual_colours(scenery: Token) -> set[str]:
    return {colour for colour, words in _TINTS.items() if scenery.lemma in words}


def colours_of(value: Value) -> set[str]:
    return {colour for word in value.words for colour in families("colour", word)}


def is_cast(value: Value) -> bool:
    """Whether a description blames a colour on something: "the slide turns his shirt blue"."""
    is_after = any(word.i > value.noun.i and families("colour", word) for word in value.words)
    is_an_object = value.noun.word(1) not in ("is", "are")
    return is_after and is_an_object and is_listed(governing(value.noun), "tinting")


def _coats(stuff: Token) -> bool:
    """As in "soot covers her" and "black with soot"."""
    is_the_cause = stuff.word(-1) in ("with", "from", "by") and stuff.word(-2) in table("colour")
    if stuff.word(1) in ("over", "onto", "all") and any(map(is_someone, ahead(stuff, 3))):
        return True
    verbs = (word for word in stuff.sentence.find(listed("coating")) if word is not stuff or word.is_verb)
    return is_the_cause or any(verb.low != "coat" and not _is_a_chore(verb) for verb in verbs)


def _is_a_chore(verb: Token) -> bool:
    """As in "pours the wine" and "dusts the shelves"."""
    is_upon = verb.sentence.has({"over", "on", "onto", "herself", "himself", "everywhere"})
    return verb.tag == "VBZ" and verb.word(1) in ("the", "a", "some") and not is_upon


def _is_coloured(light: Token) -> bool:
    own = takewhile(
        lambda word: word.low not in FEATURES and word.tag not in ("DT", "IN", "NNP", ","), behind(light, 3)
    )
    return any(families("colour", word) or word.low in listed("hued") for word in own)


def _tints(verb: Token) -> bool:
    """A lamp that "makes her hair look red" does, but not one that she looks at or lights."""
    is_towards = any(word.tag in ("IN", "TO") for word in ahead(verb, 1))
    is_of_looks = not is_towards and any(word.low in FEATURES for word in verb.sentence.tokens)
    return verb.is_verb and (
        is_of_looks or verb.tag in ("VBN", "VBD") or verb.lemma not in listed("everyday")
    )
