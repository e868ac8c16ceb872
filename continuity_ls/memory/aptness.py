"""Whether a word that can tell of a change is, where it stands, about something else."""

from itertools import takewhile

from continuity_ls.memory.appearance.vocabulary import GARMENTS, PARTS, families
from continuity_ls.memory.appearance.whose import is_someone
from continuity_ls.memory.values import CLOTHES
from continuity_ls.memory.wording import ahead, any_listed, around, is_listed, listed
from continuity_ls.reading import lexicon
from continuity_ls.reading.fragments import words_of
from continuity_ls.reading.tokens import Token

_GENERAL = ("colour", "length", "texture", "pitch", "timbre", "on", "the", "to")
_SITES = frozenset(lexicon.groups("traits", "sites"))
_REACH = 6  # words from a word for change to what it changes


def is_part_of(word: Token, attribute: str) -> bool:
    if PARTS.get(word.low) == "voice":  # the others are as often a speech or a laugh
        return word.low == "voice" and attribute.startswith("voice")
    return word.low in PARTS and PARTS[word.low].removesuffix("s") == attribute.split()[0]


def names(word: Token, attribute: str) -> bool:
    nouns = {lexicon.lemma(each, "NNS") for each in words_of(attribute)}.difference(_GENERAL) or {attribute}
    place = GARMENTS.get(word.low)
    is_outfit = attribute == "outfit" and place in listed("outfits")
    return is_outfit or is_part_of(word, attribute) or not nouns.isdisjoint((word.lemma, place))


def is_of_something_else(word: Token, attribute: str, dimension: str) -> bool:
    """Cutting bread is no cause for shorter hair, nor shaving a beard for a bald head."""
    if attribute.startswith("voice"):
        return is_listed(word, "far_fetched") and not any_listed(word.sentence.tokens, "vocal")
    if is_done_to_a_thing(word):
        return True
    if dimension == CLOTHES:
        return _is_of_other_clothes(word, attribute)
    if word.lemma == "shave":
        is_of_head = word.sentence.has({"head", "scalp", "hair", "skull", "bald"})
        if not is_of_head and _is_all_off(word):
            return False
        return is_of_head and not word.sentence.has({"beard"}) if attribute == "beard" else not is_of_head
    if word.lemma in ("dye", "bleach") and word.is_verb and not word.sentence.has(set(PARTS)):
        things = (each for each in ahead(word, 3) if each.is_noun and not families("hair_colour", each))
        return any(
            lexicon.category(each.lemma) in ("artifact", "substance", "food", "animal") for each in things
        )
    if attribute == "scar" and is_listed(word, "harming"):
        return not _is_bodily(word)
    if word.lemma in ("contact", "lens", "spell"):
        is_of_eyes = word.lemma == "spell" and word.sentence.has({"eye"})
        return not (is_of_eyes or word.low in ("contacts", "lenses") or word.word(-1) == "contact")
    is_vague = word.lemma in lexicon.words("attribute", "vague") or is_listed(word, "vague")
    near = around(word, _REACH)
    is_open = word.tag == "VBN" or any(each.low in ("it", "off") for each in ahead(word, 2))
    meant = word.sentence.tokens if is_open else near
    is_near_hair = _is_all_off(word) or any(
        PARTS.get(each.low) in ("hair", "beard") or is_listed(each, "hairy") for each in meant
    )
    is_to_a_colour = dimension == "hair_colour" and any(
        w.word(-1) == "to" and families(dimension, w) for w in near
    )
    return is_vague and dimension.startswith(("hair", "beard")) and not (is_near_hair or is_to_a_colour)


def _is_all_off(verb: Token) -> bool:
    return [each.low for each in ahead(verb, 3)] == ["it", "all", "off"]


def _is_bodily(harm: Token) -> bool:
    is_of_someone = harm.tag == "VBN" or any(map(is_someone, ahead(harm, 1)))
    return is_of_someone or harm.sentence.has(_SITES)


def _is_of_other_clothes(word: Token, attribute: str) -> bool:
    """Changing into a shirt is no cause for another tie, nor is borrowing a pen."""
    named = [
        each for each in word.sentence.tokens if each.low in GARMENTS and each.is_noun and each is not word
    ]
    if not named:
        return is_listed(word, "obtaining") and not word.sentence.has({"clothes", "clothing", "something"})
    is_whole = is_listed(word, "passing") or word.lemma in lexicon.words("attribute", "disguise")
    return not (is_whole or any(names(each, attribute) or names(each, "outfit") for each in named))


def is_done_to_a_thing(verb: Token) -> bool:
    """As in "sprays the roses" and "climbs into the car", which change no one."""
    onward = ahead(verb, 6)[verb.word(1) in ("into", "on", "up") :]
    if not (verb.is_verb and onward and onward[0].tag in ("DT", "PRP$")) or is_listed(verb, "roundabout"):
        return False
    phrase = list(takewhile(lambda word: word.tag[:2] in ("NN", "JJ", "VB", "HY", "PO"), onward[1:]))
    return any(word.is_noun for word in phrase) and not any(map(_is_personal, phrase))


def _is_personal(word: Token) -> bool:
    is_a_look = word.low in PARTS or word.low in GARMENTS or lexicon.is_a(word.lemma, "clothing", most=2)
    return (
        is_a_look
        or word.lemma in _SITES
        or any(is_listed(word, kind) for kind in ("attire", "vocal", "personal"))
    )
