"""Someone who is the elder here and the younger elsewhere."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict, Proposal, restate
from continuity_ls.checks.registry import each_subject
from continuity_ls.checks.relationship.bonds import bonds, inferred
from continuity_ls.checks.relationship.circle import circle, fits, people_near
from continuity_ls.findings import Code, Keep
from continuity_ls.reading import kin
from continuity_ls.reading.passages import Span, order
from continuity_ls.reading.readers.people.seniority import (
    A_SIBLING,
    EVERY_SIBLING,
    OPPOSITE,
    ORDERS,
    Seniority,
)
from continuity_ls.story.chronology import where
from continuity_ls.story.story import Story, derived

_ANYONE = (A_SIBLING, EVERY_SIBLING)


@each_subject(Seniority)
def older_and_younger(story: Story, claims: list[Seniority]) -> Iterator[Conflict]:
    for at, claim in enumerate(claims):
        rivals = [*(each for each in claims[:at] if _clash(story, claim, each)), *_also_first(story, claim)]
        chance = 0.92 if rivals else 0.72
        rivals = rivals or _of_an_only_sibling(story, claim, claims)
        apart = (each for each in rivals if each.token.sentence is not claim.token.sentence)
        if canon := max(apart, key=lambda each: each.weight, default=None):
            there = where(canon.token, claim.token)
            who = f"{canon.subject} is " * (canon.subject != claim.subject)
            yield Conflict(
                code=Code.RELATIONSHIP,
                message=f"{claim.subject} is {_said(claim)} here, but {who}{_said(canon)} {there}.",
                at=claim.span,
                evidence=(canon.span,),
                confidence=chance * claim.weight * canon.weight,
                subject=claim.subject,
                point=f"{_said(claim)}, not {_said(canon)}",
                against=canon,
                proposals=(*_reversed(claim, canon, Keep.BIBLE), *_reversed(canon, claim, Keep.PROSE)),
            )


def _of_an_only_sibling(story: Story, claim: Seniority, claims: list[Seniority]) -> list[Seniority]:
    """What goes against a lone "her elder brother", where there is no sign of a second brother."""
    if claim.aspect != A_SIBLING or claim.in_bible or claim.value == "twin":
        return []
    family = [each for each in circle(story, claim.subject) if each.path == kin.SIBLING]
    own = next((each for each in family if claim.token in each.role.qualifiers and not each.is_turned), None)
    alike = [each for each in family if own and fits(each.gender, own.gender)]
    names = {each.value for each in alike} - {""}
    words = {word for each in alike for word in each.role.qualifiers}
    is_only = any(word.low == "only" for word in words)
    has_more = len(names) > 1 or any(each.role.is_plural or "other" in each.role.said for each in alike)
    if has_more and not is_only:
        return []
    others = [each for each in claims if each is not claim and (each.aspect in names or each.token in words)]
    is_borne_out = (
        is_only or len(others) > 1 or bool(others and names & people_near(story, claim.passage, 2, 2))
    )
    return others if is_borne_out and all(each.value not in (claim.value, "twin") for each in others) else []


def _also_first(story: Story, claim: Seniority) -> Iterator[Seniority]:
    """What has made a brother or sister the eldest already, or the youngest."""
    for sibling in sorted(siblings(story, claim.subject)) if claim.aspect == EVERY_SIBLING else ():
        for each in story.claims(Seniority, sibling, EVERY_SIBLING):
            if (each.value, each.gender) == (claim.value, claim.gender) and order(each.token) < order(
                claim.token
            ):
                yield each


def _clash(story: Story, one: Seniority, other: Seniority) -> bool:
    if one.value == other.value:
        return False
    if "twin" in (one.value, other.value):
        # One twin is the elder too, if only just.
        return one.aspect == other.aspect not in _ANYONE and (
            one.in_years or other.in_years or other.in_bible
        )
    if one.aspect == other.aspect:
        return one.aspect != A_SIBLING and fits(one.gender, other.gender)
    extreme, each = (one, other) if one.aspect == EVERY_SIBLING else (other, one)
    return extreme.aspect == EVERY_SIBLING and _is_among(story, each, extreme.gender)


def _is_among(story: Story, claim: Seniority, gender: str) -> bool:
    """Whether a comparison is with one of the subject's siblings, of a sex if one is given."""
    if claim.aspect == A_SIBLING or claim.are_siblings:
        other = story.entity(claim.aspect)
        return gender in ("", other.gender if other else kin.gender_of(claim.token.head.lemma))
    return not gender and claim.aspect in siblings(story, claim.subject)


@derived
def siblings(story: Story, name: str) -> frozenset[str]:
    known = (*bonds(story, name), *inferred(story, name))
    return frozenset(bond.other for bond in known if bond.path == kin.SIBLING)


def _said(claim: Seniority) -> str:
    if claim.aspect == EVERY_SIBLING:
        return "the eldest" if claim.value == "older" else "the youngest"
    return f"the twin of {claim.aspect}" if claim.value == "twin" else f"{claim.value} than {claim.aspect}"


def _reversed(claim: Seniority, other: Seniority, keep: Keep) -> Iterator[Proposal]:
    if (
        claim.token.low in ORDERS
        and claim.aspect != EVERY_SIBLING
        and "twin" not in (claim.value, other.value)
    ):
        yield restate(claim, Span.over(claim.token), OPPOSITE[ORDERS[claim.token.low]], keep)
