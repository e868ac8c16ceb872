"""The claim of when an event was, how long ago, or how long it lasted."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.claims import Claim
from continuity_ls.reading.clock import TimeOfDay
from continuity_ls.reading.dates import Date
from continuity_ls.reading.durations import Duration
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.time.occasions import Occasion, occasions_at
from continuity_ls.reading.tokens import Token

STATES = frozenset(word for word in lexicon.groups("occasions", "named") if "adj" in lexicon.parts(word))
SAME_CLAUSE = 10  # words


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Timing(Claim):
    """One of `date`, `hour`, `since` and `length` is given."""

    is_fact: ClassVar[bool] = False

    occasion: Occasion
    date: Date | None = None
    days_after: int = 0  # how long after the occasion that date is
    is_in_label: bool = False  # the date is a field's name, as on a timeline
    hour: TimeOfDay | None = None
    since: Duration | None = None
    length: Duration | None = None


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Milestone(Timing):
    """The timing of a birth, a death, a wedding or the like."""

    is_fact: ClassVar[bool] = True


def timings_of(
    event: Token | list[Occasion] | None, at: Token, words: Span, value: str = "", **timing: Any
) -> Iterator[Timing]:
    for occasion in occasions_at(event) if isinstance(event, Token) else event or ():
        stance = modes.stance(occasion.word if occasion.word.is_verb else syntax.verb_of(at))
        if stance.negated and "since" in timing and _is_abstinence(at):
            occasion, stance = (
                replace(occasion, kind=f"last {occasion.word.lemma}", is_once=False),
                stance.given,
            )
        if occasion.word.dep in ("pobj", "dobj") and abs(occasion.word.i - at.i) < SAME_CLAUSE:
            stance = stance.given  # "she never spoke of the fire in 1990"
        elif stance.modal == "will" or (stance.modal == "would" and _is_scheduled(occasion, at)):
            stance = replace(stance, supposed=False)
        own = syntax.phrase(occasion.word) if occasion.word.dep == "pobj" else syntax.clause(occasion.word)
        start = min(words.start, own.start) if occasion.word.sentence is at.sentence else words.start
        family = Milestone if occasion.kind in lexicon.words("occasions", "once") else Timing
        yield family(
            subject=occasion.subject,
            aspect=f"time of {occasion.kind}",
            value=value or words.text,
            token=at,
            span=Span(at.passage, start, max(words.end, occasion.word.end)),
            stance=stance,
            sure=occasion.sure,
            occasion=occasion,
            **timing,
        )


def _is_scheduled(occasion: Occasion, at: Token) -> bool:
    """ "The fair would be on Monday" is the narrator's way of saying that it will."""
    return occasion.word.is_noun and not at.quoted and syntax.verb_of(at) is at.sentence.root


def _is_abstinence(unit: Token) -> bool:
    """ "She had not seen him for ten years" says how long it is since she did."""
    return unit.dep == "pobj" and unit.head.low in ("for", "in")


def event_above(word: Token) -> Token | None:
    """The event that a word is or describes. The parser often hangs a time from the nearest noun."""
    if word.is_verb or word.dep == "acl" or occasions_at(word):
        return word
    return syntax.verb_of(word) if word.dep in ("pobj", "dobj", "acomp", "prep", "advmod", "prt") else None
