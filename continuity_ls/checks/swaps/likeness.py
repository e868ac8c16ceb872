"""Measures of how alike two tellings are. None depends on their values."""

from collections.abc import Iterator
from math import log1p, sqrt

from continuity_ls.checks.swaps.surroundings import Hook, Surroundings
from continuity_ls.checks.swaps.tellings import rarity
from continuity_ls.reading import things, vectors
from continuity_ls.reading.readers.particulars import SORTS
from continuity_ls.story.index import Mention
from continuity_ls.story.story import Story, derived

_COUNTABLE = 3  # a rarity


def measures(story: Story, earlier: Surroundings, later: Surroundings) -> list[float]:
    own: set[Hook] = {earlier.claim.token.lemma, later.claim.token.lemma}
    return [
        *_words_shared(story, earlier, later, own),
        *_paragraphs(earlier, later, own),
        *_nouns(story, earlier, later, own),
        *_ties(story, earlier, later),
        *_manner(earlier),
        *_manner(later),
        *(sort == later.claim.aspect for sort in SORTS),
    ]


def _words_shared(story: Story, one: Surroundings, other: Surroundings, own: set[Hook]) -> Iterator[float]:
    shared = {h: sqrt(n * other.hooks[h]) for h, n in one.hooks.items() if h in other.hooks and h not in own}
    told = [*sorted((near * rarity(story, hook) for hook, near in shared.items()), reverse=True), 0, 0]
    yield from (log1p(sum(told)), told[0] / 4, told[1] / 4, log1p(len(shared)))
    yield sum(near * near for near in shared.values())
    yield sum(near for hook, near in shared.items() if isinstance(hook, Mention))
    yield sum(near * vectors.rarity(hook) for hook, near in shared.items() if isinstance(hook, str))
    yield from (one.before[:n] == other.before[:n] for n in (1, 2))
    yield from (one.after[:n] == other.after[:n] for n in (1, 2, 3))


def _paragraphs(one: Surroundings, other: Surroundings, own: set[Hook]) -> Iterator[float]:
    both = (one.paragraph & other.paragraph) - own - {one.claim.noun.lemma}
    words = sorted(hook for hook in both if isinstance(hook, str))
    size = 1 + sqrt(len(one.paragraph) * len(other.paragraph))
    yield log1p(30 * sum(vectors.rarity(word) ** 2 for word in words) / size)
    everyone = sum(isinstance(hook, Mention) for hook in one.paragraph | other.paragraph)
    yield (len(both) - len(words)) / (1 + everyone)
    yield (Mention(one.owner) in other.paragraph) + (Mention(other.owner) in one.paragraph)


def _nouns(story: Story, one: Surroundings, other: Surroundings, own: set[Hook]) -> Iterator[float]:
    first, second = one.claim.noun, other.claim.noun
    is_same = first.lemma == second.lemma and first is not one.claim.token
    rare = rarity(story, first.lemma) if is_same else 0
    yield from (is_same, rare / 5, is_same * vectors.rarity(first.lemma), first.is_plural != second.is_plural)
    yield _uniqueness(story, first.lemma) if rare >= _COUNTABLE else 0
    marks, kind = (one.marks & other.marks) - own, (one.kind & other.kind) - own
    yield from (len(marks), max((rarity(story, mark) for mark in marks), default=0) / 5)
    yield bool(one.marks - other.marks and other.marks - one.marks)
    yield from (len(kind), bool(one.kind and other.kind and not kind))
    yield from (bool(other.kind - one.kind), bool(one.kind - other.kind))


@derived
def _uniqueness(story: Story, noun: str) -> float:
    """From 0 to 1: the fewer fresh ones the story brings in, the higher."""
    found = filter(None, (things.thing(word) for word in story.words({noun}) if word.is_noun))
    return 1 / max(sum(not each.is_known or each.is_another for each in found), 1)


def _ties(story: Story, one: Surroundings, other: Surroundings) -> Iterator[float]:
    for first, second in ((one.owner, other.owner), (one.gender, other.gender), (one.agent, other.agent)):
        yield from (first == second != "", bool(first and second) and first != second)
    yield rarity(story, Mention(one.owner)) / 5 if one.owner == other.owner != "" else 0
    yield bool(one.owner) + bool(other.owner)
    yield (1 + rarity(story, one.governor)) / 5 if one.governor == other.governor else 0
    yield one.claim.noun.dep == other.claim.noun.dep


def _manner(telling: Surroundings) -> Iterator[float]:
    word, noun, stance = telling.claim.token, telling.claim.noun, telling.claim.stance
    yield from (telling.article == each for each in ("a", "the", "her"))
    yield from (word.quoted, stance.is_so, stance.given.is_so, stance.earlier)
    yield from (noun.is_plural, noun.i > word.i, noun.i < word.i, telling.after[0] == "-")
    yield from (telling.is_listed, noun.head.low in ("like", "as"))
