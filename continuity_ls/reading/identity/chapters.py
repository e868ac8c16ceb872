"""Who tells each chapter, and whom it is mostly about."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from enum import StrEnum
from pathlib import PurePosixPath
from typing import NamedTuple

from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.identity.names import Name, Naming, cue_name, name_of
from continuity_ls.reading.identity.nouns import kind_of
from continuity_ls.reading.identity.profiles import rounded
from continuity_ls.reading.passages import Passage, Setting
from continuity_ls.reading.tokens import Token
from continuity_ls.workspace.documents import Form

_LEADS = 4
_BEFORE_NAME = re.compile(
    r"(?i).*(?:[:—–.]|\s-|\d)[\s_-]*|^(?:chapter|part) \S+ |'s? (?:pov|story)$|\(?\bpov\b\)?"
)


class Voice(StrEnum):
    """The person that a paragraph or chapter is narrated in."""

    FIRST = "i"
    SECOND = "you"
    THIRD = ""


class Chapter(NamedTuple):
    file: str
    heading: str

    @classmethod
    def of(cls, setting: Setting) -> "Chapter":
        return cls(setting.document.file, setting.scene.heading)

    @property
    def names(self) -> Iterator[Name]:
        """Whom it might be named after: "Chapter 3: Ines", "03-ines.md"."""
        for text in (self.heading, PurePosixPath(self.file).stem):
            yield name_of(_BEFORE_NAME.sub("", text))


class Epithet(NamedTuple):
    """A noun that the narration uses by itself for a person: "the doctor"."""

    noun: str


class Billing(NamedTuple):
    voice: Voice = Voice.THIRD
    narrator: Entity | None = None  # if its heading names one
    leads: tuple[tuple[Entity, str], ...] = ()  # each with their standing


Call = Name | Epithet | Voice
Roll = Counter[
    Call
]  # how often narration has each name and epithet, and how many paragraphs are in each voice


def roll_call(passage: Passage, found: list[Naming]) -> list[Call]:
    paragraph = passage.paragraph
    if passage.in_bible or paragraph.form in (Form.HEADING, Form.SLUG):
        return []
    if paragraph.speaker:
        return [cue_name(paragraph.speaker)]
    narration = [token for token in passage.tokens if not token.quoted]
    words = {token.low for token in narration}
    voice = Voice.FIRST if {"i", "my"} & words else Voice.SECOND if {"you", "your"} & words else Voice.THIRD
    names = (naming.name for naming in found if not naming.head.quoted)
    epithets = (
        Epithet(word.head.lemma) for word in narration if word.low == "the" and _is_epithet(word.head)
    )
    return [*names, *epithets, *[voice] * bool(words)]


def _is_epithet(noun: Token) -> bool:
    if noun.tag not in ("NN", "NNP") or kind_of(noun.lemma) is not Kind.PERSON:
        return False
    return noun.dep not in ("compound", "appos", "attr") and not noun.child("prep", "relcl")


def voice_of(roll: Roll, is_told: bool = False) -> Voice:
    """In a book that `is_told` in the first person, the narrator may keep out of a chapter's way."""
    paragraphs = sum(roll[voice] for voice in Voice)
    if roll[Voice.SECOND] > max(0.3 * paragraphs, 3 * roll[Voice.FIRST]):
        return Voice.SECOND
    is_slight = roll[Voice.FIRST] >= (3 if is_told else 30) and roll[Voice.FIRST] > 0.05 * paragraphs
    return Voice.FIRST if is_slight or roll[Voice.FIRST] > 0.15 * paragraphs else Voice.THIRD


def billing(
    chapter: Chapter, roll: Roll, people: Mapping[Name, Entity], narrator: Entity, is_told: bool
) -> Billing:
    voice = voice_of(roll, is_told)
    counts: Counter[Entity] = Counter()
    for name, count in roll.items():
        if isinstance(name, Name) and (entity := people.get(name)) and entity.kind is Kind.PERSON:
            counts[entity] += count
    headed = (entity for name in chapter.names if (entity := people.get(name)) and entity.kind is Kind.PERSON)
    teller = next((entity for entity in headed if voice and 8 * counts[entity] < roll[voice]), None)
    if voice:
        del counts[teller or narrator]
    return Billing(voice, teller, _leads(counts, "star" if voice else "hero"))


def _leads(counts: Counter[Entity], top: str) -> tuple[tuple[Entity, str], ...]:
    """The most named. A "star" has no rival of the same gender, and the first of all stars is `top`."""
    ranked = sorted(counts, key=lambda entity: (-rounded(counts[entity]), entity.name))
    leads = []
    for entity in ranked[:_LEADS]:
        gender = entity.gender or entity.leaning
        rivals = [
            counts[other]
            for other in ranked
            if other is not entity and (other.gender or other.leaning) in (gender, "")
        ]
        if rounded(counts[entity]) >= 1.5 * rounded(max(rivals, default=0)):
            leads.append((entity, top if entity is ranked[0] else "star"))
        elif 3 * counts[entity] >= counts[ranked[0]]:
            leads.append((entity, "lead"))
    return tuple(sorted(leads, key=lambda lead: lead[0].name))
