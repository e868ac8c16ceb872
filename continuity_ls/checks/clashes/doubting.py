"""A rule's alarm that the second reading cannot see, since the rule has most likely misread a word."""

from dataclasses import replace

from continuity_ls.checks.clashes import second_reading
from continuity_ls.checks.clashes.pairing import size
from continuity_ls.checks.conflicts import HINT, Conflict
from continuity_ls.checks.review import is_alarm
from continuity_ls.findings import Code
from continuity_ls.story.opinion import first_word
from continuity_ls.story.story import Story
from continuity_ls.workspace.documents import Role

# These rest on sums, spellings and links across paragraphs, which two sentences alone do not show.
_TRUSTED = (Code.ATTRIBUTE, Code.RELATIONSHIP, Code.NAME, Code.TIME)
_SHORTEST = 8  # a size. In less text, a rule is seldom wrong.
_UNLIKELY = -3  # log odds


def allowing_for_misreading(story: Story, conflict: Conflict) -> Conflict:
    """The conflict, as no more than a hint if its two sentences do not seem to clash."""
    is_trusted = conflict.code in _TRUSTED or conflict.rests_on_more
    is_open = not is_trusted and is_alarm(conflict) and conflict.evidence
    if not is_open or size(story, Role.MANUSCRIPT) < _SHORTEST:
        return conflict
    odds = second_reading.odds(first_word(conflict.evidence[0]).sentence, first_word(conflict.at).sentence)
    return replace(conflict, confidence=HINT) if odds < _UNLIKELY else conflict
