"""Where a scar, tattoo or birthmark is: "the scar on her left cheek"."""

from collections.abc import Iterator

from canon_store import Change
from continuity_ls.reading import lexicon
from continuity_ls.reading.claims import reads
from continuity_ls.reading.readers.traits.bearers import holder, person
from continuity_ls.reading.readers.traits.describing import before, listed
from continuity_ls.reading.readers.traits.trait import Reading, Trait, source
from continuity_ls.reading.tokens import Token

_MARKS = lexicon.groups("traits", "marks")
_SITES = lexicon.groups("traits", "sites")
_REGIONS = {region: sites.split() for region, sites in lexicon.data("traits")["regions"].items()}
_REACH = 10  # words from a mark to its site


@reads({*_MARKS, "ink"})
def marked_site(word: Token) -> Iterator[Trait]:
    mark = _MARKS.get(word.low) or (_MARKS.get(word.lemma) if word.is_noun else None)
    if word.low == "burn" and ((word.is_verb and not word.passage.in_bible) or word.word(1) == "scar"):
        return
    site = _site(word)
    if not (mark and site) or any(each.low in listed("further") for each in before(word)):
        return
    side = _side(site)
    whose = person(holder(site)) or person(holder(side.head) if side else None) or person(holder(word))
    if whose is None:
        return
    place, is_known = _SITES[site.lemma], _is_known(word)
    yield Trait(
        subject=whose.name,
        aspect=mark,
        value=site.lemma,
        dimension="site",
        families=frozenset(region for region, sites in _REGIONS.items() if place in sites),
        lead=f"{whose.name}'s {mark} is",
        worded=f"on the {site.lemma}",
        sure=whose.sure,
        **source(Reading([site], word, is_known, Change.UNEXPLAINED if is_known else Change.EXPLAINED)),
    )
    if side:
        yield Trait(
            subject=whose.name,
            aspect=f"{mark} on the {place}",
            value=side.low,
            dimension="side",
            families=frozenset({side.low}),
            lead=f"{whose.name}'s {mark} is",
            worded=f"on the {side.low} {'side of the ' * (side.word(1) == 'side')}{site.lemma}",
            sure=whose.sure,
            **source(Reading([side], site, is_known)),
        )


def _is_known(mark: Token) -> bool:
    """Whether it is "the" or "her" mark, rather than one that may be a further one."""
    back = (word for step in range(1, 6) if (word := mark.beside(-step)))
    start = next((word for word in back if word.tag in ("DT", "PRP$", "POS")), None)
    return start is not None and start.low not in ("a", "an") and not mark.passage.in_bible


def _site(mark: Token) -> Token | None:
    """The part of the body that follows a mark, or else that its clause began with."""
    for step in range(1, _REACH):
        word = mark.beside(step)
        if (
            word is None
            or word.low in (";", "and", "with", "as", "while")
            or word.lemma in ("scar", "tattoo")
        ):
            break
        if word.lemma in _SITES and word.is_noun and not (word.lemma == "back" and word.word(1) == "of"):
            is_located = any(each.tag == "IN" or each.is_verb for each in _between(mark, word))
            return word if is_located or word.passage.in_bible else None
    for step in range(-1, -_REACH, -1):
        word = mark.beside(step)
        if word and word.lemma in _SITES and word.is_noun and (step == -1 or _side(word)):
            return word if word.dep != "nsubj" or word.head.lemma in ("be", "bear", "have") else None
    return None


def _between(first: Token, last: Token) -> list[Token]:
    return [word for word in first.sentence.tokens if first.i < word.i < last.i]


def _side(site: Token) -> Token | None:
    """ "Left" in "her left upper arm" and "the left side of her neck"."""
    for step in (-1, -2, -3, -4, -5):
        word = site.beside(step)
        if word and word.low in ("left", "right"):
            is_close = step == -1 or (step == -2 and site.word(-1) in ("upper", "lower", "inner"))
            return word if is_close or word.word(1) in ("side", "corner") else None
    return None
