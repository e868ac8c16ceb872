"""Two people who are no relation are called kin."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.name.directory import is_crowded
from continuity_ls.checks.registry import each_subject
from continuity_ls.findings import Code
from continuity_ls.reading import kin
from continuity_ls.reading.passages import order
from continuity_ls.reading.readers.people.kinship import Kinship
from continuity_ls.reading.readers.people.unrelated import Unrelated
from continuity_ls.story import chronology
from continuity_ls.story.story import Story

_BY_BLOOD = frozenset(kin.PARENT + kin.CHILD + kin.SIBLING)
# A long book may well reveal that two strangers are kin.
_NOTED, _TOLD, _TOLD_AT_LENGTH = 0.9, 0.75, 0.5


@each_subject(Unrelated)
def kin_after_all(story: Story, denials: list[Unrelated]) -> Iterator[Conflict]:
    for denial in denials:
        for one, other in ((denial.subject, denial.value), (denial.value, denial.subject)):
            for claim in story.claims(Kinship, one):
                if claim.value == other and _is_ruled_out(claim, denial):
                    yield _conflict(story, claim, denial)


def _is_ruled_out(claim: Kinship, denial: Unrelated) -> bool:
    is_denied = (
        claim.path in (kin.PARENT, kin.CHILD) if denial.is_only_no_parent else {*claim.path} <= _BY_BLOOD
    )
    is_later = not claim.in_bible and order(denial.token) < order(claim.token)
    is_courtesy = claim.token.text.istitle()  # friends of the family are called Uncle
    return is_denied and is_later and not (is_courtesy or claim.token.sentence.has(kin.listed("revealing")))


def _conflict(story: Story, claim: Kinship, denial: Unrelated) -> Conflict:
    there = chronology.where(denial.token, claim.token)
    is_turned = denial.is_only_no_parent and claim.subject != denial.subject
    tie = "godchild" if is_turned else denial.tie
    reliability = _NOTED if denial.in_bible else _TOLD_AT_LENGTH if is_crowded(story) else _TOLD
    return Conflict(
        code=Code.RELATIONSHIP,
        message=f"{claim.subject} is {claim.value}'s {claim.noun} here, but {tie} {there}.",
        at=claim.span,
        evidence=(denial.span,),
        confidence=claim.weight * denial.weight * reliability,
        subject=claim.subject,
        point=f"{claim.noun} of {claim.value}, not {tie}",
        against=denial,
    )
