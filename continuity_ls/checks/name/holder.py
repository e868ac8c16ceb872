"""The one holder of a role, such as a pet, a ship or a maid, under a second name."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.name import directory
from continuity_ls.checks.name.likeness import is_formed_from, likeness
from continuity_ls.checks.name.renaming import Renaming, is_alias, is_mistaken, is_plentiful, is_settled
from continuity_ls.checks.registry import each_subject
from continuity_ls.reading import lexicon
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.identity.nouns import kind_of
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.people.names import Holding
from continuity_ls.story import chronology
from continuity_ls.story.story import Story, derived

_ANOTHER, _REPLACING = (lexicon.words("roles", n) for n in ("another", "replacing"))
_NEWCOMER = frozenset({"new", "older", "younger"})  # these set one apart from earlier holders alone
_STRAY = 3  # a name in more passages than this is someone's own
_RELIABILITY = (0.66, 0.75, 0.85, 0.93)  # by how many signs there are of one holder


@each_subject(Holding)
def second_name_for_a_role(story: Story, holdings: list[Holding]) -> Iterator[Conflict]:
    holders: dict[str, Holding] = {}
    for claim in holdings:
        if holders and _may_be_misnamed(story, claim):
            others = [canon for canon in holders.values() if _have_one_owner(claim, canon) is not False]
            rivals = [canon for canon in others if _is_rival(story, claim, canon, len(others))]
            if canon := next((canon for canon in rivals if not _are_two(story, claim, canon)), None):
                yield _conflict(claim, canon)
        holders.setdefault(claim.words[-1], claim)


def _may_be_misnamed(story: Story, claim: Holding) -> bool:
    first, word = claim.casting.holder.first, claim.words[-1]
    if claim.in_bible or _is_set_apart(claim) or is_alias(first) or is_mistaken(first):
        return False
    return directory.standing(story, word) <= _STRAY and not directory.note_on(story, word)


def _is_set_apart(claim: Holding) -> bool:
    role = claim.casting.role
    is_another = role.first.low in ("a", "an", "another", "one") or not role.said.isdisjoint(_ANOTHER)
    return is_another or claim.stance.long_ago


def is_another_holder(story: Story, claim: Holding, known: str, may_succeed: bool) -> bool:
    """Whether the text tells the holder of a role from the one whose name has a known word."""
    holdings = story.claims(Holding, claim.subject)
    are_apart = [
        _have_one_owner(claim, canon) is False or (may_succeed and _has_gone(story, claim, canon))
        for canon in holdings
        if known in canon.words and canon is not claim
    ]
    return _is_set_apart(claim) or (bool(are_apart) and all(are_apart))


def _is_rival(story: Story, claim: Holding, canon: Holding, holders: int) -> bool:
    """Whether two names are given to a role that has room for only one."""
    is_owned, is_alike = _have_one_owner(claim, canon), _are_alike(claim, canon)
    if holders > 1 and not (is_owned and is_alike):
        return False
    has_room_for_one = _is_sole(canon) or not _has_many(story, claim.subject, bool(is_owned))
    if directory.is_crowded(story):
        return has_room_for_one and bool(is_owned or canon.in_bible)
    # The commas in "her son, Teo," say that she has no other.
    are_set_off = all(each.in_bible or each.casting.role.last.word(1) == "," for each in (claim, canon))
    return has_room_for_one or (is_alike and are_set_off)


def _have_one_owner(claim: Holding, canon: Holding) -> bool | None:
    """None when the text does not say."""
    one, other = claim.casting.owner, canon.casting.owner
    if one is None or other is None:
        return None
    if one.pronoun == other.pronoun == "our" or (one.name and one.name == other.name):
        return True
    is_doubtful = any(
        not each.entity or (each.pronoun and (each.sure < 0.75 or not each.is_named)) for each in (one, other)
    )
    return None if is_doubtful else False


def _are_alike(claim: Holding, canon: Holding) -> bool:
    return bool(likeness(claim.words[-1], canon.words[-1]))


def _is_sole(holding: Holding) -> bool:
    return not holding.casting.role.said.isdisjoint(("only", "one", "sole"))


@derived
def _has_many(story: Story, noun: str, is_owned: bool) -> bool:
    """Whether there are several of a role, or several to one owner."""
    if is_plentiful(noun):
        return True
    return any(word.low != noun and (word.child("poss") or not is_owned) for word in story.words([noun]))


def _are_two(story: Story, claim: Holding, canon: Holding) -> bool:
    """Whether the names need no query: they are one name, or the text tells their bearers apart."""
    word, other = claim.words[-1], canon.words[-1]
    if set(claim.words) & set(canon.words) or is_formed_from(word, other) or is_settled(story, word, other):
        return True
    are_together = any(directory.are_together(story, one, two) for one in claim.words for two in canon.words)
    return are_together or _has_gone(story, claim, canon)


def _has_gone(story: Story, claim: Holding, canon: Holding) -> bool:
    """Whether the first holder belongs to another time."""
    if canon.stance.long_ago or (canon.casting.role.said & _ANOTHER) - _NEWCOMER:
        return True
    if not canon.in_bible and not chronology.same_thread(story, claim.token, canon.token):
        return True
    return _is_replaced(story, canon.words[-1])


def _is_replaced(story: Story, word: str) -> bool:
    fates = story.words(_REPLACING)
    return any(token.low == word for fate in fates for token in fate.sentence.tokens)


def _conflict(claim: Holding, canon: Holding) -> Conflict:
    owner = claim.casting.owner
    whose = f"{owner.name}'s" if owner and owner.entity else "the"
    there = chronology.where(canon.token, claim.token)
    message = f"{whose} {claim.subject} is {claim.value} here, but {canon.value} {there}."
    new, old = (Span.over(each.casting.holder.first, each.casting.holder.last) for each in (claim, canon))
    is_pet = kind_of(claim.subject) is Kind.ANIMAL
    signs = (canon.in_bible, _have_one_owner(claim, canon), _are_alike(claim, canon), _is_sole(canon), is_pet)
    confidence = min(claim.weight, canon.weight) * _RELIABILITY[min(sum(map(bool, signs)), 3)]
    renaming = Renaming(
        claim.value, canon.value, new, old if canon.casting.holder.naming else None, canon.value
    )
    return renaming.conflict(message, new, (canon.span,), confidence)
