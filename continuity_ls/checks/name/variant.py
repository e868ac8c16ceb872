"""A name that is nearly an established one: another spelling, first name or surname.

Likeness alone proves little, so it is counted in points, along with all else that suggests one bearer or two.
A name that is used only once or twice is also given fitted odds, which weigh many more and weaker signs.
"""

import re
from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.name import directory
from continuity_ls.checks.name.circumstances import circumstances, could_be_a_slip
from continuity_ls.checks.name.likeness import is_near
from continuity_ls.checks.name.odds import likeliest
from continuity_ls.checks.name.pairs import Pair, resemblance
from continuity_ls.checks.name.renaming import Renaming
from continuity_ls.checks.name.strays import stray_of
from continuity_ls.checks.registry import each_scene
from continuity_ls.reading.identity.names import Name
from continuity_ls.reading.passages import Setting, Span
from continuity_ls.reading.readers.people.names import Spelling
from continuity_ls.story.chronology import where
from continuity_ls.story.story import Story, derived

_CONFIDENCES = ((3.75, 0.92), (3.0, 0.78), (2.5, 0.65), (2.25, 0.5))  # by points


@each_scene
def variant_names(story: Story, setting: Setting) -> Iterator[Conflict]:
    for passage in () if setting.in_bible else story.passages(setting):
        for use in passage.claims:
            if type(use) is Spelling and (match := _match(story, use.naming.name, use.subject)):
                yield from _conflict(story, use, *match)


@derived
def _match(story: Story, name: Name, word: str) -> tuple[float, Pair] | None:
    stray = stray_of(story, name, word)
    matches = [likeliest(story, stray)] if stray else []
    # In a large cast, points tell too little, unless a bible says which names are meant.
    if not (stray and directory.is_crowded(story) and not directory.has_notes(story)):
        matches.append(_by_points(story, name, word))
    return max(filter(None, matches), default=None)


def _by_points(story: Story, name: Name, word: str) -> tuple[float, Pair] | None:
    if len(word) < 3 or directory.standing(story, word) > directory.COMMON or directory.note_on(story, word):
        return None
    scored = (
        (points + circumstances(story, pair), pair)
        for pair, points in _resembling(story, name, word).items()
        if could_be_a_slip(story, pair)
    )
    points, pair = max(scored, default=(0, None))
    confidence = next((confidence for needed, confidence in _CONFIDENCES if points >= needed), 0)
    return (confidence, pair) if pair and confidence else None


@derived
def _resembling(story: Story, name: Name, word: str) -> dict[Pair, float]:
    """Few new names change this, which spares weighing every old one again."""
    return {pair: points for pair in _pairs(story, name, word) if (points := resemblance(pair))}


def _pairs(story: Story, name: Name, word: str) -> Iterator[Pair]:
    """The names worth weighing. A faint likeness counts only where a name or a role is shared as well."""
    roles = directory.roles_of(story, word)
    for known in directory.names_like(story, name, word):
        is_shared = not set(name.words).isdisjoint(known.words)
        for other in () if word in known.words else known.words:
            is_tied = (
                is_shared or is_near(word, other) or (roles and roles & directory.roles_of(story, other))
            )
            if is_tied and other not in name.words:
                yield Pair(name, word, known, other)


def _written(span: Span, word: str) -> Span | None:
    """Where a lower-case word of a name stands among some words. A cue's or a heading's does not."""
    found = re.search(rf"(?i)(?<!\w){re.escape(word)}(?!\w)", span.text)
    start = max(span.start, 0)
    return Span(span.passage, start + found.start(), start + found.end()) if found else None


def _conflict(story: Story, use: Spelling, confidence: float, pair: Pair) -> Iterator[Conflict]:
    if not (evidence := directory.first_uses(story, pair.known, pair.known_word)):
        return
    new, old = _written(use.span, pair.word), _written(evidence[0], pair.known_word)
    spelt = old.text if old and not old.text.isupper() else pair.known_word.title()
    here = use.naming.spelling
    there = re.sub(rf"(?i)\b{re.escape(pair.word)}\b", spelt, here)
    message = f"The name is {here} here, but {there} {where(evidence[0].passage.tokens[0], use.token)}."
    yield Renaming(here, there, new, old, spelt).conflict(message, use.span, evidence, confidence)
