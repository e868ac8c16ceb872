"""A rank that changes with no promotion."""

from collections import defaultdict
from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict, restate
from continuity_ls.checks.drift import Drift
from continuity_ls.checks.name.directory import is_crowded
from continuity_ls.checks.registry import each_history
from continuity_ls.findings import Code, Keep
from continuity_ls.reading import lexicon
from continuity_ls.reading.passages import order
from continuity_ls.reading.readers.people.ranks import Rank
from continuity_ls.story import chronology
from continuity_ls.story.index import Mention
from continuity_ls.story.placing import era
from continuity_ls.story.story import Story

_PROMOTING = lexicon.words("roles", "promoting")
_FAMILIAR = 12  # passages
_STRAY = 2  # uses, past which only the bible can show a rank to be a slip


@each_history(Rank)
def rank_changes(story: Story, history: list[Rank]) -> Iterator[Conflict]:
    canons: dict[str, Rank] = {}
    dissents = defaultdict(list)
    for claim in history:
        if claim.stance.is_so and not claim.stance.long_ago:
            canon = canons.setdefault(claim.ladder, claim)
            if not claim.agrees(canon):
                dissents[canon, claim.ranks].append(claim)
    for (canon, _), claims in dissents.items():
        if _is_slip(claims, canon, history) and not _is_promoted(story, claims[0]):
            yield from (
                _conflict(story, claim, canon) for claim in claims if _is_same_time(story, claim, canon)
            )


def _is_slip(claims: list[Rank], canon: Rank, history: list[Rank]) -> bool:
    """Two of one surname may hold different ranks, and whoever commands a ship is its captain."""
    if any(claim.in_bible or claim.narrates for claim in claims) or (canon.narrates and canon.in_bible):
        return False
    passages = {claim.passage for claim in claims}
    is_beside = any(each.passage in passages and not each.agrees(claims[0]) for each in history)
    if is_beside or claims[0].ranks | canon.ranks == {"captain", "commander"}:
        return False
    return canon.in_bible or (len(claims) <= min(_STRAY, len(history) / 2) and canon.ladder != "crown")


def _is_promoted(story: Story, claim: Rank) -> bool:
    officer = Mention(claim.subject)
    is_foretold = any(passage.in_bible for passage in story.with_all(claim.value, officer))
    told = (passage for word in sorted(_PROMOTING) for passage in story.with_all(word, officer))
    return is_foretold or any(order(passage.tokens[0]) <= order(claim.token) for passage in told)


def _is_same_time(story: Story, claim: Rank, canon: Rank) -> bool:
    if canon.in_bible:
        return era(story, claim.passage.setting) is None
    return chronology.same_thread(story, claim.token, canon.token)


def _conflict(story: Story, claim: Rank, canon: Rank) -> Conflict:
    drift = Drift(claim, canon, claim.weight * canon.weight)
    # In a large cast, a surname that comes up twice may well be two people's.
    is_familiar = not is_crowded(story) or story.count(Mention(claim.subject)) > _FAMILIAR
    return drift.conflict(
        Code.RELATIONSHIP,
        f"{claim.subject}'s rank is {claim.value} here, but {canon.value} {drift.there}.",
        restate(claim, claim.words, canon.value, Keep.BIBLE),
        restate(canon, canon.words, claim.value, Keep.PROSE),
        reliability=0.9 if canon.in_bible else 0.75 if is_familiar else 0.5,
    )
