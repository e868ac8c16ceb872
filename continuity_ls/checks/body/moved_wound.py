"""An injury changes sides, or moves to another part of the body."""

from collections.abc import Iterator, Sequence

from canon_store import MAIN, Change
from continuity_ls.checks.conflicts import Conflict, Proposal, reword
from continuity_ls.checks.registry import each_subject
from continuity_ls.findings import Code, Keep
from continuity_ls.reading.passages import Passage, Span
from continuity_ls.reading.phrases import expanded
from continuity_ls.reading.readers.wounds import HURT, SOUND, Wound
from continuity_ls.story import chronology
from continuity_ls.story.story import Story

_LIMBS = expanded("wounds", "<limb>")
_RARE = ("broken", "shot")  # one seldom has two of these without the story telling of both
_SIDE_RELIABILITY, _PART_RELIABILITY = 0.95, 0.7


@each_subject(Wound)
def moved_wound(story: Story, wounds: list[Wound]) -> Iterator[Conflict]:
    known: list[Wound] = []
    for wound in sorted(wounds, key=lambda wound: chronology.position(story, wound.token)):
        branches = (MAIN, chronology.branch(story, wound.token))
        earlier = [each for each in known if chronology.branch(story, each.token) in branches]
        is_news = wound.in_bible or wound.change is Change.EXPLAINED
        conflict = None if is_news else _other_side(wound, earlier) or _other_part(wound, earlier)
        if conflict:
            yield conflict
        elif wound.harm != SOUND and not any(_repeats(wound, each) for each in earlier):
            known.append(wound)


def _repeats(wound: Wound, known: Wound) -> bool:
    return (wound.harm, wound.value) == (known.harm, known.value)


def _may_be_one(wound: Wound, known: Wound) -> bool:
    """Whether two mentions may be of one injury, leaving aside its side."""
    harms, parts = {wound.harm, known.harm}, {wound.part, known.part}
    is_alike = len(harms) == 1 or not harms.isdisjoint((HURT, SOUND)) or harms == {"broken", "sprained"}
    is_near = len(parts) == 1 or (wound.region == known.region and not parts.isdisjoint(_LIMBS))
    return is_alike and is_near


def _other_side(wound: Wound, earlier: Sequence[Wound]) -> Conflict | None:
    sided = [(each, each.side) for each in earlier if each.side and _may_be_one(wound, each)]
    if wound.side is None or not sided:
        return None
    is_opposite = wound.harm == SOUND
    if any((side.low == wound.side.low) != is_opposite for _, side in sided):
        return None
    known, side = sided[0]
    if known.token.sentence is wound.token.sentence:
        return None
    other = {"left": "right", "right": "left"}
    proposals = (
        _resided(wound, Span.over(wound.side), other[wound.side.low], Keep.BIBLE),
        _resided(known, Span.over(side), other[side.low], Keep.PROSE),
    )
    return _conflict(wound, known, _SIDE_RELIABILITY, proposals)


def _other_part(wound: Wound, earlier: Sequence[Wound]) -> Conflict | None:
    alike = [each for each in earlier if each.harm in _RARE and wound.harm in (each.harm, HURT)]
    is_elsewhere = all(each.region != wound.region for each in earlier)
    is_neighbour = any({each.region, wound.region} == {"arm", "trunk"} for each in alike)
    if wound.narrates or not alike or not is_elsewhere or is_neighbour:
        return None
    known = alike[0]
    proposal = _resided(wound, Span.over(wound.token), known.part, Keep.BIBLE)
    return _conflict(wound, known, _PART_RELIABILITY, (proposal,))


def _resided(wound: Wound, span: Span, text: str, keep: Keep) -> Proposal:
    def is_still_hurt(passage: Passage) -> bool:
        return any(isinstance(claim, Wound) and claim.subject == wound.subject for claim in passage.claims)

    return reword(span, text, keep, is_still_hurt)


def _conflict(wound: Wound, known: Wound, reliability: float, proposals: tuple[Proposal, ...]) -> Conflict:
    there = chronology.where(known.token, wound.token)
    if wound.harm == SOUND:
        message = f"{wound.subject}'s {wound.value} is sound here, but {known.outcome} {there}."
    else:
        message = f"{wound.subject}'s injury is to the {wound.value} here, but to the {known.value} {there}."
    return Conflict(
        code=Code.BODY,
        message=message,
        at=wound.span,
        evidence=(known.span,),
        confidence=min(wound.weight, known.weight) * reliability,
        subject=wound.subject,
        point=f"injured {wound.value}, not {known.value}",
        against=known,
        proposals=proposals,
    )
