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
    near = story.around(at.passage, before=2, after=1)
    # A lie that is owned up to beside other speech belongs to that speech.
    told = [p for p in near if p is at.passage or not any(token.quoted for token in p.tokens)]
    is_owned_up = any(not t.quoted and t.low in _DECEIT for passage in told for t in passage.tokens)
    return (
        replace(conflict, confidence=_HINT) if is_owned_up or any(map(_has_a_gatekeeper, near)) else conflict
    )


def _has_a_gatekeeper(passage: Passage) -> bool:
    strangers = (t for t in passage.tokens if not t.quoted and not (t.entity and t.entity.is_named))
    words = (*passage.paragraph.speaker.lower().split(), *(token.lemma for token in strangers))
    return not _GATEKEEPERS.isdisjoint(words)
