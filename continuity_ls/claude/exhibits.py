"""Adds the evidence of a stretch's offline alarms to its facts, so that the judge can weigh them too.

The judge gets the writer's words, and is not told what a check made of them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from canon_store import FIRST
from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.review import reading_order
from continuity_ls.claude import builder, facts, stretches
from continuity_ls.claude.extraction import Extracts
from continuity_ls.claude.facts import Stated
from continuity_ls.claude.questions import tokens_in
from continuity_ls.claude.stretches import Stretch
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.passages import Span
from continuity_ls.story import chronology
from continuity_ls.story.opinion import first_word
from continuity_ls.story.story import Story

_ROOM = 600  # tokens for one stretch


@dataclass(frozen=True, slots=True)
class Exhibits:
    lines: dict[str, Stated]
    alarms: list[Conflict]  # those whose evidence is all in the stretch, its facts or these lines


def gather(
    story: Story, stretch: Stretch, shown: Sequence[Stated], alarms: Iterable[Conflict], extracts: Extracts
) -> Exhibits:
    passages = set(stretch)
    own = (alarm for alarm in alarms if alarm.at.passage in passages and alarm.evidence)
    lines: dict[str, Stated] = {}
    heard = []
    for alarm in sorted(own, key=reading_order):
        unseen = [
            span
            for span in alarm.evidence
            if span.passage not in passages and not any(_holds(fact.span, span) for fact in shown)
        ]
        if all(span.passage.sentences for span in unseen):
            quoted = (_as_fact(story, alarm, span) for span in unseen)
            more = lines | {_line(fact, extracts): fact for fact in quoted}
            if sum(map(tokens_in, more)) <= _ROOM:
                lines = more
                heard.append(alarm)
    return Exhibits(lines, heard)


def _holds(quote: Span, words: Span) -> bool:
    return quote.passage is words.passage and quote.start <= words.start and words.end <= quote.end


def _as_fact(story: Story, alarm: Conflict, span: Span) -> Stated:
    """So that the judge can cite it."""
    return Stated(
        subject=alarm.subject,
        aspect="",
        value="",
        token=first_word(span),
        span=span,
        stance=Stance(),
        start=chronology.onset(story, alarm.against) if alarm.against else FIRST,
        kind=alarm.code,
        topics=frozenset(),
    )


def _line(fact: Stated, extracts: Extracts) -> str:
    passage = fact.passage
    source = ", ".join(filter(None, (facts.place(fact.token), extracts.asides.get(passage))))
    if fact.in_bible:
        return f"({source}) “{builder.wording(passage)}”"
    words = Span.over(*(t for sentence in stretches.sentences(fact.span) for t in sentence.tokens)).text
    speaker = f"{passage.paragraph.speaker}: " if passage.paragraph.speaker else ""
    return f"({source}) perhaps of {fact.subject}: “{speaker}{words}”"
