"""What day it is in the story."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.claims import Claim, reads_passages
from continuity_ls.reading.dates import Date, Part, dates_of
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.passages import Passage, Span
from continuity_ls.reading.readers.time.datings import whole_phrase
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


def is_dateline(passage: Passage) -> bool:
    """Whether a paragraph is a heading in all but form: "Whitby, 3 May 1917", "Ten years earlier"."""
    text, form = passage.paragraph.text, passage.paragraph.form
    if form is not Form.PROSE:
        return form in (Form.HEADING, Form.SLUG)
    is_short = len(text) <= _LONGEST_DATELINE and "“" not in text
    return is_short and not any(token.is_verb and token.text.islower() for token in passage.tokens)


def is_spoken(word: Token) -> bool:
    """A script's caption stands in quotes, but nobody says it."""
    return word.quoted and word.passage.paragraph.form is not Form.SLUG


@reads_passages
def date_of_the_action(passage: Passage) -> Iterator[Now]:
    for date, words in () if passage.in_bible else dates_of(passage):
        is_habit = words[0].low.endswith("days") or words[0].word(-1) in ("every", "each", "last")
        found = (Manner.STATED, 0) if _heads(passage, words) else _manner(date, words)
        if found and not is_habit:
            span = Span(passage, date.start, date.end)
            stance = Stance() if _heads(passage, words) else modes.stance(syntax.head_of(words))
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
    return not is_spoken(words[0]) and (opens or is_dateline(passage))


def _manner(date: Date, words: list[Token]) -> tuple[Manner, int] | None:
    """How a date is put as the present one, and how many days ahead of the present it is."""
    if words[-1].word(1) in ("-", "–") and words[-1].word(2).isdigit():  # "1902-1970"
        return None
    head = syntax.head_of(words)
    stance = modes.stance(head)
    if (words[0].word(-2), words[0].word(-1)) == ("it", "being") and not stance.earlier:
        return Manner.STATED, 0
    if not stance.is_so or stance.long_ago or stance.mode is modes.Mode.REMEMBERED:
        return None
    if (ahead := _days_ahead(words)) is not None:
        return Manner.STATED, ahead
    verb = syntax.verb_of(head)
    is_present = any(word.tag in ("VBZ", "VBP") for word in (verb, *verb.kids("aux")))
    is_weather = _describes_the_weather(words[-1])
    has_set_in = is_weather and words[-1].head.dep == "nsubj"  # "the June heat had come"
    if (stance.earlier and not has_set_in) or (head.quoted and not is_present):
        return None
    if _is_announced(head, verb):
        is_jump = any(word.i > head.i for word in verb.sentence.find(("before", "until", "by")))
        return Manner.MOVED_TO if is_jump else Manner.STATED, 0
    if head.quoted:
        is_on_record = date[Part.WEEKDAY] is not None and date[Part.DAY]
        return (Manner.MOVED_TO, 0) if is_on_record else None
    lead = _lead(words[0])
    is_this = "this" in (words[0].word(-1), words[0].word(-2)) and date[Part.WEEKDAY] is not None
    if is_this or (lead and (lead.low in ("later", "being") or lead.word(-1) in ("next", "following"))):
        return Manner.STATED, 0
    if is_weather:
        return Manner.IN_PASSING, 0
    return (Manner.MOVED_TO, 0) if _times_the_action(words[0], whole_phrase(head), verb) else None


def _lead(first: Token) -> Token | None:
    before = (first.beside(-step) for step in (1, 2, 3))
    return next((word for word in before if word is None or word.low not in (",", "the", "a", "(")), None)


def _days_ahead(words: list[Token]) -> int | None:
    """ "Tomorrow is Friday", "today, the ninth of May"."""
    lead, phrase = _lead(words[0]), whole_phrase(syntax.head_of(words))
    subject = syntax.subject(phrase.head) if phrase.head.lemma == "be" else None
    if subject and subject.low in _NEAR_DAYS:
        return _NEAR_DAYS[subject.low]
    if lead and lead.low == "'s" and not words[-1].word(1).isalpha():
        return _NEAR_DAYS.get(lead.word(-1))
    return _NEAR_DAYS.get(lead.low) if lead and words[0].word(-1) == "," else None


def _is_announced(head: Token, verb: Token) -> bool:
    """ "It was Monday", "the next day was the ninth of May"."""
    subject = syntax.subject(verb)
    if verb.lemma != "be" or subject is None or whole_phrase(head).head is not verb:
        return False
    return subject.low in ("it", "date", "year") or subject.word(-1) in ("next", "following", "this")


def _times_the_action(first: Token, phrase: Token, verb: Token) -> bool:
    """ "On Monday she left", "Tuesday dawned"."""
    preposition = phrase.head.low if phrase.dep == "pobj" else ""
    has_come = phrase.dep == "nsubj" and verb.lemma in ("come", "dawn", "arrive", "bring")
    is_adverbial = phrase.dep == "npadvmod" or bool({preposition, first.word(-1)} & {"on", "in", "by"})
    is_main = verb.dep in ("ROOT", "conj") or not first.word(-1)
    return (has_come or is_adverbial) and is_main and verb.lemma != "bear"


def _describes_the_weather(word: Token) -> bool:
    noun = word.beside(1)
    is_definite = noun is not None and any(det.low == "the" for det in noun.kids("det"))
    return bool(noun and is_definite and noun.lemma in PASSING["weather"] and not noun.is_plural)
