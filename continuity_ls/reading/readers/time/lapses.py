"""How long ago an event was, and how long it lasted."""

from collections.abc import Iterator

from continuity_ls.reading import lexicon, modes, numbers, syntax
from continuity_ls.reading.claims import reads
from continuity_ls.reading.clock import DAYPARTS
from continuity_ls.reading.dates import Part, dates_in
from continuity_ls.reading.durations import DAY, UNITS, YEAR, Duration, duration_at
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.time.occasions import Occasion
from continuity_ls.reading.readers.time.timings import STATES, Timing, event_above, timings_of
from continuity_ls.reading.tokens import Token

_LASTING = {verb.split()[0] for verb in lexicon.words("occasions", "lasting")}


@reads(UNITS)
def lengths_and_lapses(unit: Token) -> Iterator[Timing]:
    duration = duration_at(unit)
    if duration is None or not (duration.number or duration.is_exact):
        return
    following = duration.words[-1].beside(1)
    words = duration.span
    if following and following.low == "ago":
        words = Span.over(*duration.words, following)
        yield from timings_of(event_above(following.head), unit, words, since=duration)
    elif following and (since := _since(unit, following)):
        yield from timings_of(since, unit, words, f"{words.text} ago", since=duration)
    elif following and following.low in STATES:
        yield from timings_of(following, unit, words, f"{words.text} ago", since=duration)
    elif unit.word(-1) == "-":
        yield from timings_of(unit.head if unit.head.is_noun else None, unit, words, length=duration)
    elif following is None or following.low not in ("old", "later", "after", "before", "earlier", "a", "of"):
        yield from _for_how_long(unit, duration)


@reads({"anniversary"})
def anniversary(word: Token) -> Iterator[Timing]:
    """ "It is our tenth anniversary"."""
    last = word.beside(-2 if word.word(-1) == "wedding" else -1)
    found = numbers.number_at(last) if last and numbers.is_ordinal(last.low) else None
    if found and found[1][0].word(-1) in ("our", "their") and word.dep == "attr":
        years, words = found
        since = Duration(years, "year", (years - 0.5) * YEAR, (years + 0.5) * YEAR, tuple(words))
        wedding = Occasion("the wedding", "wedding", word, 0.9)
        yield from timings_of([wedding], word, since.span, f"{years:g} years ago", since=since)


@reads({"last", "this", "yesterday"})
def recent_milestones(word: Token) -> Iterator[Timing]:
    """ "He died last night", "she married this spring"."""
    noun = word if word.low == "yesterday" else word.beside(1)
    unit = _recurrence(noun) if noun and word.word(-1) not in ("the", "before", "until") else None
    if noun and unit and noun.dep == "npadvmod":
        lately = Duration(1, unit, 0, 2 * UNITS[unit], (word, noun))
        timings = timings_of(event_above(noun.head), noun, lately.span, since=lately)
        yield from (timing for timing in timings if timing.occasion.is_once)


def _recurrence(noun: Token) -> str | None:
    """The unit in which a time comes round: a year for "spring", a week for "Friday"."""
    if noun.lemma in UNITS and UNITS[noun.lemma] >= DAY:
        return noun.lemma
    if noun.lemma in DAYPARTS or noun.low == "yesterday":
        return "day"
    dates = dates_in(noun.text)
    return None if not dates else "year" if dates[0][Part.WEEKDAY] is None else "week"


def _since(unit: Token, following: Token) -> Token | None:
    """The event in "it is six years since she left"."""
    link = following.beside(1) if following.low == "now" else following
    if link is None or link.low != "since":
        return None
    return link.head if link.dep == "mark" else link.child("pobj", "pcomp")


def _for_how_long(unit: Token, duration: Duration) -> Iterator[Timing]:
    is_for = unit.dep == "pobj" and unit.head.low in (
        ("for", "in") if modes.stance(unit).negated else ("for",)
    )
    if not (is_for or unit.dep in ("npadvmod", "dobj", "attr")):
        return
    verb = unit.child("relcl") or syntax.verb_of(unit)  # "Nine days that storm went on"
    if verb.lemma in ("spend", "serve") and unit.dep != "pobj":
        spent_on = syntax.objects_of(verb, "on") or syntax.objects_of(unit, "on")
        yield from timings_of(spent_on[0] if spent_on else verb, unit, duration.span, length=duration)
    elif verb.lemma in _LASTING and (subject := syntax.subject(verb)) and subject.is_noun:
        yield from timings_of(subject, unit, duration.span, length=duration)
    elif any(aux.lemma == "have" for aux in syntax.auxiliaries(verb)):
        yield from timings_of(verb, unit, duration.span, f"{duration.span.text} ago", since=duration)
    elif unit.dep != "attr" and verb.lemma != "die":
        yield from timings_of(verb, unit, duration.span, length=duration)
