"""Which is someone's better hand."""

from collections.abc import Iterator

from continuity_ls.reading import syntax
from continuity_ls.reading.claims import reads
from continuity_ls.reading.readers.traits.describing import listed
from continuity_ls.reading.readers.traits.equated import said_to_be
from continuity_ls.reading.readers.traits.individuals import described, person
from continuity_ls.reading.readers.traits.owners import holder
from continuity_ls.reading.readers.traits.trait import Reading, Slot, Trait
from continuity_ls.reading.tokens import Token

_HANDEDNESS = Slot("handedness", "handedness")
_SIDES = ("left", "right")
_WRITING = 0.65  # the chance that someone writes with their better hand, when the story says which
_ASIDE = 9  # words


@reads({"handed", "hand", "hander"})
def better_hand(word: Token) -> Iterator[Trait]:
    """As in "left-handed" and "wrote with her left hand"."""
    side = word.beside(-2 if word.word(-1) == "-" else -1)
    if side is None or side.low not in _SIDES:
        return
    if word.low != "hand":
        whose = described(word) or person(_copular_subject(side) or _player(side) or said_to_be(word))
    elif _is_favoured(word):
        whose = person(holder(word))
    elif word.head.low == "with" and syntax.verb_of(word).lemma in ("write", "sign", "scribble"):
        whose = person(holder(word))
        whose = whose and whose.doubted(_WRITING)
    else:
        return
    if whose:
        reading = Reading(
            [side, word], word, word.low == "hand" and _is_favoured(word), is_literal=word.low == "handed"
        )
        yield _HANDEDNESS.filled(whose, reading, f"{side.low}-handed", [side.low])


def _is_favoured(hand: Token) -> bool:
    """As in "her right hand, her bowling hand" and "his left hand, as he did everything"."""
    aside = [hand.word(step) for step in range(2, 2 + _ASIDE)] if hand.word(1) in (",", "—") else [""] * 3
    if aside[0] in ("her", "his", "my"):
        return aside[2] == "hand" and (aside[1] in listed("favoured") or aside[1].endswith("ing"))
    return aside[0] in ("as", "the") and not listed("habitually").isdisjoint(aside)


def _player(side: Token) -> Token | None:
    """As in "she bowled left-handed"."""
    verb = side.beside(-1)
    return syntax.subject(verb) or verb.beside(-1) if verb and verb.lemma in listed("handiwork") else None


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
