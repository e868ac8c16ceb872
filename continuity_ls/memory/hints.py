"""What may account for a difference when no cause is given outright: a fire nearby, a potion.

A hint is weighed last, and only against a known value, so it never casts doubt on a first sighting.
"""

from collections.abc import Iterator, Sequence

from canon_store import Change
from continuity_ls.memory.appearance import whose
from continuity_ls.memory.appearance.describers import leading, opener
from continuity_ls.memory.appearance.presence import governing, is_shed
from continuity_ls.memory.appearance.vocabulary import VALUES, table
from continuity_ls.memory.aptness import is_done_to_a_thing, names
from continuity_ls.memory.cues import EVERYONE, Cue, as_timed, concerning, is_denied
from continuity_ls.memory.scenery import colours_of
from continuity_ls.memory.stakes import is_otherwise_told
from continuity_ls.memory.surroundings import tinting
from continuity_ls.memory.values import CLOTHES, NONE, Value
from continuity_ls.memory.wording import ahead, any_listed, behind, is_listed, listed
from continuity_ls.reading import lexicon
from continuity_ls.reading.fragments import is_being
from continuity_ls.reading.tokens import Token

_BODILY = ("hair", "eye", "voice", "beard", "height", "build", "skin")


def hints(asked: Sequence[Token], shown: Sequence[Token], value: Value) -> Iterator[Cue]:
    """The likeliest first."""
    is_coloured = value.dimension.endswith("colour") or value.dimension == CLOTHES
    for word in asked:
        if (change := _suggested(word, value, is_coloured)) and not is_denied(word):
            yield Cue(word, as_timed(change, word), concerning(word))
    for word in tinting([*asked, *shown], value) if is_coloured else ():
        yield Cue(word, Change.TEMPORARY, EVERYONE)
    for word in asked:
        if _is_at_stake(word, value) and not is_denied(word) and (owner := whose.bearer(word)):
            yield Cue(word, as_timed(Change.EXPLAINED, word), frozenset({owner.name}))
    if value.value == NONE and is_shed(value.noun):  # taken off on screen, so no slip
        yield Cue(value.noun, Change.TEMPORARY, EVERYONE)


def _suggested(word: Token, value: Value, is_coloured: bool) -> Change | None:
    part = value.attribute.split()[0]
    if part in _BODILY and (change := _wrought(word)):
        return change
    if is_listed(word, "guises") or _is_a_show(word) or (part == "voice" and _is_a_device(word)):
        return Change.TEMPORARY
    return Change.EXPLAINED if is_coloured and _is_chosen(word, value) else None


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
        return any(is_being(each.lemma) for each in ahead(word, 3)) and any_listed(behind(word), "sneaking")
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
    is_worn = value.dimension == CLOTHES
    is_named = noun.is_noun and (names(noun, value.attribute) or (is_worn and noun.low in listed("attire")))
    if not is_named or noun.word(1) in listed("trappings"):
        return False
    if is_worn and any_listed(noun.sentence.tokens, "soiling"):
        return True
    verb = noun.head if noun.dep.startswith("nsubj") else governing(noun)
    is_deed = verb is not None and verb.is_verb and verb.lemma not in ("be", "have")
    is_idle = any(
        is_listed(verb, kind) for kind in ("tending", "handling", "grooming", *["fetching"] * is_worn)
    )
    is_described = any(word.low in VALUES for word in leading(noun))
    return is_deed and not (
        is_idle or is_described or is_otherwise_told(noun, value.attribute, value.dimension)
    )
