"""The words that describe a part of the body or a garment, wherever they stand.

A description is there to say how people look, so this reads more freely than a novel's readers may.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from continuity_ls.memory.appearance.vocabulary import (
    CLAD,
    FEATURES,
    GARMENTS,
    PARTS,
    VALUES,
    families,
    table,
)
from continuity_ls.memory.wording import ahead, behind, is_listed, listed
from continuity_ls.reading import lexicon
from continuity_ls.reading.readers.traits.describing import descriptions
from continuity_ls.reading.tokens import Token

_JOINERS = (",", "and", "or", "/", "yet")
_ASIDES = (",", "—", "–", ":", "(", "and")
_REACH = 11  # words after a noun


def runs(noun: Token) -> list[Sequence[Token]]:
    """Each run of words that may describe a noun, the surest first."""
    before, after = leading(noun), _trailing(noun)
    is_remade = noun.sentence.has(listed("remaking")) and noun.word(1) != "and"  # "dyes her black hair red"
    portion = _portion_of(noun)
    parsed = [each.words for each in descriptions(noun) if _is_remote(each.words, noun)]
    nearest = (after, before) if is_remade else (before, after)
    inferred = _stray(noun), _styled(noun), _fronted(noun), _shared(noun)
    return [*_updated(noun), *nearest, leading(portion) if portion else [], *parsed, *inferred]


def giving(described: Iterable[Sequence[Token]], dimension: str) -> list[Token]:
    """The first words to give a value in one dimension: "ice-blue", but not "red-rimmed"."""
    for run in described:
        if found := [word for word in run if families(dimension, word) and _is_of_the_whole(word, dimension)]:
            firm = [word for word in found if word.low not in listed("loose") | listed("moods")] or found
            return [word for at, word in enumerate(firm) if word.i - firm[0].i <= 2 * at]
    return []


def spelt_out(words: Sequence[Token]) -> list[Token]:
    """Some words with the rest of their compounds, and any shade: "pale ice-blue" for "blue"."""
    first, last = words[0], words[-1]
    while first.word(-1) == "-" and (earlier := first.beside(-2)):
        first = earlier
    if first.word(-1) in listed("degrees"):
        first = first.beside(-1) or first
    while last.word(1) == "-" and last.word(2) not in listed("endings") and (later := last.beside(2)):
        last = later
    return first.passage.tokens[first.i : last.i + 1]


def text_of(words: Iterable[Token]) -> str:
    return " ".join(word.low for word in words).replace(" - ", "-").replace(" ,", ",")


def leading(noun: Token) -> list[Token]:
    """The words that lead up to a noun: "long, ice-blond" in "her long, ice-blond hair"."""
    run = list(takewhile(_leads_up, behind(noun)))
    stop = noun.beside(-len(run) - 1)
    if stop and (stop.low in FEATURES or (stop.is_verb and not is_listed(stop, "wearing"))):
        run = list(takewhile(lambda word: word.low not in _JOINERS, run))  # "eyes blue, long hair"
    while run and run[-1].low in _JOINERS:
        run.pop()
    return run[::-1] if run and run[0].low not in _JOINERS else []


def opener(noun: Token) -> Token | None:
    """The article, owner or preposition before a noun's phrase; also across "her mop of curls"."""
    portion = _portion_of(noun)
    return opener(portion) if portion else noun.beside(-len(leading(noun)) - 1)


def is_a_modifier(word: Token) -> bool:
    """Whether it only says what kind of garment follows: "frock coat", "evening gown"."""
    following = word.beside(1)
    is_a_garment = (
        following is not None and following.low in GARMENTS and following.word(1) not in ("her", "him")
    )
    return is_a_garment and (word.low in GARMENTS or word.low in listed("occasions"))


def _leads_up(word: Token) -> bool:
    if word.low == ",":
        return (earlier := word.beside(-1)) is not None and _is_in_a_series(earlier)
    if "'s" in (word.low, word.word(1)):  # "a white chef's jacket"
        owner = word.beside(-1) if word.low == "'s" else word
        return owner is not None and owner.text.islower() and owner.word(-1) in table("colour")
    if word.low == "and" and not _is_in_a_compound(word):  # not so in "a black bob and amber eyes"
        earlier = word.beside(-1)
        return (
            earlier is not None
            and earlier.low not in PARTS
            and (earlier.low in VALUES or not earlier.is_noun)
        )
    if is_a_modifier(word):
        return True
    if word.low in _JOINERS or _is_in_a_compound(word) or (word.low == "down" and word.word(1) in GARMENTS):
        return True
    if _is_named(word) or word.low in FEATURES or word.low in listed("bounds"):
        return False
    is_action = word.is_verb and word.dep in ("ROOT", "conj", "advcl")
    is_adjective = word.tag[:2] in ("JJ", "RB") or ("adj" in lexicon.parts(word.low) and not is_action)
    return word.low in VALUES or is_adjective or word.dep in ("amod", "compound", "nmod")


