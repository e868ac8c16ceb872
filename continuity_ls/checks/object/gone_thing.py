"""A thing is used after it was destroyed, lost, sold, given away or left behind."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import islice

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.object.handling import is_at_hand, is_undone
from continuity_ls.checks.object.reach import is_out_of_reach
from continuity_ls.checks.registry import each_subject
from continuity_ls.findings import Code
from continuity_ls.reading import syntax, things
from continuity_ls.reading.passages import order
from continuity_ls.reading.readers.fates import Fate, listed
from continuity_ls.reading.things import Thing
from continuity_ls.reading.tokens import Token
from continuity_ls.story import chronology
from continuity_ls.story.story import Story, derived

_IDLE = listed("idle")
_RELIABILITY = 0.95
_PASSING = 0.75  # for a fate that is easily undone out of sight
_HEARSAY = 0.75
_RENAMED = 0.55  # "the cellar key" and "the attic key"
_LOOK_AHEAD = 12  # mentions
_MOST_USES = 4
_MANY = 3  # with so many others of its kind in the story, "the letter" may be any


@each_subject(Fate)
def gone_thing(story: Story, fates: list[Fate]) -> Iterator[Conflict]:
    mentions = _mentions(story, fates[0].thing.name, fates[0].thing.noun)
    for fate in fates:
        later = _after(story, fate, mentions)
        is_common = len(mentions) > _LOOK_AHEAD or _count_others(mentions, fate.thing) >= _MANY
        if is_common and fate.token.quoted:
            continue
        conflict = _first_use(story, fate, later, is_common)
        if conflict and not _is_belied(story, fate, later):
            yield conflict


@derived
def _mentions(story: Story, name: str, noun: str) -> list[Token]:
    found = story.mentions(name) if name else story.words(things.nouns_for(noun))
    return [word for word in found if word.is_noun and word.dep != "compound" and not word.passage.in_bible]


def _count_others(mentions: Sequence[Token], what: Thing) -> int:
    """How often the story brings in a fresh one, or speaks of several."""
    met = filter(None, map(things.thing, mentions))
    return sum(not each.is_known or each.is_plural != what.is_plural for each in met)


def _after(story: Story, fate: Fate, mentions: Sequence[Token]) -> list[Token]:
    """The next few mentions, where a fate holds at them."""
    start = chronology.onset(story, fate)
    first = bisect_right(mentions, order(start), key=order) if isinstance(start, Token) else 0
    later = (word for word in mentions[first:] if word.sentence is not fate.token.sentence)
    return list(islice((word for word in later if chronology.holds(story, fate, word)), _LOOK_AHEAD))


def _first_use(story: Story, fate: Fate, mentions: Sequence[Token], is_common: bool) -> Conflict | None:
    """Follow a thing until it is used, or might have been got back."""
    if is_undone(fate, fate.passage):
        return None
    others: list[Thing] = []
    for word, later in ((word, later) for word in mentions if (later := things.thing(word))):
        if not things.sameness(fate.thing, later):
            others += [later] if word.dep != "attr" else []
        elif is_undone(fate, word.passage):
            return None
        elif word.passage is not fate.passage and is_at_hand(story, word):
            if not is_out_of_reach(story, fate, word):
                return None
            if _is_pointed_to(fate, word):
                return _conflict(fate, word, 1)
            if not word.child("relcl") and (sureness := _sureness(fate, later, others, is_common)):
                return _conflict(fate, word, sureness)
    return None


def _is_belied(story: Story, fate: Fate, mentions: Sequence[Token]) -> bool:
    """Whether a thing is used so often that its fate must have been misread."""
    same = (word for word in mentions if (later := things.thing(word)) and things.sameness(fate.thing, later))
    return not fate.in_bible and sum(is_at_hand(story, word) for word in same) > _MOST_USES


def _is_pointed_to(fate: Fate, word: Token) -> bool:
    """By its name, as "the same" one, or by its history: "the knife that Father had given me"."""
    history = {each.entity.name for clause in word.kids("relcl") for each in clause.subtree() if each.entity}
    is_same = any(each.low == "same" for each in word.children)
    return bool(fate.thing.name) or is_same or fate.thing.owner in history


def _sureness(fate: Fate, later: Thing, others: Sequence[Thing], is_common: bool) -> float:
    """The chance that a phrase means the thing that is gone, and none of the others met since."""
    what = fate.thing
    told, retold = ((each.sort | each.marks) - _IDLE for each in (what, later))
    if any(things.sameness(other, later) and told & retold <= other.sort | other.marks for other in others):
        return 0.0
    if told and retold:
        return 1.0 if told & retold else _RENAMED
    is_heirloom = what.owner and what.owner == later.owner and what.owner != fate.holder
    return 0.0 if is_common and not is_heirloom else min(things.sameness(what, later) + 0.2, 1)


def _conflict(fate: Fate, word: Token, sureness: float) -> Conflict:
    what = fate.thing
    label = what.label.removesuffix(what.noun) + word.low if what.is_plural else what.label
    are, were = ("are", "were") if what.is_plural else ("is", "was")
    doubt = (1 if fate.is_final else _PASSING) * (_HEARSAY if fate.token.quoted else 1)
    return Conflict(
        code=Code.OBJECT,
        message=f"{label} {are} at hand here, but {were} {fate.value} {chronology.where(fate.token, word)}.",
        at=syntax.phrase(word),
        evidence=(fate.span,),
        confidence=min(sureness, fate.weight) * doubt * _RELIABILITY,
        subject=fate.subject,
        point=f"used, though {fate.value}",
        against=fate,
    )
