"""All that the text says in passing of someone's relatives, and who is about when it does."""

from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from continuity_ls.checks.relationship.other_names import names_of
from continuity_ls.reading import kin
from continuity_ls.reading.passages import order
from continuity_ls.reading.readers.people.relatives import Relative
from continuity_ls.reading.tokens import Token
from continuity_ls.story.story import Story, derived

_REACH = 15  # words


class Rival(NamedTuple):
    """The tie that a stray word most likely stands for."""

    other: str
    path: str
    signs: tuple[Relative, ...]  # the best first
    chance: float


@derived
def circle(story: Story, name: str) -> tuple[Relative, ...]:
    """Every word for a relative of someone's, under any of their names, in reading order."""
    claims = (claim for each in names_of(story, name) for claim in story.claims(Relative, each))
    return tuple(sorted(claims, key=lambda claim: (order(claim.token), claim.is_turned)))


def fits(gender: str, other: str) -> bool:
    return not gender or not other or gender == other


def echoes(claim: Relative, others: Iterable[Relative]) -> Iterator[Relative]:
    """The words in other paragraphs that could be for the same relative."""
    path = kin.loosely(claim.path)
    alike = (each for each in others if kin.loosely(each.path) == path and fits(each.gender, claim.gender))
    return (each for each in alike if each.passage is not claim.passage)


def is_beside(word: Token, names: Container[str]) -> bool:
    """Whether someone is named in the same breath as a word, and so is not whom it means."""
    others = (each for each in word.sentence.tokens if each.tag == "NNP" and each is not word)
    return any(each.quoted == word.quoted and each.entity and each.entity.name in names for each in others)


def is_revelation(word: Token) -> bool:
    """Whether a tie is told as a secret or a pretence, which explains its being told two ways."""
    return any(abs(cue.i - word.i) <= _REACH for cue in word.sentence.find(kin.listed("revealing")))


def is_namesake(word: Token) -> bool:
    """As in "her grandson, little Tom", who is named after someone."""
    return not kin.listed("namesake").isdisjoint(word.word(step) for step in range(1, 5))


def people_near(story: Story, word: Token, before: int, after: int) -> set[str]:
    """Those who speak or are spoken of in so many paragraphs around a word's."""
    passages = story.around(word.passage, before, after)
    tokens = (token for passage in passages for token in passage.tokens if token is not word)
    return {entity.name for token in tokens for entity in (token.entity, token.speaker) if entity}
