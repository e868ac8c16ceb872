"""A colour, material, number or the like that comes back as another, among much the same words."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from continuity_ls.checks.clashes import second_reading
from continuity_ls.checks.clashes.excuses import is_excused
from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.novels import is_a_book
from continuity_ls.checks.odds import chance
from continuity_ls.checks.registry import each_history
from continuity_ls.checks.swaps.odds import odds
from continuity_ls.checks.swaps.tellings import Tellings
from continuity_ls.checks.swaps.wording import report
from continuity_ls.reading.readers.particulars import Particular
from continuity_ls.reading.readers.traits.trait import Trait
from continuity_ls.story.story import Story

_LONGEST = 150  # tellings. Among more, some are alike by chance.
_LONE = 3  # tellings of one value. A slip is seldom made more often.
_COMPARED = 4  # earlier tellings for each
_SECOND, _HOPED_FOR = 0.2, 4  # the weight of the second reading's log odds, and how high those go
_SUREST = 0.8  # no likeness of words proves that two things are one
_ALARM = 0.41  # log odds. A guess is not worth a hint.


@each_history(Particular)
def swap(story: Story, history: list[Particular]) -> Iterator[Conflict]:
    """In less than a book, the clash models do better."""
    counts = Counter(claim.families for claim in history)
    if len(counts) == 1 or len(history) > _LONGEST or not is_a_book(story):
        return
    tellings = Tellings(story, history)
    for number, later in enumerate(history):
        if counts[later.families] <= _LONE:
            rivals = [n for n in range(number) if not history[n].agrees(later)]
            hopes = {n: odds(story, tellings, n, number) for n in tellings.closest(number, _COMPARED, rivals)}
            likeliest = sorted(hopes, key=hopes.__getitem__, reverse=True)[:2]
            found = (_confirmed(story, history[n], later, hopes[n]) for n in likeliest)
            yield from islice(filter(None, found), 1)


def _confirmed(story: Story, earlier: Particular, later: Particular, hope: float) -> Conflict | None:
    if hope + _SECOND * _HOPED_FOR < _ALARM or not _are_comparable(story, earlier, later):
        return None
    total = hope + _SECOND * second_reading.odds_around(earlier.token, later.token)
    return report(story, earlier, later, min(round(chance(total), 2), _SUREST)) if total >= _ALARM else None


def _are_comparable(story: Story, earlier: Particular, later: Particular) -> bool:
    """No writer forgets within a few lines, and one who names both values means two things."""
    return (
        earlier.passage not in story.around(later.passage, before=2)
        and not _is_beside(earlier, later)
        and not _is_beside(later, earlier)
        and not is_excused(story, earlier.token, later.token, Trait)
    )


def _is_beside(claim: Particular, other: Particular) -> bool:
    """Whether a claim's sentence also gives the other's value, of the same noun."""
    return any(
        (each.subject, each.aspect) == (other.subject, other.aspect) and each.agrees(other)
        for each in claim.passage.claims
        if isinstance(each, Particular) and each.token.sentence is claim.token.sentence
    )
