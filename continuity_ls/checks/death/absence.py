"""Where someone is last seen alive, and whether the book goes on without them after signs of their death."""

from collections.abc import Iterable
from dataclasses import dataclass

from continuity_ls.checks.death.presence import presence
from continuity_ls.checks.seeming import only_seems
from continuity_ls.reading.identity.nouns import listed, plain
from continuity_ls.reading.passages import Passage, Setting, Span
from continuity_ls.reading.readers.death_signs import DeathSign
from continuity_ls.reading.relatives import ONLY_ONE, as_relatives, words_for
from continuity_ls.reading.tokens import Token
from continuity_ls.story.index import Mention
from continuity_ls.story.story import Story, derived

TELLING = 0.35  # a sign that says more than that death is in the air
LINGERING = 12  # paragraphs, in which a death may still be being told
_SLIPS = 3  # the most paragraphs that may show the dead alive by mistake


@dataclass(frozen=True, slots=True)
class Appearance:
    mention: Token
    span: Span
    sure: float


def final_signs(story: Story, signs: list[DeathSign]) -> list[DeathSign]:
    """Of the signs of someone's death, those that no more than a few appearances follow."""
    if all(sign.sure < TELLING for sign in signs):
        return []
    seen = last_appearances(story, signs[0].subject)[_SLIPS:]
    return [sign for sign in signs if sign.in_bible or not (seen and is_past(story, sign, seen[0].mention))]


def is_past(story: Story, sign: DeathSign, mention: Token) -> bool:
    here, there = mention.passage, sign.passage
    if here.setting is there.setting:
        return here.index > there.index and here not in story.around(there, after=LINGERING)
    return here.setting.order > there.setting.order


@derived
def last_appearances(story: Story, name: str) -> list[Appearance]:
    """The last few paragraphs that show someone alive, one more than can be slips."""
    found: list[Appearance] = []
    for passage in reversed(passages_of(story, name)):
        found += _appearance(story, name, passage)
        if len(found) > _SLIPS:
            break
    return found


@derived
def passages_of(story: Story, name: str) -> list[Passage]:
    if story.entity(name):
        return story.holding(Mention(name))
    return list(_relatives(story, name.rpartition(" ")[2]).get(name, ()))


@derived
def _relatives(story: Story, noun: str) -> dict[str, list[Passage]]:
    """The passages that speak of each one's mother, say. One pass serves them all."""
    found: dict[str, list[Passage]] = {}
    for scene in story.scenes_with(words_for(noun)):
        for name, passage in _relatives_in(story, scene, noun):
            found.setdefault(name, []).append(passage)
    return found


@derived
def _relatives_in(story: Story, scene: Setting, noun: str) -> list[tuple[str, Passage]]:
    words = story.words(words_for(noun), scene)
    return list(dict.fromkeys((name, word.passage) for word in words for name in _stands_for(word)))


@derived
def _appearance(story: Story, name: str, passage: Passage) -> tuple[Appearance, ...]:
    for mention in () if passage.in_bible else passage.tokens:
        if mention.is_noun and (is_name(mention, name) or is_kin_word(mention, name)):
            shown = presence(story, mention)
            if shown and not only_seems(story, mention):
                return (Appearance(mention, *shown),)
    return ()


def is_kin_word(mention: Token, name: str) -> bool:
    return name in _stands_for(mention)


def _stands_for(word: Token) -> Iterable[str]:
    """Whose relative a word means, if it is of a kind that each has only one of."""
    return as_relatives(word) if plain(word.lemma) in ONLY_ONE else ()


def is_name(mention: Token, name: str) -> bool:
    """Not a description or a bare title, which is easily taken for the wrong person."""
    is_theirs = mention.entity is not None and mention.entity.name == name and mention.entity.is_named
    return is_theirs and mention.text[0].isupper() and plain(mention.low) not in listed("ranks")
