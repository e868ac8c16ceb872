"""A name that is used only once or twice, and the established words that it may stand for."""

from collections.abc import Iterator
from typing import NamedTuple

from continuity_ls.checks.name import directory
from continuity_ls.checks.name.habits import labels_of, roles_at, title_of
from continuity_ls.checks.name.likeness import Likeness, is_formed_from, is_pet_form, likeness, near
from continuity_ls.checks.name.renaming import is_plentiful
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.identity.names import Name, is_word, not_names
from continuity_ls.reading.identity.nouns import given_gender, kind_of, listed
from continuity_ls.reading.passages import Setting
from continuity_ls.reading.readers.people.names import Spelling
from continuity_ls.story.story import Story, derived

FEW = 2  # passages
REACH = 40  # passages either way
# So many who share a name, a title or a role are all weighed, in a small cast and in a large one.
_SEVERAL, _HANDFUL = 12, 4
_HOST = 10  # the number of names, as a power of two, past which only a slip of the pen is looked for


class Stray(NamedTuple):
    """The one word of a name that is in doubt."""

    name: Name
    word: str
    uses: tuple[Spelling, ...]

    @property
    def rest(self) -> tuple[str, ...]:
        return tuple(word for word in self.name.words if word != self.word)


@derived
def stray_of(story: Story, name: Name, word: str) -> Stray | None:
    """The word is rare, or else is rare beside the name's other words."""
    if not is_namelike(word) or (name == Name("", (word,)) and word in listed("months")):
        return None
    if name.words[0] == word != name.words[-1] and kind_of(word) is Kind.PERSON and not given_gender(word):
        return None  # a calling that serves as a title: "Foreman Brill"
    if directory.standing(story, word) <= FEW and not directory.note_on(story, word):
        uses = story.claims(Spelling, word)
    elif len(name.words) > 1 and not all(directory.note_on(story, each) for each in name.words):
        passages = story.with_all(*((Spelling, each) for each in name.words))
        claims = (claim for passage in passages[: 4 * FEW] for claim in passage.claims)
        uses = [use for use in claims if type(use) is Spelling and use.subject == word]
        uses = [use for use in uses if set(name.words) <= set(use.naming.name.words)]
    else:
        return None
    is_rare = 0 < len({use.passage for use in uses}) <= FEW and not any(use.in_bible for use in uses)
    own = sorted(uses, key=lambda use: use.naming.name != name)
    return Stray(name, word, tuple(own)) if is_rare and own[0].naming.name == name else None


def with_word(name: Name, old: str, new: str) -> Name:
    return name._replace(words=tuple(new if word == old else word for word in name.words))


def is_namelike(word: str) -> bool:
    return len(word) > 2 and word not in listed("particles") and word not in not_names()


def rivals(story: Story, stray: Stray) -> list[str]:
    """The words that are worth weighing: alike, or found with the same name, title or role."""
    use = stray.uses[0]
    if directory.crowd(story) > _HOST:
        return sorted(_slips_for(story, stray.name, stray.word))
    title = "" if stray.rest else title_of(use)
    found = set(_rivals(story, stray.name, stray.word, title, tuple(roles_at(use))))
    if title:
        nearby = (words for step, words in names_around(story, stray).items() if abs(step) <= _SEVERAL)
        found.update(directory.titled(story, title) & set().union(*nearby))
    if not directory.is_crowded(story):
        found.update(*(_labelled(story, label) for label in labels_of(use)))
    if directory.is_crowded(story) and len(found) > _SEVERAL:
        found = {each for each in found if _is_like(stray.word, each)}
    return sorted(each for each in found if _may_stand_for(stray.name, stray.word, each))


@derived
def _slips_for(story: Story, name: Name, word: str) -> frozenset[str]:
    alike = (
        _alike(story, word, is_in_full=True, has_role=False) if directory.standing(story, word) <= FEW else ()
    )
    return frozenset(each for each in alike if _may_stand_for(name, word, each))


@derived
def _labelled(story: Story, noun: str) -> frozenset[str]:
    """The words of names that a noun stands by."""
    claims = (claim for passage in story.holding(noun, _SEVERAL) for claim in passage.claims)
    return frozenset(use.subject for use in claims if type(use) is Spelling and noun in labels_of(use))


@derived
def _rivals(story: Story, name: Name, word: str, title: str, roles: tuple[str, ...]) -> frozenset[str]:
    rest, is_crowded = [other for other in name.words if other != word], directory.is_crowded(story)
    groups = [directory.partners(story, other) for other in rest]
    found: set[str] = set()
    if directory.standing(story, word) <= FEW:
        groups += [directory.bearers_of(story, role) for role in roles if not is_plentiful(role)]
        groups += [directory.titled(story, title)] if title else []
        found.update(_alike(story, word, bool(rest), not all(map(is_plentiful, roles))))
    for group in groups:
        found.update(each for each in group if each[0] == word[0])
        if not is_crowded and len(group) <= _SEVERAL:
            found.update(group)
        elif len(group) <= _HANDFUL:
            found.update(each for each in group if _is_established(story, each))
    return frozenset(found)


def _alike(story: Story, word: str, is_in_full: bool, has_role: bool) -> Iterator[str]:
    """In a large cast, a likeness must be nearer to be worth weighing."""
    shelved, is_crowded = directory.words_like(story, word), directory.is_crowded(story)
    is_strict = is_in_full and is_crowded
    for other in near(word, shelved) & shelved - {word}:
        if likeness(word, other) is Likeness.CLOSE or (not is_strict and _is_like(word, other)):
            yield other
    if not is_crowded or (has_role and not is_in_full):
        yield from (other for other in shelved if other[0] == word[0])


def _is_like(word: str, other: str) -> bool:
    return word[:4] == other[:4] or likeness(word, other) >= Likeness.CLEAR


def _may_stand_for(name: Name, word: str, other: str) -> bool:
    if (
        other in name.words
        or not is_namelike(other)
        or is_formed_from(word, other)
        or is_pet_form(word, other)
    ):
        return False
    is_one_root = word[:3] == other[:3] and all(
        is_word(each) and not given_gender(each) for each in (word, other)
    )
    return bool(name.title) or not is_one_root


@derived
def _is_established(story: Story, word: str) -> bool:
    return directory.standing(story, word) > 1 or directory.note_on(story, word) is not None


@derived
def names_around(story: Story, stray: Stray) -> dict[int, frozenset[str]]:
    """The words of names in the passages near its first use, by how many passages on those are."""
    passage = stray.uses[0].passage
    named, at = _named_in(story, passage.setting), passage.index
    own = {use.passage.index for use in stray.uses if use.passage.setting is passage.setting}
    reach = range(max(at - REACH + 1, 0), min(at + REACH, len(named)))
    return {index - at: named[index] for index in reach if named[index] and index not in own}


@derived
def _named_in(story: Story, setting: Setting) -> list[frozenset[str]]:
    """The words of names in each passage of a scene. Most edits leave that as it was."""
    return [
        frozenset([claim.subject for claim in passage.claims if type(claim) is Spelling])
        for passage in story.passages(setting)
    ]
