"""Which names a story has, and how firmly. Each answer is small, so that few edits change it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache

from continuity_ls.checks.name.likeness import near, unaccented
from continuity_ls.reading.identity.names import Name, is_word
from continuity_ls.reading.passages import Passage, Setting, Span
from continuity_ls.reading.readers.people.names import Holding, Spelling, Uncast
from continuity_ls.story.story import Story, derived

Shelf = Callable[[Story, str], Iterable[Name]]
COMMON = 40  # a name in more passages than this is no slip
_CROWD = 120  # among more names than this, some are alike by chance


def _shelves(word: str) -> tuple[str, str]:
    """A word's first letter, and the next three, of which a variant keeps one or the other."""
    plain = unaccented(word)
    return f"{plain[:1]}*", f"*{plain[1:4]}"


@lru_cache(1 << 14)
def _keys(name: Name) -> tuple[str, ...]:
    keys = (key for word in name.words for key in (word, *_shelves(word)))
    return tuple(dict.fromkeys((*keys, f"{name.title}.")))


@derived
def _directory(story: Story) -> dict[str, tuple[Name, ...]]:
    filed = defaultdict(list)
    for name in sorted(story.cast.by_name):
        for key in _keys(name):
            filed[key].append(name)
    return {key: tuple(names) for key, names in filed.items()}


@derived
def _filed(story: Story, key: str) -> tuple[Name, ...]:
    return _directory(story).get(key, ())


@derived
def _uncast(story: Story, initial: str) -> tuple[Name, ...]:
    return tuple(sorted({claim.naming.name for claim in story.claims(Uncast, initial)}))


@derived
def _by_word(story: Story, names: Shelf, key: str) -> dict[str, list[Name]]:
    """Some names, under each of their words without its accents."""
    filed = defaultdict(list)
    for name in names(story, key):
        for word in name.words:
            filed[unaccented(word)].append(name)
    return filed


@derived
def _alike(story: Story, names: Shelf, key: str, word: str, ties: frozenset[str]) -> tuple[Name, ...]:
    shelf = _by_word(story, names, key)
    return tuple(
        name for each in sorted(near(word, shelf.keys()) | (ties & shelf.keys())) for name in shelf[each]
    )


def names_like(story: Story, name: Name, word: str) -> set[Name]:
    """The names of which `name` could be a variant: near its `word`, or sharing another word or a role."""
    others = [other for other in name.words if other != word]
    peers = (peer for role in roles_of(story, word) for peer in bearers_of(story, role))
    ties = frozenset(map(unaccented, (*others, *peers)))
    shelves = [*((_filed, key) for key in _shelves(word)), (_uncast, word[0])]
    alike = (_alike(story, names, key, word, ties) for names, key in shelves)
    return set().union(*alike, *(_filed(story, other) for other in others))


def words_like(story: Story, word: str) -> frozenset[str]:
    """The words of names that begin as this one does, or go on as it does."""
    first, second = _shelves(word)
    return _words_on(story, first) | _words_on(story, second)


@derived
def _words_on(story: Story, shelf: str) -> frozenset[str]:
    names = (*_filed(story, shelf), *(_uncast(story, shelf[0]) if shelf[-1] == "*" else ()))
    return frozenset(word for name in names for word in name.words if shelf in _shelves(word))


@derived
def titled(story: Story, title: str) -> frozenset[str]:
    """The words that a title is put before."""
    return frozenset(
        word for name in _filed(story, f"{title}.") for word in (*name.words[:1], *name.words[-1:])
    )


@derived
def titles_of(story: Story, word: str) -> frozenset[str]:
    return frozenset(name.title for name in _filed(story, word) if name.title)


@derived
def partners(story: Story, word: str) -> frozenset[str]:
    """The words that make full names with one."""
    names = (*_filed(story, word), *_uncast(story, word[0]))
    return frozenset(other for name in names if word in name.words for other in name.words) - {word}


@derived
def is_crowded(story: Story) -> bool:
    return len(story.cast.by_name) > _CROWD


@derived
def crowd(story: Story) -> int:
    """The number of names as a power of two, which few edits change."""
    return len(story.cast.by_name).bit_length()


@derived
def are_together(story: Story, *words: str) -> bool:
    """Whether a passage has all these words. The index files a hyphenated one under its parts."""
    return bool(story.with_all(*(part for word in words for part in word.split("-"))))


@derived
def standing(story: Story, word: str) -> int:
    """In how many passages a word is a name, up to the number past which it makes no difference."""
    if story.count(word) > COMMON * (10 if is_word(word) else 1):
        return 4 * COMMON
    return len({use.passage for use in story.claims(Spelling, word)})


@derived
def _notes(story: Story) -> dict[str, Passage]:
    """The first passage of the bible that each capitalised word is in or stands over."""
    found: dict[str, Passage] = {}
    for setting in story.bible():
        for passage in story.passages(setting):
            paragraph = passage.paragraph
            text = " ".join((*paragraph.trail, paragraph.label, paragraph.text))
            for word in re.findall(r"\w+(?:['-]\w+)*", text):
                if not word.islower():
                    found.setdefault(word.lower().removesuffix("'s"), passage)
    return found


@derived
def has_notes(story: Story) -> bool:
    return bool(_notes(story))


@derived
def note_on(story: Story, word: str) -> Passage | None:
    return _notes(story).get(word)


@derived
def _roles(story: Story) -> dict[str, set[str]]:
    roles = defaultdict(set)
    for claim in story.claims(Holding):
        for word in claim.name.words:
            roles[word].add(claim.subject)
    return roles


@derived
def roles_of(story: Story, word: str) -> frozenset[str]:
    """What the bearers of a name are said to be."""
    return frozenset(_roles(story).get(word, ()))


@derived
def bearers_of(story: Story, role: str) -> frozenset[str]:
    return frozenset(word for claim in story.claims(Holding, role) for word in claim.name.words)


@derived
def is_in(story: Story, word: str, setting: Setting) -> bool:
    claims = (claim for passage in story.passages(setting) for claim in passage.claims)
    return any(type(claim) is Spelling and claim.subject == word for claim in claims)


@derived
def first_uses(story: Story, known: Name, word: str) -> tuple[Span, ...]:
    """Where a name is established: in the bible if it is there, and in full if possible."""
    uses = sorted(story.claims(Spelling, word), key=lambda use: (not use.in_bible, use.naming.name != known))
    spans = [use.span for use in uses[:3]]
    if (note := note_on(story, word)) and not (uses and uses[0].in_bible):
        spans.insert(0, Span(note, -1, len(note.paragraph.text)))
    return tuple(spans)
