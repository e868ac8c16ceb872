"""Someone's height in feet and inches."""

import re
from collections.abc import Iterator

from continuity_ls.reading import syntax
from continuity_ls.reading.claims import reads_passages
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.numbers import parse_number
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.readers.traits.describing import listed
from continuity_ls.reading.readers.traits.physique import HEIGHT
from continuity_ls.reading.readers.traits.sitters import back_from, described_apart, sitter
from continuity_ls.reading.readers.traits.trait import Bearer, Reading, Sign, Slot, Trait
from continuity_ls.reading.tokens import Token

_STATURE = Slot("stature", "height")  # to the inch
_FEET = re.compile(
    r"\b(?P<feet>[4-7]|four|five|six|seven)(?:'(?=\d)|[ -](?:feet|foot|ft)\b[ -]?)(?P<inches>\d\d?|[a-z]+)?",
    re.IGNORECASE,
)
_TALL, _SHORT = 71, 64  # inches
_ROUND = 5  # inches that "six feet" may be out by
_UPRIGHT = ("tall", "high", "nothing")
_ROUGHLY = listed("roughly") | listed("before_heights")


@reads_passages
def feet_and_inches(passage: Passage) -> Iterator[Trait]:
    """As in "six feet tall" and "five foot two"."""
    text = passage.paragraph.text
    for match in _FEET.finditer(text) if passage.in_bible or "feet" in text or "foot" in text else ():
        inches = parse_number(match["inches"] or "")
        words = [
            token
            for token in passage.tokens
            if match.start() <= token.start < match.end() and not token.is_supplied
        ]
        if not (words and (whose := _measured(words, bool(inches) or match["inches"] in _UPRIGHT))):
            continue
        height = int(12 * (parse_number(match["feet"]) or 0) + (inches or 0))
        is_under = words[0].word(-1) == "not"
        is_given = is_under or syntax.verb_of(words[0]).low == "being"
        reading, value = Reading(words, words[0], is_given, is_literal=False), match[0].lower()
        if not is_under:
            near = range(height, height + 2) if inches else range(height - _ROUND, height + _ROUND + 2)
            yield _STATURE.filled(whose, reading, value, map(str, near), Trait if inches else Sign)
        is_bounded = words[0].word(-1) in (("over", "above") if height < _TALL else ("under", "below", "not"))
        if not (_SHORT < height < _TALL or is_bounded):
            yield HEIGHT.filled(whose, reading, value, ["tall" if height >= _TALL else "short"])


def _measured(words: list[Token], is_plain: bool) -> Bearer | None:
    """Whose height it is. A bare "six feet" is one only if nothing else follows."""
    first, last, verb = words[0], words[-1], syntax.verb_of(words[0])
    is_bare = last.low in ("feet", "foot") and last.word(1) in (",", ".", ";", "")
    is_barefoot = last.low == "in" and last.word(2) in ("stockings", "socks", "stockinged")
    if not (is_plain or is_bare or is_barefoot):
        return None
    whose = sitter(syntax.subject(verb)) if verb.lemma in ("be", "stand") else None
    start = next((word for word in back_from(first) if word.low not in _ROUGHLY), None)
    if whose is None and start and start.tag == "PRP$":
        whose = sitter(start)  # "his full six feet"
    elif whose is None and is_plain and last.low != "high" and (start is None or start.low == ","):
        whose = sitter(described_apart(start) if start else syntax.subject(first.sentence.root))
    return whose if whose and whose.entity.kind is Kind.PERSON else None
