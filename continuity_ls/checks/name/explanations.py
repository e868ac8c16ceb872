"""What shows that a stray name is no slip for an established one, whatever the odds."""

from continuity_ls.checks.name import directory
from continuity_ls.checks.name.habits import Habits, holdings_at, labels_of, roles_at, title_of, uses_in
from continuity_ls.checks.name.holder import is_another_holder
from continuity_ls.checks.name.likeness import Likeness, is_sounded_out, likeness
from continuity_ls.checks.name.renaming import is_alias, is_mistaken, is_plentiful, is_settled
from continuity_ls.checks.name.signs.arrival import dialect_in
from continuity_ls.checks.name.signs.measures import SEXES
from continuity_ls.checks.name.strays import FEW, Stray
from continuity_ls.reading.identity.names import is_word
from continuity_ls.reading.identity.nouns import gender_of, given_gender
from continuity_ls.reading.passages import order
from continuity_ls.story.story import Story

_STRANGERS = ("a", "an", "certain", "another")
_THRONG = 9  # the number of names, as a power of two
_BROAD = 0.04  # the share of words that are in dialect
_FAMILY = 2  # other first names that go with a surname


def is_explained(story: Story, stray: Stray, known: str, habits: Habits) -> bool:
    return (
        not _is_the_lesser(story, stray, known, habits)
        or _is_no_name(stray, habits)
        or _is_someone_else(story, stray, known, habits)
        or _is_meant(story, stray, known)
        or _is_untied(story, stray, known, habits)
        or (directory.is_crowded(story) and _is_chance(story, stray, known, habits))
    )


def _is_meant(story: Story, stray: Stray, known: str) -> bool:
    firsts = [use.naming.tokens[0] for use in stray.uses]
    is_taken_on = likeness(stray.word, known) < Likeness.CLOSE and any(map(is_alias, firsts))
    if is_taken_on or any(map(is_mistaken, firsts)) or is_sounded_out(stray.word, known):
        return True
    is_clipped = known.startswith(stray.word) and all(use.token.word(1) in ("'", "’") for use in stray.uses)
    return is_clipped or is_settled(story, stray.word, known)


def _is_untied(story: Story, stray: Stray, known: str, habits: Habits) -> bool:
    """Two bare names that are not alike are two people, unless a role or long use says otherwise."""
    is_bare = not (stray.rest or stray.name.title or roles_at(stray.uses[0]))
    is_new = len(habits.passages) <= FEW and not directory.note_on(story, known)
    alike = likeness(stray.word, known)
    return is_bare and alike < Likeness.CLEAR and (is_new or stray.word[0] != known[0])


def _is_someone_else(story: Story, stray: Stray, known: str, habits: Habits) -> bool:
    use = stray.uses[0]
    first, sentences = use.naming.tokens[0], {own.token.sentence for own in stray.uses}
    beside = (each for own in stray.uses for each in uses_in(own.passage, known) if each not in stray.uses)
    if any(each.token.sentence in sentences for each in beside):
        return True
    is_unlike, roles = likeness(stray.word, known) < Likeness.CLEAR, roles_at(use)
    may_succeed = stray.word[0] != known[0]
    if is_unlike and any(is_another_holder(story, each, known, may_succeed) for each in holdings_at(use)):
        return True
    if any(habits.topics[role] or role in directory.roles_of(story, known) for role in roles):
        return False
    if first.word(-1) in _STRANGERS and not habits.neighbours[-1, first.word(-1)]:
        return True
    if is_unlike and habits.partners.isdisjoint(stray.rest) and any(map(is_plentiful, roles)):
        return True
    if is_unlike and len(stray.rest) > 1 and len({*stray.rest} - habits.partners) == 1:
        return True  # two words differ
    return _is_other_sex(stray, known, habits) or (is_unlike and _is_a_relative(story, stray, known, habits))


def _is_other_sex(stray: Stray, known: str, habits: Habits) -> bool:
    title = title_of(stray.uses[0])
    is_first_name = stray.name.words[0] == stray.word and bool(stray.rest or not title)
    by_name = {given_gender(stray.word), given_gender(known)} if is_first_name else set()
    return SEXES in (by_name, {gender_of(title), habits.gender})


def _is_a_relative(story: Story, stray: Stray, known: str, habits: Habits) -> bool:
    """A first name that is nothing like the known one, before a surname that a family may share."""
    surname = stray.name.words[-1]
    if surname == stray.word or stray.word[0] == known[0]:
        return False
    if directory.is_crowded(story) and labels_of(stray.uses[0]).isdisjoint(habits.labels):
        return not stray.name.title
    return len(directory.partners(story, surname) - {known, *stray.name.words}) >= _FAMILY


def _is_chance(story: Story, stray: Stray, known: str, habits: Habits) -> bool:
    """What a large cast is full of: namesakes, walk-on parts, and names as dialect says them."""
    use, is_alike = stray.uses[0], likeness(stray.word, known) >= Likeness.CLEAR
    if directory.note_on(story, known) or not habits.roles.isdisjoint(roles_at(use)):
        return False
    if len(habits.passages) == 1 and directory.crowd(story) > _THRONG:
        return True
    if is_alike:
        return use.token.quoted and dialect_in(use.passage) > _BROAD
    first, last = stray.name.words[0], stray.name.words[-1]
    if first == stray.word or last != stray.word or stray.name.title:
        return False
    return stray.word[0] != known[0] or len(directory.partners(story, first)) > _FAMILY


def _is_the_lesser(story: Story, stray: Stray, known: str, habits: Habits) -> bool:
    """Of two that are equally rare, the first is the established one."""
    if directory.note_on(story, known):
        return True
    own, standing = directory.standing(story, stray.word), directory.standing(story, known)
    if own > max(FEW, standing) and likeness(stray.word, known) >= Likeness.CLEAR:
        return False
    lead = len(habits.passages) - len({use.passage for use in stray.uses})
    start = order(stray.uses[0].token)
    return lead > 0 or (lead == 0 and any(order(passage.tokens[0]) < start for passage in habits.passages))


def _is_no_name(stray: Stray, habits: Habits) -> bool:
    """Whether either word may have its capital only for opening sentences."""
    is_plain = is_word(stray.word) and not given_gender(stray.word) and stray.name.words[0] == stray.word
    opens = all(use.naming.doubtful for use in stray.uses)
    return opens and (is_plain or (habits.doubtful == habits.count > 0 and not habits.gender))
