"""The one holder of a role, such as a pet, a ship or a maid, under a second name."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.name import directory
from continuity_ls.checks.name.likeness import Likeness, is_formed_from, likeness
from continuity_ls.checks.name.renaming import is_remarked_on, is_settled, renamed
from continuity_ls.checks.registry import each_subject
from continuity_ls.reading import kin, lexicon
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.identity.nouns import kind_of
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.people.names import Holding
from continuity_ls.story import chronology
from continuity_ls.story.story import Story

_PLENTIFUL, _ANOTHER, _REPLACING = (lexicon.words("roles", n) for n in ("plentiful", "another", "replacing"))
_STRAY = 3  # a name in more passages than this is someone's own


@each_subject(Holding)
def second_name_for_a_role(story: Story, holdings: list[Holding]) -> Iterator[Conflict]:
    for at, claim in enumerate(holdings):
        if claim.in_bible or not _is_stray(story, _word(claim)) or _marks(claim):
            continue
        earlier = {_word(canon): canon for canon in reversed(holdings[:at])}
        scored = [(_confidence(story, claim, canon, len(earlier)), canon) for canon in earlier.values()]
        confidence, canon = max(scored, key=lambda pair: pair[0], default=(0, claim))
        if confidence:
            yield _conflict(claim, canon, confidence)


def _words(holding: Holding) -> tuple[str, ...]:
    return holding.name.words or (holding.name.title,)


def _word(holding: Holding) -> str:
    return _words(holding)[-1]


def _marks(holding: Holding) -> frozenset[str]:
    """What sets this holder apart from another."""
    role = holding.casting.role
    is_one_of_many = role.first.low in ("a", "an", "another", "one") and not holding.in_bible
    return (role.said & _ANOTHER) | ({"a"} if is_one_of_many else set())


def _is_stray(story: Story, word: str) -> bool:
    return directory.standing(story, word) <= _STRAY and not directory.note_on(story, word)


def _confidence(story: Story, claim: Holding, canon: Holding, holders: int) -> float:
    word, other = _word(claim), _word(canon)
    if _are_two(story, claim, canon) or is_formed_from(word, other) or is_settled(story, word, other):
        return 0
    is_alike = likeness(word, other) >= Likeness.FAINT
    owned = _same_owner(claim, canon)
    if owned is False or (holders > 1 and not (owned and is_alike)):
        return 0
    if directory.is_crowded(story) and not (owned or canon.in_bible):
        return 0
    noun = claim.subject
    is_many = noun in _PLENTIFUL or kin.path_of(noun) in (kin.CHILD, kin.SIBLING) or _has_plural(story, noun)
    is_sole = "only" in canon.casting.role.said or "one" in canon.casting.role.said
    if (
        is_many
        and not is_sole
        and not (is_alike and not directory.is_crowded(story) and _is_set_off(claim, canon))
    ):
        return 0
    points = canon.in_bible + bool(owned) + is_alike + is_sole + (kind_of(noun) is Kind.ANIMAL)
    return min(claim.weight, canon.weight) * (0.66, 0.75, 0.85, 0.93)[min(points, 3)]


def _is_set_off(*holdings: Holding) -> bool:
    """The commas in "her son, Teo," say that she has no other."""
    return all(each.in_bible or each.casting.role.last.word(1) == "," for each in holdings)


def _same_owner(claim: Holding, canon: Holding) -> bool | None:
    """None when the text does not say."""
    one, other = claim.casting.owner, canon.casting.owner
    if one and other and one.pronoun == other.pronoun == "our":
        return True
    if one and other and one.entity and other.entity:
        if one.name == other.name:
            return True
        is_doubtful = any(each.pronoun and (each.sure < 0.75 or not each.is_named) for each in (one, other))
        return None if is_doubtful else False
    return None


def _has_plural(story: Story, noun: str) -> bool:
    return story.count(f"{noun}s") > 0


def _are_two(story: Story, claim: Holding, canon: Holding) -> bool:
    if not set(_words(claim)).isdisjoint(_words(canon)) or is_remarked_on(claim.casting.holder.first):
        return True
    if claim.stance.long_ago or canon.stance.long_ago or _marks(canon) - {"new", "a", "older", "younger"}:
        return True
    if not canon.in_bible and not chronology.same_thread(story, claim.token, canon.token):
        return True
    if any(story.with_all(word, other) for word in _words(claim) for other in _words(canon)):
        return True
    fates = (sentence for p in story.with_all(_word(canon)) for sentence in p.sentences)
    return any(s.has(_REPLACING) and any(t.low == _word(canon) for t in s.tokens) for s in fates)


def _conflict(claim: Holding, canon: Holding, confidence: float) -> Conflict:
    owner = claim.casting.owner
    whose = f"{owner.name}'s" if owner and owner.entity else "the"
    there = chronology.where(canon.token, claim.token)
    new, old = (Span.over(each.casting.holder.first, each.casting.holder.last) for each in (claim, canon))
    message = f"{whose} {claim.subject} is {claim.value} here, but {canon.value} {there}."
    return renamed(
        message, new, (canon.span,), (claim.value, canon.value), (new, old, canon.value), confidence
    )
