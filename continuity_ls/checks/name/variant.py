"""A name that is nearly an established one: another spelling, first name or surname."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.name.likeness import Likeness, is_formed_from, likeness, unaccented
from continuity_ls.checks.name.renaming import is_in_bible, is_remarked_on, is_settled, renamed, written
from continuity_ls.checks.registry import each_scene
from continuity_ls.reading import kin
from continuity_ls.reading.identity.names import Name, is_word
from continuity_ls.reading.identity.nouns import gender_of
from continuity_ls.reading.passages import Passage, Setting, Span, order
from continuity_ls.reading.readers.people.names import Holding, Spelling
from continuity_ls.story.chronology import where
from continuity_ls.story.story import Story, derived

_COMMON = 40  # a word in more passages than this is no slip
_CROWD = 120  # among more names than this, some are alike by chance


class Match(NamedTuple):
    confidence: float
    known: Name
    word: str  # of the known name


@derived
def _directory(story: Story) -> dict[str, tuple[Name, ...]]:
    """The cast's names under each of their words, and under each word's first and second letters."""
    filed = defaultdict(list)
    for name in sorted(story.cast.by_name):
        for key in dict.fromkeys(key for word in name.words for key in (word, *_shelves(word))):
            filed[key].append(name)
    return {key: tuple(names) for key, names in filed.items()}


def _shelves(word: str) -> tuple[str, str]:
    plain = unaccented(word)
    return f"{plain[:1]}*", f"*{plain[1:4]}"


@derived
def _filed(story: Story, key: str) -> tuple[Name, ...]:
    return _directory(story).get(key, ())


@derived
def _is_crowded(story: Story) -> bool:
    return len(story.cast.by_name) > _CROWD


@derived
def _is_common(story: Story, word: str) -> bool:
    return story.count(_key(word)) > _COMMON


def _key(word: str) -> str:
    """The index files a hyphenated name under its parts."""
    return word.rpartition("-")[2]


@each_scene
def variant_names(story: Story, setting: Setting) -> Iterator[Conflict]:
    if setting.in_bible:
        return
    for passage in story.passages(setting):
        for use in passage.claims:
            if isinstance(use, Spelling) and (match := _best_match(story, use.naming.name, use.subject)):
                yield from _conflict(story, use, match)


@derived
def _best_match(story: Story, name: Name, word: str) -> Match | None:
    if len(word) < 3 or _is_common(story, word):
        return None
    keys = (*_shelves(word), *(other for other in name.words if other != word))
    candidates = dict.fromkeys(known for key in keys for known in _filed(story, key))
    matches = (match for known in candidates for match in _matches(story, name, word, known))
    best = max(matches, default=None)
    return best if best and not is_in_bible(story, word) else None


def _matches(story: Story, name: Name, word: str, known: Name) -> Iterator[Match]:
    if word in known.words:
        return
    for other in known.words:
        points = _resemblance(name, word, known, other)
        if points >= Likeness.CLEAR and not is_formed_from(word, other) and not is_settled(story, word, other):
            yield Match(_confidence(points + _circumstances(story, name, word, known, other)), known, other)


def _resemblance(name: Name, word: str, known: Name, other: str) -> float:
    """Points for how alike two names are, of which `word` and `other` differ."""
    alike = likeness(word, other)
    if len({gender_of(name.title), gender_of(known.title)} - {""}) > 1:
        return 0
    rest, known_rest = ([w for w in n.words if w not in (word, other)] for n in (name, known))
    if rest and known_rest:
        is_in_place = (name.words[0] == word) == (known.words[0] == other)
        if not is_in_place or not (set(rest) <= set(known_rest) or set(known_rest) <= set(rest)):
            return 0
        is_family = name.words[-1] != word and len(rest) == 1
        return alike + (1.5 if is_family else 2.5 if len(rest) == 1 else 3)
    if rest:
        return alike - 0.5
    return alike + (0.75 if name.title and name.title == known.title else 0)


def _circumstances(story: Story, name: Name, word: str, known: Name, other: str) -> float:
    """Points for what else suggests one person rather than two."""
    uses = story.claims(Spelling, word)
    noted = _is_noted(story, other)
    standing = _standing(story, other)
    if not uses or _appear_together(uses, other) or any(is_remarked_on(use.naming) for use in uses):
        return -9
    if not noted and (standing < len(uses) or (standing == len(uses) and _is_first(story, uses[0], other))):
        return -9
    points = 0.5 if noted else 0.25 if standing >= 4 * len(uses) else 0
    if _is_crowded(story):
        points -= 0.5 if noted or standing >= 4 * len(uses) else 1.5
    if len(uses) > 2:
        points -= 0.5 if noted else 1
    if is_word(word):
        points -= 9 if all(use.naming.doubtful for use in uses) and story.count(word) > len(uses) else 0.25
    if _is_introduced(story, uses, other):
        points -= 1.5
    if _are_unalike(story, name, known):
        points -= 1.5
    shared = set(name.words) & set(known.words)
    if any(len(_partners(story, each) - {word, other}) > len(shared) - 1 for each in shared):
        points -= 1
    if _partners(story, word) - _partners(story, other) - shared and _partners(story, other):
        points -= 2
    return points


def _confidence(points: float) -> float:
    return 0.92 if points >= 3.75 else 0.78 if points >= 3 else 0.65 if points >= 2.5 else 0.5 * (points >= 2.25)


@derived
def _is_noted(story: Story, word: str) -> bool:
    entities = (story.cast.by_name[name] for name in _filed(story, word))
    return any(entity.in_bible for entity in entities) and (_is_common(story, word) or is_in_bible(story, word))


@derived
def _standing(story: Story, word: str) -> int:
    """How often a word is used as a name, up to the point where more makes no difference."""
    return 4 * _COMMON if _is_common(story, word) and not is_word(word) else len(story.claims(Spelling, word))


def _is_first(story: Story, use: Spelling, other: str) -> bool:
    return all(order(use.token) < order(each.token) for each in story.claims(Spelling, other))


@derived
def _partners(story: Story, word: str) -> frozenset[str]:
    """The words that make full names with one."""
    return frozenset(other for name in _filed(story, word) for other in name.words) - {word}


def _appear_together(uses: list[Spelling], other: str) -> bool:
    return any(isinstance(c, Spelling) and c.subject == other for use in uses for c in use.passage.claims)


def _roles(passage: Passage, word: str) -> set[str]:
    holdings = (claim for claim in passage.claims if isinstance(claim, Holding))
    return {holding.subject for holding in holdings if word in holding.naming.name.words}


def _is_introduced(story: Story, uses: list[Spelling], other: str) -> bool:
    """Whether the name is brought in as that of someone new."""
    first = uses[0]
    if roles := _roles(first.passage, first.subject):
        theirs = {role for passage in story.with_all(_key(other)) for role in _roles(passage, other)}
        if roles & theirs or any(story.with_all(role, _key(other)) for role in sorted(roles)):
            return False
        if theirs or any(map(kin.path_of, roles)):
            return True
    return first.naming.tokens[0].word(-1) in ("named", "called", "a", "certain", "one", "another")


@derived
def _are_unalike(story: Story, name: Name, known: Name) -> bool:
    one, other = story.cast.by_name.get(name), story.cast.by_name[known]
    return one is not None and {one.gender, other.gender} == {"f", "m"}


@derived
def _evidence(story: Story, known: Name, word: str) -> tuple[Span, ...]:
    """Where a name is established: its first uses, in full if possible."""
    uses = story.claims(Spelling, word)
    spans = [use.span for use in sorted(uses, key=lambda use: (not use.in_bible, use.naming.name != known))]
    if not (uses and uses[0].in_bible):
        notes = [passage for passage in story.with_all(_key(word)) if passage.in_bible]
        spans[:0] = [Span(passage, -1, len(passage.paragraph.text)) for passage in notes[:1]]
    return tuple(spans[:3])


def _conflict(story: Story, use: Spelling, match: Match) -> Iterator[Conflict]:
    evidence = _evidence(story, match.known, match.word)
    if not (evidence and match.confidence):
        return
    new, old = written(use.span, use.subject), written(evidence[0], match.word)
    spelt = old.text if old.text.lower() == match.word and not old.text.isupper() else match.word.title()
    here = use.naming.spelling
    there = here.replace(new.text.title() if new.text.isupper() else new.text, spelt)
    place = where(evidence[0].passage.tokens[0], use.token)
    message = f"The name is {here} here, but {there} {place}."
    yield renamed(message, use.span, evidence, (here, there), (new, old, spelt), match.confidence)
