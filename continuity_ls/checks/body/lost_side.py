"""Someone uses the very hand, foot or eye that they have lost."""

from collections.abc import Iterator

from continuity_ls.checks.conditions import in_force, present, states_of
from continuity_ls.checks.conflicts import Conflict, reword
from continuity_ls.checks.registry import each_scene
from continuity_ls.findings import Code, Keep
from continuity_ls.reading import modes
from continuity_ls.reading.conditions import State
from continuity_ls.reading.passages import Passage, Setting, Span
from continuity_ls.reading.readers.conditions import Condition
from continuity_ls.reading.tokens import Token
from continuity_ls.story.chronology import where
from continuity_ls.story.states import is_lifted
from continuity_ls.story.story import Story

_OTHER = {"left": "right", "right": "left"}


@each_scene
def lost_side(story: Story, setting: Setting) -> Iterator[Conflict]:
    if setting.in_bible:
        return
    for name, mentions in present(story, setting).items():
        for state in states_of(story, name):
            if state.parts and not is_lifted(story, name, state):
                yield from _uses(story, name, state, mentions)


def _uses(story: Story, name: str, state: State, mentions: tuple[Token, ...]) -> Iterator[Conflict]:
    for owner in mentions:
        side = owner.beside(2 if owner.word(1) == "'s" else 1)
        part = side.beside(1) if side and side.low in _OTHER and owner.dep == "poss" else None
        if not (side and part and part.lemma in state.parts and _is_there(part, state)):
            continue
        loss = in_force(story, name, state, part, side=side.low)
        if loss and loss.passage is not part.passage:
            yield _conflict(owner, side, part, loss)


def _is_there(part: Token, state: State) -> bool:
    claimed = any(
        claim.token.sentence is part.sentence for claim in part.passage.claims if isinstance(claim, Condition)
    )
    return modes.stance(part).happens and not claimed and not part.sentence.has(state.excuses)


def _conflict(owner: Token, side: Token, part: Token, loss: Condition) -> Conflict:
    other = _OTHER[side.low]

    def names_the_other(passage: Passage) -> bool:
        return f"{other} {part.low}" in passage.paragraph.text.lower()

    proposals = [reword(Span.over(side), other, Keep.BIBLE, names_the_other)]
    if loss.side:
        proposals.append(reword(Span.over(loss.side), other, Keep.PROSE, _tells_of_a_loss))
    there = where(loss.token, part)
    return Conflict(
        code=Code.BODY,
        message=f"{loss.subject} has a {side.low} {part.lemma} here, but is {loss.value} {there}.",
        at=Span.over(side, part),
        evidence=(loss.span,),
        confidence=min(owner.sure, loss.weight) * loss.state.reliability,
        subject=loss.subject,
        point=f"uses the lost {side.low} {part.lemma}",
        against=loss,
        proposals=tuple(proposals),
    )


def _tells_of_a_loss(passage: Passage) -> bool:
    return any(isinstance(claim, Condition) and claim.side for claim in passage.claims)