def _is_in_a_series(word: Token) -> bool:
    is_whole = word.low in listed("endings") or (
        word.low in listed("known_by_hair") and word.word(2) in table("colour")
    )
    is_stuff = word.is_noun and lexicon.category(word.low) in ("substance", "artifact", "food", "phenomenon")
    is_a_thing = (is_stuff or word.low == "light") and word.word(-1) in (
        "a",
        "an",
        "the",
    )  # "stirs the coffee, blue eyes down"
    is_adjective = word.tag in ("VBN", "VBG") or (word.tag == "JJ" and lexicon.parts(word.low) != {"noun"})
    return not (is_whole or is_a_thing) and (word.low in VALUES or is_adjective or word.low == "length")


def _is_in_a_compound(word: Token) -> bool:
    return "-" in (word.low, word.word(1), word.word(-1))


def _is_named(word: Token) -> bool:
    return word.is_named and word.low not in ("it", "its")


def _portion_of(noun: Token) -> Token | None:
    portion = noun.beside(-len(leading(noun)) - 2)
    if portion and (portion.low, portion.word(1)) == ("of", "a"):  # "a high croak of a voice"
        return portion.beside(-1) if noun.low == "voice" else None
    return portion if portion and portion.word(1) == "of" and _is_a_portion(portion) else None


def _is_a_portion(noun: Token) -> bool:
    return noun.lemma in lexicon.words("traits", "portions") or noun.lemma in listed("portions")


def _trailing(noun: Token) -> list[Token]:
    """What is said of a noun after it: "gleams like copper", ", a startling green", "is deep and rough"."""
    words = takewhile(lambda word: not _ends_description(word), _without_similes(ahead(noun, _REACH)))
    return [word for word in _still_so(words) if not _describes_another(word)]


def _without_similes(words: Iterable[Token]) -> Iterator[Token]:
    """Leaves out the well of "deep as a well, and rough"."""
    has_value = is_simile = False
    for word in words:
        is_simile = (is_simile and word.low not in _JOINERS) or (has_value and word.low in ("as", "like"))
        has_value = has_value or word.low in VALUES
        if not is_simile or word.low in FEATURES:
            yield word


def _still_so(words: Iterable[Token]) -> Iterator[Token]:
    """Leaves out the black of "once black, now grey" and "from black to grey"."""
    is_past = False
    for word in words:
        is_past = is_listed(word, "bygone") or (is_past and word.low not in (",", "to", "now", "but"))
        if not is_past:
            yield word


def _ends_description(word: Token) -> bool:
    if _is_in_a_compound(word):
        return word.word(2) in FEATURES or word.word(2) in listed("endings")
    if word.low in _ASIDES:
        verbs = (each for each in ahead(word, 1) if each.tag in ("VBZ", "VBG"))
        return any(verb.lemma != "be" and verb.low not in VALUES for verb in verbs)
    if word.low == "the":
        return not any(each.low in listed("shades") or each.low == "same" for each in ahead(word, 2))
    return _is_named(word) or word.low in FEATURES or _leads_elsewhere(word.low)


def _leads_elsewhere(word: str) -> bool:
    return word in listed("bounds") and word not in listed("links")


def _describes_another(word: Token) -> bool:
    """As "blue" does in "eyes scanning blue water", but not in "eyes like blue water"."""
    if any(each.low in FEATURES and word in leading(each) for each in ahead(word, 4)):
        return True
    others = (each for each in ahead(word) if not (each.low in VALUES or each.tag in ("JJ", "HYPH")))
    noun = next(others, None)
    if noun is None or noun.low in listed("shades") or _is_a_portion(noun):
        return False
    before = {each.lemma for each in behind(word, 3)}
    is_likeness = bool(before & {"like", "of"}) or before >= {"be", "a"}
    is_thing = noun.is_noun and "noun" in lexicon.parts(noun.low) and not noun.low.endswith("ing")
    return noun.low in FEATURES or (is_thing and not is_likeness)


