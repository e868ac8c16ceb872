"""What can be measured of a stray name and an established one, for the fitted odds to weigh."""

from continuity_ls.checks.name.habits import Habits
from continuity_ls.checks.name.signs.arrival import of_stray
from continuity_ls.checks.name.signs.bearing import bearing
from continuity_ls.checks.name.signs.company import company, topics
from continuity_ls.checks.name.signs.measures import Signs
from continuity_ls.checks.name.signs.spelling import spelling
from continuity_ls.checks.name.strays import Stray, names_around
from continuity_ls.story.story import Story

__all__ = ["Signs", "of_pair", "of_stray"]


def of_pair(story: Story, stray: Stray, known: str, habits: Habits) -> Signs:
    around = names_around(story, stray)
    return {
        **spelling(stray.word, known),
        **bearing(story, stray, known, habits),
        **company(stray, known, habits, around),
        **topics(story, stray, known, habits, around),
    }
