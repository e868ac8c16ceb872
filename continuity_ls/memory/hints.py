"""What may account for a difference when no cause is given outright: a fire nearby, a potion.

A hint is weighed last, and only against a known value, so it never casts doubt on a first sighting.
"""

from collections.abc import Iterator, Sequence

from canon_store import Change
from continuity_ls.memory.appearance import whose
from continuity_ls.memory.appearance.describers import leading, opener
from continuity_ls.memory.appearance.presence import governing, is_shed
from continuity_ls.memory.appearance.vocabulary import FEATURES, VALUES, families, table
from continuity_ls.memory.aptness import is_done_to_a_thing, names
from continuity_ls.memory.cues import EVERYONE, Cue, as_timed, concerning, is_denied
from continuity_ls.memory.scenery import can_give, colours_of, is_cast, usual_colours
from continuity_ls.memory.stakes import is_otherwise_told
from continuity_ls.memory.values import CLOTHES, NONE, Value
from continuity_ls.memory.wording import ahead, any_listed, around, behind, is_listed, listed
from continuity_ls.reading import lexicon
from continuity_ls.reading.tokens import Token

_BODILY = ("hair", "eye", "voice", "beard", "height", "build", "skin")


def hints(asked: Sequence[Token], shown: Sequence[Token], value: Value) -> Iterator[Cue]:
    if value.attribute.split()[0] in _BODILY:
        for word in asked:
            if (change := _wrought(word)) and not is_denied(word):
                yield Cue(word, as_timed(change, word), concerning(word))
    for word in asked:
        if (
            _is_a_show(word) or (value.attribute.startswith("voice") and _is_a_device(word))
        ) and not is_denied(word):
            yield Cue(word, Change.TEMPORARY, concerning(word))
    if value.dimension.endswith("colour") or value.dimension == CLOTHES:
        for word in asked:
            if _is_chosen(word, value) and not is_denied(word):
                yield Cue(word, as_timed(Change.EXPLAINED, word), concerning(word))
        others = [word for word in (*asked, *shown) if word not in value.words]
        tinting = [
            word
            for word in others
            if _surrounds(word, value) or _shines_on(word, value) or _soils(word, value)
        ]
        for word in (*tinting, *_blamed(value)):
            yield Cue(word, Change.TEMPORARY, EVERYONE)
    for word in asked:
        if _is_at_stake(word, value) and not is_denied(word) and (owner := whose.bearer(word)):
            yield Cue(word, as_timed(Change.EXPLAINED, word), frozenset({owner.name}))
    if value.value == NONE and is_shed(value.noun):  # taken off before our eyes, so no slip
        yield Cue(value.noun, Change.TEMPORARY, EVERYONE)


def _wrought(word: Token) -> Change | None:
    """Magic and science may do anything to a body, and so may whatever changes someone for good."""
    if (word.text.istitle() and word.is_named) or is_done_to_a_thing(word):
        return None
    if is_listed(word, "remakings") or _remakes_someone(word):
        return Change.EXPLAINED
    is_a_deed = word.lemma == "spell" and word.is_verb
    return Change.TEMPORARY if is_listed(word, "spells") and not is_a_deed else None


def _remakes_someone(verb: Token) -> bool:
    """As in "the machine rebuilds Ada" and "Ada is marked for life"."""
    is_of_someone = any(word.is_named or word.low in ("him", "her") for word in ahead(verb, 1))
    if not ((is_of_someone and verb.word(2) != "'s") or verb.tag == "VBN"):
        return False
    return is_listed(verb, "rebuilding") or (
        is_listed(verb, "marking") and any_listed(verb.sentence.tokens, "lasting")
    )


def _is_a_show(word: Token) -> bool:
    """As in "is Juliet in the school play"."""
    if word.low == "as" and word.word(1) in ("a", "an", "the"):  # "slips in as a waiter"
        return any(map(whose.is_someone, ahead(word, 3))) and any_listed(behind(word), "sneaking")
    is_in_it = any(each.low in ("in", "for", "on", "at", "during") for each in behind(word, 3))
    return word.word(-1) != "to" and is_in_it and is_listed(word, "shows")


def _is_a_device(word: Token) -> bool:
    """As in "speaks through a tube"."""
    start = opener(word) if word.is_noun else None
    is_through = start is not None and start.word(-1) in ("through", "via", "over")
    return (
        is_through and lexicon.category(word.lemma) == "artifact" and any_listed(behind(word, 6), "speaking")
    )


