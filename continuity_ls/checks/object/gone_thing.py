"""A thing is used after it was destroyed, lost, sold, given away or left behind."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import islice

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.object.handling import is_at_hand, is_undone, user_of
from continuity_ls.checks.registry import each_subject
from continuity_ls.findings import Code
from continuity_ls.reading import syntax, things
from continuity_ls.reading.passages import order
from continuity_ls.reading.phrases import expanded
from continuity_ls.reading.readers.fates import DESTROYED, GIVEN, LEFT, LOST, SOLD, TOPIC, Fate
from continuity_ls.reading.things import Thing
from continuity_ls.reading.tokens import Token
from continuity_ls.story import chronology
from continuity_ls.story.story import Story

_GOING_BACK, _IDLE = expanded(TOPIC, "<going_back>"), expanded(TOPIC, "<idle>")
_RENAMED = 0.55  # "the cellar key" and "the attic key"
_RELIABILITY = {DESTROYED: 0.95, LOST: 0.95, SOLD: 0.95, GIVEN: 0.9, LEFT: 0.9}
_PASSING = 0.8  # for a fate that is easily undone out of sight
_LOOK_AHEAD = 12  # mentions
_MOST_USES = 4
_HEARSAY = 0.75
_NEARBY = 15  # paragraphs
_MANY = 3  # with so many others of its kind in the story, "the letter" may be any


@each_subject(Fate)
def gone_thing(story: Story, fates: list[Fate]) -> Iterator[Conflict]:
    mentions = _mentions(story, fates[0].thing)
    is_common = len(mentions) > _LOOK_AHEAD or sum(map(_is_one_of_many, mentions)) >= _MANY
    for fate in fates:
        later = list(_after(story, fate, mentions))
        conflict = _first_use(story, fate, later, is_common)
        if conflict and not _is_belied(story, fate, later):
            yield conflict


def _mentions(story: Story, what: Thing) -> list[Token]:
    found = story.mentions(what.name) if what.name else story.words(things.nouns_for(what.noun))
    return [
        word for word in found if not word.passage.in_bible and word.dep != "compound" and not word.is_verb
    ]


def _is_one_of_many(noun: Token) -> bool:
    return noun.is_plural or any(article.low in ("a", "an", "another") for article in noun.kids("det"))


def _after(story: Story, fate: Fate, mentions: Sequence[Token]) -> Iterator[Token]:
    """The next few mentions at which a fate holds."""
    start = chronology.onset(story, fate)
    first = bisect_right(mentions, order(start), key=order) if isinstance(start, Token) else 0
    later = (word for word in mentions[first:] if word.sentence is not fate.token.sentence)
    return islice((word for word in later if chronology.holds(story, fate, word)), _LOOK_AHEAD)


def _first_use(story: Story, fate: Fate, mentions: Sequence[Token], is_common: bool) -> Conflict | None:
    """Follow a thing until it is used, or might have been got back or replaced."""
    if is_undone(fate, fate.passage):
        return None
    others: list[Thing] = []
    for word in mentions:
        later = things.thing(word)
        if later is None:
            continue
        fit = things.sameness(fate.thing, later)
        if not fit:
            others.append(later)
        elif is_undone(fate, word.passage):
            return None
        elif word.passage is not fate.passage and is_at_hand(story, word):
            if not _is_out_of_reach(story, fate, word):
                return None
            if sureness := _sureness(fate, later, fit, others, is_common):
                return _conflict(fate, word, sureness)
    return None


def _is_belied(story: Story, fate: Fate, mentions: Sequence[Token]) -> bool:
    """Whether a thing is used so often that its fate must have been misread."""
    same = (word for word in mentions if (later := things.thing(word)) and things.sameness(fate.thing, later))
    return not fate.in_bible and sum(is_at_hand(story, word) for word in same) > _MOST_USES


def _sureness(fate: Fate, later: Thing, fit: float, others: Sequence[Thing], is_common: bool) -> float:
    """The chance that a phrase means the thing that is gone, and none of the others met since."""
    what = fate.thing
    told, retold = ((each.sort | each.marks) - _IDLE for each in (what, later))
    shared = told & retold
    if what.name or "same" in later.marks:
        return 1.0
    if any(things.sameness(other, later) and shared <= other.sort | other.marks for other in others):
        return 0.0
    if told and retold:
        return 1.0 if shared else _RENAMED
    is_heirloom = what.owner and what.owner == later.owner and what.owner != fate.holder
    if is_common and not is_heirloom:
        return 0.0
    return 1.0 if fit > 0.85 else 0.9 if fit > 0.65 else 0.75


def _is_out_of_reach(story: Story, fate: Fate, word: Token) -> bool:
    """Whether whoever uses a thing cannot have it. Its buyer can, and so can anyone who finds it."""
    if fate.value == DESTROYED or (fate.value == LOST and fate.is_final):
        return True
    user = user_of(word)
    if user and (
        user == fate.receiver or (fate.holder and user != fate.holder and not _is_theirs(fate, word))
    ):
        return False
    if fate.value == SOLD or fate.is_final:
        return True
    return bool(user) and not fate.in_bible and _is_straight_after(story, fate, word)


def _is_theirs(fate: Fate, word: Token) -> bool:
    """Whether a thing that was sold is still spoken of as its old owner's."""
    later = things.thing(word)
    return fate.value == SOLD and later is not None and bool(later.owner) and later.owner == fate.thing.owner


def _is_straight_after(story: Story, fate: Fate, word: Token) -> bool:
    """Whether there has been no time to go back for a thing."""
    start, end = fate.passage, word.passage
    if end.setting.order - start.setting.order > 1:
        return False
    passages = [p for s in dict.fromkeys((start.setting, end.setting)) for p in story.passages(s)]
    between = [t for p in passages for t in p.tokens if order(fate.token) < order(t) < order(word)]
    is_near = len({token.passage for token in between}) <= _NEARBY
    return is_near and not any(token.lemma in _GOING_BACK and not token.quoted for token in between)


def _conflict(fate: Fate, word: Token, sureness: float) -> Conflict:
    what = fate.thing
    label = what.label.removesuffix(what.noun) + word.low if what.is_plural else what.label
    doubt = (1 if fate.is_final else _PASSING) * (_HEARSAY if fate.token.quoted else 1)
    are, were = ("are", "were") if what.is_plural else ("is", "was")
    return Conflict(
        code=Code.OBJECT,
        message=f"{label} {are} at hand here, but {were} {fate.value} {chronology.where(fate.token, word)}.",
        at=syntax.phrase(word),
        evidence=(fate.span,),
        confidence=min(sureness, fate.weight) * _RELIABILITY[fate.value] * doubt,
        subject=fate.subject,
        point=f"used, though {fate.value}",
        against=fate,
    )
