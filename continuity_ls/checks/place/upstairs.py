"""Someone goes up to a floor that the building does not have."""

from collections.abc import Iterator
from itertools import islice

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.registry import each_history
from continuity_ls.findings import Code
from continuity_ls.reading import lexicon, modes, numbers, syntax
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.passages import order
from continuity_ls.reading.readers.places.sites import called, landmark, listed
from continuity_ls.reading.readers.places.storeys import Storeys
from continuity_ls.reading.tokens import Token
from continuity_ls.story.chronology import holds, where
from continuity_ls.story.story import Story

_NEAR = 30  # paragraphs to look back for the building that a scene is in
_SCENES = 3  # and scenes, when it names none
_MANY = 12  # a noun in more passages than this stands for several buildings


@each_history(Storeys)
def upstairs(story: Story, history: list[Storeys]) -> Iterator[Conflict]:
    claim = history[0]
    if not claim.stance.is_so or not (claim.in_bible or _is_one_building(story, claim)):
        return
    for word in story.words(listed("stairs") | listed("storeys")):
        is_later = order(word) > order(claim.token) and not word.passage.in_bible
        if is_later and _least_storeys(word) > claim.count and modes.stance(word).happens:
            building = _building(story, word)
            if building and landmark(building) in claim.names and holds(story, claim, word):
                yield _conflict(claim, word, is_named_here=building.passage.setting is word.passage.setting)


def _is_one_building(story: Story, claim: Storeys) -> bool:
    return story.entity(claim.subject) is not None or sum(map(story.count, claim.names)) <= _MANY


def _least_storeys(word: Token) -> float:
    """How many storeys a building must have for this word to be said of it."""
    before = word.word(-1)
    if word.lemma in listed("stairs"):
        return 1 if before in listed("steps") else 2
    if numbers.is_ordinal(before):
        return numbers.parse_number(before) or 1
    return 2 if before in ("upper", "top") else 1


def _is_building(word: Token) -> bool:
    is_named = word.entity is not None and word.entity.is_named and word.entity.kind is Kind.PLACE
    is_common = lexicon.is_a(word.lemma, "building.1") or word.lemma in listed("homes")
    is_elsewhere = word.dep == "pobj" and word.head.low in ("for", "from", "about")
    return word.is_noun and not (word.quoted or is_elsewhere) and (is_named or is_common)


def _building(story: Story, word: Token) -> Token | None:
    """The last building or place that the narration has named."""
    end = order(word.sentence.tokens[-1])
    before = reversed([*islice(story.beyond(word.passage.setting, -1), _SCENES)])
    passages = [*(p for scene in before for p in story.passages(scene)), *story.around(word.passage, _NEAR)]
    words = (token for passage in reversed(passages[-_NEAR:]) for token in reversed(passage.tokens))
    return next((token for token in words if order(token) <= end and _is_building(token)), None)


def _conflict(claim: Storeys, word: Token, is_named_here: bool) -> Conflict:
    floor = "an upper floor" if word.lemma in listed("stairs") else f"a {word.word(-1)} floor"
    height = f"{claim.value} storey{'s' * (claim.count > 1)}"
    return Conflict(
        code=Code.PLACE,
        message=f"{called(claim.subject)} has {floor} here, but only {height} {where(claim.token, word)}.",
        at=syntax.phrase(word),
        evidence=(claim.span,),
        confidence=claim.weight * (0.88 if is_named_here else 0.75),
        subject=claim.subject,
        point=f"more than {height}",
        against=claim,
    )
