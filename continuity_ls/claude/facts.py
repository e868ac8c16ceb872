"""The model's statements as claims, and how they are shown to it again."""

import re
from dataclasses import dataclass
from typing import TypeVar

from canon_store import FIRST, MAIN
from continuity_ls.reading import lexicon
from continuity_ls.reading.modes import Mode
from continuity_ls.reading.tokens import Token
from continuity_ls.story import chronology
from continuity_ls.story.opinion import Placed
from continuity_ls.story.story import Story

T = TypeVar("T")
_EMPTY = frozenset(
    {"the", "a", "an", "of", "s", "and", "to", "in", "at", "on", "his", "her", "mr", "mrs", "miss"}
)


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Stated(Placed):
    kind: str
    topics: frozenset[str]
    in_flashback: bool = False
    until: str = ""  # the event that ends it, which may be within a stretch or nowhere to be found


def terms(*texts: str) -> frozenset[str]:
    words = re.findall(r"[^\W\d_]+", " ".join(texts).lower())
    return frozenset(lexicon.lemma(word, "NNS") for word in words if word not in _EMPTY)


def subject_named(story: Story, name: str, aliases: dict[str, str]) -> str:
    """One name for all the words for a subject."""
    name = aliases.get(name.casefold(), name).strip()
    if entity := story.cast.named(name) if "'s " not in name else None:
        return entity.name
    owner, possessive, thing = name.partition("'s ")
    if possessive and (entity := story.cast.named(owner)):
        return f"{entity.name}'s {thing}"
    return re.sub(r"^(?:[Tt]he|[Aa]n?) ", "", name)


def line(story: Story, fact: Stated, with_subject: bool = True) -> str:
    """A fact for the model to read, with the writer's own words."""
    source = [place(fact.token)]
    if fact.stance.frame is not Mode.NARRATED:
        source.append(fact.stance.frame)
    if fact.in_flashback:
        source.append("flashback")
    if fact.in_bible and fact.start != FIRST:
        source.append(chronology.since(story, fact))
    if fact.until:
        source.append(f"until “{fact.until}”")
    if (branch := chronology.claimed_on(story, fact)) != MAIN:
        source.append(f"on the branch “{branch}”")
    subject = f"{fact.subject}, " if with_subject else ""
    return f"({', '.join(source)}) {subject}{fact.aspect}: {fact.value} “{fact.span.text}”"


def place(token: Token) -> str:
    return chronology.where(token).removeprefix("in ").removeprefix("the ").replace("chapter ", "ch")


def numbered(lines: list[str]) -> str:
    return "\n".join(f"{number} {text}" for number, text in enumerate(lines, 1))


def cited(facts: list[T], numbers: list[int]) -> list[T]:
    """The facts that the model named by number. A number that it made up names none."""
    return [facts[number - 1] for number in dict.fromkeys(numbers) if 0 < number <= len(facts)]
