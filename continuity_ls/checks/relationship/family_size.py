"""More or fewer relatives than someone has: an only child's sister, a bachelor's wife."""

import math
from collections.abc import Iterator
from dataclasses import replace

from canon_store import MAIN
from continuity_ls.checks.conflicts import Conflict, Proposal, restate
from continuity_ls.checks.registry import each_subject
from continuity_ls.checks.relationship.bonds import sure_bonds
from continuity_ls.checks.relationship.circle import is_long
from continuity_ls.checks.relationship.other_names import is_someone, names_of
from continuity_ls.findings import Code, Keep
from continuity_ls.reading import kin, modes, numbers
from continuity_ls.reading.claims import Claim
from continuity_ls.reading.passages import order
from continuity_ls.reading.readers.people.sizes import FamilySize, Relatives
from continuity_ls.reading.tokens import Token
from continuity_ls.story import chronology
from continuity_ls.story.story import Story

_LEFT_OUT = 0.78
_SELF = frozenset({"i", "my"})
_SHARED = 0.9
_GROWTH = {kin.SPOUSE: "wedding", kin.CHILD: "birth", kin.GRANDCHILD: "birth"}


@each_subject(FamilySize)
def family_of_another_size(story: Story, sizes: list[FamilySize]) -> Iterator[Conflict]:
    if sizes[0].subject.startswith("the ") and is_long(story) and not is_someone(story, sizes[0].subject):
        return
    names = sorted(names_of(story, sizes[0].subject))
    told = (
        claim for name in names for family in (Relatives, FamilySize) for claim in story.claims(family, name)
    )
    claims = sorted((*told, *_children_of_spouse(story, sizes)), key=lambda claim: order(claim.token))
    plain = [claim for claim in claims if not modes.stance(claim.token).hedged]
    reported: set[Relatives] = set()
    for size in (size for size in sizes if not _is_pretended(size)):
        shares = {claim: share for claim in plain if (share := _against(story, size, claim, claims))}
        is_doubted = is_long(story) and not size.in_bible
        for claim in _worth_a_query(size, list(shares)) if is_doubted else shares:
            if claim not in reported:
                reported.update([claim] * (shares[claim] == 1))
                canon, later = sorted((claim, size), key=lambda each: order(each.token))
                yield _conflict(later, canon, shares[claim] * _chance(story, later, canon))


def _is_pretended(claim: Relatives) -> bool:
    return not claim.in_bible and any(
        word.low in kin.listed("pretending") for word in claim.token.sentence.tokens
    )


def _against(story: Story, size: FamilySize, claim: Relatives, claims: list[Relatives]) -> float:
    """How far a claim goes against a size, from 0 to 1."""
    is_more = _exceeds(claim, size) or _exceeds_together(claim, size, claims)
    share = 1 if is_more else _LEFT_OUT * _is_left_out(claim, size, claims)
    return (
        share
        if share and claim.passage is not size.passage and not _may_have_grown(story, size, claim)
        else 0
    )


def _worth_a_query(size: FamilySize, against: list[Relatives]) -> list[Relatives]:
    """In a long book, a slip stands alone and comes late. A size that it goes on to defy was misread."""
    before = [claim for claim in against if order(claim.token) < order(size.token)]
    is_argued = size.token.quoted and any(claim.passage.setting is size.passage.setting for claim in against)
    if is_argued or len({claim.passage for claim in against if claim not in before}) > max(1, len(before)):
        return []
    firm = [claim for claim in before or against if claim.is_by_name or size.is_by_name]
    return sorted(firm, key=lambda claim: (not claim.is_by_name, -claim.weight))[:1]


def _is_left_out(claim: Relatives, size: FamilySize, claims: list[Relatives]) -> bool:
    """Whether it is the one word of a daughter, where the bible counts only sons."""
    if not (
        size.in_bible
        and size.number
        and claim.path == size.path
        and {claim.gender, size.gender} == {"f", "m"}
    ):
        return False
    others = (each for each in claims if each.path == claim.path and each.gender != size.gender)
    return claim.count > 0 and all(
        each.passage is claim.passage for each in others if each.gender or each.in_bible
    )


def _children_of_spouse(story: Story, sizes: list[FamilySize]) -> Iterator[Relatives]:
    """They are one's own too, unless either has married before. One who has none is no doubt such a one."""
    if not any(size.path == kin.CHILD and size.count for size in sizes):
        return
    name = sizes[0].subject
    spouses = {bond.other for bond in sure_bonds(story, name) if bond.path == kin.SPOUSE}
    for spouse in spouses if len(spouses) == 1 else ():
        for claim in (*story.claims(Relatives, spouse), *story.claims(FamilySize, spouse)):
            if claim.path == kin.CHILD:
                yield replace(claim, subject=name, sure=claim.sure * _SHARED)


