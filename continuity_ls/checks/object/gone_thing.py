"""A thing is used after it was destroyed, lost, sold, given away or left behind."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.name.directory import is_crowded
from continuity_ls.checks.object.handling import is_at_hand, is_insisted_on, is_undone
from continuity_ls.checks.object.mentions import Keys, first_mentions, keys_of, mentions_after, mentions_up_to
from continuity_ls.checks.object.reach import is_out_of_reach
from continuity_ls.checks.registry import each_subject
from continuity_ls.findings import Code
from continuity_ls.reading import syntax, things
from continuity_ls.reading.readers.fates.affected import listed
from continuity_ls.reading.readers.fates.fate import Fate
from continuity_ls.reading.things import Thing
from continuity_ls.reading.tokens import Token
from continuity_ls.story import chronology
from continuity_ls.story.story import Story, derived

_IDLE, _ACQUIRING = listed("idle"), listed("acquiring")
_RELIABILITY = 0.95
_PASSING = 0.75  # for a fate that is easily undone out of sight
_OWN = 0.8
_HEARSAY = 0.75
_RENAMED = 0.55  # "the cellar key" and "the attic key"
_LOOK_AHEAD = 12  # mentions
_LOOK_BACK = 3
_MOST_USES = 4
_MANY = 3  # with so many others of its kind in the story, "the letter" may be any


@each_subject(Fate)
def gone_thing(story: Story, fates: list[Fate]) -> Iterator[Conflict]:
    keys = keys_of(fates[0].thing)
    return filter(None, (_use_after(story, fate, keys) for fate in fates))


@derived
def _use_after(story: Story, fate: Fate, keys: Keys) -> Conflict | None:
    first = first_mentions(story, keys, _LOOK_AHEAD + 1)
    is_common = len(first) > _LOOK_AHEAD or _count_others(first, fate.thing) >= _MANY
    is_a_trade = fate.token.dep == "relcl" and fate.token.tag == "VBZ" and not fate.thing.is_known
    if is_a_trade or (is_common and fate.token.quoted):
        return None
    later = _after(story, fate, keys)
    conflict = _first_use(story, fate, _as_known(story, fate, keys), later, is_common)
    return conflict if conflict and not _is_belied(story, fate, later) else None


def _count_others(mentions: Sequence[Token], what: Thing) -> int:
    """How often the story brings in a fresh one, or speaks of several."""
    met = filter(None, map(things.thing_or_guess, mentions))
    return sum(not each.is_known or each.is_plural != what.is_plural for each in met)


def _as_known(story: Story, fate: Fate, keys: Keys) -> Thing:
    """A thing with all that was said of it on its way to its fate: "the ring" was just "the queen's ring"."""
    what = fate.thing
    for word in islice(mentions_up_to(story, keys, fate.token), _LOOK_BACK):
        before = things.thing_or_guess(word)
        if not before or not things.sameness(before, replace(what, is_known=True)):
            break
        owner = what.owner or before.owner
        what = replace(what, owner=owner, sort=what.sort | before.sort, marks=what.marks | before.marks)
    return what


def _after(story: Story, fate: Fate, keys: Keys) -> list[Token]:
    """The next few mentions, where a fate holds at them."""
    start = chronology.onset(story, fate)
    mentions = mentions_after(story, keys, start if isinstance(start, Token) else None)
    later = (word for word in mentions if word.sentence is not fate.token.sentence)
    return list(islice((word for word in later if chronology.holds(story, fate, word)), _LOOK_AHEAD))


def _first_use(
    story: Story, fate: Fate, what: Thing, mentions: Sequence[Token], is_common: bool
) -> Conflict | None:
    """Follow a thing until it is used, or might have been got back."""
    if is_undone(fate, fate.passage):
        return None
    others: list[Thing] = []
    for word, later in ((word, later) for word in mentions if (later := things.thing_or_guess(word))):
        is_another = _is_anothers(story, fate, what, word) and not is_insisted_on(word)
        if not things.sameness(fate.thing, later) or is_another:
            others += [later] if word.dep != "attr" else []
        elif is_undone(fate, word.passage):
            return None
        elif word.passage is not fate.passage and is_at_hand(story, word):
            if not is_out_of_reach(story, fate, word):
                return None
            if _is_pointed_to(fate, word):
                return _conflict(fate, word, 1)
            if not _is_acquired(word):
                sureness = _sureness(fate, what, later, others, is_common)
                # A long book has many a gun and a house.
                if sureness < 1 and is_crowded(story) and not fate.in_bible and not _is_near(fate, word):
                    sureness = min(sureness, _RENAMED)
                if _is_their_only(fate, what, later) and all(each.owner != later.owner for each in others):
                    sureness = max(sureness, _OWN)
                if sureness:
                    return _conflict(fate, word, sureness)
    return None


def _is_belied(story: Story, fate: Fate, mentions: Sequence[Token]) -> bool:
    """Whether a thing is used so often that its fate must have been misread."""
    same = (
        word
        for word in mentions
        if (later := things.thing_or_guess(word)) and things.sameness(fate.thing, later)
    )
    return not fate.in_bible and sum(is_at_hand(story, word) for word in same) > _MOST_USES


def _is_pointed_to(fate: Fate, word: Token) -> bool:
    """By its name, as "the same" one, or by its history: "the knife that Father had given me"."""
    history = {each.entity.name for clause in word.kids("relcl") for each in clause.subtree() if each.entity}
    return bool(fate.thing.name) or is_insisted_on(word) or fate.thing.owner in history


def _is_their_only(fate: Fate, what: Thing, later: Thing) -> bool:
    """Whether "his watch" is the one that he is rid of, however many watches the story has."""
    is_theirs = bool(later.owner) and later.owner == what.owner
    return fate.is_final and is_theirs and what.noun in listed("personal") and not fate.in_bible


def _is_acquired(word: Token) -> bool:
    """Whether a thing is marked as another by how it was come by: "the lamp that she had borrowed"."""
    return any(clause.lemma in _ACQUIRING and word.word(1) != "," for clause in word.kids("relcl"))


def _telling_words(what: Thing, holder: str) -> frozenset[str]:
    """What sets a thing apart. "Her ring" may be any of hers, but "her mother's ring" is one."""
    return (what.sort | what.marks | {what.owner}) - _IDLE - {holder, ""}


def _sureness(fate: Fate, what: Thing, later: Thing, others: Sequence[Thing], is_common: bool) -> float:
    """The chance that a phrase means the thing that is gone, and none of the others met since."""
    told, retold = (_telling_words(each, fate.holder) for each in (what, later))
    rivals = (other for other in others if things.sameness(other, later))
    if any(told & retold <= _telling_words(other, "") for other in rivals if other.owner or not later.owner):
        return 0.0
    if told & retold:
        return 1.0
    if told - {what.owner} and retold - {later.owner}:
        return _RENAMED
    return 0.0 if is_common else min(things.sameness(fate.thing, later) + 0.15, 1)


def _is_anothers(story: Story, fate: Fate, what: Thing, mention: Token) -> bool:
    """Whether a thing has an owner that the other was not known to have: "the postman's bicycle"."""
    whose = syntax.possessor(mention)
    owner = whose.entity if whose else None
    if not whose or fate.in_bible or (owner and owner.name in (what.owner, fate.holder)):
        return False
    if whose.tag == "PRP$" and owner:
        return not any(word.entity == owner for word in fate.passage.tokens)
    if whose.tag != "NN" or whose.child("poss"):
        return False
    return not any(passage.setting is fate.passage.setting for passage in story.with_all(whose.lemma))


def _is_near(fate: Fate, word: Token) -> bool:
    return word.passage.setting.chapter - fate.passage.setting.chapter <= 1


def _conflict(fate: Fate, word: Token, sureness: float) -> Conflict:
    what = fate.thing
    label = what.label.rpartition(what.noun)[0] + word.low if what.is_plural and not what.name else what.label
    are, were = ("are", "were") if what.is_plural else ("is", "was")
    doubt = (1 if fate.is_final else _PASSING) * (_HEARSAY if fate.token.quoted or word.quoted else 1)
    if not _is_near(fate, word) and not (fate.in_bible or fate.token.sentence.has({word.lemma, what.noun})):
        doubt = min(doubt, _RENAMED)  # it rests on an "it", chapters back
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
