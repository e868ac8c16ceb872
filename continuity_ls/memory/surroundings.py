"""Lights and stuffs that are only near someone, and so explain a colour only if it is theirs."""

from collections.abc import Iterator, Sequence

from continuity_ls.memory.appearance.describers import opener
from continuity_ls.memory.appearance.vocabulary import FEATURES, families
from continuity_ls.memory.scenery import can_give, colours_of, is_cast, usual_colours
from continuity_ls.memory.values import Value
from continuity_ls.memory.wording import ahead, any_listed, around, behind, is_listed, listed
from continuity_ls.reading import lexicon
from continuity_ls.reading.tokens import Token


def tinting(words: Sequence[Token], value: Value) -> Iterator[Token]:
    """The words of a clip that may have given a value its colour."""
    colours = colours_of(value)
    is_glowing = any_listed(_said_of(value), "glowing") or any(
        w.word(1) in listed("tinges") for w in value.words
    )
    for word in (word for word in words if word not in value.words):
        if _surrounds(word, value, colours) or _soils(word, value) or (is_glowing and _lights(word, value)):
            yield word
    yield from _blamed(value)


def _surrounds(word: Token, value: Value, colours: set[str]) -> bool:
    """As in "by the fire" and "through a blizzard"."""
    usual = usual_colours(word)
    if not usual and not colours.isdisjoint(families("colour", word)):
        return _colours_the_scene(word, value)
    if is_listed(word, "reddening") and value.attribute == "eye colour":
        return not colours.isdisjoint(("red", "pink"))
    if colours.isdisjoint(usual):
        return is_listed(word, "venues")
    start = opener(word)
    is_placed = start is not None and not listed("amid").isdisjoint((start.low, start.word(-1)))
    is_all_round = word.word(1) in listed("outbursts") or word.lemma in listed("ambient")
    return is_all_round or (is_placed and word.low not in listed("weather"))


def _colours_the_scene(colour: Token, value: Value) -> bool:
    """As in "screens glowing blue" and "under a red awning"."""
    before = behind(colour, 3)
    if any(any_listed(around(colour, 2), kind) for kind in ("coatings", "plain_lights")):
        return colour.passage is not value.token.passage and not any_listed(before, "serving")
    thing = next((word for word in ahead(colour, 3) if word.is_noun and not families("colour", word)), None)
    return any_listed(before, "overhead") and thing is not None and thing.low not in FEATURES


def _soils(word: Token, value: Value) -> bool:
    """Any food or substance that is spilt or thrown: "a pot of curry tips over Ada"."""
    is_spilt = _is_stuff(word) and any_listed(around(word, 5), "spilling")
    return is_spilt and value.attribute != "eye colour" and can_give(word, value)


def _is_stuff(word: Token) -> bool:
    return word.is_noun and lexicon.category(word.lemma) in ("substance", "food")


def _lights(word: Token, value: Value) -> bool:
    is_a_shade = bool(families("colour", word.beside(1) or word))  # "light brown"
    return is_listed(word, "plain_lights") and not is_a_shade and can_give(word, value)


def _said_of(value: Value) -> list[Token]:
    """The words between a feature and its colour, such as "glows"."""
    return ahead(value.noun, max(value.words[0].i - value.noun.i, 0)) if value.words else []


def _blamed(value: Value) -> Iterator[Token]:
    """What a description itself puts a colour down to: "grey from the cement", "red in the glow"."""
    if is_cast(value):
        yield value.token
    colour = next((w for w in reversed(value.words) if w.i > value.noun.i and families("colour", w)), None)
    if colour and colour.word(1) in ("with", "from", "by", "in", "under", "beneath"):
        for word in ahead(colour, 4):
            coats = colour.word(1) in ("with", "from") and _is_stuff(word) and not families("colour", word)
            if coats or (word.is_noun and _lights(word, value)):
                yield word
