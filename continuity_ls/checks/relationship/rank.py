"""A rank that changes with no promotion."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict, restate
from continuity_ls.checks.drift import drifts
from continuity_ls.checks.name.directory import is_crowded
from continuity_ls.checks.registry import each_history
from continuity_ls.findings import Code, Keep
from continuity_ls.reading import lexicon
from continuity_ls.reading.passages import order
from continuity_ls.reading.readers.people.ranks import Rank
from continuity_ls.story.index import Mention
from continuity_ls.story.story import Story

_PROMOTING = lexicon.words("roles", "promoting")
_FAMILIAR = 12  # passages
_STRAY = (
    2  # a rank that the manuscript gives more often than this is no slip, unless the bible says otherwise
)


@each_history(Rank)
def rank_changes(story: Story, history: list[Rank]) -> Iterator[Conflict]:
    for ladder in sorted({claim.ladder for claim in history}):
        held = [claim for claim in history if claim.ladder == ladder]
        for drift in drifts(story, held):
            claim, canon = drift.claim, drift.canon
            if not (claim.in_bible or _is_another_officer(claim, canon, held) or _is_promoted(story, claim)):
                yield drift.conflict(
                    Code.RELATIONSHIP,
                    f"{claim.subject}'s rank is {claim.value} here, but {canon.value} {drift.there}.",
                    restate(claim, claim.words, canon.value, Keep.BIBLE),
                    restate(canon, canon.words, claim.value, Keep.PROSE),
                    reliability=0.9 if canon.in_bible else 0.75 if _is_known(story, claim) else 0.5,
                )


def _is_known(story: Story, claim: Rank) -> bool:
    """In a large cast, a surname that comes up twice may well be two people's."""
    return not is_crowded(story) or story.count(Mention(claim.subject)) > _FAMILIAR


def _is_another_officer(claim: Rank, canon: Rank, held: list[Rank]) -> bool:
    """Two of one surname may hold different ranks, and whoever commands a ship is its captain."""
    alike = [each for each in held if each.agrees(claim)]
    if {claim.value, canon.value} == {"captain", "commander"} or any(each.in_bible for each in alike):
        return True
    is_beside = any(each.passage is claim.passage and not each.agrees(claim) for each in held)
    is_slip = len(alike) <= _STRAY and len(held) >= 2 * len(alike) and claim.ladder != "crown"
    return is_beside or not (canon.in_bible or is_slip)


def _is_promoted(story: Story, claim: Rank) -> bool:
    told = (word for word in story.words(_PROMOTING) if order(word)[:2] <= order(claim.token)[:2])
    foretold = any(passage.in_bible for passage in story.with_all(claim.value, Mention(claim.subject)))
    return foretold or any(
        word.passage in story.with_all(word.lemma, Mention(claim.subject)) for word in told
    )
