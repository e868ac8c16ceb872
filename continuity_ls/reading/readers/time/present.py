"""The story's own calendar: what day it is, and when the bible says it is all set."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.claims import Claim, reads_passages
from continuity_ls.reading.dates import Date, Part, dates_in, dates_of
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.passages import Passage, Span
from continuity_ls.reading.readers.time.timings import head_of, whole_phrase
from continuity_ls.reading.tokens import Token
from continuity_ls.workspace.documents import Form

STORY = "the story"
PASSING = {name: frozenset(listed.split()) for name, listed in lexicon.data("time")["passing"].items()}
_NEAR_DAYS = {"today": 0, "tonight": 0, "tomorrow": 1, "yesterday": -1}
_LONGEST_DATELINE = 60  # characters


class Manner(Enum):
    STATED = auto()  # "It was Monday"
    MOVED_TO = auto()  # "On Monday she left"
    IN_PASSING = auto()  # "the January snow"


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Now(Claim):
    """The date of the action."""

    is_fact: ClassVar[bool] = False

    date: Date
    manner: Manner
    days_ahead: int = 0  # 1 in "tomorrow is Friday"


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Period(Claim):
    """When the bible says that the story is set."""

    date: Date
    is_whole: bool  # all of it, rather than its opening
    is_in_label: bool = False


def is_dateline(passage: Passage) -> bool:
    """Whether a paragraph is a heading in all but form: "Whitby, 3 May 1917", "Ten years earlier"."""
    text, form = passage.paragraph.text, passage.paragraph.form
    if form is not Form.PROSE:
        return form in (Form.HEADING, Form.SLUG)
    is_short = len(text) <= _LONGEST_DATELINE and "“" not in text
    return is_short and not any(token.is_verb and token.text.islower() for token in passage.tokens)


@reads_passages
def date_of_the_action(passage: Passage) -> Iterator[Claim]:
    if passage.in_bible:
        yield from _period(passage)
        return
    for date, words in dates_of(passage):
        is_habit = words[0].low.endswith("days") or words[0].word(-1) in ("every", "each", "last")
        found = (Manner.STATED, 0) if _heads(passage, words) else _manner(date, words)
        if found and not is_habit:
            span = Span(passage, date.start, date.end)
            stance = Stance() if _heads(passage, words) else modes.stance(head_of(words))
            yield Now(
                subject=STORY,
                aspect="year" if date[Part.YEAR] else "date",
                value=span.text,
                token=words[0],
                span=span,
                stance=stance,
                date=date,
                manner=found[0],
                days_ahead=found[1],
            )


def _heads(passage: Passage, words: list[Token]) -> bool:
    """Whether a date is a dateline, or opens an entry in a diary."""
    opens = words[0].i == 0 and words[-1].word(1) in (".", ":", "—", "")
    return not words[0].quoted and (opens or is_dateline(passage))


def _manner(date: Date, words: list[Token]) -> tuple[Manner, int] | None:
    head = head_of(words)
    phrase, verb = whole_phrase(head), syntax.verb_of(head)
    stance = modes.stance(head)
    if not stance.is_so or stance.long_ago or stance.mode is modes.Mode.REMEMBERED:
        return None
    is_present = verb.tag in ("VBZ", "VBP") or any(aux.tag in ("VBZ", "VBP") for aux in verb.kids("aux"))
    subject = syntax.subject(verb)
    if words[0].word(-1) == "'s" and words[0].word(-2) in _NEAR_DAYS and not words[-1].word(1).isalpha():
        return Manner.STATED, _NEAR_DAYS[words[0].word(-2)]
    if verb.lemma == "be" and subject and phrase.head is verb and phrase is not subject:
        if subject.low in _NEAR_DAYS:
            return Manner.STATED, _NEAR_DAYS[subject.low]
        is_day = subject.low in ("it", "date", "year") or subject.word(-1) in ("next", "following", "this")
        if is_day and not stance.earlier and (is_present or not head.quoted):
            is_jump = any(
                word.low in ("before", "until", "by") and word.i > head.i for word in verb.sentence.tokens
            )
            return Manner.MOVED_TO if is_jump else Manner.STATED, 0
    before = next(
        (words[0].beside(-n) for n in (1, 2, 3) if words[0].word(-n) not in (",", "the", "a", "(")), None
    )
    if before and before.low in _NEAR_DAYS and words[0].word(-1) == ",":
        return Manner.STATED, _NEAR_DAYS[before.low]
    if stance.earlier or (
        head.quoted and not (is_present and date[Part.WEEKDAY] is not None and date[Part.DAY])
    ):
        return None
    if before and (before.low == "later" or before.word(-1) in ("next", "following")):
        return Manner.STATED, 0
    if _describes_the_weather(words[-1]):
        return Manner.IN_PASSING, 0
    has_come = phrase.dep == "nsubj" and verb.lemma in ("come", "dawn", "arrive", "bring")
    is_fronted = has_come or phrase.dep == "npadvmod" or words[0].word(-1) in ("on", "in", "by")
    is_fronted |= phrase.dep == "pobj" and phrase.head.low in ("on", "in", "by")
    is_main = verb.dep in ("ROOT", "conj") or head.quoted or not words[0].word(-1)
    return (Manner.MOVED_TO, 0) if is_fronted and is_main and verb.lemma != "bear" else None


def _describes_the_weather(word: Token) -> bool:
    noun = word.beside(1)
    is_definite = noun is not None and any(det.low == "the" for det in noun.kids("det"))
    return bool(noun and is_definite and noun.lemma in PASSING["weather"] and not noun.is_plural)


def _period(passage: Passage) -> Iterator[Period]:
    label = passage.paragraph.label
    is_field = re.fullmatch(
        r"(?:setting|set(?: in)?|when|season|(?:time )?period|(?:current )?year|present(?: day)?)",
        label.lower(),
    )
    is_field = is_field if not (passage.topic and passage.topic.kind == "person") else None
    for sentence in passage.sentences:
        text = repr(sentence).lower()
        is_set = re.search(r"\b(?:takes? place|set|spans?|covers?|happens?|opens?|begins?|starts?)\b", text)
        is_about_it = is_set and (
            sentence.has(PASSING["works"]) or re.match(r"(?:alex (?:is |was )?)?(?:set|takes place)", text)
        )
        if not (is_about_it or (is_field and not sentence.index)) or sentence.has({"before", "ago", "after"}):
            continue
        dates = [(date, False) for date, words in dates_of(passage) if words[0].sentence is sentence]
        dates += [(date, True) for date in dates_in(label)]
        for date, is_in_label in dates[:1]:
            yield Period(
                subject=STORY,
                aspect="setting",
                value=(label if is_in_label else passage.paragraph.text)[date.start : date.end],
                token=sentence.root,
                span=Span(passage, -1 if is_in_label else sentence.tokens[0].start, sentence.tokens[-1].end),
                stance=Stance(),
                date=date,
                is_whole=len(dates) == 1 and not sentence.has({"open", "begin", "start", "from", "to"}),
                is_in_label=is_in_label,
            )
