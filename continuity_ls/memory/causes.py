"""Whether one word of a prompt tells of a change to an attribute, and whether the change will last."""

from functools import cache

from canon_store import Change
from continuity_ls.memory.appearance.describers import opener
from continuity_ls.memory.appearance.vocabulary import PARTS, families
from continuity_ls.memory.appearance.whose import is_owned, is_someone
from continuity_ls.memory.aptness import is_of_something_else, names
from continuity_ls.memory.values import CLOTHES
from continuity_ls.memory.wording import ahead, around, behind, forms, is_listed, listed
from continuity_ls.reading import lexicon, numbers
from continuity_ls.reading.tokens import Token

_AILMENTS = ("respiratory_disease.1", "inflammation.1")
_OLD = 60  # years
_CLOSE, _REACH = 2, 6  # words from a word for change to what it changes


def change_told(word: Token, attribute: str, dimension: str) -> Change | None:
    causes, disguises = _words(attribute.split()[0], dimension)
    own = forms(word)
    is_of_voice = attribute.startswith("voice")
    is_kept = dimension == CLOTHES and word.word(-1) == "new"  # "her new costume"
    is_disguise = own & disguises and not is_kept and word.word(1) not in listed("trappings")
    if is_disguise or _plays_a_part(word) or (is_of_voice and _is_an_ailment(word)):
        change = Change.TEMPORARY
    elif own & causes or _alters(word, attribute, dimension) or _bewitches(word):
        change = Change.EXPLAINED
    else:
        return None
    return None if is_of_something_else(word, attribute, dimension) else change


def is_leap(word: Token, dimension: str) -> bool:
    """Whether enough time passes for a trait to change by itself."""
    grows = dimension in ("hair_length", "beard")
    row = lexicon.data("attribute")["dimensions"].get(dimension, {})
    if not (grows or dimension in ("age", "hair", "hair_colour", "timbre") or row.get("ages")):
        return False
    is_span = word.low in listed("leaps")
    if grows and (word.low in listed("growing") or (is_span and word.word(1) not in ("old", "-"))):
        return True
    is_skipped = is_span and any(each.low in listed("skipping") for each in behind(word, 3))
    return is_skipped or (is_span and word.word(1) in listed("passed")) or _ages(word)


def _ages(word: Token) -> bool:
    """As in "now a grandmother" and "at eighty", but not "an elderly neighbour"."""
    if word.low in listed("elders") and any(each.low in ("now", "as") for each in behind(word, 3)):
        return True
    if word.word(-1) in ("at", "aged", "now", "age") and (found := numbers.number_at(word)):
        return _OLD <= found[0] < 2 * _OLD and word.word(1) in ("", ",", ".")
    return is_listed(word, "ageing")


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
    return causes, passing - causes - listed("coatings")  # which count only when they cover someone


def _plays_a_part(verb: Token) -> bool:
    roles = verb.kids("dobj") if verb.lemma == "play" else []
    role = verb.beside(2 if verb.word(1) == "the" else 1)
    is_named = verb.lemma in ("play", "dance", "portray") and role is not None and role.text.istitle()
    return is_named or any(lexicon.category(role.lemma) in ("person", "animal") for role in roles)


def _is_an_ailment(word: Token) -> bool:
    """As in "has a bad cold" and "is down with bronchitis", but not "waits in the cold"."""
    if word.low in ("cold", "chill"):
        start = opener(word)
        is_had = start is not None and start.low in ("a", "his", "her", "'s", "of")
        return is_had and word.dep not in ("amod", "compound")
    return word.is_noun and any(lexicon.is_a(word.lemma, kind) for kind in _AILMENTS)


def _bewitches(word: Token) -> bool:
    """Not so in "curses the rain"."""
    is_of_someone = word.tag == "VBN" or word.word(1) == "on" or any(map(is_someone, ahead(word, 1)))
    return is_listed(word, "bewitching") and is_of_someone


def _alters(word: Token, attribute: str, dimension: str) -> bool:
    """Whether a general word for change stands by the name of an attribute."""
    is_becoming = word.lemma in listed("becoming")
    if is_becoming and attribute == "hair colour" and _goes_a_colour(word):
        return True
    if dimension == CLOTHES and word.lemma == "change" and _is_dressing(word):
        return True
    is_adjusting = word.lemma in listed("adjusting") and dimension in ("figure", "count")
    if not (is_adjusting or word.lemma in listed("altering")) or word.word(1) in listed("ways"):
        return False
    reach = _CLOSE if is_becoming and dimension != "figure" else _REACH * (2 if dimension == CLOTHES else 1)
    return any(names(each, attribute) for each in around(word, reach))


def _is_dressing(change: Token) -> bool:
    """As in "changes before dinner", but not "counts her change" or "changes a tyre"."""
    is_a_thing = any(each.tag in ("DT", "JJ", "NN") and not each.entity for each in behind(change, 1))
    return not (is_a_thing or is_owned(change)) and change.word(1) in ("", *listed("thereupon"))


def _goes_a_colour(verb: Token) -> bool:
    """As in "goes blond" and "becomes a redhead"; but one who turns red only blushes."""
    colour = next((word for word in ahead(verb, 3) if families("hair_colour", word)), None)
    if colour is None or any(word.is_noun and word.low not in PARTS for word in ahead(colour, 1)):
        return False
    return colour.low in listed("hair_only") or (verb.lemma == "go" and colour.word(1) != "with")
