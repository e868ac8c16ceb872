"""When the bible says that the story is set."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from continuity_ls.reading.claims import Claim, reads_passages
from continuity_ls.reading.dates import Date, Part, dates_in, dates_of
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.passages import Passage, Span
from continuity_ls.reading.readers.time.present import PASSING, STORY
from continuity_ls.reading.tokens import Sentence

_FIELD = re.compile(
    r"setting|set(?: in)?|when|season|(?:time )?period|(?:current )?year|present(?: day)?", re.I
)
_IS_SET = re.compile(r"\b(?:takes? place|set|spans?|covers?|happens?|opens?|begins?|starts?)\b", re.I)
_NO_SUBJECT = re.compile(r"set |takes place|the year is |it is (?:the \w+ of |\w+ )?\d{4}\b", re.I)
_PLACED = re.compile(r"(?:[A-Z][\w' -]{2,30}, ){1,2}(?:the )?")
_OPENING = 3  # paragraphs


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Period(Claim):
    date: Date
    is_whole: bool  # all of the story, rather than its opening
    is_dateline: bool = False  # "Lahore, May 1947" gives the year of a story, but only its first month


@reads_passages
def period_of_the_story(passage: Passage) -> Iterator[Period]:
    label, text = passage.paragraph.label, passage.paragraph.text
    for sentence in filter(_gives_the_setting, passage.sentences if passage.in_bible else ()):
        words = Span.over(*sentence.tokens)
        dates = [(date, text) for date, own in dates_of(passage) if own[0].sentence is sentence]
        dates += [(date, label) for date in dates_in(label)]
        for date, source in dates[:1]:
            yield Period(
                subject=STORY,
                aspect="setting",
                value=source[date.start : date.end],
                token=sentence.root,
                span=Span(passage, -1, words.end) if source is label else words,
                stance=Stance(),
                date=date,
                is_whole=len(dates) == 1 and not sentence.has({"open", "begin", "start", "from", "to"}),
                is_dateline=_is_a_dateline(passage),
            )


def _is_a_dateline(passage: Passage) -> bool:
    """Whether a note opens with a place and a date, and nothing else: "Lahore, 1947"."""
    text = passage.paragraph.text
    dates = [date for date in dates_in(text) if date[Part.YEAR]]
    if not dates or passage.paragraph.label or (passage.topic and passage.topic.kind is Kind.PERSON):
        return False
    is_closed = text[dates[0].end : dates[0].end + 1] in ("", ".")
    names_someone = any(word.entity and word.entity.gender for word in passage.sentences[0].tokens)
    return is_closed and bool(_PLACED.fullmatch(text[: dates[0].start])) and not names_someone


def _gives_the_setting(sentence: Sentence) -> bool:
    passage, text = sentence.passage, Span.over(*sentence.tokens).text
    is_about_someone = passage.topic is not None and passage.topic.kind is Kind.PERSON
    is_field = not (sentence.index or is_about_someone) and _FIELD.fullmatch(passage.paragraph.label)
    is_said = _NO_SUBJECT.match(text) or (sentence.has(PASSING["works"]) and _IS_SET.search(text))
    opens = passage.index < _OPENING and not sentence.index and _is_a_dateline(passage)
    return bool(is_field or is_said or opens) and not sentence.has({"before", "ago", "after"})
