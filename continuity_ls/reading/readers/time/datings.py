"""On what date, or at what hour, an event was."""

import re
from collections.abc import Iterator

from continuity_ls.reading import clock, lexicon, syntax
from continuity_ls.reading.claims import reads, reads_passages
from continuity_ls.reading.clock import DAYPARTS
from continuity_ls.reading.dates import Date, dates_in, dates_of
from continuity_ls.reading.durations import DAY, duration_at
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.passages import Passage, Span
from continuity_ls.reading.readers.time.occasions import life_event, occasions_at
from continuity_ls.reading.readers.time.timings import SAME_CLAUSE, STATES, Timing, event_above, timings_of
from continuity_ls.reading.tokens import Token

_STRETCHES = frozenset({*DAYPARTS, "day", "year", "end", "middle", "beginning", "start", "month", "week"})
_GATHERINGS = lexicon.words("occasions", "gatherings")
_DATING = ("on", "in", "during", "at", "of")


@reads_passages
def dates_of_events(passage: Passage) -> Iterator[Timing]:
    for date, words in dates_of(passage):
        days, event = _event_at(date, words)
        yield from timings_of(
            event, words[0], Span(passage, date.start, date.end), date=date, days_after=days
        )
    for date in dates_in(passage.paragraph.label)[:1]:
        if verb := _entry_verb(passage, 0):
            label = passage.paragraph.label[date.start : date.end]
            yield from timings_of(verb, verb, Span(passage, -1, verb.end), label, date=date, is_in_label=True)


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
        people = [t for t in words[0].sentence.tokens if t.i < words[0].i and t.is_named]
        if (is_birth or is_death) and people and people[-1].entity and people[-1].entity.kind is Kind.PERSON:
            event = life_event("birth" if is_birth else "death", people[-1])
            yield from timings_of(event, words[0], Span(passage, date.start, date.end), date=date)


@reads(clock.is_cue)
def hours_of_events(word: Token) -> Iterator[Timing]:
    hour = clock.time_at(word)
    if hour and hour.words[0].word(-1) == "at" and (hour.is_exact or word.low in ("dawn", "dusk", "sunset")):
        at = hour.words[0].beside(-1)
        if at and (event := event_above(at.head)):
            yield from timings_of(event, word, hour.span, hour=hour)


def whole_phrase(word: Token) -> Token:
    """From the "May" of "on a night in May", the "night"."""
    while True:
        above = word.head.head if word.dep == "pobj" and word.head.low in ("in", "of") else word.head
        if above is word or above.is_verb or above.lemma not in _STRETCHES:
            return word
        word = above


def _event_at(date: Date, words: list[Token]) -> tuple[int, Token | None]:
    """The event that a date is given for, and how many days after it the date is."""
    passage, phrase = words[0].passage, whole_phrase(syntax.head_of(words))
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


def _entry_verb(passage: Passage, start: int) -> Token | None:
    """What an entry on a timeline tells of."""
    own = [token for token in passage.tokens if token.start >= start and not token.is_supplied]
    first = [token for token in own if token.is_noun or token.is_verb]
    first = [token for token in first if token.sentence is first[0].sentence]
    verbs = (token for token in first if token.is_verb and token.dep not in ("aux", "auxpass", "amod"))
    return next(verbs, None) or next((token for token in first if token.dep != "compound"), None)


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


def _day_before_date(date: Token) -> Token | None:
    """The "fire" of "the night of the fire, March 9", and the "race" of "race day, a Monday"."""
    leading = (date.beside(-step) for step in (1, 2, 3))
    comma = next((word for word in leading if word is None or word.low not in ("the", "a", "in", "on")), None)
    if comma is None or comma.low != ",":
        return None
    if comma.word(-4) in _STRETCHES and (comma.word(-3), comma.word(-2)) == ("of", "the"):
        return comma.beside(-1)
    return comma.beside(-2) if comma.word(-1) in ("day", "night") else None


def _relative_day(phrase: Token) -> tuple[int, Token] | None:
    """In "the day after the party was a Sunday": one day, and the party."""
    for link in phrase.sentence.find(("after", "before")):
        unit = link.beside(-1)
        event = link.head if link.dep == "mark" else link.child("pobj")
        if event is phrase.head:  # read as "after [the party was a Sunday]"
            event = next((noun for noun in reversed(event.kids("nsubj")) if noun.i > link.i), None)
        is_unit = unit and unit.lemma in (*DAYPARTS, "day", "week") and abs(unit.i - phrase.i) < SAME_CLAUSE
        counted = duration_at(unit) if unit and is_unit else None
        if is_unit and event and (counted is None or counted.is_exact):
            days = round(counted.minutes / DAY) if counted else 7 if link.word(-1) == "week" else 1
            return days if link.low == "after" else -days, event
    return None


def _dated_event(phrase: Token) -> Token | None:
    if phrase.dep == "conj" or (any(dates_in(other.text) for other in phrase.kids("conj"))):
        return None
    if phrase.dep == "pobj":
        preposition, above = phrase.head.low, phrase.head.head
        if (noun := phrase.head.beside(-1)) and noun.dep == "pobj" and _is_an_event(noun):
            above = noun
        is_state = preposition == "since" and any(word.low in STATES for word in above.subtree())
        if preposition == "of" and above.lemma in _GATHERINGS:
            return None  # "the meeting of 9 May" is told from others by its date
        is_state |= preposition == "since" and above.low == "stood"
        is_plan = preposition == "for" and above.lemma in ("set", "schedule", "plan", "fix")
        return event_above(above) if preposition in _DATING or is_state or is_plan else None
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


def _is_an_event(noun: Token) -> bool:
    return noun.lemma in _GATHERINGS or any(occasion.is_once for occasion in occasions_at(noun))
