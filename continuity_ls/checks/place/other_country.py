"""Someone whom the story keeps sending to one country, and once to another that is never named again."""

from collections.abc import Iterator
from dataclasses import replace

from continuity_ls.checks.conflicts import Conflict, restate
from continuity_ls.checks.drift import Drift
from continuity_ls.checks.place.rivals import stray_among
from continuity_ls.checks.registry import each_history
from continuity_ls.findings import Code, Keep
from continuity_ls.reading.readers.places.destinations import Destination
from continuity_ls.story.story import Story

_USUAL = 2  # paragraphs that must send them to the one
_RELIABILITY = 0.7  # people travel


@each_history(Destination)
def other_country(story: Story, history: list[Destination]) -> Iterator[Conflict]:
    if not (found := stray_among(history, _USUAL)):
        return
    stray, usual = found
    if not stray.agrees(usual) and len(story.with_all(*stray.value.lower().split())) == 1:
        drift = Drift(stray, usual, stray.weight)
        message = (
            f"{stray.subject}'s way leads to {stray.value} only here, and to {usual.value} {drift.there}."
        )
        repair = restate(stray, stray.name, usual.value, Keep.BIBLE)
        yield replace(
            drift.conflict(Code.PLACE, message, repair, reliability=_RELIABILITY), rests_on_more=True
        )
