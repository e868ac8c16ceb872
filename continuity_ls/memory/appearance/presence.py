"""Whether something that a sentence names is on its bearer, missing, or being taken off."""

from itertools import takewhile

from continuity_ls.memory.appearance import whose
from continuity_ls.memory.appearance.describers import leading, opener
from continuity_ls.memory.appearance.vocabulary import VALUES
from continuity_ls.memory.wording import ahead, any_listed, behind, is_listed
from continuity_ls.reading import modes, syntax
from continuity_ls.reading.tokens import Token

_PARTICLES = ("up", "out", "at", "off", "for", "down", "of")


def is_on(noun: Token) -> bool:
    """In a clip, whatever is not said to be elsewhere. In a bible, only what is said to be worn."""
    verb = governing(noun)
    is_theirs = whose.is_owned(noun) or is_listed(opener(noun), "wearing") or is_listed(verb, "wearing")
    if noun.passage.in_bible:
        return (is_theirs or is_listed(syntax.verb_of(noun), "wearing")) and not modes.stance(noun).negated
    is_bare = (start := opener(noun)) is not None and start.low == ","  # "Ada reads, black hat on the desk"
    is_set_down = is_listed(noun.beside(1), "set_down") and not is_theirs and not is_bare
    is_at_hand = whose.is_owned(noun) and is_listed(verb, "keeping")
    return (
        is_at_hand or any_listed(ahead(noun), "donning") or not (is_set_down or is_listed(verb, "handling"))
    )


def is_lacking(noun: Token) -> bool:
    """As in "no hat", "is not wearing a hat" and "her hat is gone"."""
    start = opener(noun)
    before = [*behind(noun, 1), *((start, *behind(start, 1)) if start else ())]
    return any_listed(before, "lacking") or _is_denied(noun, start) or _is_gone(noun)


def _is_denied(noun: Token, start: Token | None) -> bool:
    if noun.word(-2) == "not" and is_listed(noun.beside(-1), "wearing"):
        return True
    if start and (start.word(-1), start.low) == ("not", "a"):  # but "not a red hat" may leave a blue one
        return VALUES.isdisjoint(word.low for word in leading(noun))
    verb = governing(noun)
    if verb is None or verb.tag in (",", "CC"):
        return False
    reach = 5 if verb.word(-2) == "to" else 2  # "does not seem to be wearing"
    return any(word.low in ("no", "not", "n't") for word in behind(verb, reach))


def _is_gone(noun: Token) -> bool:
    is_placed = noun.dep.startswith("nsubj") and noun.word(1) in ("on", "across", "over")
    onward = (
        [noun.head, *ahead(noun.head, 3)] if is_placed else ahead(noun, 3)
    )  # "the scar on his chin is gone"
    after = takewhile(lambda word: word.low not in (",", "and") and not word.is_noun, onward)
    return any_listed(list(after), "vanishing") and VALUES.isdisjoint(word.low for word in ahead(noun, 5))


def is_former(noun: Token) -> bool:
    """As in "instead of her red coat" and "not the red one"."""
    start = opener(noun)
    return start is not None and (start.word(-1) in ("not", "than") or start.word(-2) in ("instead", "place"))


def is_shed(noun: Token) -> bool:
    verb = governing(noun)
    is_off = noun.word(1) == "off" or (verb is not None and verb.word(1) == "off" and verb.lemma != "show")
    return is_off or is_listed(verb, "shedding")


def governing(noun: Token) -> Token | None:
    """The word just before a noun's phrase, past any particle: "holds" in "holds up a red coat"."""
    start = opener(noun)
    if start and start.tag == "POS":
        start = start.beside(-1)
    if start and (start.tag in ("DT", "PRP$", "CD") or whose.is_someone(start) or start.low == "her"):
        start = start.beside(-1)
    return start.beside(-1) if start and start.low in _PARTICLES else start
