"""Whether a ban is in force at a word, and whether the text excuses a breach of it."""

from canon_store import LAST
from continuity_ls.checks.bans.lessons import tells_of_learning
from continuity_ls.checks.bans.sightings import Sighting
from continuity_ls.reading import modes
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.limits.bans import Ban
from continuity_ls.reading.readers.limits.terms import listed
from continuity_ls.reading.signs import says
from continuity_ls.reading.tokens import Token
from continuity_ls.story import chronology, events
from continuity_ls.story.events import Anchor
from continuity_ls.story.story import Story

_AFTERMATH = 4  # sentences within which a bane or an allergy takes effect


def in_force(story: Story, ban: Ban, token: Token) -> bool:
    until = _ending(story, ban)
    if until is None or not chronology.holds(story, ban, token, until):
        return False
    return (
        ban.in_bible
        or ban.from_birth
        or chronology.position(story, ban.token) < chronology.position(story, token)
    )


def _ending(story: Story, ban: Ban) -> Anchor | None:
    """What ends a ban that lasts "until" something. None if that cannot be placed."""
    if not ban.until:
        return LAST
    chapter = events.chapter_in(Span.over(*ban.until).text)
    if chapter is not None:
        return events.end_of_chapter(story, chapter - 1) if chapter > 1 else None
    event = events.spoken_of(story, list(ban.until))
    return event.anchor if event else events.narration(story, events.gist(ban.until))


def is_excused(story: Story, seen: Sighting, ban: Ban) -> bool:
    """Whether the text owns up to the breach, or shows it failing or taking its toll."""
    at, passage = seen.cue.sentence.index, seen.cue.passage
    beside = [each for each in passage.sentences[max(at - 1, 0) : at + 2] if each is not ban.token.sentence]
    excuses = listed("excuses") | listed("reciting") if seen.deed.verb != "play" else listed("excuses")
    if not seen.is_habitual and any(says(each, excuses) for each in beside):
        return True
    if not seen.is_habitual and not seen.is_bygone and any(map(tells_of_learning, beside)):
        return True
    if seen.cue.word(-1) == "now" and not seen.cue.quoted and ban.passage.setting is passage.setting:
        return True  # "he now swam" tells of a change
    onward = passage.sentences[at:] + [
        s for near in story.around(passage, after=1)[1:] for s in near.sentences
    ]
    if ban.outcome:
        return any(
            modes.stance(word).is_so for each in onward[:_AFTERMATH] for word in each.find(ban.outcome)
        )
    return any(says(each, listed("failing")) for each in onward[:2])
