"""What the kinds of sign share."""

from math import log

from continuity_ls.story.story import Story, derived

Signs = dict[str, float]
SEXES = {"f", "m"}


@derived
def commonness(story: Story, lemma: str) -> float:
    """The log of how many passages have a lemma, rounded so that few edits change it."""
    return round(2 * log(max(story.count(lemma), 1))) / 2
