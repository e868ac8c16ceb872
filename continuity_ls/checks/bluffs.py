"""What someone says of themselves to get past a stranger, or in jest, is no slip of the writer's."""

from dataclasses import replace

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.findings import Code
from continuity_ls.reading import lexicon
from continuity_ls.reading.passages import Passage
from continuity_ls.story.story import Story

_FIBBED = (Code.ATTRIBUTE, Code.RELATIONSHIP, Code.TIME)
_GATEKEEPERS, _DECEIT = lexicon.words("modes", "gatekeepers"), lexicon.words("modes", "deceit")
_SELF = frozenset({"i", "my", "we", "our"})
_HINT = 0.5


def allowing_for_bluffs(story: Story, conflict: Conflict) -> Conflict:
    at = conflict.at
    if conflict.code not in _FIBBED or conflict.confidence <= _HINT:
        return conflict
    word = next((token for token in at.passage.tokens if token.end > at.start), None)
    if word is None or not word.quoted or not word.sentence.has(_SELF):
        return conflict
    is_bluff = any(map(_invites_a_bluff, story.around(at.passage, before=2, after=1)))
    return replace(conflict, confidence=_HINT) if is_bluff else conflict


def _invites_a_bluff(passage: Passage) -> bool:
    if not _GATEKEEPERS.isdisjoint(passage.paragraph.speaker.lower().split()):
        return True
    return any(
        not token.quoted
        and (
            token.low in _DECEIT
            or (token.lemma in _GATEKEEPERS and not (token.entity and token.entity.is_named))
        )
        for token in passage.tokens
    )
