"""What two people are to each other by all the small signs: who is about when she says "my father"."""

from collections import defaultdict
from typing import NamedTuple

from continuity_ls.checks.relationship.circle import Rival, circle, echoes, fits, is_beside, people_near
from continuity_ls.checks.relationship.other_names import is_someone, names_of
from continuity_ls.reading import kin
from continuity_ls.reading.passages import order
from continuity_ls.reading.readers.people.relatives import Relative, Way
from continuity_ls.story.story import Story

# What a sign is worth, where a plain statement is worth 1.
_NEAR, _FAR, _BESIDE, _BOTH_ENDS, _SURNAME = 0.3, 0.05, -0.2, 0.35, 0.35
_SLIGHT = 0.3


class _Sign(NamedTuple):
    weight: float
    claim: Relative


def rival_by_circumstance(story: Story, claim: Relative) -> Rival | None:
    """For a tie between two who are named, the other tie that the rest of the book points to."""
    theirs, names = circle(story, claim.value), names_of(story, claim.subject)
    turned = next((each for each in theirs if each.token is claim.token), None)
    if turned is None or claim.role.first.low in ("your", "our") or not is_someone(story, claim.subject):
        return None
    if any(not each.value or each.value in names for each in echoes(turned, theirs)):
        return None
    rivals = (
        _weighed(claim, path, signs)
        for path, signs in sorted(_signs(story, claim, turned).items())
        if kin.excludes(path, claim.path)
        and not (_is_taken(story, claim, path) or _is_taken(story, turned, kin.turned(path)))
    )
    return max(filter(None, rivals), key=lambda rival: rival.chance, default=None)


def _signs(story: Story, claim: Relative, turned: Relative) -> dict[str, list[_Sign]]:
    """Under the path from the claim's subject that each points to."""
    signs = defaultdict(list)
    for end in (claim, turned):
        for each in circle(story, end.subject):
            if each.token.sentence is not claim.token.sentence and (weight := _pointing(story, each, end)):
                path = each.path if end is claim else kin.turned(each.path)
                signs[kin.loosely(path)].append(_Sign(weight, each))
    return signs


def _pointing(story: Story, sign: Relative, end: Relative) -> float:
    """How strongly another word for a relative points at the person whom `end` names."""
    names, person = names_of(story, end.value), story.entity(end.value)
    if not fits(sign.gender, end.gender or (person.gender if person else "")):
        return 0
    if sign.value and is_someone(story, sign.value):
        # A statement is filed at both its ends.
        return sign.firmness * (0.5 if sign.way is Way.TOLD else _NEAR) * (sign.value in names)
    if sign.way is Way.CALLED and sign.is_turned:
        return 0
    if is_beside(sign.token, names) and not sign.is_turned:
        return _BESIDE
    return _NEAR * sign.weight if names & people_near(story, sign.token, 1, 1) else _FAR


def _is_taken(story: Story, end: Relative, path: str) -> bool:
    """Whether someone else is named as that relative."""
    holders = {
        each.value
        for each in circle(story, end.subject)
        if each.other and each.other.naming and each.weight > 0.7
        if each.value and kin.loosely(each.path) == path and fits(each.gender, end.gender)
    }
    return bool(holders) and holders.isdisjoint(names_of(story, end.value))


def _weighed(claim: Relative, path: str, signs: list[_Sign]) -> Rival | None:
    cited = {each.token: each for weight, each in sorted(signs, key=lambda sign: -sign.weight) if weight > 0}
    # Of two statements with nothing else to go by, the later is the slip.
    if len(cited) == 1 and order(*cited) > order(claim.token):
        return None
    score = sum(sign.weight for sign in signs)
    score += _BOTH_ENDS * (len({each.subject for each in cited.values()}) > 1)
    score += _SURNAME * (path in kin.HOUSEHOLD and claim.subject.split()[-1] == claim.value.split()[-1])
    if not cited or score < _SLIGHT:
        return None
    return Rival(claim.value, path, tuple(cited.values()), min(0.8, 0.45 + 0.25 * score))
