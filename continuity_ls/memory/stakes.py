"""Whether a prompt puts a feature at stake, though it has no word that is known to change it."""

from canon_store import Change
from continuity_ls.memory.appearance.describers import leading, opener
from continuity_ls.memory.appearance.presence import governing, is_on
from continuity_ls.memory.appearance.vocabulary import VALUES
from continuity_ls.memory.appearance.whose import may_be_a_verb
from continuity_ls.memory.causes import change_told, names
from continuity_ls.memory.values import CLOTHES
from continuity_ls.memory.wording import ahead, any_listed, is_listed, listed
from continuity_ls.reading import lexicon
from continuity_ls.reading.tokens import Token

_DIMENSIONS = {"hair": ("hair_colour", "hair_length", "hair_texture"), "voice": ("pitch", "timbre")}


def change_implied(noun: Token, attribute: str, dimension: str) -> Change | None:
    """One who "sells her hair" or "inherits a coat" will look otherwise, but a strained voice recovers."""
    part = attribute.split()[0]
    is_attire = dimension == CLOTHES and noun.low in listed("attire")
    is_named = noun.lemma in listed("vocal") if part == "voice" else is_attire or names(noun, attribute)
    if not is_named or opener(noun) is None or noun.word(1) in listed("trappings"):
        return None
    words = noun.sentence.tokens
    if any(
        change_told(word, attribute, each) for word in words for each in _DIMENSIONS.get(part, [dimension])
    ):
        return None
    if part == "voice":
        is_described = any(word.low in VALUES for word in leading(noun)) and noun.word(-2) in ("his", "her")
        is_breaking = any_listed(ahead(noun, 3), "breaking")
        return Change.EXPLAINED if is_breaking else None if is_described else Change.TEMPORARY
    is_spoilt = any_listed(words, "spoiling") and (dimension == CLOTHES or part == "hair")
    verbs = governing(noun), next((word for word in ahead(noun, 3) if word.lemma not in ("be", "have")), None)
    is_acted_on = _is_altered(verbs[0]) or (noun.dep.startswith("nsubj") and _is_altered(verbs[1]))
    return (
        Change.EXPLAINED if is_spoilt or is_acted_on or (dimension == CLOTHES and _is_other(noun)) else None
    )


def _is_altered(verb: Token | None) -> bool:
    if verb is None or is_listed(verb, "tending") or is_listed(verb, "handling"):
        return False
    is_verb = verb.is_verb or may_be_a_verb(verb.low)
    return is_verb and lexicon.category(verb.lemma, "verb") in listed("altering_classes")


def _is_other(garment: Token) -> bool:
    """Whether it is put on, and is not plain "his coat"."""
    is_usual = garment.word(-1) in ("his", "her")
    return not is_usual and is_on(garment) and any_listed(garment.sentence.tokens, "dressing")
