"""The events that the bible lists, and where each falls in the manuscript.

Positions are (era, …). Dated years before the story are (-2, year), the timeline's other early events are
(-1, number), the rest of the backstory is (-0.5,), and the main line is (0, scene, paragraph, word).
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from math import inf

from canon_store import LAST, Position
from continuity_ls.reading import lexicon, modes
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.numbers import parse_number
from continuity_ls.reading.passages import Passage, Setting
from continuity_ls.reading.tokens import Sentence, Token
from continuity_ls.story.story import Story, derived
from continuity_ls.workspace.documents import Form

# A word stands for its own position, which is worked out when needed since edits shift it.
Anchor = Token | Position

BACKSTORY: Position = (-0.5,)
YEAR = re.compile(r"\b(?:1[0-9]|2[0-9])\d\d\b(?! ?(?:hours|hrs|miles|feet|men))")
_CHAPTER = re.compile(r"\b(?:chapters?|chap|ch|episode|ep)\b\.? ?([\w-]+)|\bch(\d+)", re.IGNORECASE)
_BEFORE_THE_STORY = re.compile(
    r"\b(?:before|prior to) (?:the )?(?:story|book|novel|series|film|opening|start|page|chapter (?:1|one)\b)"
    r"|\bago\b|\bbackstory\b|\blast (?:year|winter|spring|summer|autumn|fall)\b",
    re.IGNORECASE,
)
_EMPTY = lexicon.words("chronology", "empty")


@dataclass(frozen=True, slots=True)
class Happening:
    name: str
    passage: Passage
    gist: frozenset[str]
    anchor: Anchor


def gist(tokens: Iterable[Token]) -> frozenset[str]:
    """The lemmas that say what some words are about."""
    telling = (t for t in tokens if t.tag[:2] in ("NN", "VB", "JJ") and not t.is_supplied)
    return frozenset(token.lemma for token in telling if token.lemma not in _EMPTY)


def year_in(text: str) -> int | None:
    return int(found[0]) if (found := YEAR.search(text)) else None


def dated(year: int) -> Position:
    return (-2, year)


def is_before_the_story(text: str) -> bool:
    return bool(_BEFORE_THE_STORY.search(text))


def chapter_in(text: str) -> int | None:
    """The chapter that a note names: "dies in ch. 12"."""
    found = _CHAPTER.search(text)
    number = parse_number(found[1] or found[2]) if found and not is_before_the_story(text) else None
    return None if number is None else int(number)


def chapter_settings(story: Story, chapter: int) -> list[Setting]:
    return [setting for setting in story.settings if not setting.in_bible and setting.chapter == chapter]


def end_of_chapter(story: Story, chapter: int) -> Position:
    settings = chapter_settings(story, chapter)
    return (0, settings[-1].order, inf) if settings else LAST


@derived
def happenings(story: Story) -> tuple[Happening, ...]:
    """The timeline's entries, in order."""
    entries = [passage for setting in story.bible() for passage in _entries(story, setting)]
    found = [_located(story, passage) for passage in entries]
    anchors: list[Anchor] = []
    upcoming: Anchor | None = None
    first_told = next((n for n, anchor in enumerate(found) if anchor), len(found))
    for number in reversed(range(len(entries))):
        year = year_in(_text(entries[number]))
        early: Position = dated(year) if year else (-1, number)
        upcoming = found[number] or upcoming
        # An event that cannot be found has surely happened by the next one that can.
        anchors.append(early if number < first_told else upcoming or LAST)
    return tuple(
        Happening(_name(passage), passage, _gist_of(passage), anchor)
        for passage, anchor in zip(entries, reversed(anchors), strict=True)
    )


@derived
def _entries(story: Story, setting: Setting) -> tuple[Passage, ...]:
    timelines = lexicon.words("chronology", "timelines")
    listed = [
        passage
        for passage in story.passages(setting)
        if passage.paragraph.form is not Form.HEADING
        and (passage.paragraph.form is not Form.PROSE or year_in(passage.paragraph.text[:20]))
        and not timelines.isdisjoint(re.findall(r"[a-z]+", " ".join(passage.paragraph.trail).lower()))
    ]
    parents = {passage.paragraph.text for passage in listed}
    return tuple(p for p in listed if p.sentences and parents.isdisjoint(p.paragraph.trail[-1:]))


def _text(passage: Passage) -> str:
    return f"{passage.paragraph.label} {passage.paragraph.text}"


def _name(passage: Passage) -> str:
    return re.split(r"\. | \(|; ", passage.paragraph.text)[0].rstrip(".")


def _gist_of(entry: Passage) -> frozenset[str]:
    """Of its name alone: "The flood (six years earlier)" is not about years."""
    return gist(token for token in entry.tokens if token.end <= len(_name(entry)))


@derived
def _located(story: Story, entry: Passage) -> Anchor | None:
    if is_before_the_story(_text(entry)):
        return None
    chapter = chapter_in(_text(entry))
    told = narration(story, _gist_of(entry))
    if chapter is not None and not (told and told.passage.setting.chapter == chapter):
        return end_of_chapter(story, chapter)
    return told


@derived
def narration(story: Story, words: frozenset[str]) -> Token | None:
    """Where the manuscript first shows what these lemmas tell of."""
    for sentence in sentences_with(story, words):
        if not sentence.passage.in_bible and all(modes.stance(t).happens for t in sentence.find(words)):
            return sentence.tokens[-1]
    return None


def sentences_with(story: Story, words: frozenset[str]) -> list[Sentence]:
    passages = story.with_all(*words) if words else []
    return [sentence for passage in passages for sentence in passage.sentences if words <= {*sentence.lemmas}]


def spoken_of(story: Story, tokens: list[Token]) -> Happening | None:
    """The timeline entry that some words of a note belong to or tell of."""
    passage, events = tokens[0].passage, happenings(story)
    for event in events:
        if event.passage is passage or event.passage.paragraph.text in passage.paragraph.trail[-1:]:
            return event
    people = {token.lemma for token in tokens if token.entity and token.entity.kind is Kind.PERSON}
    words = gist(tokens)
    alike = [e for e in events if (e.gist & words) - people and 2 * len(e.gist & words) >= len(e.gist)]
    return max(alike, key=lambda event: len(event.gist & words), default=None)
