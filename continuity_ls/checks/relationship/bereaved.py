"""An orphan's parent, or a widow's husband, who acts as the living do."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.registry import each_subject
from continuity_ls.findings import Code
from continuity_ls.reading import kin, modes
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.people.bereavement import Bereaved
from continuity_ls.reading.readers.people.family import Relatives
from continuity_ls.story.placing import era
from continuity_ls.story.story import Story


@each_subject(Bereaved)
def dead_relative_acts(story: Story, losses: list[Bereaved]) -> Iterator[Conflict]:
    # Prose slips into a character's past too quietly for anything but the bible to bind.
    noted = {loss.path: loss for loss in losses if loss.in_bible}
    for claim in story.claims(Relatives, losses[0].subject) if noted else ():
        loss = noted.get(claim.path)
        if loss and _acts(claim) and era(story, claim.passage.setting) is None:
            who = claim.subject
            yield Conflict(
                code=Code.RELATIONSHIP,
                message=f"{who}'s {claim.token.low} is alive here, but {who} is {loss.value} in the bible.",
                at=Span.over(*claim.token.subtree()[:1], claim.token.head),
                evidence=(loss.span,),
                confidence=0.7 * claim.weight * loss.weight,
                subject=claim.subject,
                point=f"{claim.token.low} alive, but {loss.value}",
                against=loss,
            )


def _acts(claim: Relatives) -> bool:
    noun, verb = claim.token, claim.token.head
    if claim.in_bible or noun.dep != "nsubj" or not modes.stance(verb).happens:
        return False
    return verb.lemma in kin.listed("visiting") and not noun.sentence.has(kin.listed("recalling"))
