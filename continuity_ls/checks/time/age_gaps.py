"""A gap between two people's ages that changes, or does not fit their ages."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.registry import each_history
from continuity_ls.checks.time.ages import ages_of, is_on_the_main_line, middle
from continuity_ls.checks.time.lapse import lapse
from continuity_ls.checks.time.wording import conflict, renumber
from continuity_ls.findings import Keep
from continuity_ls.reading.durations import YEAR
from continuity_ls.reading.passages import order
from continuity_ls.reading.readers.time.age_gaps import AgeGap
from continuity_ls.reading.readers.time.ages import Age
from continuity_ls.story.chronology import where
from continuity_ls.story.story import Story


@each_history(AgeGap)
def age_gap_changes(story: Story, history: list[AgeGap]) -> Iterator[Conflict]:
    gaps = [gap for gap in history if gap.stance.is_so]
    for gap in gaps:
        said = f"{gap.subject} is {gap.value} than {gap.other} here"
        if abs(gap.years - gaps[0].years) > 1:
            message = f"{said}, but {gaps[0].value} {where(gaps[0].token, gap.token)}."
            proposals = renumber(gap, gap.number, abs(gaps[0].years), Keep.BIBLE)
            yield conflict(gap, gaps[0], message, 0.92, proposals)
        elif ages := _ages_together(story, gap):
            one, other = ages
            if not one.least - other.most - 1 <= gap.years <= one.most - other.least + 1:
                message = f"{said}, but they are {one.value} and {other.value} {where(one.token, gap.token)}."
                proposals = renumber(gap, gap.number, abs(middle(one) - middle(other)), Keep.BIBLE)
                yield conflict(gap, one, message, 0.9, proposals, [other])


def _ages_together(story: Story, gap: AgeGap) -> tuple[Age, Age] | None:
    """The first age given for each of the two, if both are given at about one time."""
    firsts = [age for name in (gap.subject, gap.other) for age in ages_of(story, name)[:1]]
    if len(firsts) < 2 or not all(is_on_the_main_line(story, age) for age in firsts):
        return None
    earlier, later = sorted((age.token for age in firsts), key=order)
    return (firsts[0], firsts[1]) if lapse(story, earlier, later).most < YEAR else None