def _stray(noun: Token) -> list[Token]:
    """Values further on that describe nothing else: "her hair, in this weather, could pass for brown"."""
    onward = list(_still_so(takewhile(_keeps_the_subject, [*ahead(noun), *_taking_up(noun)])))
    link = next((at for at, word in enumerate(onward) if word.lemma in listed("linking")), len(onward))
    stuff = [word for word in onward if word.word(-1) == "in" and word.word(1) in table("material")]
    if noun.word(1) == "in" and (noun.low in GARMENTS or noun.low in CLAD):  # "a coat in navy blue"
        stuff += [word for word in ahead(noun, 4) if word.low in VALUES and not _describes_another(word)]
    added = (word for word in onward[:link] if word.word(-1) == "," and word.word(1) in (".", ",", "as"))
    return [*stuff, *filter(_stands_free, [*onward[link:], *added])]


def _updated(noun: Token) -> list[list[Token]]:
    """What it is now, where its old look comes first: "her hair, black in the last shot, is red"."""
    onward = list(takewhile(_keeps_the_subject, ahead(noun)))
    link = next((word for word in onward if word.low in ("is", "are", "now")), None)
    earlier = [*leading(noun), *(word for word in onward if link and word.i < link.i)]
    is_stale = any(is_listed(word, "earlier") for word in earlier)
    return [_trailing(link)] if link and is_stale else []


def _shared(noun: Token) -> list[Token]:
    """What it has from the feature before it: "brown hair and eyes", "a red coat and matching hat"."""
    is_matching = any(word.low == "matching" for word in leading(noun)) or (noun.word(1), noun.word(2)) == (
        "to",
        "match",
    )
    is_paired = (noun.word(-2), noun.word(-1), noun.low) == ("hair", "and", "eyes")
    other = next((word for word in behind(noun) if word.low in FEATURES), None)
    return leading(other) if other and (is_matching or is_paired) else []


def _styled(noun: Token) -> list[Token]:
    """As in "her hair is pulled into a grey knot"."""
    onward = takewhile(_keeps_the_subject, ahead(noun, _REACH) if noun.low == "hair" else [])
    return next((leading(word) for word in onward if _is_a_portion(word) and word.word(1) != "of"), [])


def _fronted(noun: Token) -> list[Token]:
    """As in "grey were her eyes"."""
    first = noun.sentence.tokens[0]
    is_next = not any(word.low in FEATURES for word in behind(noun))
    return [first] if is_next and first.word(1) in ("is", "are", "was", "were") else []


def _keeps_the_subject(word: Token) -> bool:
    return not (
        word.low in FEATURES or word.low in ("he", "she", "who") or (word.tag, word.dep) == ("NNP", "nsubj")
    )


def _stands_free(word: Token) -> bool:
    is_placed = word.word(-1) != "for" and _leads_elsewhere(word.word(-1))
    return word.low in VALUES and not (is_placed or word.word(-1) == "the" or _describes_another(word))


def _taking_up(noun: Token) -> list[Token]:
    """The next sentence, if it begins with "it" or "they"."""
    passage = noun.passage
    later = [
        sentence for each in passage.setting.passages[passage.index :][:2] for sentence in each.sentences
    ]
    following = later[noun.sentence.index + 1 :][:1]
    return [word for each in following if each.tokens[0].low in ("it", "they") for word in each.tokens]


def _is_remote(words: Sequence[Token], noun: Token) -> bool:
    """Whether only the parse could find them, and no other feature stands between to claim them."""
    if not words or words[0].i == noun.i + 1 or words[-1].i == noun.i - 1:
        return False
    between = ahead(noun, max(words[0].i - noun.i, 0))
    return not any(word.low in FEATURES and word.word(-2) != noun.low for word in between)


def _is_of_the_whole(word: Token, dimension: str) -> bool:
    joined = word.beside(2) if word.word(1) == "-" else None
    if joined is None or families(dimension, joined) or joined.low in listed("shades"):
        return not (word.low in ("long", "straight", "high", "low") and word.word(1) in listed("ways"))
    return joined.low in listed("endings") or joined.low in CLAD or not joined.low.endswith(("ed", "lit"))
