"""What gives the season away: falling snow, bluebells in flower, cicadas."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from continuity_ls.reading import lexicon, modes
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.time.present import STORY
from continuity_ls.reading.tokens import Token

_SIGNS = {
    word: sign["months"]
    for sign in lexicon.data("calendar")["signs"].values()
    for word in sign["words"].split()
}


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class SeasonSign(Claim):
    is_fact: ClassVar[bool] = False

    months: frozenset[int]  # in the north


@reads(_SIGNS)
def sign_of_the_season(word: Token) -> Iterator[SeasonSign]:
    verb = word.head if word.dep == "nsubj" else word
    is_out = verb.lemma == "be" and (verb.word(1) == "out" or verb.sentence.has({"bloom", "flower"}))
    is_shown = (
        word.low in ("snowing", "snowed") or is_out or verb.lemma in lexicon.words("calendar", "showing")
    )
    is_sheltered = word.sentence.has(lexicon.words("calendar", "sheltered"))
    if is_shown and not (is_sheltered or word.passage.in_bible) and modes.stance(verb).happens:
        first, last = _SIGNS[word.lemma]
        span = Span.over(word, verb)
        yield SeasonSign(
            subject=STORY,
            aspect="season",
            value=word.low,
            token=word,
            span=span,
            stance=modes.stance(verb),
            months=frozenset((first + n - 1) % 12 + 1 for n in range((last - first) % 12 + 1)),
        )
