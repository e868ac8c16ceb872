"""What is said of a whole person: tall or short, thin or heavy, left-handed or right-handed."""

import re
from collections.abc import Iterator

from continuity_ls.reading import qualities, syntax
from continuity_ls.reading.claims import reads, reads_passages
from continuity_ls.reading.numbers import parse_number
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.readers.traits.describing import listed
from continuity_ls.reading.readers.traits.equated import said_to_be
from continuity_ls.reading.readers.traits.individuals import described, person
from continuity_ls.reading.readers.traits.owners import holder
from continuity_ls.reading.readers.traits.trait import Reading, Slot, Trait
from continuity_ls.reading.tokens import Token

_HEIGHT, _BUILD = Slot("height", "height"), Slot("build", "build")
_STATURE = Slot("stature", "height")  # to the inch
_HANDEDNESS = Slot("handedness", "handedness")
_SHAPES = {word: slot for slot in (_BUILD, _HEIGHT) for word in qualities.table(slot.dimension)}
_FEET = re.compile(
    r"\b(?P<feet>[4-7]|four|five|six|seven)(?:'(?=\d)|[ -](?:feet|foot|ft)\b[ -]?)(?P<inches>\d\d?|[a-z]+)?",
    re.IGNORECASE,
)
_TALL, _SHORT = 71, 63  # inches
_SIDES = ("left", "right")
_WRITING = 0.65  # the chance that someone writes with their better hand, when the story says which


@reads(_SHAPES)
def shape(word: Token) -> Iterator[Trait]:
    """As in "a stout woman" and "he was very tall"; but not "short of breath" or "too short to reach"."""
    is_relative = word.word(1) in ("with", "of", "on", "enough", "for", "to", "-") or word.word(-1) == "too"
    is_compared = word.tag == "JJR" and word.word(2) not in ("anyone", "everyone", "most", "any", "anybody")
    if word.tag[:2] != "JJ" or is_relative or is_compared or _is_of_speech(word):
        return
    if whose := described(word):
        slot, reading = _SHAPES[word.lemma], Reading([word], word, is_literal=word.tag != "JJR")
        yield slot.filled(whose, reading, word.lemma, qualities.families(slot.dimension, word.lemma))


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
        is_height = inches or match["inches"] in ("tall", "high")
        if not (words and is_height and (whose := person(_measured(words[0])))):
            continue
        reading = Reading(words, words[0], is_given=words[0].word(-1) == "not", is_literal=False)
        if inches and not reading.is_given:
            near = [str(int(height) + leeway) for leeway in (0, 1)]
            yield _STATURE.filled(whose, reading, match[0].lower(), near)
        if not _SHORT < height < _TALL:
            yield _HEIGHT.filled(whose, reading, match[0].lower(), ["tall" if height >= _TALL else "short"])


def _measured(number: Token) -> Token | None:
    verb = syntax.verb_of(number)
    return syntax.subject(verb) if verb.lemma in ("be", "stand") else None


@reads({"handed", "hand", "hander"})
def better_hand(word: Token) -> Iterator[Trait]:
    """As in "left-handed" and "wrote with her left hand"."""
    side = word.beside(-2 if word.word(-1) == "-" else -1)
    if side is None or side.low not in _SIDES:
        return
    if word.low != "hand":
        whose = described(word) or person(_copular_subject(side))
    elif word.head.low == "with" and syntax.verb_of(word).lemma in ("write", "sign", "scribble"):
        whose = person(holder(word))
        whose = whose and whose.doubted(_WRITING)
    else:
        return
    if whose:
        reading = Reading([side, word], word, is_literal=word.low == "handed")
        yield _HANDEDNESS.filled(whose, reading, f"{side.low}-handed", [side.low])


def _copular_subject(word: Token) -> Token | None:
    """The parser often takes "left" or "handed" for a verb."""
    back = (each for step in (-1, -2, -3) if (each := word.beside(step)))
    return next((verb.beside(-1) for verb in back if verb.lemma == "be"), None)


@reads({"southpaw", "lefty", "leftie", "handedness"})
def handedness(word: Token) -> Iterator[Trait]:
    if word.low == "handedness":
        whose, sides = person(holder(word)), [each for each in word.sentence.tokens if each.low in _SIDES]
    else:
        whose, sides = person(said_to_be(word)), [word] * word.text.islower()
    if whose and sides:
        side = "right" if sides[0].low == "right" else "left"
        yield _HANDEDNESS.filled(whose, Reading(sides[:1], word, is_literal=False), f"{side}-handed", [side])
