"""Two people who are no relation are called kin."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.registry import each_subject
from continuity_ls.checks.relationship.circle import circle, echoes, is_long, is_revelation
from continuity_ls.checks.relationship.other_names import names_of
from continuity_ls.findings import Code
from continuity_ls.reading import kin
from continuity_ls.reading.passages import order
from continuity_ls.reading.readers.people.relatives import Relative, Way
from continuity_ls.reading.readers.people.unrelated import Unrelated
from continuity_ls.story import chronology
from continuity_ls.story.story import Story

_BY_BLOOD = frozenset(kin.PARENT + kin.CHILD + kin.SIBLING)
# A long book may well reveal that two strangers are kin.
_NOTED, _TOLD, _TOLD_AT_LENGTH = 0.9, 0.75, 0.5
_DENIED_LATER, _SELDOM_KIN = 0.85, 0.72


@each_subject(Unrelated)
def kin_after_all(story: Story, denials: list[Unrelated]) -> Iterator[Conflict]:
    family = circle(story, denials[0].subject)
    for denial in denials:
        names = names_of(story, denial.value)
        ties = [each for each in family if each.value in names and each.way is Way.TOLD]
        for claim in ties:
            if _is_ruled_out(claim, denial) and (chance := _chance(story, claim, denial, ties)):
                yield _conflict(claim, denial, chance * (claim.firmness * denial.weight) ** 0.75)


def _is_ruled_out(claim: Relative, denial: Unrelated) -> bool:
    is_denied = (
        claim.path in (kin.PARENT, kin.CHILD) if denial.is_only_no_parent else {*claim.path} <= _BY_BLOOD
    )
    is_courtesy = claim.token.text.istitle()  # friends of the family are called Uncle
    is_explained = is_courtesy or is_revelation(claim.token) or is_revelation(denial.token)
    return is_denied and claim.passage is not denial.passage and not is_explained


def _chance(story: Story, claim: Relative, denial: Unrelated, ties: list[Relative]) -> float:
    if not denial.is_denial:
        # Kin who also work for one another are called kin again.
        owners = circle(story, claim.value if claim.is_turned else claim.subject)
        own = next((each for each in owners if each.token is claim.token), claim)
        return _SELDOM_KIN * (len(ties) == 1 and not claim.in_bible and not any(echoes(own, owners)))
    if order(denial.token) < order(claim.token):
        is_noted, share = denial.in_bible, float(not claim.in_bible)
    else:
        is_noted, share = claim.in_bible, _DENIED_LATER * (claim is ties[0] and not denial.in_bible)
    return share * (_NOTED if is_noted else _TOLD_AT_LENGTH if is_long(story) else _TOLD)


def _conflict(claim: Relative, denial: Unrelated, confidence: float) -> Conflict:
    holder, owner = (claim.subject, claim.value) if claim.is_turned else (claim.value, claim.subject)
    path = kin.turned(claim.path) if claim.is_turned else claim.path
    noun = claim.role.noun if path == claim.role.path else kin.called(path, kin.gender_of(claim.role.noun))
    is_same_way = claim.is_turned or denial.tie == "no relation"
    tie = denial.tie if is_same_way else f"{owner} is {holder}'s {denial.tie}"
    is_denied_later = denial.is_denial and order(claim.token) < order(denial.token)
    canon, later = (claim, denial) if is_denied_later else (denial, claim)
    there = chronology.where(canon.token, later.token)
    here_and_there = f"here, but {tie} {there}" if later is claim else f"{there}, but {tie} here"
    return Conflict(
        code=Code.RELATIONSHIP,
        message=f"{holder} is {owner}'s {noun} {here_and_there}.",
        at=later.span,
        evidence=(canon.span,),
        confidence=confidence,
        subject=holder,
        point=f"{noun} of {owner}, not {denial.tie}",
        against=denial if later is claim else None,
    )
