"""Named reasons to think that two times are of one thing, each with its strength."""

from collections.abc import Iterator
from math import log

import numpy as np

from continuity_ls.checks.clashes.pairing import size
from continuity_ls.checks.time.echoes.contrasts import Signs, contrast
from continuity_ls.checks.time.echoes.manners import frame, manner, tense
from continuity_ls.checks.time.echoes.topics import Topic, roots, topic
from continuity_ls.reading import vectors
from continuity_ls.reading.readers.time.mentions import Timed
from continuity_ls.story.chronology import branch, same_thread
from continuity_ls.story.story import Story, derived
from continuity_ls.workspace.documents import Role

_LONGEST = 10  # a size. In more text, too many times look alike by chance.
_RECENT = 30  # earlier times to compare with
_LEAST_FIT = 0.3
_ALIKE = 0.45  # the least likeness of two vectors that counts


def candidates(story: Story, later: Timed) -> Iterator[tuple[Timed, Signs]]:
    """Each earlier time that this one differs from, with the signs that they are of one thing."""
    compared = [(each, contrast(story, each, later)) for each in _rivals(story, later)]
    if not any(found for _, found in compared):
        return
    likeness = {each: _likeness(story, each, later) for each, found in compared if found is not None}
    fits = {each: sum(signs.values()) for each, signs in likeness.items()}
    agreeing = [fits[each] for each, found in compared if found == {}]
    beside = [each for each in later.passage.claims if type(each) is Timed and each is not later]
    common = {
        **manner(story, later, "later"),
        "length of the story": size(story, Role.MANUSCRIPT),
        "rivals": len(likeness).bit_length(),
        "was said before": bool(agreeing),
    }
    for earlier, found in compared:
        if found and fits[earlier] >= _LEAST_FIT:
            others = max((fit for each, fit in fits.items() if each is not earlier), default=0)
            standing = {
                "another fits better": max(others - fits[earlier], 0),
                "fits best": fits[earlier] > others,
                "one that agrees fits": max(agreeing, default=0),
                "fit": log(fits[earlier]),
                "both are said here": any(contrast(story, earlier, each) == {} for each in beside),
            }
            yield (
                earlier,
                {**found, **likeness[earlier], **standing, **common, **_placing(story, earlier, later)},
            )


def is_in_reach(story: Story) -> bool:
    """Whether there is anything to compare a manuscript's times with."""
    return size(story, Role.MANUSCRIPT) <= _LONGEST or size(story, Role.BIBLE) > 0


@derived
def _rivals(story: Story, later: Timed) -> list[Timed]:
    """The bible's times, and in a short manuscript those just before."""
    found = [each for each in _noted(story, later.subject) if topic(story, each).touches(topic(story, later))]
    if size(story, Role.MANUSCRIPT) <= _LONGEST:
        told = _told(story, later.subject)
        found += (each for each in told[: told.index(later)][-_RECENT:] if each.passage is not later.passage)
    return found


@derived
def _noted(story: Story, measure: str) -> list[Timed]:
    notes = (passage for setting in story.bible() for passage in story.passages(setting))
    return [c for note in notes for c in note.claims if isinstance(c, Timed) and c.subject == measure]


@derived
def _told(story: Story, measure: str) -> list[Timed]:
    return [timed for timed in story.claims(Timed, measure) if not timed.in_bible]


@derived
def _likeness(story: Story, earlier: Timed, later: Timed) -> Signs:
    one, other = topic(story, earlier), topic(story, later)
    near = sorted((_weight(story, term) for term in one.near if roots(term) & {*other.near}), reverse=True)
    far = sum(_weight(story, term) for term in one.far if roots(term) & {*other.far}) - sum(near)
    return {
        "a word shared": sum(near[:1]),
        "more words shared": min(sum(near[1:]), 1.5),
        "words shared further off": min(far, 1.5),
        "same verb": bool(one.verb) and other.verb in roots(one.verb),
        "same theme": bool(one.themes & other.themes),
        "same doer": bool(one.doer) and one.doer == other.doer,
        "same people": min(len(one.people & other.people), 2) / 2,
        **_meanings(one, other),
    }


def _meanings(one: Topic, other: Topic) -> Signs:
    if not (one.near and other.near):
        return {}
    alike = one.meanings @ other.meanings.T
    best = np.maximum(alike.max(axis=int(len(one.near) < len(other.near))) - _ALIKE, 0) / (1 - _ALIKE)
    return {"a like word": round(float(best.max()), 2), "like words": round(float(best.mean()), 2)}


@derived
def _weight(story: Story, term: str) -> float:
    """How much it tells that two sentences share a word."""
    return vectors.rarity(term) * (1 - min(story.count(term).bit_length(), 8) / 10)


def _placing(story: Story, earlier: Timed, later: Timed) -> Signs:
    one, other = topic(story, earlier), topic(story, later)
    is_noted = earlier.in_bible
    is_one_scene = earlier.passage.setting is later.passage.setting
    frames = frame(earlier), frame(later)
    return {
        **manner(story, earlier, "earlier"),
        f"{' and '.join(sorted(frames))}": 1,
        f"{tense(earlier)}, then {tense(later)}": 1,
        "in a note": is_noted,
        "in one scene": is_one_scene,
        "just before": is_one_scene and earlier.passage in story.around(later.passage, 2),
        "in another time": not is_noted and not same_thread(story, earlier.token, later.token),
        "on another branch": branch(story, earlier.token) != branch(story, later.token),
        "other people": bool(one.people and other.people and not one.people & other.people),
        "other doer": one.doer.istitle() and other.doer.istitle() and one.doer != other.doer,
        "other themes": bool(one.themes and other.themes and not one.themes & other.themes),
        "other verb": bool(one.verb and other.verb and other.verb not in roots(one.verb)),
        **{f"both of {theme}": 1 for theme in one.themes & other.themes},
    }
