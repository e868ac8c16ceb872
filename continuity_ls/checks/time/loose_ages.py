"""Whose an age is, when its own paragraph does not say: an answer, or a stranger's description."""

import re
from typing import NamedTuple

from continuity_ls.reading.bearers import is_living
from continuity_ls.reading.passages import Passage, order
from continuity_ls.reading.readers.time.ages import Age, Answer, Sketch
from continuity_ls.story.index import Mention
from continuity_ls.story.story import Story, derived

_ASKS_AGE = re.compile(
    r"\b(?:how old|what age|(?:your|his|her) age)\b(?![^?]*\b(?:when|then|were you)\b)[^.!?”]*\?"
    r"|(?:^|“)age\b[\w ]*\?|\bwhat are you(?:,? now)?\?",
    re.I,
)
_INTRODUCTION = 2  # paragraphs, within which a stranger is given a name
_INTRODUCED = 0.7  # the chance that it is that person


class Attribution(NamedTuple):
    age: Age
    subject: str
    sure: float


@derived
def attributed(story: Story) -> list[Attribution]:
    found = [_answered(story, answer) for answer in story.claims(Answer)]
    found += [_sketched(story, sketch) for sketch in story.claims(Sketch)]
    return [each for each in found if each]


@derived
def _answered(story: Story, answer: Answer) -> Attribution | None:
    for passage in story.around(answer.passage, before=1)[:-1]:
        asked = [*_ASKS_AGE.finditer(passage.paragraph.text)]
        if not asked:
            continue
        words = [word for word in passage.tokens if asked[-1].start() <= word.start < asked[-1].end()]
        about = next((word for word in words if is_living(word)), None)
        if answer.subject and (about is None or about.low in ("you", "your")):
            return Attribution(answer, answer.subject, answer.sure)
        if about and about.entity and about.lemma != "i":
            return Attribution(answer, about.entity.name, about.sure * answer.sure)
    return None


@derived
def _sketched(story: Story, sketch: Sketch) -> Attribution | None:
    """The next to be named, if that is someone new."""
    if sketch.in_bible:
        return None
    words = (word for passage in story.around(sketch.passage, after=_INTRODUCTION) for word in passage.tokens)
    for word in words:
        entity = word.entity if word.tag == "NNP" and word.is_named and is_living(word) else None
        if entity and order(word) > order(sketch.token) and _first_named(story, entity.name) is word.passage:
            fits = "" in (sketch.gender, entity.gender) or sketch.gender == entity.gender
            return Attribution(sketch, entity.name, _INTRODUCED) if fits else None
    return None


@derived
def _first_named(story: Story, name: str) -> Passage | None:
    return next((passage for passage in story.holding(Mention(name)) if not passage.in_bible), None)
