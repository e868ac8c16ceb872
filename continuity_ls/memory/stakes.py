"""Whether a prompt puts a feature at stake, though it has no word that is known to change it."""

from canon_store import Change
from continuity_ls.memory.appearance.describers import leading, opener
from continuity_ls.memory.appearance.presence import governing, is_on
from continuity_ls.memory.appearance.vocabulary import VALUES
from continuity_ls.memory.appearance.whose import is_owned, is_someone, may_be_a_verb
from continuity_ls.memory.aptness import names
from continuity_ls.memory.causes import change_told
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
    change = _of_a_voice(noun) if part == "voice" else _of_a_look(noun, dimension)
    return change if change and not is_otherwise_told(noun, attribute, dimension) else None


def is_otherwise_told(noun: Token, attribute: str, dimension: str) -> bool:
    """Whether its sentence says what becomes of a feature. Hair that is cut is not also dyed."""
    dimensions = _DIMENSIONS.get(attribute.split()[0], [dimension])
    return any(change_told(word, attribute, each) for word in noun.sentence.tokens for each in dimensions)


def _of_a_voice(noun: Token) -> Change | None:
    if any_listed(ahead(noun, 3), "breaking"):
        return Change.EXPLAINED
    if any(any_listed(noun.sentence.tokens, kind) for kind in ("maiming", "leaps")):
        return Change.EXPLAINED
    is_as_ever = (is_owned(noun) and noun.word(-1) in VALUES) or noun.word(-2) in ("clears", "finds")
    return None if is_as_ever else Change.TEMPORARY


def _of_a_look(noun: Token, dimension: str) -> Change | None:
    words, is_own = noun.sentence.tokens, noun.word(-1) in ("his", "her")
    is_spoilt = any_listed(words, "spoiling") and dimension.startswith((CLOTHES, "hair", "beard"))
    is_put_on = dimension == CLOTHES and not is_own and is_on(noun) and any_listed(words, "dressing")
    is_acted_on = _is_altered(governing(noun)) or (noun.dep.startswith("nsubj") and _is_altered(noun.head))
    is_changed = is_spoilt or is_put_on or is_acted_on or any_listed(words, "lasting")
    is_lost = dimension == "glasses" and any_listed(words, "mislaying")
    return Change.EXPLAINED if is_changed or is_lost or (dimension == CLOTHES and _is_another(noun)) else None


def _is_another(garment: Token) -> bool:
    """ "Her coat" is the one that she has on; "her winter coat" and "Ada's coat", once taken, are not."""
    verb = governing(garment)
    is_singled_out = any_listed(leading(garment), "occasions") or (
        garment.word(-1) == "'s" and is_listed(verb, "taking")
    )
    is_put_on = garment.word(1) in ("over", "around", "round") and any(map(is_someone, ahead(garment, 2)))
    is_given_up = garment.word(1) == "away" or (verb is not None and verb.low == "away")
    is_followed = any_listed(ahead(garment), "succeeding")  # "leaves his coat and takes another"
    return (is_singled_out or is_put_on or is_given_up or is_followed) and not is_listed(verb, "handling")


def _is_altered(verb: Token | None) -> bool:
    if verb is None or verb.lemma == "have" or is_listed(verb, "tending") or is_listed(verb, "handling"):
        return False
    is_verb = verb.is_verb or may_be_a_verb(verb.low)
    return is_verb and lexicon.category(verb.lemma, "verb") in listed("altering_classes")
