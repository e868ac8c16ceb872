"""All that the text says in passing of someone's relatives, and who is about when it does."""

from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from continuity_ls.checks.name.directory import is_crowded
from continuity_ls.checks.novels import is_novel
from continuity_ls.checks.relationship.other_names import names_of
from continuity_ls.reading import kin
from continuity_ls.reading.identity.nouns import FIRST_PERSON
from continuity_ls.reading.passages import Passage, order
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


def is_long(story: Story) -> bool:
    """Whether there are so many people or pronouns that some link is sure to be wrong."""
    return is_crowded(story) or is_novel(story)


def fits(gender: str, other: str) -> bool:
    return not gender or not other or gender == other


def echoes(claim: Relative, others: Iterable[Relative]) -> Iterator[Relative]:
    """The words in other paragraphs that could be for the same relative."""
    path = kin.loosely(claim.path)
    alike = (each for each in others if kin.loosely(each.path) == path and fits(each.gender, claim.gender))
    return (each for each in alike if each.passage is not claim.passage)


def is_someone_else(claim: Relative, names: Container[str]) -> bool:
    """Whether a relative cannot be a certain person, who speaks the word or is named in the same breath."""
    word = claim.token
    if word.speaker and word.speaker.name in names:
        return not (claim.other and claim.other.pronoun in FIRST_PERSON)
    others = (each for each in word.sentence.tokens if each.tag == "NNP" and each is not word)
    beside = (each.entity for each in others if each.quoted == word.quoted)
    return not claim.is_turned and any(each and each.name in names for each in beside)


def is_revelation(word: Token) -> bool:
    """Whether a tie is told as a secret or a pretence, which explains its being told two ways."""
    return any(abs(cue.i - word.i) <= _REACH for cue in word.sentence.find(kin.listed("revealing")))


def is_namesake(word: Token) -> bool:
    """As in "her grandson, little Tom", who is named after someone."""
    return not kin.listed("namesake").isdisjoint(word.word(step) for step in range(1, 5))


@derived
def people_near(story: Story, passage: Passage, before: int, after: int) -> frozenset[str]:
    """Those who speak or are spoken of in so many paragraphs around one, other than as relatives."""
    tokens = [token for each in story.around(passage, before, after) for token in each.tokens]
    spoken_of = (token.entity for token in tokens if token.entity and not kin.path_of(token.lemma))
    return frozenset(entity.name for entity in {*spoken_of, *(token.speaker for token in tokens)} if entity)
