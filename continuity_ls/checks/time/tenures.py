"""Two counts of how long someone has held one job, lived in one place or kept up one thing."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.registry import each_subject
from continuity_ls.checks.relationship.bonds import bonds
from continuity_ls.checks.time.differences import has_kept_pace, swaps
from continuity_ls.checks.time.lapse import NEARBY, lapse
from continuity_ls.checks.time.wording import HINT, conflict
from continuity_ls.reading import kin, lexicon
from continuity_ls.reading.passages import order
from continuity_ls.reading.readers.time.tenures import WORK, Tenure
from continuity_ls.reading.readers.time.timings import Milestone
from continuity_ls.story.chronology import branch, where
from continuity_ls.story.story import Story

_RIVALS = 8  # earlier counts to compare with


@each_subject(Tenure)
def tenure_changes(story: Story, claims: list[Tenure]) -> Iterator[Conflict]:
    accepted: list[Tenure] = []
    for tenure in (claim for claim in claims if claim.stance.is_so):
        rivals = {other: fit for other in accepted[-_RIVALS:] if (fit := _sameness(story, tenure, other))}
        if not rivals or any(
            has_kept_pace(story, tenure, each, tenure.length, each.length) for each in rivals
        ):
            accepted.append(tenure)
            continue
        canon = max(rivals, key=rivals.__getitem__)
        is_near = canon.in_bible or lapse(story, canon.token, tenure.token).words < NEARBY
        there = where(canon.token, tenure.token)
        message = f"This says “{tenure.span.text}” of {tenure.subject}, but it is {canon.value} {there}."
        proposals = swaps(tenure, canon, tenure.length, canon.length)
        yield conflict(tenure, canon, message, rivals[canon] if is_near else HINT, proposals)


@each_subject(Tenure)
def widowed_at_another_time(story: Story, claims: list[Tenure]) -> Iterator[Conflict]:
    for tenure in claims:
        if tenure.stance.is_so and tenure.posts & {"widow", "widower"}:
            yield from _against_the_death(story, tenure)


def _against_the_death(story: Story, tenure: Tenure) -> Iterator[Conflict]:
    spouses = {bond.other for bond in bonds(story, tenure.subject) if bond.path == kin.SPOUSE}
    spouses |= {f"{tenure.subject}'s {noun}" for noun in ("husband", "wife")}
    deaths = [
        d for name in sorted(spouses) for d in story.claims(Milestone, name, "time of death") if d.since
    ]
    for death in deaths[:1]:
        is_earlier = order(death.token) < order(tenure.token)
        if death.since and is_earlier and not has_kept_pace(story, tenure, death, tenure.length, death.since):
            there = where(death.token, tenure.token)
            message = f"This says “{tenure.span.text}”, but {death.subject} died {death.value} {there}."
            yield conflict(tenure, death, message, 0.85)


def _sameness(story: Story, one: Tenure, other: Tenure) -> float:
    """The chance that two counts are of one stretch of someone's life."""
    if one.passage is other.passage or branch(story, one.token) != branch(story, other.token):
        return 0
    shorter, longer = sorted((one, other), key=lambda tenure: tenure.length.minutes)
    # Five years at this school may be part of twenty as a teacher.
    if shorter.posts - _akin(longer.posts | longer.doings):
        return 0
    if _akin(one.posts | one.doings) & other.posts or _akin(other.doings) & one.posts:
        return 0.9
    if shorter.doings & longer.doings - {WORK}:
        return 0.85 if shorter.doings - {WORK} <= longer.doings else 0
    return 0.75 * (WORK in shorter.doings & longer.doings)


def _akin(words: frozenset[str]) -> frozenset[str]:
    """With other words of the same roots: "nurse" for "nursing"."""
    stems = words | {lexicon.lemma(word, "VBG") for word in words}
    return stems.union(*map(lexicon.derived, stems))
