"""An injury changes sides, or moves to another part of the body."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from canon_store import MAIN, Change
from continuity_ls.checks.conflicts import Conflict, Proposal, reword
from continuity_ls.checks.registry import each_subject
from continuity_ls.findings import Code, Keep
from continuity_ls.reading.passages import Passage, Span, order
from continuity_ls.reading.phrases import expanded
from continuity_ls.reading.readers.wounds import HURT, SOUND, Wound
from continuity_ls.story import chronology
from continuity_ls.story.story import Story

_LIMBS = expanded("wounds", "<limb>")
_RARE = ("broken", "shot")  # one seldom has two of these without the story telling of both
_SIDE_RELIABILITY, _PART_RELIABILITY, _REPEATED_PART = 0.95, 0.72, 0.85
_BESIDES = frozenset({"too", "also", "fresh", "besides"})
_FRESH = 3  # scenes


@each_subject(Wound)
def moved_wound(story: Story, wounds: list[Wound]) -> Iterator[Conflict]:
    known: list[Wound] = []
    for wound in sorted(wounds, key=lambda wound: chronology.position(story, wound.token)):
        branches = (MAIN, chronology.branch(story, wound.token))
        earlier = [
            each
            for each in known
            if chronology.branch(story, each.token) in branches and _is_borne_in_mind(story, each, wound)
        ]
        is_news = wound.in_bible or wound.is_faint or wound.change is Change.EXPLAINED or _is_another(wound)
        conflict = None if is_news else _other_side(wound, earlier) or _other_part(story, wound, wounds)
        if conflict:
            yield conflict
        elif wound.harm != SOUND and not any(_repeats(wound, each) and not each.is_faint for each in earlier):
            known.append(wound)


def _is_another(wound: Wound) -> bool:
    return wound.token.sentence.has(_BESIDES) or (wound.narrates and wound.token.sentence.has({"again"}))


def _is_borne_in_mind(story: Story, known: Wound, wound: Wound) -> bool:
    """An ache is no lasting injury."""
    return not known.is_faint or known.in_bible or _is_fresh(story, known, wound)


def _is_fresh(story: Story, known: Wound, wound: Wound) -> bool:
    return story.is_within(_FRESH, known.passage.setting, wound.passage.setting)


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


def _other_part(story: Story, wound: Wound, wounds: Sequence[Wound]) -> Conflict | None:
    """An injury that is taken as known, though the only one that the story knows of is elsewhere."""
    others = [each for each in wounds if each.token.sentence is not wound.token.sentence]
    known_of = (each for each in others if each.narrates or order(each.token) < order(wound.token))
    if wound.harm == SOUND or any(_is_beside(wound, each) for each in known_of):
        return None
    alike = [each for each in others if _may_be_recalled(story, wound, each)]
    camps = ([each for each in alike if each.region == known.region] for known in alike)
    camp = max(camps, key=lambda camp: sum(each.weight for each in camp), default=[])
    if not camp or (wound.narrates and not (wound.harm == camp[0].harm in _RARE and _is_retold(wound))):
        return None
    is_repeated = len({each.passage for each in camp}) > 1
    known = max(camp, key=lambda each: each.weight)
    proposal = _resided(wound, Span.over(wound.token), known.part, Keep.BIBLE)
    conflict = _conflict(wound, known, _REPEATED_PART if is_repeated else _PART_RELIABILITY, (proposal,))
    return replace(conflict, rests_on_more=is_repeated)


def _is_retold(wound: Wound) -> bool:
    return wound.stance.earlier or wound.token.quoted


def _is_beside(wound: Wound, other: Wound) -> bool:
    parts = {wound.part, other.part}
    return wound.region == other.region or ("shoulder" in parts and "arm" in (wound.region, other.region))


def _may_be_recalled(story: Story, wound: Wound, known: Wound) -> bool:
    """A grave injury is remembered all through a book, and a slight one for a scene or two."""
    is_before = chronology.position(story, known.token) < chronology.position(story, wound.token)
    if not is_before or chronology.branch(story, known.token) not in (
        MAIN,
        chronology.branch(story, wound.token),
    ):
        return False
    if known.harm in _RARE:
        return wound.harm in (known.harm, HURT)
    is_alike = known.harm == wound.harm != HURT
    return (
        is_alike
        and known.harm not in (SOUND, "lost")
        and not (known.in_bible or known.is_faint)
        and _is_fresh(story, known, wound)
    )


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
