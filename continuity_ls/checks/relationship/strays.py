"""A word for a relative that stands alone in a book, against a tie that is borne out."""

from collections import defaultdict
from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.registry import each_subject
from continuity_ls.checks.relationship.circle import (
    Rival,
    circle,
    echoes,
    is_long,
    is_namesake,
    is_revelation,
)
from continuity_ls.checks.relationship.circumstance import rival_by_circumstance
from continuity_ls.checks.relationship.company import rival_by_company, rival_by_rarity
from continuity_ls.checks.relationship.other_names import is_someone
from continuity_ls.findings import Code
from continuity_ls.reading import kin
from continuity_ls.reading.readers.people.relatives import Relative, Way
from continuity_ls.story import chronology
from continuity_ls.story.story import Story, derived

_SURE = 0.85  # a link less sure than this may be to the wrong person
_FAINT, _FIRM, _FIRM_IN_A_CROWD = 0.5, 0.55, 0.7
_CITED = 3


@each_subject(Relative)
def stray_word_for_a_relative(story: Story, claims: list[Relative]) -> Iterator[Conflict]:
    for claim, rival in strays(story, claims[0].subject).items():
        yield _conflict(story, claim, rival)


@derived
def strays(story: Story, name: str) -> dict[Relative, Rival]:
    """The words for someone's relatives that nothing bears out, each with its likely meaning."""
    by_path, least = defaultdict(list), _FIRM_IN_A_CROWD if is_long(story) else _FIRM
    for claim in circle(story, name) if is_someone(story, name) else ():
        by_path[kin.loosely(claim.path)].append(claim)
    rivals = (
        (claim, _rival(story, claim, alike))
        for alike in by_path.values()
        for claim in alike
        if claim.subject == name and claim.weight >= _FAINT and not claim.in_bible
    )
    return {
        claim: rival
        for claim, rival in rivals
        if rival and not _is_explained(claim) and (claim.weight >= least or _is_stated(rival))
    }


def _is_stated(rival: Rival) -> bool:
    """Whether the two are named in several signs, which show that a doubtful phrase was rightly read."""
    return sum(bool(sign.value) for sign in rival.signs) > 1


def _is_explained(claim: Relative) -> bool:
    return is_revelation(claim.token) or is_namesake(claim.token) or claim.stance.hedged


def _rival(story: Story, claim: Relative, alike: list[Relative]) -> Rival | None:
    other = claim.other
    if claim.way is Way.CALLED and (other or claim.is_turned):
        return None
    if other and claim.value and (other.naming or (other.sure >= _SURE and is_someone(story, claim.value))):
        is_repeated = any(
            each.value == claim.value and each.firmness > _FIRM for each in echoes(claim, alike)
        )
        return None if claim.is_turned or is_repeated else rival_by_circumstance(story, claim)
    is_described = other and other.sure >= _SURE and not other.pronoun
    if is_described or any(echoes(claim, alike)):
        return None
    rivals = filter(None, (rival_by_company(story, claim), rival_by_rarity(story, claim)))
    return max(rivals, key=lambda rival: rival.chance, default=None)


def _conflict(story: Story, claim: Relative, rival: Rival) -> Conflict:
    holder, owner, paths = rival.other, claim.subject, [claim.path, rival.path]
    if claim.is_turned:
        holder, owner, paths = owner, holder, list(map(kin.turned, paths))
    gender = kin.gender_of(claim.role.noun) or (person.gender if (person := story.entity(holder)) else "")
    noun, canon = (kin.called(path, gender) for path in paths)
    there = chronology.where(rival.signs[0].token, claim.token)
    return Conflict(
        code=Code.RELATIONSHIP,
        message=f"{holder} seems to be {owner}'s {noun} here, but {canon} {there}.",
        at=claim.span,
        evidence=tuple(each.span for each in rival.signs[:_CITED]),
        confidence=rival.chance,
        subject=holder,
        point=f"{noun} of {owner}, not {canon}",
    )
