"""Someone whom the bible keeps alive is spoken of as dead."""

from collections.abc import Iterator

from canon_store import MAIN
from continuity_ls.checks.conflicts import Conflict, Proposal, restate
from continuity_ls.checks.registry import each_subject
from continuity_ls.findings import Code, Keep
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.conditions import DEAD, Condition
from continuity_ls.story import chronology
from continuity_ls.story.states import history
from continuity_ls.story.story import Story

_RELIABILITY = 0.9
_HEARSAY = 0.8  # those who speak of a death may be mistaken


@each_subject(Condition)
def called_dead(story: Story, claims: list[Condition]) -> Iterator[Conflict]:
    life = history(story, claims[0].subject, DEAD)
    for alive in (claim for claim in life if claim.is_over and claim.in_bible):
        branch = chronology.branch(story, alive.token)
        deaths = [c for c in life if not c.is_over and chronology.branch(story, c.token) == branch]
        for death in deaths:
            if death.in_bible or (death.is_seen and not _is_same_event(alive, death)):
                break
            if chronology.holds(story, alive, death.token) and _denies(story, alive, death):
                yield _conflict(story, alive, death)


def _is_same_event(alive: Condition, death: Condition) -> bool:
    survived = alive.token.child("dobj")
    return survived is not None and survived.lemma in death.token.sentence.lemmas


def _denies(story: Story, alive: Condition, death: Condition) -> bool:
    """One who survived the war may have died since."""
    survived = alive.token.child("dobj")
    is_for_good = survived is None or survived.lemma in ("book", "story", "novel", "series")
    is_on_branch = chronology.branch(story, alive.token) != MAIN
    return is_for_good or is_on_branch or _is_same_event(alive, death)


def _conflict(story: Story, alive: Condition, death: Condition) -> Conflict:
    is_on_branch = chronology.branch(story, alive.token) != MAIN
    there = "on this branch" if is_on_branch else "in the bible"
    return Conflict(
        code=Code.DEATH,
        message=f"{death.subject} is dead here, but alive {there}.",
        at=death.span,
        evidence=(alive.span,),
        confidence=min(death.weight, alive.weight) * _RELIABILITY * (_HEARSAY if death.is_hearsay else 1),
        subject=death.subject,
        point="dead, not alive",
        against=alive,
        proposals=tuple(_proposals(alive, death)),
    )


def _proposals(alive: Condition, death: Condition) -> Iterator[Proposal]:
    if alive.token.low == "alive":
        yield restate(alive, Span.over(alive.token), "dead", Keep.PROSE)
