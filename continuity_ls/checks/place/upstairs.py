"""Someone goes upstairs in a building of one storey."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.registry import each_history
from continuity_ls.findings import Code
from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.passages import order
from continuity_ls.reading.readers.places.sites import landmark, listed
from continuity_ls.reading.readers.places.storeys import OneStorey
from continuity_ls.reading.tokens import Token
from continuity_ls.story.chronology import holds, where
from continuity_ls.story.story import Story

_NEAR = 30  # paragraphs to look back for the building that a scene is in


@each_history(OneStorey)
def upstairs(story: Story, history: list[OneStorey]) -> Iterator[Conflict]:
    claim = history[0]
    if not claim.stance.is_so:
        return
    for word in story.words(listed("stairs") | listed("storeys")):
        if _is_upstairs(word) and order(word) > order(claim.token) and not word.passage.in_bible:
            building = _building(story, word)
            is_here = landmark(building) in claim.names if building else _is_only_building(story, claim, word)
            if is_here and holds(story, claim, word):
                name = claim.subject if claim.subject[0].isupper() else f"the {claim.subject}"
                yield Conflict(
                    code=Code.PLACE,
                    message=f"{name} has an upper floor here, but only one storey {where(claim.token, word)}.",
                    at=syntax.phrase(word),
                    evidence=(claim.span,),
                    confidence=claim.weight * (0.88 if building else 0.75),
                    subject=claim.subject,
                    point="an upper floor",
                    against=claim,
                )


def _is_upstairs(word: Token) -> bool:
    if word.lemma in listed("storeys"):
        is_upper = word.word(-1) in ("second", "third", "upper", "top") and not word.sentence.has(
            listed("stairs")
        )
    else:
        is_upper = word.word(-1) not in ("no", "cellar", "porch", "front", "back", "basement")
    return is_upper and modes.stance(word).happens


def _is_building(word: Token) -> bool:
    is_named = word.entity is not None and word.entity.is_named and word.entity.kind is Kind.PLACE
    return word.is_noun and (
        is_named or lexicon.is_a(word.lemma, "building.1") or word.lemma in listed("sites")
    )


def _building(story: Story, word: Token) -> Token | None:
    """The last building or place that the scene has named."""
    words = (token for passage in story.around(word.passage, _NEAR) for token in passage.tokens)
    end = order(word.sentence.tokens[-1])
    return next((t for t in reversed([*words]) if order(t) <= end and not t.quoted and _is_building(t)), None)


def _is_only_building(story: Story, claim: OneStorey, word: Token) -> bool:
    """Whether a scene that names no place follows one that ends in this building."""
    before = story.settings[max(word.passage.setting.order - 1, 0)]
    last = next((p.tokens[-1] for p in reversed(story.passages(before)) if p.sentences), None)
    building = _building(story, last) if last else None
    return building is not None and landmark(building) in claim.names