def _exceeds_together(claim: Relatives, size: FamilySize, claims: list[Relatives]) -> bool:
    """Whether a daughter is one too many where "one child, a son" has told of them all."""
    if claim.path != size.path or size.gender or not claim.gender:
        return False
    others = (each for each in claims if each.passage is size.passage and each.path == size.path)
    return any(
        each.gender not in ("", claim.gender) and each.count + claim.count > size.count for each in others
    )


def _exceeds(claim: Relatives, size: FamilySize) -> bool:
    if (claim.path, size.path, size.count) == (kin.GRANDCHILD, kin.CHILD, 0):
        return not size.gender and claim.count > 0
    is_among = claim.path == size.path and size.gender in ("", claim.gender)
    if claim.path == size.path == kin.SPOUSE:
        return size.count == 0 < claim.count
    return is_among and claim.count > size.count


def _may_have_grown(story: Story, size: FamilySize, claim: Relatives) -> bool:
    """Whether a wedding or a birth could lie between the smaller family and the larger."""
    if chronology.branch(story, size.token) not in (MAIN, chronology.branch(story, claim.token)):
        return True
    if size.stance.long_ago and not size.in_bible:
        return True
    if (
        not size.in_bible
        and not claim.in_bible
        and not chronology.same_thread(story, size.token, claim.token)
    ):
        return True
    return may_have_gained(story, size, claim, size.path)


def may_have_gained(story: Story, before: Claim, after: Claim, path: str) -> bool:
    """Whether someone has to do with a wedding or a birth, between two claims about them."""
    if path not in _GROWTH or order(after.token) < order(before.token):
        return False
    return any(
        word.passage not in (before.passage, after.passage)
        and not word.passage.in_bible
        and order(before.token) < order(word) < order(after.token)
        and _is_news(word, before.subject, is_long(story))
        for word in story.words(kin.listed(_GROWTH[path]))
    )


def _is_news(word: Token, name: str, is_lenient: bool) -> bool:
    """Whether a word may tell of someone's wedding or child. In a long book, any word near them may."""
    stance = modes.stance(word)
    if not any(each.entity and each.entity.name == name for each in word.passage.tokens):
        return False
    if is_lenient or word.lemma in kin.listed("occasions"):
        return not (stance.negated or stance.long_ago)
    is_state = word.tag != "VBD" and any(
        word.word(step) in ("'m", "am", "'re", "'s", "is") for step in (-1, -2)
    )
    return stance.is_so and not (is_state or word.word(-1) in ("a", "his", "her") or stance.long_ago)


def _has(claim: Relatives) -> str:
    if claim.path == kin.SPOUSE:
        return "has been married" if claim.count else "has never married"
    if claim.count == 0:
        return f"has no {kin.plural(claim.path, claim.gender)}"
    if claim.count == 1:
        return (
            f"has {'one' if isinstance(claim, FamilySize) else 'a'} {kin.noun_for(claim.path, claim.gender)}"
        )
    least = "" if isinstance(claim, FamilySize) else "at least "
    return f"has {least}{numbers.spell(claim.count)} {kin.plural(claim.path, claim.gender)}"


def _conflict(claim: Relatives, canon: Relatives, confidence: float) -> Conflict:
    there = chronology.where(canon.token, claim.token)
    return Conflict(
        code=Code.RELATIONSHIP,
        message=f"{claim.subject} {_has(claim)} here, but {_has(canon)} {there}.",
        at=claim.span,
        evidence=(canon.span,),
        confidence=confidence,
        subject=claim.subject,
        point=f"{_has(claim)}, but {_has(canon)}",
        against=canon,
        proposals=(*_recount(claim, canon, Keep.BIBLE), *_recount(canon, claim, Keep.PROSE)),
    )


def _chance(story: Story, claim: Relatives, canon: Relatives) -> float:
    both = claim.weight * canon.weight
    if canon.in_bible or not is_long(story):
        return (0.95 if canon.in_bible else 0.9) * math.pow(both, 0.75)
    # "My wife" is said so often that some use of it is sure to be given to the wrong speaker.
    if claim.path == kin.SPOUSE:
        return both * (0.68 if any(each.token.sentence.has(_SELF) for each in (claim, canon)) else 0.85)
    return 0.85 * (both if claim.count and canon.count else math.sqrt(both))


def _recount(claim: Relatives, other: Relatives, keep: Keep) -> Iterator[Proposal]:
    if claim.number and claim.aspect == other.aspect and min(claim.count, other.count) > 1:
        yield restate(claim, claim.number, numbers.spell(other.count, claim.number.text), keep)
