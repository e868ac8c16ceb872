"""Someone who is the elder here and the younger elsewhere."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict, Proposal, restate
from continuity_ls.checks.registry import each_subject
from continuity_ls.checks.relationship.bonds import bonds
from continuity_ls.findings import Code, Keep
from continuity_ls.reading import kin
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.people.seniority import (
    A_SIBLING,
    EVERY_SIBLING,
    OPPOSITE,
    ORDERS,
    Seniority,
)
from continuity_ls.story.chronology import where
from continuity_ls.story.story import Story

_ANYONE = (A_SIBLING, EVERY_SIBLING)


@each_subject(Seniority)
def older_and_younger(story: Story, claims: list[Seniority]) -> Iterator[Conflict]:
    for at, claim in enumerate(claims):
        if canon := next((each for each in claims[:at] if _clash(story, claim, each)), None):
            there = where(canon.token, claim.token)
            yield Conflict(
                code=Code.RELATIONSHIP,
                message=f"{claim.subject} is {_said(claim)} here, but {_said(canon)} {there}.",
                at=claim.span,
                evidence=(canon.span,),
                confidence=0.92 * claim.weight * canon.weight,
                subject=claim.subject,
                point=f"{_said(claim)}, not {_said(canon)}",
                against=canon,
                proposals=(*_reversed(claim, canon, Keep.BIBLE), *_reversed(canon, claim, Keep.PROSE)),
            )


def _clash(story: Story, one: Seniority, other: Seniority) -> bool:
    if one.value == other.value:
        return False
    if "twin" in (one.value, other.value):
        # One twin is the elder too, if only just.
        return one.aspect == other.aspect not in _ANYONE and (
            one.in_years or other.in_years or other.in_bible
        )
    if one.aspect == other.aspect:
        return one.aspect != A_SIBLING and one.gender == other.gender
    extreme, each = (one, other) if one.aspect == EVERY_SIBLING else (other, one)
    return extreme.aspect == EVERY_SIBLING and _is_among(story, each, extreme.gender)


def _is_among(story: Story, claim: Seniority, gender: str) -> bool:
    """Whether a comparison is with one of the subject's siblings, of a sex if one is given."""
    if claim.aspect == A_SIBLING or claim.are_siblings:
        return not gender or (kin.gender_of(claim.token.head.lemma) == gender and claim.aspect == A_SIBLING)
    is_sibling = any(
        bond.other == claim.aspect and bond.path == kin.SIBLING for bond in bonds(story, claim.subject)
    )
    return is_sibling and not gender


def _said(claim: Seniority) -> str:
    if claim.aspect == EVERY_SIBLING:
        return "the eldest" if claim.value == "older" else "the youngest"
    return f"the twin of {claim.aspect}" if claim.value == "twin" else f"{claim.value} than {claim.aspect}"


def _reversed(claim: Seniority, other: Seniority, keep: Keep) -> Iterator[Proposal]:
    if claim.aspect != EVERY_SIBLING and "twin" not in (claim.value, other.value):
        yield restate(claim, Span.over(claim.token), OPPOSITE[ORDERS[claim.token.low]], keep)
