"""Hair, eyes and voice."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile

from continuity_ls.memory.appearance import whose
from continuity_ls.memory.appearance.describers import giving, leading, opener, runs, spelt_out, text_of
from continuity_ls.memory.appearance.lengths import reach
from continuity_ls.memory.appearance.presence import is_lacking
from continuity_ls.memory.appearance.vocabulary import FEATURES, PARTS, VALUES, families, senses, table
from continuity_ls.memory.values import Value
from continuity_ls.memory.wording import ahead, any_listed, behind, lately, listed
from continuity_ls.reading import lexicon
from continuity_ls.reading.entities import Entity
from continuity_ls.reading.passages import Span
from continuity_ls.reading.tokens import Token

_ATTRIBUTES = {
    "hair": {"hair colour": "hair_colour", "hair length": "hair_length", "hair texture": "hair_texture"},
    "eyes": {"eye colour": "eye_colour"},
    "voice": {"voice pitch": "pitch", "voice timbre": "timbre"},
    "beard": {"beard colour": "hair_colour"},
}
_ENDINGS = {
    "haired": "hair",
    "headed": "hair",
    "maned": "hair",
    "tressed": "hair",
    "eyed": "eyes",
    "voiced": "voice",
    "bearded": "beard",
}


def looks(word: Token) -> Iterator[Value]:
    """The values that hang on one word, such as "hair", "red-haired", "blonde" or "baritone"."""
    if word.low in _ENDINGS and word.word(-1) == "-":
        compound = [each for each in leading(word) if each.word(1) == "-"]
        yield from _values(_ENDINGS[word.low], word, [compound], whose.described(word))
    elif noun := word if word.low in PARTS and _is_a_part(word) else _left_out(word):
        part = PARTS[noun.low]
        yield from _values(part, word, [*runs(word), [word]], whose.bearer(word, part in ("eyes", "voice")))
    elif word.low == "head" and (whose.is_owned(word) or word.word(-1) in listed("hair_only")):
        yield from _values("hair", word, [leading(word)], whose.bearer(word))
    elif (word.low in listed("known_by_hair") and _stands_alone(word)) or _is_said_of_someone(word):
        yield from _values("hair", word, [[*leading(word), word]], whose.described(word))
    elif word.lemma in listed("speaking") and not word.sentence.has({"voice"}):
        yield from _values("voice", word, [_manner(word)], whose.topic(word, is_in_use=True))
    elif word.low.endswith("ly") or word.low in listed("aloud"):
        yield from _said(word)


def _said(adverb: Token) -> Iterator[Value]:
    """ "Answers gruffly" can bear out a gruff voice, but not establish one."""
    is_aloud = adverb.low in listed("aloud") or lexicon.category(adverb.head.lemma, "verb") == "communication"
    stems = table("timbre").keys() & {adverb.low[:-2], adverb.low[:-1], f"{adverb.low[:-3]}y"}
    if is_aloud and stems and (owner := whose.topic(adverb, is_in_use=True)):
        meant, span = frozenset(f"timbre:{each}" for each in table("timbre")[min(stems)]), Span.over(adverb)
        yield Value(owner.name, "voice timbre", min(stems), meant, "timbre", adverb, span, is_implied=True)


def _values(
    part: str, noun: Token, described: Sequence[Sequence[Token]], owner: Entity | None
) -> Iterator[Value]:
    if owner is None or is_lacking(noun):
        return
    others = {f"-{ending}" for ending in _ENDINGS if _ENDINGS[ending] != part}
    own = [[word for word in run if word.word(1) + word.word(2) not in others] for run in described]
    for attribute, dimension in _ATTRIBUTES[part].items():
        if found := giving(own, dimension):  # a blue-eyed blonde has no blue hair
            words = spelt_out(found)
            yield Value(
                owner.name,
                attribute,
                _as_a_length(words, min(families(dimension, found[0])))
                if dimension == "hair_length"
                else text_of(words),
                senses(dimension, found),
                dimension,
                words[-1],
                Span.over(*words),
                is_news=_is_news(noun, words[0]),
                words=(*words, noun),
            )
        elif dimension == "hair_length" and (reached := next(reach(noun), None)):
            length, place = reached
            words = spelt_out([place])
            text = _as_a_length(words, length) if words[1:] else length
            meant, span = frozenset({f"{dimension}:{length}"}), Span.over(*words)
            yield Value(owner.name, attribute, text, meant, dimension, place, span, words=(*words, noun))


def _as_a_length(words: Sequence[Token], length: str) -> str:
    """ "Bob hair" would tell a generator less than "short bob hair"."""
    return text_of(words) if length in text_of(words) else f"{length} {text_of(words)}"


def _is_news(noun: Token, value: Token) -> bool:
    """As in "comes home with pink hair", "her new green eyes" and "it turns her hair white"."""
    is_revealed = not whose.is_owned(noun) and any_listed(behind(noun), "revealing")
    is_result = value.i > noun.i and noun.sentence.has(listed("remaking"))
    is_meant = any_listed(leading(noun), "fresh") or any_listed(noun.sentence.tokens, "lasting")
    return is_revealed or is_result or is_meant


def _is_a_part(noun: Token) -> bool:
    """Not so in "hair ribbon", "grey waves" or "eyes the door"."""
    if noun.word(1) in listed("trappings"):
        return False
    if noun.low in FEATURES:
        return noun.word(1) not in ("the", "a", "an") or not noun.is_verb or bool(leading(noun))
    if noun.low == "eye":  # "a black eye" is a bruise
        return (
            noun.word(-1) != "black"
            and noun.word(1) != "-"
            and not (noun.is_verb or noun.sentence.has({"scar"}))
        )
    is_certain = whose.is_owned(noun) or noun.sentence.has({PARTS[noun.low]})
    return noun.word(1) != "of" and (is_certain or _is_described_as_one(noun))


def _is_described_as_one(noun: Token) -> bool:
    before, start = leading(noun), opener(noun)
    if noun.lemma == "wave":
        return any(word.low in listed("hair_only") - {"grey", "gray"} for word in before)
    is_borne = start is None or start.low == "," or any_listed([start, *behind(start, 1)], "wearing")
    has_value = any(giving([before], dimension) for dimension in _ATTRIBUTES[PARTS[noun.low]].values())
    return is_borne or (has_value and noun.low not in listed("commonplace"))


def _left_out(verb: Token) -> Token | None:
    """The part that goes without saying in "Ada's eyes are blue; Bo's are green"."""
    is_had = verb.low in ("has", "with") and verb.word(1) in VALUES and verb.word(2) in (".", "ones")
    if not is_had and (verb.low not in ("is", "are") or verb.word(-1) not in ("'s", "his", "hers")):
        return None
    return next((word for word in lately(verb) if word.low in PARTS and word.low in FEATURES), None)


def _stands_alone(word: Token) -> bool:
    """Whether "blonde" is said of a person, rather than of a wig or a beard."""
    nouns = (each for each in ahead(word, 1) if each.is_noun or each.low == "-")
    things = (each for each in nouns if not whose.may_be_a_verb(each.low))
    sides = (takewhile(lambda w: w.low not in (",", "with"), s) for s in (ahead(word, 4), behind(word, 4)))
    is_of_a_part = any(each.low in PARTS for side in sides for each in side)
    return all(map(whose.is_someone, things)) and not is_of_a_part


def _is_said_of_someone(colour: Token) -> bool:
    """As in "Ada is ginger" and "grey at the temples"."""
    if colour.low not in {"fair", *listed("hair_only")} or colour.sentence.has(PARTS.keys() & FEATURES):
        return False
    subject = next(
        (word for word in behind(colour) if word.tag != "RB" and word.lemma not in ("be", "go")), None
    )
    is_of_someone = subject is not None and (whose.is_someone(subject) or subject.low in ("he", "she"))
    is_alone = colour.word(1) in (".", ",", "now", "and") and subject is not colour.beside(-1)
    return colour.word(3) == "temples" or (is_of_someone and is_alone)


def _manner(verb: Token) -> list[Token]:
    """As in "speaks, deep and gruff"."""
    onward = dropwhile(lambda word: word.is_named or word.low in (":", "out", "up"), ahead(verb, 6))
    words = list(takewhile(lambda word: word.tag in ("JJ", "RB", ",", "CC") or word.low in VALUES, onward))
    return words if words and not any(each.is_noun for each in ahead(words[-1], 1)) else []
