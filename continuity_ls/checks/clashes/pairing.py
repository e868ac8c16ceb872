"""Which sentences are worth comparing: those that have more in common than chance would give them."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import chain, combinations, product
from math import log2
from weakref import WeakKeyDictionary

from continuity_ls.checks.clashes.sorts import NUMBER, sort_of
from continuity_ls.checks.clashes.words import Word, words_in
from continuity_ls.reading import vectors
from continuity_ls.reading.passages import Setting
from continuity_ls.reading.tokens import Sentence
from continuity_ls.story.index import Mention
from continuity_ls.story.story import Story, derived
from continuity_ls.workspace.documents import Role

Pair = tuple[Sentence, Sentence]  # the earlier one, or the note, first
Hooks = frozenset[Hashable]

# Shared out among the sentences, so that the number of pairs hardly grows with length
_ALLOWANCE = {Role.MANUSCRIPT: 3750, Role.BIBLE: 3000}
# Sizes. In a longer manuscript, chance clashes outnumber real ones, so it is compared with the bible alone.
_LARGEST_ALONE, _LARGEST = 11, 13
_LARGEST_WHOLE = 6  # the size up to which every pair is compared
_MOST_SHARING = 150  # passages
_LONGEST = 80  # words and marks in a sentence
_TELLING = 0.35  # the least rarity of a word that counts
# A cache that kept its keys alive would keep every draft of a paragraph that is being typed.
_known_hooks: WeakKeyDictionary[Sentence, Hooks] = WeakKeyDictionary()


@derived
def size(story: Story, role: Role) -> int:
    """The number of sentences as a power of two, which few edits change."""
    count = sum(_length(story, setting) for setting in story.settings if setting.document.role is role)
    return min(count.bit_length(), _LARGEST)


@derived
def _length(story: Story, setting: Setting) -> int:
    return sum(len(passage.sentences) for passage in story.passages(setting))


class Pairing:
    def __init__(self, story: Story) -> None:
        self._story = story
        self._limits: dict[Role, float] = {}  # how many sentences one of each role may expect to match
        self._pairs: dict[Hashable, list[Pair]] = {}

    def update(self, touched: set[Hashable] | None) -> dict[Pair, None]:
        """Every pair, given the index keys that changed, or None for all."""
        index, limits = self._story.reader.index, _limits(self._story)
        if all(size(self._story, role) <= _LARGEST_WHOLE for role in _ALLOWANCE):
            self._limits = {}
            return dict.fromkeys(filter(_is_comparable, _every_pair(self._story)))
        if touched is None or limits != self._limits:
            self._limits, self._pairs, touched = limits, {}, set(index.keys())
        for key in touched if limits else ():
            self._pairs.pop(key, None)
            is_shared = isinstance(key, str | Mention) and 1 < len(index[key]) <= _MOST_SHARING
            if is_shared and (found := list(filter(_is_comparable, self._sharing(key)))):
                self._pairs[key] = found
        return dict.fromkeys(chain.from_iterable(self._pairs.values()))

    def _sharing(self, key: Hashable) -> Iterator[Pair]:
        """Sentences that share a word or a character, and enough besides for how often that comes up."""
        holders = self._story.reader.index[key]
        roles = {passage.setting.document.role for passage in holders}
        limits = {
            role: own for role, own in self._limits.items() if role in roles and len(holders) <= 10 * own
        }
        if not limits or key not in _own_hooks(key):
            return
        sentences = (each for passage in self._story.holding(key) for each in passage.sentences)
        hooks = {each: own - _own_hooks(key) for each in sentences if key in (own := _hooks(each))}
        notes, prose = ([each for each in hooks if each.passage.in_bible == side] for side in (True, False))
        for role, limit in limits.items() if prose else ():
            found = product(notes, prose) if role is Role.BIBLE else combinations(prose, 2)
            needed = log2(len(prose) / limit)
            yield from (pair for pair in found if _surprise(hooks[pair[0]], hooks[pair[1]]) >= needed)


def _every_pair(story: Story) -> Iterator[Pair]:
    """A page or two can afford them all, which finds "a lawyer" against "I am a physician"."""
    sentences = [each for setting in story.settings for p in story.passages(setting) for each in p.sentences]
    return (pair for pair in combinations(sentences, 2) if not pair[1].passage.in_bible)


def _limits(story: Story) -> dict[Role, float]:
    sizes = {role: size(story, role) for role in _ALLOWANCE}
    if sizes[Role.MANUSCRIPT] > _LARGEST_ALONE:
        del sizes[Role.MANUSCRIPT]
    return {role: _ALLOWANCE[role] / 2**own for role, own in sizes.items() if own}


def _is_comparable(pair: Pair) -> bool:
    return pair[0].passage is not pair[1].passage and all(len(each.tokens) <= _LONGEST for each in pair)


def _surprise(own: Hooks, others: Hooks) -> float:
    """How unlikely it is, in bits, that two sentences have so much in common. Long ones share more."""
    shared = own & others
    return round(sum(map(_bits, shared)), 3) - max(0.0, log2(len(own) * len(others)) - 8) if shared else 0.0


def _bits(hook: Hashable) -> float:
    return 3 * vectors.rarity(hook) - 1 if isinstance(hook, str) else 1.3


def _hooks(sentence: Sentence) -> Hooks:
    """What a sentence may share with another: characters, telling words, and kinds of word."""
    if sentence not in _known_hooks:
        topic = [Mention(sentence.passage.topic.name)] if sentence.passage.topic else []
        _known_hooks[sentence] = Hooks(topic).union(*map(_hooks_of, words_in(sentence)))
    return _known_hooks[sentence]


def _hooks_of(word: Word) -> Hooks:
    is_telling = word.term and not (word.name and word.token.tag == "NNP")
    own = _own_hooks(word.token.lemma if word.is_number else word.term) if is_telling else Hooks()
    return own | {Mention(word.name)} if word.name else own


@lru_cache(1 << 14)
def _own_hooks(key: Hashable) -> Hooks:
    if not isinstance(key, str):
        return Hooks({key})
    sort = sort_of(key)
    is_telling = sort != NUMBER and vectors.rarity(key) > _TELLING
    return Hooks({sort and ("sort", sort), *((key, vectors.cluster(key)) if is_telling else ())}) - {"", None}
