"""Whether whoever uses a thing could have it, given what became of it."""

from continuity_ls.checks.object.handling import user_of
from continuity_ls.reading import things
from continuity_ls.reading.passages import order
from continuity_ls.reading.readers.fates.affected import listed
from continuity_ls.reading.readers.fates.fate import DESTROYED, GIVEN, LEFT, LOST, SOLD, Fate
from continuity_ls.reading.tokens import Token
from continuity_ls.story.story import Story

_SETTING_OUT, _GOING_BACK = listed("setting_out"), listed("going_back")
_NEARBY = 700  # words
_SCENES = 3


def is_out_of_reach(story: Story, fate: Fate, word: Token) -> bool:
    """A thing's buyer can have it, and so can anyone who finds it or has had time to fetch it."""
    if fate.value == DESTROYED or (fate.value == LOST and fate.is_final):
        return True
    user = user_of(word)
    is_newcomer = bool(fate.holder) and user != fate.holder and not _is_still_theirs(fate, word)
    if user and (user == fate.receiver or is_newcomer):
        return False
    if fate.is_final or (fate.value == LOST and fate.thing.sort):
        return True
    if fate.in_bible or not (user or (fate.value == LEFT and word.child("poss"))):
        return False
    return _is_straight_after(story, fate, word) or _is_with_its_holder(story, fate, word)


def _is_with_its_holder(story: Story, fate: Fate, word: Token) -> bool:
    """Whether whoever was given a thing has been off the page since that scene, and so still has it."""
    start, end = fate.passage.setting, word.passage.setting
    is_a_gift = fate.value == GIVEN and fate.token.lemma in ("give", "gift")
    if not (is_a_gift and start.order < end.order and story.is_within(_SCENES, start, end)):
        return False
    _, *scenes = story.between(start, end)
    since = (t for scene in scenes for p in story.passages(scene) for t in p.tokens)
    return bool(fate.receiver) and not any(t.entity and t.entity.name == fate.receiver for t in since)


def _is_still_theirs(fate: Fate, word: Token) -> bool:
    """Whether a thing that was sold is still spoken of as its old owner's."""
    later = things.thing_or_guess(word)
    return fate.value == SOLD and later is not None and bool(later.owner) and later.owner == fate.thing.owner


def _is_straight_after(story: Story, fate: Fate, word: Token) -> bool:
    """Whether there has been no chance to get a thing again."""
    start, end = fate.passage.setting, word.passage.setting
    if not story.is_within(1, start, end):
        return False
    tokens = (t for s in dict.fromkeys((start, end)) for passage in story.passages(s) for t in passage.tokens)
    between = [token for token in tokens if order(fate.token) < order(token) < order(word)]
    if len(between) > _NEARBY or any(
        _is_going_back(t) for t in between if t.sentence is not fate.token.sentence
    ):
        return False
    if fate.value == LEFT:
        is_far = fate.token.lemma == "forget" or fate.token.sentence.has({"home"})
        return start is not end or is_far or any(t.lemma in _SETTING_OUT for t in between)
    handled = (token for token in between if token.low in ("it", "them") and token.dep == "dobj")
    return all(token.sentence is fate.token.sentence for token in handled)


def _is_going_back(word: Token) -> bool:
    is_back = word.low == "back" and word.head.lemma in _SETTING_OUT | {"come", "hurry"}
    return is_back or (word.lemma in _GOING_BACK and not word.quoted)
