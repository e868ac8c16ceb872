"""Two places that each lie in the same direction from the other."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.registry import each_subject
from continuity_ls.findings import Code
from continuity_ls.reading.passages import order
from continuity_ls.reading.readers.places.bearings import DIRECTION
from continuity_ls.reading.readers.places.whereabouts import Whereabouts
from continuity_ls.story.chronology import holds, where
from continuity_ls.story.story import Story

_RELIABILITY = 0.88


@each_subject(Whereabouts)
def turned_round(story: Story, claims: list[Whereabouts]) -> Iterator[Conflict]:
    for claim in (claim for claim in claims if claim.position.origin and claim.stance.is_so):
        for canon in story.claims(Whereabouts, claim.position.origin):
            is_earlier = order(canon.token) < order(claim.token) and canon.stance.is_so
            if is_earlier and _are_at_odds(claim, canon) and holds(story, canon, claim.token):
                there = f"{canon.site.label} is {canon.value} {where(canon.token, claim.token)}"
                yield Conflict(
                    code=Code.PLACE,
                    message=f"{claim.site.label} is {claim.value} here, but {there}.",
                    at=claim.span,
                    evidence=(canon.span,),
                    confidence=_RELIABILITY * claim.weight * canon.weight,
                    subject=claim.subject,
                    point=f"{claim.aspect} {claim.value}",
                    against=canon,
                )
                break


def _are_at_odds(claim: Whereabouts, canon: Whereabouts) -> bool:
    here, there = claim.position, canon.position
    is_mutual = there.origin == claim.subject and here.dimension == there.dimension == DIRECTION
    return is_mutual and here.words == there.words
