"""Why two times that look like one may rightly differ."""

from continuity_ls.checks.time.echoes.topics import topic
from continuity_ls.checks.time.lapse import lapse
from continuity_ls.checks.time.retold import is_corrected, is_moved
from continuity_ls.reading.readers.places.journeys import Journey
from continuity_ls.reading.readers.time.mentions import Timed
from continuity_ls.reading.readers.time.present import Now
from continuity_ls.reading.readers.time.steps import Step
from continuity_ls.reading.readers.time.timings import Timing
from continuity_ls.story.chronology import branch
from continuity_ls.story.story import Story


def is_excused(story: Story, earlier: Timed, later: Timed) -> bool:
    if not earlier.in_bible and branch(story, earlier.token) != branch(story, later.token):
        return True
    is_birth = ["bearing" in topic(story, each).themes for each in (earlier, later)]
    return (
        is_birth[0] != is_birth[1]
        or _is_a_step(later)
        or all(any(isinstance(c, Journey) for c in each.passage.claims) for each in (earlier, later))
        or _has_grown(story, earlier, later)
        or any(_is_meant(story, one, other) for one in _timings(earlier) for other in _timings(later))
    )


def _is_a_step(timed: Timed) -> bool:
    """Whether it moves the story on: "two days later", or the date of an entry in a diary."""
    own = [claim for claim in timed.passage.claims if claim.token is timed.token]
    is_entry = timed.token.i == 0 and not timed.token.quoted and any(isinstance(claim, Now) for claim in own)
    is_alone = timed.span.end >= timed.token.sentence.tokens[-1].start
    return (is_entry and is_alone) or any(isinstance(claim, Step) and claim.is_counted for claim in own)


def _has_grown(story: Story, earlier: Timed, later: Timed) -> bool:
    """Whether the story has told of enough time passing to turn one count into the other."""
    if not (earlier.length and later.length) or later.length.minutes < earlier.length.minutes:
        return False
    passed = lapse(story, earlier.token, later.token).firm
    return passed > 0 and later.length.least < earlier.length.most + passed < 2 * later.length.most


def _timings(timed: Timed) -> list[Timing]:
    return [c for c in timed.passage.claims if isinstance(c, Timing) and c.token is timed.token]


def _is_meant(story: Story, canon: Timing, timing: Timing) -> bool:
    if canon.aspect != timing.aspect:
        return False
    if canon.subject == timing.subject:
        return is_corrected(story, timing, canon) or is_moved(story, timing)
    names = canon.subject, timing.subject
    return canon.occasion.is_once and (all("'s " in name for name in names) or all(map(story.entity, names)))
