"""What the story says of someone's lasting states, and whether it takes them back."""

from continuity_ls.reading.conditions import State
from continuity_ls.reading.readers.conditions import DEAD, Condition, Reprieve
from continuity_ls.story import chronology
from continuity_ls.story.story import Story, derived

SURE = 0.9
_CERTAIN = 0.82


@derived
def history(story: Story, name: str, state: State) -> tuple[Condition, ...]:
    told = (claim for claim in story.claims(Condition, name, state.aspect) if claim.state is state)
    # "He's not dead!" may be about anyone, and is what the bereaved say.
    return tuple(claim for claim in told if not (claim.is_over and claim.is_hearsay and claim.sure < SURE))


def is_lifted(story: Story, name: str, state: State) -> bool:
    return bool(story.claims(Reprieve, name, state.name))


def is_disproved(story: Story, death: Condition) -> bool:
    """Whether the writer or the story says that a death was none."""
    name = death.subject
    return is_declared_alive(story, name) or is_lifted(story, name, DEAD) or _turns_up_alive(story, death)


def is_declared_alive(story: Story, name: str) -> bool:
    return any(
        name == (entity.name if (entity := story.cast.named(said)) else said)
        for said in story.decisions.alive
    )


def _turns_up_alive(story: Story, death: Condition) -> bool:
    """Whether a death that nobody saw is later taken back."""
    ends = (claim for claim in history(story, death.subject, DEAD) if claim.is_over and not claim.in_bible)
    return not death.is_seen and any(chronology.holds(story, death, end.token) for end in ends)


def is_shaky(death: Condition) -> bool:
    return death.is_hearsay or (not death.in_bible and death.sure < _CERTAIN)
