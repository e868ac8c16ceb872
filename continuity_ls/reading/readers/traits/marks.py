"""Where a scar, tattoo or birthmark is: "the scar on her left cheek"."""

from collections.abc import Iterator
from itertools import takewhile

from canon_store import Change
from continuity_ls.reading import lexicon
from continuity_ls.reading.claims import reads
from continuity_ls.reading.readers.traits.describing import before, is_modifier, listed
from continuity_ls.reading.readers.traits.individuals import person
from continuity_ls.reading.readers.traits.owners import holder
from continuity_ls.reading.readers.traits.trait import Reading, Sign, Slot, Trait
from continuity_ls.reading.tokens import Token

_MARKS = lexicon.groups("traits", "marks")
_SITES = lexicon.groups("traits", "sites")
_REGIONS = {region: sites.split() for region, sites in lexicon.data("traits")["regions"].items()}
_BOUNDS = (";", "and", "with", "as", "while", "scar", "tattoo")
_REACH = 10  # words from a mark to its site


@reads({*_MARKS, "ink"})
def marked_site(word: Token) -> Iterator[Trait]:
    mark, site = _mark(word), _site(word)
    if not (mark and site):
        return
    side = _side(site)
    owners = (person(holder(noun)) for noun in (site, side and side.head, word) if noun)
    if not (whose := next(filter(None, owners), None)):
        return
    place, is_known, says = _SITES[site.lemma], _is_known(word), f"'s {mark} is"
    reading = Reading([site], word, is_known, Change.UNEXPLAINED if is_known else Change.EXPLAINED)
    regions = [region for region, sites in _REGIONS.items() if place in sites]
    yield Slot(mark, "site", says, "on the {}").filled(whose, reading, site.lemma, regions)
    if side:
        part = f"side of the {site.lemma}" if side.word(1) == "side" else site.lemma
        slot = Slot(f"{mark} on the {place}", "side", says, f"on the {{}} {part}")
        yield slot.filled(whose, Reading([side], site, is_known), side.low, [side.low])


@reads({"tattoo", "tattooed"})
def inked_or_not(word: Token) -> Iterator[Trait]:
    """As in "has no tattoos", against "her tattoo" and "tattooed on his wrist"."""
    is_none = word.word(-1) == "no" and word.word(1) in ("", ".", ",", "or", "at", "anywhere")
    if (word.word(-1) == "no" and not (is_none and word.passage.in_bible)) or is_modifier(word):
        return
    if whose := person(holder(_site(word) or word)):
        value = "no tattoos" if is_none else "a tattoo"
        reading = Reading([word], word, is_given=is_none or _is_known(word), is_literal=False)
        yield Slot("tattoos", "ink", " has").filled(whose, reading, value, [value], Sign)


def _mark(word: Token) -> str | None:
    """What mark a word is for, unless it is put as a further one."""
    is_burning = word.low == "burn" and (
        word.word(1) == "scar" or (word.is_verb and not word.passage.in_bible)
    )
    if is_burning or any(each.low in listed("further") for each in before(word)):
        return None
    return _MARKS.get(word.low) or (_MARKS.get(word.lemma) if word.is_noun else None)


def _is_known(mark: Token) -> bool:
    """Whether it is "the" or "her" mark, rather than one that may be a further one."""
    back = (word for step in range(1, 6) if (word := mark.beside(-step)))
    start = next((word for word in back if word.tag in ("DT", "PRP$", "POS")), None)
    return start is not None and start.low not in ("a", "an") and not mark.passage.in_bible


def _site(mark: Token) -> Token | None:
    """The part of the body that follows a mark, or else that its clause began with."""
    tokens = mark.passage.tokens if mark.is_supplied else mark.sentence.tokens
    ahead = [word for word in tokens if word.i > mark.i and not word.is_supplied][:_REACH]
    is_located = mark.passage.in_bible or mark.low.endswith("ed")
    for word in takewhile(lambda word: word.lemma not in _BOUNDS, ahead):
        if _is_site(word):
            return word if is_located else None
        is_located |= word.tag == "IN" or word.is_verb
    behind = [word for word in tokens if mark.i - _REACH < word.i < mark.i]
    site = next((w for w in reversed(behind) if _is_site(w) and (w is behind[-1] or _side(w))), None)
    return site if site and (site.dep != "nsubj" or site.head.lemma in ("be", "bear", "have")) else None


def _is_site(word: Token) -> bool:
    return word.lemma in _SITES and word.is_noun and not (word.lemma == "back" and word.word(1) == "of")


def _side(site: Token) -> Token | None:
    """The "left" of "her left upper arm" and "the left side of her neck"."""
    for step in (-1, -2, -3, -4, -5):
        word = site.beside(step)
        if word and word.low in ("left", "right"):
            is_close = step == -1 or (step == -2 and site.word(-1) in ("upper", "lower", "inner"))
            return word if is_close or word.word(1) in ("side", "corner") else None
    return None
