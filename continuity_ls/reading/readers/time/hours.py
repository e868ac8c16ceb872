"""The time of day in a scene: by the clock, the slugline or the light."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from continuity_ls.reading import clock, modes, syntax
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.clock import DAYPARTS, TimeOfDay
from continuity_ls.reading.readers.time.present import PASSING, STORY, Manner
from continuity_ls.reading.tokens import Token
from continuity_ls.workspace.documents import Form

_DAYLIGHT = (4.5, 21)
_NIGHT_SKY = (16.5, 31)
_DARK = (22, 27)  # what a slugline means by NIGHT
_SHINING = re.compile(r"shine|beat|blaze|pour|stream|glare|slant|burn|lie|warm|hang|stand|flood|be")


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Hour(Claim):
    is_fact: ClassVar[bool] = False

    time: TimeOfDay
    manner: Manner
    is_sunlit: bool = False


def _hour(word: Token, time: TimeOfDay, manner: Manner, is_sunlit: bool = False) -> Hour:
    return Hour(
        subject=STORY,
        aspect="time of day",
        value=time.span.text,
        token=word,
        span=time.span,
        stance=modes.stance(word),
        time=time,
        manner=manner,
        is_sunlit=is_sunlit,
    )


def _between(hours: tuple[float, float] | list[float], *words: Token) -> TimeOfDay:
    return TimeOfDay(hours[0] * 60, hours[1] * 60, words)


@reads(clock.is_cue)
def time_is_told(word: Token) -> Iterator[Hour]:
    time = None if word.passage.in_bible else clock.time_at(word)
    if time is None or not modes.stance(word).is_so:
        return
    following = word.beside(1)
    if word.passage.paragraph.form is Form.SLUG:
        yield _hour(word, _between(_DARK, word) if word.low == "night" else time, Manner.STATED)
    elif following and following.lemma in PASSING["light"] and word.low in DAYPARTS:
        if modes.stance(word).happens and word.low != "night":
            time = TimeOfDay(time.earliest, time.latest, (word, following))
            yield _hour(word, time, Manner.IN_PASSING)
    elif (time.is_exact or not _qualifies_an_hour(word)) and (manner := _manner(time)):
        yield _hour(word, time, manner)


def _qualifies_an_hour(part: Token) -> bool:
    """As the "morning" of "eight in the morning" does."""
    hours = (clock.time_at(word) for step in range(-5, 0) if (word := part.beside(step)))
    return any(hour and part in hour.words for hour in hours)


def _manner(time: TimeOfDay) -> Manner | None:
    head = syntax.head_of(sorted(time.words, key=lambda word: word.i))
    verb, first = syntax.verb_of(head), time.words[0]
    subject, stance = syntax.subject(verb), modes.stance(head)
    lead = next(
        (first.word(-n) for n in (1, 2, 3) if first.word(-n) not in ("a", "the", "about", "nearly")), ""
    )
    is_now = verb.tag in ("VBZ", "VBP") if head.quoted else not stance.long_ago
    if lead == ":" and time.is_exact and verb.sentence.has(PASSING["timepieces"]):
        return Manner.STATED
    if not verb.is_verb:
        return Manner.STATED if time.is_exact and not head.quoted and not lead else None
    if subject and is_now and (subject.low == "it" or subject.lemma in PASSING["timepieces"]):
        is_said = verb.lemma in ("be", "strike", "chime", "say", "read", "show", "ring")
        if is_said and lead not in (
            "at",
            "by",
            "until",
            "till",
            "before",
            "after",
            "for",
            "in",
            "of",
            "that",
        ):
            return Manner.STATED
    is_moved = lead in ("at", "by", "until", "till", "that", "next", "following", "toward", "towards", "in")
    return Manner.MOVED_TO if is_moved and stance.happens else None


@reads({"sun", "sunlight", "sunshine"})
def the_sun_is_seen(sun: Token) -> Iterator[Hour]:
    verb = sun.head
    is_timed = sun.word(-1) in DAYPARTS
    if sun.passage.in_bible or is_timed or sun.dep != "nsubj" or not modes.stance(verb).happens:
        return
    action = f"{verb.lemma} {syntax.particle(verb) or verb.word(1)}"
    words = (sun, verb)
    if re.match(r"set|sink|dip|(?:go|come) down", action):
        yield _hour(sun, _between(DAYPARTS["sunset"], *words), _how_seen(verb))
    elif re.match(r"rise|come up", action):
        yield _hour(sun, _between(DAYPARTS["sunrise"], *words), _how_seen(verb))
    elif (
        _SHINING.fullmatch(verb.lemma)
        and not verb.sentence.has({"go", "low", "below"})
        and action != "be down"
    ):
        yield _hour(sun, _between(_DAYLIGHT, *words), Manner.IN_PASSING, is_sunlit=True)


@reads({"moonlight", "starlight", "star"})
def the_night_sky_is_seen(light: Token) -> Iterator[Hour]:
    verb = light.head
    is_out = light.dep == "nsubj" and (verb.lemma in ("shine", "twinkle", "glitter") or verb.word(1) == "out")
    if (is_out or light.lemma != "star") and not light.passage.in_bible and modes.stance(light).happens:
        yield _hour(light, _between(_NIGHT_SKY, light), Manner.IN_PASSING)


def _how_seen(verb: Token) -> Manner:
    """ "The sun rose" moves the story on, and so does "the sun was setting when they came home"."""
    is_timing = verb.tag != "VBG" or verb.sentence.has(
        {"when", "as", "by", "before", "until", "already", "now"}
    )
    return Manner.MOVED_TO if is_timing else Manner.IN_PASSING
