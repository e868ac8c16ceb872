"""What someone has on, or bears: clothes, glasses, a scar."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from continuity_ls.memory.appearance import whose
from continuity_ls.memory.appearance.describers import (
    giving,
    is_a_modifier,
    leading,
    opener,
    runs,
    spelt_out,
    text_of,
)
from continuity_ls.memory.appearance.presence import is_former, is_lacking, is_on, is_shed
from continuity_ls.memory.appearance.vocabulary import ACCESSORIES, CLAD, FEATURES, GARMENTS, senses, table
from continuity_ls.memory.values import ABSENT, CLOTHES, NONE, PRESENT, Value
from continuity_ls.memory.wording import ahead, any_listed, behind, lately, listed
from continuity_ls.reading import lexicon
from continuity_ls.reading.passages import Span
from continuity_ls.reading.tokens import Token

_SITES = lexicon.groups("traits", "sites")
_ADJECTIVES = lexicon.groups("clips", "adorned")
_QUALITIES = ("colour", "material", "pattern")
_OBJECTS = ("a", "an", "the", "his", "her", "up")  # what follows a verb
_REACH = 10  # words from a mark to its site


def worn(word: Token) -> Iterator[Value]:
    if (word.low in GARMENTS and _is_a_garment(word)) or (word.low in CLAD and _is_clad(word)):
        yield from _garment(word, word)
    elif word.low in ("one", "ones", "pair", "set", "replacement") and leading(word) and word.word(1) != "of":
        if kind := next((each for each in lately(word) if each.low in GARMENTS), None):
            yield from _garment(word, kind)  # "swaps her cap for a red one"
    elif (word.low in ACCESSORIES or word.low in _ADJECTIVES) and _is_an_accessory(word):
        yield from _accessory(word)
    elif (
        word.low in listed("unmarked")
        and word.sentence.has({*_SITES, "skin"})
        and (owner := whose.topic(word))
    ):
        yield Value(owner.name, "scar", NONE, ABSENT, "scar", word, Span.over(word), is_implied=True)


def _is_clad(adjective: Token) -> bool:
    """As in "black-cloaked" and "cloaked in black". One who is "dressed in black" may wear anything."""
    is_in_a_colour = adjective.word(1) == "in" and adjective.word(2) in table("colour")
    return adjective.word(-1) == "-" or (
        is_in_a_colour and adjective.low not in ("dressed", "coated", "tied")
    )


def _is_a_garment(noun: Token) -> bool:
    """Not so in "dress shoes", "ties a knot" or "the top of the hill"."""
    following, start = noun.word(1), opener(noun)
    if following == "-" or is_a_modifier(noun):
        return False
    is_described = any(giving([leading(noun)], quality) for quality in _QUALITIES)
    if following in table("colour") and (
        whose.is_owned(noun) or any(w.tag == "PRP$" for w in behind(noun, 2))
    ):
        return True
    if noun.low not in FEATURES:
        colour = noun.word(2) if following == "is" else following if noun.word(-1) in ("wears", ",") else ""
        return following != "of" and (is_described or colour in table("colour"))
    is_action = following in _OBJECTS or (noun.is_verb and "verb" in lexicon.parts(noun.low))
    onward = [word.low for word in takewhile(lambda word: word.text.isalpha(), ahead(noun, 6))]
    is_a_colour = (
        noun.word(-1) == "," and bool(onward) and onward[-1] in table("colour")
    )  # "blouse a soft pink"
    is_described = is_described or is_a_colour or (following == "the" and noun.word(2) in listed("shades"))
    return is_described or not is_action or (start is not None and start.tag in ("DT", "PRP$", "POS"))


def _garment(noun: Token, kind: Token) -> Iterator[Value]:
    bearing = kind if whose.is_owned(kind) and not whose.is_owned(noun) else noun
    wearer, is_missing = (
        whose.described(noun) if kind.low in CLAD else whose.bearer(bearing),
        is_lacking(noun),
    )
    if wearer is None or is_former(noun) or not (is_missing or is_on(noun)):
        return
    value = _as_worn(wearer.name, noun, kind)
    if is_missing or is_shed(noun):
        yield replace(value, value=NONE, senses=ABSENT, is_implied=True)
    if not (is_missing or (is_shed(noun) and value.is_implied)):
        yield value


def _as_worn(wearer: str, noun: Token, kind: Token) -> Value:
    name = CLAD.get(kind.low, kind.low)
    place, before, described = GARMENTS[name], leading(noun), runs(noun)
    found = {quality: words for quality in _QUALITIES if (words := giving(described, quality))}
    meant = {sense for quality, words in found.items() for sense in senses(quality, words)}
    if place in listed("outfits") and place != "outfit":
        meant, place = {*meant, f"garment:{place}"}, "outfit"
    after = dict.fromkeys(word for words in found.values() for word in spelt_out(words) if word not in before)
    start = opener(noun)
    return Value(
        wearer,
        "shoes" if place == "shoe" else place,
        f"{text_of([*after, *before]).rstrip(' -')} {name}".strip(),
        PRESENT | meant,
        CLOTHES,
        noun,
        Span.over(*before, noun),
        is_implied=not meant,
        is_news=any_listed(before, "fresh") or (start is not None and start.low in ("a", "an", "another")),
        words=(*before, *after, noun),
    )


def _is_an_accessory(word: Token) -> bool:
    """Not so in "fills two glasses", "masks a yawn" or "a scarred table"."""
    if word.low == "glasses":
        is_tableware = word.word(1) == "of" or any_listed(behind(word, 3), "drinking")
        return not is_tableware and word.word(1) not in listed("trappings")
    if word.low in _ADJECTIVES:
        things = (each for each in ahead(word, 1) if each.is_noun and each.lemma not in _SITES)
        return all(map(whose.is_someone, things))
    is_action = word.is_verb and word.word(1) in _OBJECTS and not leading(word)
    return not is_action and word.word(1) not in listed("trappings")


def _accessory(word: Token) -> Iterator[Value]:
    name = ACCESSORIES.get(word.low) or _ADJECTIVES[word.low]
    site = _site(word) if name in listed("marks") else None
    bearing = site if site and whose.is_owned(site) else word
    owner = whose.described(bearing) if bearing.low in _ADJECTIVES else whose.bearer(bearing)
    if owner is None:
        return
    value = Value(owner.name, name, "yes", PRESENT, name, word, Span.over(word), words=(word,))
    if is_lacking(word) or is_shed(word):
        yield replace(value, value=NONE, senses=ABSENT)
    elif site:
        yield replace(value, value=site.lemma, senses=_at(site), dimension="site", words=(site, word))
    elif is_on(word):
        yield value


def _site(mark: Token) -> Token | None:
    """The part of the body after a mark or, as in "his cheek bears a scar", before it."""
    sides = ahead(mark, _REACH), behind(mark, _REACH)
    near = (word for side in sides for word in takewhile(lambda w: w.low not in (",", "and", "as"), side))
    return next((word for word in near if word.lemma in _SITES and not word.is_verb), None)


def _at(site: Token) -> frozenset[str]:
    """Prose may call one place a cheek or a chin, so the bible gives a region. Two pictures are exact."""
    place, adjoining = _SITES[site.lemma], lexicon.data("traits")["regions"]
    regions = {f"site:{region}" for region, places in adjoining.items() if place in places.split()}
    return PRESENT | regions | ({f"spot:{place}"} if place != "face" else set())
