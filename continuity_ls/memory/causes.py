"""Whether one word of a prompt tells of a change to an attribute, and whether the change will last."""

from functools import cache

from canon_store import Change
from continuity_ls.memory.appearance.describers import opener
from continuity_ls.memory.appearance.vocabulary import GARMENTS, PARTS, families
from continuity_ls.memory.values import CLOTHES
from continuity_ls.memory.wording import ahead, around, behind, forms, is_listed, listed
from continuity_ls.reading import lexicon
from continuity_ls.reading.fragments import words_of
from continuity_ls.reading.tokens import Token

_GENERAL = ("colour", "length", "texture", "pitch", "timbre", "on", "the", "to")
_OF_HAIR = ("hair_colour", "hair_length", "hair_texture")
_CLOSE, _REACH = 2, 6  # words from a word for change to what it changes


def change_told(word: Token, attribute: str, dimension: str) -> Change | None:
    causes, disguises = _words(attribute.split()[0], dimension)
    own = forms(word)
    if own & disguises or _is_an_act(word, attribute):
        change = Change.TEMPORARY
    elif own & causes or _alters(word, attribute, dimension) or _acts_on(word, attribute):
        change = Change.EXPLAINED
    else:
        return None
    return None if _is_of_something_else(word, attribute, dimension) else change


def is_part_of(word: Token, attribute: str) -> bool:
    return word.low in PARTS and PARTS[word.low].removesuffix("s") == attribute.split()[0]


def is_leap(word: Token, dimension: str) -> bool:
    """Whether enough time passes for a trait to change by itself."""
    grows = dimension in ("hair_length", "beard")
    row = lexicon.data("attribute")["dimensions"].get(dimension, {})
    if not (grows or dimension in ("age", "hair", "hair_colour") or row.get("ages")):
        return False
    is_span = word.low in listed("leaps") or (grows and word.low in ("months", "weeks"))
    is_skipped = is_span and any(each.low in listed("skipping") for each in behind(word, 3))
    return is_skipped or (is_span and word.word(1) in listed("passed")) or is_listed(word, "ageing")


@cache
def _words(part: str, dimension: str) -> tuple[frozenset[str], frozenset[str]]:
    """What changes a trait for good, and what for a while."""
    rows = [
        row for name, row in lexicon.data("attribute")["dimensions"].items() if name.split()[0] == dimension
    ]
    own, keys = lexicon.data("clips"), {dimension} if part == "hair" else {part, dimension}

    def gathered(kind: str) -> frozenset[str]:
        lists = [*(row.get(kind, "") for row in rows), *(own[kind].get(key, "") for key in keys)]
        return frozenset(word.replace("_", " ") for word in " ".join(lists).split())

    causes = gathered("causes") | listed("transforming")
    passing = gathered("disguises") | lexicon.words("attribute", "disguise") | listed("passing")
    return causes, passing - causes


def _is_an_act(word: Token, attribute: str) -> bool:
    """As in "plays the villain" and, of a voice, "has a bad cold" and "does a silly voice"."""
    if word.lemma == "play":
        return any(lexicon.category(role.lemma) == "person" for role in word.kids("dobj"))
    start = (
        opener(word) if attribute.startswith("voice") and word.low in ("cold", "voice", "accent") else None
    )
    if start is None or start.low not in ("a", "an"):
        return False
    verb = start.beside(-2 if start.word(-1) == "on" else -1)
    return word.dep != "amod" if word.low == "cold" else is_listed(verb, "putting_on")


def _alters(word: Token, attribute: str, dimension: str) -> bool:
    """Whether a general word for change stands by the name of an attribute."""
    is_becoming = word.lemma in listed("becoming")
    if is_becoming and attribute == "hair colour" and _goes_a_colour(word):
        return True
    if dimension == CLOTHES and word.lemma == "change" and word.word(1) in ("", ".", ",", "and", "after"):
        return True
    is_adjusting = word.lemma in listed("adjusting") and dimension in ("figure", "count")
    if not (is_adjusting or word.lemma in listed("altering")) or word.word(1) in listed("ways"):
        return False
    reach = _CLOSE if is_becoming and dimension != "figure" else _REACH * (2 if dimension == CLOTHES else 1)
    return any(_names(each, attribute) for each in around(word, reach))


def _names(word: Token, attribute: str) -> bool:
    names = {lexicon.lemma(each, "NNS") for each in words_of(attribute)}.difference(_GENERAL) or {attribute}
    place = GARMENTS.get(word.low)
    is_outfit = attribute == "outfit" and place in listed("outfits")
    return is_outfit or is_part_of(word, attribute) or not names.isdisjoint((word.lemma, place))


def _goes_a_colour(verb: Token) -> bool:
    """As in "goes blond" and "becomes a redhead"; but one who turns red only blushes."""
    colour = next((word for word in ahead(verb, 3) if families("hair_colour", word)), None)
    if colour is None or any(word.is_noun and word.low not in PARTS for word in ahead(colour, 1)):
        return False
    return colour.low in listed("hair_only") or (verb.lemma == "go" and colour.word(1) != "with")


def _acts_on(verb: Token, attribute: str) -> bool:
    """Whether any verb of change has the part for its object or subject, and is not known to do less."""
    if not any(is_part_of(noun, attribute) for noun in verb.kids("dobj", "nsubj", "nsubjpass")):
        return False
    is_known = any(forms(verb) & words for dimension in _OF_HAIR for words in _words("hair", dimension))
    return lexicon.category(verb.lemma, "verb") == "change" and not (is_known or is_listed(verb, "tending"))


def _is_of_something_else(word: Token, attribute: str, dimension: str) -> bool:
    """Cutting bread is no cause for shorter hair, nor shaving a beard for a bald head."""
    if dimension == CLOTHES:
        return _is_of_other_clothes(word, attribute)
    if word.lemma == "shave":
        is_of_head = word.sentence.has({"head", "scalp", "hair", "skull", "bald"})
        return is_of_head and not word.sentence.has({"beard"}) if attribute == "beard" else not is_of_head
    if word.lemma in ("dye", "bleach") and (thing := word.child("dobj")) and thing.is_noun:
        return lexicon.category(thing.lemma) in ("artifact", "substance", "food") and thing.low not in PARTS
    if word.lemma in ("contact", "spell"):
        return word.low != "contacts" and word.word(1) != "lenses" and not word.sentence.has({"lens", "eye"})
    is_vague = word.lemma in lexicon.words("attribute", "vague") or is_listed(word, "vague")
    near = around(word, _REACH)
    is_near_hair = any(PARTS.get(each.low) in ("hair", "beard") or is_listed(each, "hairy") for each in near)
    is_to_a_colour = dimension == "hair_colour" and any(
        w.word(-1) == "to" and families(dimension, w) for w in near
    )
    return is_vague and dimension.startswith(("hair", "beard")) and not (is_near_hair or is_to_a_colour)


def _is_of_other_clothes(word: Token, attribute: str) -> bool:
    """Changing into a shirt is no cause for another tie, nor is borrowing a pen."""
    named = [
        each for each in word.sentence.tokens if each.low in GARMENTS and each.is_noun and each is not word
    ]
    if not named:
        return is_listed(word, "obtaining") and not word.sentence.has({"clothes", "clothing", "something"})
    is_whole = is_listed(word, "passing") or word.lemma in lexicon.words("attribute", "disguise")
    return not (is_whole or any(_names(each, attribute) or _names(each, "outfit") for each in named))
