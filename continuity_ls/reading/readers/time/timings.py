"""When an event was, how long ago, and how long it lasted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from continuity_ls.reading import clock, lexicon, modes, numbers, syntax
from continuity_ls.reading.claims import Claim, reads, reads_passages
from continuity_ls.reading.clock import DAYPARTS, TimeOfDay
from continuity_ls.reading.dates import Date, Part, dates_in, dates_of
from continuity_ls.reading.durations import DAY, UNITS, YEAR, Duration, duration_at
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.passages import Passage, Span
from continuity_ls.reading.readers.time.occasions import Occasion, life_event, occasions_at
from continuity_ls.reading.tokens import Token

_LASTING = {verb.split()[0] for verb in lexicon.words("occasions", "lasting")}
_STRETCHES = frozenset({*DAYPARTS, "day", "year", "end", "middle", "beginning", "start", "month", "week"})
_STATES = frozenset(word for word in lexicon.groups("occasions", "named") if "adj" in lexicon.parts(word))
_GATHERINGS = lexicon.words("occasions", "gatherings")
_SAME_CLAUSE = 10  # words
_DATING = ("on", "in", "during", "at", "of")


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


def _timings(
    event: Token | list[Occasion] | None, at: Token, words: Span, value: str = "", **timing: Any
) -> Iterator[Timing]:
    for occasion in occasions_at(event) if isinstance(event, Token) else event or ():
        stance = modes.stance(occasion.word if occasion.word.is_verb else syntax.verb_of(at))
        if stance.negated and "since" in timing and _is_abstinence(at):
            occasion, stance = (
                replace(occasion, kind=f"last {occasion.word.lemma}", is_once=False),
                stance.given,
            )
        if occasion.word.dep in ("pobj", "dobj") and abs(occasion.word.i - at.i) < _SAME_CLAUSE:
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


def head_of(words: list[Token] | tuple[Token, ...]) -> Token:
    """The word that a phrase hangs by."""
    inside = range(words[0].i, words[-1].i + 1)
    return next(
        word for word in (words[-1], *words[-1].ancestors()) if word.head.i not in inside or word.head is word
    )


def whole_phrase(word: Token) -> Token:
    """From the "May" of "on a night in May", the "night"."""
    while True:
        above = word.head.head if word.dep == "pobj" and word.head.low in ("in", "of") else word.head
        if above is word or above.is_verb or above.lemma not in _STRETCHES:
            return word
        word = above


def _event_above(word: Token) -> Token | None:
    """The event that a word is or describes. The parser often hangs a time from the nearest noun."""
    if word.is_verb or word.dep == "acl" or occasions_at(word):
        return word
    return syntax.verb_of(word) if word.dep in ("pobj", "dobj", "acomp", "prep", "advmod", "prt") else None


def _is_an_event(noun: Token) -> bool:
    return noun.lemma in _GATHERINGS or any(occasion.is_once for occasion in occasions_at(noun))


def _named_day(date: Token) -> Token | None:
    """The "fair" of "that Monday, the day of the fair"."""
    is_caption = date.text.isupper() and date.word(1) == "."  # "MONDAY. THE FAIR."
    following = (
        date.passage.tokens[date.i + 2 : date.i + 7] if is_caption or date.word(1) in (",", "was") else []
    )
    lows = [word.low for word in following]
    if lows[:1] == ["the"] and lows[2:4] == ["of", "the"] and lows[1] in _STRETCHES:
        return next(iter(syntax.objects_of(following[1], "of")), following[-1])
    return following[1] if is_caption and lows[:1] == ["the"] and lows[2:3] == ["."] else None


def _dated_event(phrase: Token) -> Token | None:
    if phrase.dep == "conj" or (any(dates_in(other.text) for other in phrase.kids("conj"))):
        return None
    if phrase.dep == "pobj":
        preposition, above = phrase.head.low, phrase.head.head
        if (noun := phrase.head.beside(-1)) and noun.dep == "pobj" and _is_an_event(noun):
            above = noun
        is_state = preposition == "since" and any(word.low in _STATES for word in above.subtree())
        if preposition == "of" and above.lemma in _GATHERINGS:
            return None  # "the meeting of 9 May" is told from others by its date
        is_state |= preposition == "since" and above.low == "stood"
        is_plan = preposition == "for" and above.lemma in ("set", "schedule", "plan", "fix")
        return _event_above(above) if preposition in _DATING or is_state or is_plan else None
    if phrase.dep == "appos":
        return phrase.head if occasions_at(phrase.head) else None
    if phrase.dep == "attr" and (day := syntax.subject(phrase.head)) and day.lemma in (*_STRETCHES, "date"):
        return day.child("relcl") or next(iter(syntax.objects_of(day, "of")), None)
    if (
        phrase.dep == "attr"
        and (event := syntax.subject(phrase.head))
        and event.is_noun
        and _is_an_event(event)
    ):
        return event
    return phrase.head if phrase.dep in ("npadvmod", "attr", "dobj", "oprd", "advmod") else None


@reads_passages
def dates_of_events(passage: Passage) -> Iterator[Timing]:
    for date, words in dates_of(passage):
        days, event = _event_at(date, words)
        yield from _timings(event, words[0], Span(passage, date.start, date.end), date=date, days_after=days)
    for date in dates_in(passage.paragraph.label)[:1]:
        if verb := _entry_verb(passage, 0):
            label = passage.paragraph.label[date.start : date.end]
            yield from _timings(verb, verb, Span(passage, -1, verb.end), label, date=date, is_in_label=True)


def _event_at(date: Date, words: list[Token]) -> tuple[int, Token | None]:
    """The event that a date is given for, and how many days after it the date is."""
    passage, phrase = words[0].passage, whole_phrase(head_of(words))
    if passage.in_bible and words[0].word(-1) in ("born", "died"):
        return 0, words[0].beside(-1)
    is_entry = passage.in_bible and date.start == 0 and words[0].word(-3) != "'s"  # and no field's value
    if is_entry and words[-1].word(1) in (".", ",", "-", "—", "–"):
        return 0, _entry_verb(passage, date.end)
    if event := _named_day(words[-1]) or _named_day(phrase):
        return 0, event
    if event := _day_before_date(words[0]):
        return 0, event
    is_adrift = phrase.dep in ("nmod", "compound") and "on" in (words[0].word(-1), words[0].word(-2))
    return _relative_day(phrase) or (0, syntax.verb_of(phrase) if is_adrift else _dated_event(phrase))


def _day_before_date(date: Token) -> Token | None:
    """The "fire" of "the night of the fire, March 9", and the "race" of "race day, a Monday"."""
    leading = (date.beside(-step) for step in (1, 2, 3))
    comma = next((word for word in leading if word is None or word.low not in ("the", "a", "in", "on")), None)
    if comma is None or comma.low != ",":
        return None
    if comma.word(-4) in _STRETCHES and (comma.word(-3), comma.word(-2)) == ("of", "the"):
        return comma.beside(-1)
    return comma.beside(-2) if comma.word(-1) in ("day", "night") else None


@reads_passages
def dates_of_a_life(passage: Passage) -> Iterator[Timing]:
    """In a note: "Saul Brandt (1941–2010)", "b. 1950"."""
    text = passage.paragraph.text
    for date, words in dates_of(passage) if passage.in_bible else ():
        before, after = text[: date.start], text[date.end :]
        is_birth = re.search(r"\bb\. ?$", before) or (
            before.endswith("(") and re.match(r" ?[-–—] ?\d{4}\)", after)
        )
        is_death = re.search(r"\bd\. ?$|\(\d{4} ?[-–—] ?$", before)
        people = [t for t in words[0].sentence.tokens if t.i < words[0].i and t.entity and t.entity.is_named]
        if (is_birth or is_death) and people and people[-1].entity and people[-1].entity.kind is Kind.PERSON:
            event = life_event("birth" if is_birth else "death", people[-1])
            yield from _timings(event, words[0], Span(passage, date.start, date.end), date=date)


def _entry_verb(passage: Passage, start: int) -> Token | None:
    """What an entry on a timeline tells of."""
    own = [token for token in passage.tokens if token.start >= start and not token.is_supplied]
    first = [token for token in own if token.is_noun or token.is_verb]
    first = [token for token in first if token.sentence is first[0].sentence]
    verbs = (token for token in first if token.is_verb and token.dep not in ("aux", "auxpass", "amod"))
    return next(verbs, None) or next((token for token in first if token.dep != "compound"), None)


def _relative_day(phrase: Token) -> tuple[int, Token] | None:
    """In "the day after the party was a Sunday": one day, and the party."""
    for link in phrase.sentence.find(("after", "before")):
        unit = link.beside(-1)
        event = link.head if link.dep == "mark" else link.child("pobj")
        if event is phrase.head:  # read as "after [the party was a Sunday]"
            event = next((noun for noun in reversed(event.kids("nsubj")) if noun.i > link.i), None)
        is_unit = unit and unit.lemma in (*DAYPARTS, "day", "week") and abs(unit.i - phrase.i) < _SAME_CLAUSE
        counted = duration_at(unit) if unit and is_unit else None
        if is_unit and event and (counted is None or counted.is_exact):
            days = round(counted.minutes / DAY) if counted else 7 if link.word(-1) == "week" else 1
            return days if link.low == "after" else -days, event
    return None


@reads(clock.is_cue)
def hours_of_events(word: Token) -> Iterator[Timing]:
    hour = clock.time_at(word)
    if hour and hour.words[0].word(-1) == "at" and (hour.is_exact or word.low in ("dawn", "dusk", "sunset")):
        at = hour.words[0].beside(-1)
        if at and (event := _event_above(at.head)):
            yield from _timings(event, word, hour.span, hour=hour)


@reads(UNITS)
def lengths_and_lapses(unit: Token) -> Iterator[Timing]:
    duration = duration_at(unit)
    if duration is None or not (duration.number or duration.is_exact):
        return
    following = duration.words[-1].beside(1)
    words = duration.span
    if following and following.low == "ago":
        words = Span.over(*duration.words, following)
        yield from _timings(_event_above(following.head), unit, words, since=duration)
    elif following and (since := _since(unit, following)):
        yield from _timings(since, unit, words, f"{words.text} ago", since=duration)
    elif following and following.low in _STATES:
        yield from _timings(following, unit, words, f"{words.text} ago", since=duration)
    elif unit.word(-1) == "-":
        yield from _timings(unit.head if unit.head.is_noun else None, unit, words, length=duration)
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
        yield from _timings([wedding], word, since.span, f"{years:g} years ago", since=since)


@reads({"last", "this", "yesterday"})
def recent_milestones(word: Token) -> Iterator[Timing]:
    """ "He died last night", "she married this spring"."""
    noun = word if word.low == "yesterday" else word.beside(1)
    unit = _recurrence(noun) if noun and word.word(-1) not in ("the", "before", "until") else None
    if noun and unit and noun.dep == "npadvmod":
        lately = Duration(1, unit, 0, 2 * UNITS[unit], (word, noun))
        timings = _timings(_event_above(noun.head), noun, lately.span, since=lately)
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
        yield from _timings(spent_on[0] if spent_on else verb, unit, duration.span, length=duration)
    elif verb.lemma in _LASTING and (subject := syntax.subject(verb)) and subject.is_noun:
        yield from _timings(subject, unit, duration.span, length=duration)
    elif any(aux.lemma == "have" for aux in syntax.auxiliaries(verb)):
        yield from _timings(verb, unit, duration.span, f"{duration.span.text} ago", since=duration)
    elif unit.dep != "attr" and verb.lemma != "die":
        yield from _timings(verb, unit, duration.span, length=duration)
