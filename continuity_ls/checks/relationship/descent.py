"""Whose child someone is, told two ways: a second father, or an uncle on the other side of the family."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import HINT, Conflict
from continuity_ls.checks.registry import each_subject
from continuity_ls.checks.relationship.circle import is_long, is_revelation
from continuity_ls.checks.relationship.other_names import names_of
from continuity_ls.findings import Code
from continuity_ls.reading import kin
from continuity_ls.reading.readers.people.relatives import Relative, Way
from continuity_ls.story import chronology
from continuity_ls.story.story import Story

_SIDES = {"f": "mother", "m": "father"}
_SURE = 0.85


@each_subject(Relative)
def on_the_other_side(story: Story, claims: list[Relative]) -> Iterator[Conflict]:
    """The subject is the elder of the two, whose younger end is so often a doubtful "her"."""
    sided = [
        claim for claim in claims if claim.side and claim.way is Way.TOLD and kin.generation(claim.path) < 0
    ]
    for at, claim in enumerate(sided):
        alike = (each for each in sided[:at] if each.path == claim.path and each.passage is not claim.passage)
        canon = next((each for each in alike if _may_be_one(each, claim)), None)
        if canon and canon.side != claim.side and not is_revelation(claim.token):
            here, there = (f"on the {_SIDES[each.side]}'s side" for each in (claim, canon))
            is_clear = claim.value == canon.value != ""
            message = f"{claim.subject} is related {here} here, but {there}"
            yield _conflict(claim, canon, message, f"related {here}", 0.9 if is_clear else 0.75)


def _may_be_one(one: Relative, other: Relative) -> bool:
    return one.value == other.value or not all(each.value and each.firmness > 0.7 for each in (one, other))


@each_subject(Relative)
def child_of_another(story: Story, claims: list[Relative]) -> Iterator[Conflict]:
    """A parent who is named two ways is left to the `name` check."""
    canons: dict[str, Relative] = {}
    for claim in filter(_names_a_parent, claims):
        canon = canons.setdefault(claim.gender, claim)
        is_another = claim.value not in names_of(story, canon.value) and claim.passage is not canon.passage
        if is_another and claim.is_turned and not (claim.in_bible or is_revelation(claim.token)):
            parent = kin.noun_for(kin.PARENT, claim.gender)
            message = f"{claim.subject}'s {parent} is {claim.value} here, but {canon.value}"
            chance = 0.85 if canon.in_bible else HINT if is_long(story) else 0.7
            yield _conflict(claim, canon, message, f"{parent} {claim.value}, not {canon.value}", chance)


def _names_a_parent(claim: Relative) -> bool:
    is_named = claim.other is not None and claim.other.naming is not None and bool(claim.value)
    return claim.path == kin.PARENT and is_named and bool(claim.gender) and claim.sure >= _SURE


def _conflict(claim: Relative, canon: Relative, message: str, point: str, chance: float) -> Conflict:
    return Conflict(
        code=Code.RELATIONSHIP,
        message=f"{message} {chronology.where(canon.token, claim.token)}.",
        at=claim.span,
        evidence=(canon.span,),
        confidence=chance * (claim.weight * canon.weight) ** 0.5,
        subject=claim.subject,
        point=point,
    )