def _is_chosen(colour: Token, value: Value) -> bool:
    """A prompt's colour that is of no other thing: "a lilac rinse", "gets her red kit", "opts for green"."""
    own = table("colour").get(lexicon.lemma(colour.low, "NNS"), frozenset())
    if own.isdisjoint(colours_of(value)) or colour.text.istitle():
        return False
    if value.dimension == CLOTHES:
        is_a_uniform = colour.is_plural and whose.is_owned(colour)  # "his dress blues"
        return is_a_uniform or colour.word(1) in listed("attire") or _is_picked(colour)
    return value.attribute == "hair colour" and (colour.word(1) in listed("colourings") or _is_picked(colour))


def _is_picked(colour: Token) -> bool:
    is_alone = colour.word(1) in (".", ",", "for", "this", "instead", "of", "and", "now")
    is_only_a_colour = lexicon.category(colour.low) in ("attribute", "person", "")  # unlike "wine"
    return (
        is_alone
        and is_only_a_colour
        and (colour.word(-1) in ("the", "in", "their") or any_listed(behind(colour, 4), "picking"))
    )


def _is_at_stake(noun: Token, value: Value) -> bool:
    """A prompt seldom names a feature but to change it, unless it is only tended or shown."""
    is_attire = value.dimension == CLOTHES and noun.low in listed("attire")
    if (
        not noun.is_noun
        or not (is_attire or names(noun, value.attribute))
        or noun.word(1) in listed("trappings")
    ):
        return False
    if value.dimension == CLOTHES and any_listed(noun.sentence.tokens, "soiling"):
        return True
    verb = noun.head if noun.dep.startswith("nsubj") else governing(noun)
    if (
        verb is None
        or not verb.is_verb
        or verb.lemma in ("be", "have")
        or not VALUES.isdisjoint(w.low for w in leading(noun))
    ):
        return False
    is_idle = any(is_listed(verb, kind) for kind in ("tending", "handling", "grooming"))
    is_idle = is_idle or (value.dimension == CLOTHES and is_listed(verb, "fetching"))
    return not is_idle and not is_otherwise_told(noun, value.attribute, value.dimension)


def _surrounds(word: Token, value: Value) -> bool:
    """As in "by the fire", "through a blizzard" and "under a red awning", each with a colour to match."""
    colours = colours_of(value)
    if not colours.isdisjoint(families("colour", word)) and not usual_colours(word):
        thing = next((each for each in ahead(word, 3) if each.is_noun and not families("colour", each)), None)
        if any(is_listed(each, "coatings") or is_listed(each, "plain_lights") for each in around(word, 2)):
            return word.passage is not value.token.passage and not any_listed(behind(word, 3), "serving")
        is_overhead = any(each.low in listed("overhead") for each in behind(word, 3))
        return is_overhead and thing is not None and thing.low not in FEATURES
    if is_listed(word, "reddening") and value.attribute == "eye colour":
        return not colours.isdisjoint(("red", "pink"))
    if colours.isdisjoint(usual_colours(word)):
        return False
    start = opener(word)
    is_placed = start is not None and not listed("amid").isdisjoint((start.low, start.word(-1)))
    return (
        word.word(1) in listed("outbursts")
        or word.lemma in listed("ambient")
        or (is_placed and word.low not in listed("weather"))
    )


def _soils(stuff: Token, value: Value) -> bool:
    """Any food or substance that is spilt or thrown: "a pot of curry tips over Ada"."""
    if (
        not stuff.is_noun
        or lexicon.category(stuff.lemma) not in ("substance", "food")
        or stuff in value.words
    ):
        return False
    return (
        value.attribute != "eye colour"
        and can_give(stuff, value)
        and any_listed(around(stuff, 5), "spilling")
    )


def _shines_on(word: Token, value: Value) -> bool:
    """Any light in the clip will do for hair that "glows orange"."""
    is_light = is_listed(word, "plain_lights") and not families("colour", word.beside(1) or word)
    return is_light and can_give(word, value) and any_listed(_said_of(value), "glowing")


def _said_of(value: Value) -> list[Token]:
    return ahead(value.noun, max(value.words[0].i - value.noun.i, 0)) if value.words else []


def _blamed(value: Value) -> Iterator[Token]:
    """What a description itself puts a colour down to: "grey from the cement", "red in the glow"."""
    if is_cast(value):
        yield value.token
    colour = next((w for w in reversed(value.words) if w.i > value.noun.i and families("colour", w)), None)
    if colour and colour.word(1) in ("with", "from", "by", "in", "under", "beneath"):
        for word in ahead(colour, 4):
            is_stuff = colour.word(1) in ("with", "from") and lexicon.category(word.lemma) in (
                "substance",
                "food",
            )
            is_light = is_listed(word, "plain_lights") and can_give(word, value)
            if word.is_noun and (is_light or (is_stuff and not families("colour", word))):
                yield word
