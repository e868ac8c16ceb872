"""What is said of a whole person: tall or short, thin or heavy."""

import re
from collections.abc import Iterator

from continuity_ls.reading import lexicon, qualities, syntax
from continuity_ls.reading.claims import reads, reads_passages
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.numbers import parse_number
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.readers.traits.describing import before, listed, opener
from continuity_ls.reading.readers.traits.equated import said_to_be
from continuity_ls.reading.readers.traits.individuals import person, picked_out
from continuity_ls.reading.readers.traits.sitters import (
    back_from,
    described_apart,
    owner_of_part,
    portrayed,
    sitter,
)
from continuity_ls.reading.readers.traits.trait import Bearer, Reading, Sign, Slot, Trait
from continuity_ls.reading.tokens import Token

_HEIGHT, _BUILD = Slot("height", "height"), Slot("build", "build")
_STATURE = Slot("stature", "height")  # to the inch
_SHAPES = {word: slot for slot in (_BUILD, _HEIGHT) for word in qualities.table(slot.dimension)}
_FEET = re.compile(
    r"\b(?P<feet>[4-7]|four|five|six|seven)(?:'(?=\d)|[ -](?:feet|foot|ft)\b[ -]?)(?P<inches>\d\d?|[a-z]+)?",
    re.IGNORECASE,
)
_TALL, _SHORT = 71, 63  # inches
_UPRIGHT = ("tall", "high", "nothing")
_ROUGHLY = listed("roughly") | {
    "well",
    "not",
    "barely",
    "just",
    "fully",
    "all",
    "of",
    "being",
    "at",
    "a",
    "good",
}
_EVERYONE = ("everyone", "everybody", "rest", "all", "tallest")
_SIZES = lexicon.groups("traits", "sizes")
_SUGGESTED = 0.85  # the chance that a big man is tall, or a thin face a thin person's


@reads(_SHAPES)
def shape(word: Token) -> Iterator[Trait]:
    """As in "a stout woman" and "he was very tall"; but not "short of breath" or "too short to reach"."""
    is_relative = word.word(1) in ("with", "of", "on", "enough", "for", "to", "-") or word.word(-1) == "too"
    is_compared = word.tag == "JJR" and word.word(2) not in ("anyone", "everyone", "most", "any", "anybody")
    is_listed = (
        word.word(-1) == "," and word.word(1) in (",", "and") and word.low == word.lemma
    )  # however tagged
    if not (word.tag[:2] == "JJ" or is_listed) or is_relative or is_compared or _is_of_speech(word):
        return
    if whose := portrayed(word):
        slot, reading = _SHAPES[word.lemma], Reading([word], word, is_literal=word.tag != "JJR")
        yield slot.filled(whose, reading, word.lemma, qualities.families(slot.dimension, word.lemma))


@reads(_SIZES.keys() - _SHAPES.keys())
def size(word: Token) -> Iterator[Trait]:
    """As in "a huge fellow", "a small woman" and "a giant of a man"."""
    is_likened = word.word(1) == "of" and word.word(2) == "a"
    ahead = (each for step in range(1, 15) if (each := word.beside(step)))
    noun = next((each for each in ahead if each.low in listed("adults")), None)
    if noun is None or not (noun.i == word.i + 3 if is_likened else word in before(noun)):
        return
    start = opener(word if is_likened else noun)
    # "My dear little woman" says nothing of size.
    is_fond = word.low == "little" and (word.quoted or word.word(-1) not in ("a", "the", ","))
    if start is None or start.tag != "DT" or is_fond or word.tag == "JJR" or word.word(1) == "-":
        return
    if whose := sitter(said_to_be(word) if is_likened else None) or sitter(noun):
        whose = whose if whose.is_stranger or is_likened else picked_out(whose, noun, word)
        reading = Reading([word], word, is_literal=False)
        yield _HEIGHT.filled(whose.doubted(_SUGGESTED), reading, word.low, [_SIZES[word.lemma]], Sign)


@reads(listed("flesh"))
def flesh(noun: Token) -> Iterator[Trait]:
    """As in "his bony face" and "her plump arms"."""
    table = qualities.table("build")
    words = [word for word in before(noun) if word.low in table and word.word(1) != "-"]
    if words and noun.is_noun and (whose := owner_of_part(noun)):
        reading = Reading(words[:1], noun, is_given=True, is_literal=False)
        yield _BUILD.filled(whose.doubted(_SUGGESTED), reading, words[0].low, table[words[0].low], Sign)


def _is_of_speech(word: Token) -> bool:
    """As in a note's "Short, clipped sentences"."""
    nearby = word.passage.sentences[word.sentence.index :][:2]
    return word.low == "short" and word.start == 0 and any(each.has(listed("wording")) for each in nearby)


@reads_passages
def stature(passage: Passage) -> Iterator[Trait]:
    """As in "six feet tall" and "five foot two"."""
    text = passage.paragraph.text
    for match in _FEET.finditer(text) if passage.in_bible or "feet" in text or "foot" in text else ():
        inches = parse_number(match["inches"] or "")
        words = [
            token
            for token in passage.tokens
            if match.start() <= token.start < match.end() and not token.is_supplied
        ]
        height = 12 * (parse_number(match["feet"]) or 0) + (inches or 0)
        if not (words and (whose := _measured(words, is_plain=bool(inches) or match["inches"] in _UPRIGHT))):
            continue
        reading = Reading(words, words[0], is_given=words[0].word(-1) == "not", is_literal=False)
        if inches and not reading.is_given:
            near = [str(int(height) + leeway) for leeway in (0, 1)]
            yield _STATURE.filled(whose, reading, match[0].lower(), near)
        if not _SHORT < height < _TALL:
            yield _HEIGHT.filled(whose, reading, match[0].lower(), ["tall" if height >= _TALL else "short"])


def _measured(words: list[Token], is_plain: bool) -> Bearer | None:
    """Whose height it is. A bare "six feet" is one only if nothing else follows."""
    first, last, verb = words[0], words[-1], syntax.verb_of(words[0])
    is_bare = last.low in ("feet", "foot") and last.word(1) in (",", ".", ";", "")
    if not (
        is_plain or is_bare or (last.low == "in" and last.word(2) in ("stockings", "socks", "stockinged"))
    ):
        return None
    whose = sitter(syntax.subject(verb)) if verb.lemma in ("be", "stand") else None
    if whose is None and last.low != "high":
        start = next((word for word in back_from(first) if word.low not in _ROUGHLY), None)
        is_set_off = start is None or start.low == ","
        whose = sitter(described_apart(start or first)) if is_set_off and is_plain else None
    return whose if whose and whose.entity.kind is Kind.PERSON else None


@reads({"tower"})
def towering(verb: Token) -> Iterator[Trait]:
    """As in "she towered over the others"."""
    over = verb.child("prep") if verb.is_verb and verb.word(1) in ("over", "above") else None
    is_all = over is not None and any(word.is_plural or word.low in _EVERYONE for word in over.subtree()[:5])
    if is_all and (whose := person(syntax.subject(verb))):
        reading = Reading([verb], verb, is_literal=False)
        yield _HEIGHT.filled(whose.doubted(_SUGGESTED), reading, "towering", ["tall"], Sign)
