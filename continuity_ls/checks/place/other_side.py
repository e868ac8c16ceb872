"""A room or a door that the story keeps naming by one point of the compass, and once by another."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict, restate
from continuity_ls.checks.place.rivals import stray_among
from continuity_ls.checks.registry import each_subject
from continuity_ls.findings import Code, Keep
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.places.bearings import Bearing
from continuity_ls.story.chronology import where
from continuity_ls.story.story import Story

_USUAL = 3  # paragraphs that must name it one way
_RELIABILITY = 0.66  # a house may have an east door and a west door


@each_subject(Bearing)
def other_side(story: Story, claims: list[Bearing]) -> Iterator[Conflict]:
    if not (found := stray_among(claims, _USUAL)):
        return
    stray, usual = found
    if stray.token.word(-1) not in ("a", "an"):
        yield Conflict(
            code=Code.PLACE,
            message=f"This has the {stray.span.text}, "
            f"but it is the {usual.span.text} {where(usual.token, stray.token)} and everywhere else.",
            at=stray.span,
            evidence=(usual.span,),
            confidence=_RELIABILITY,
            subject=stray.subject,
            point=f"{stray.value}, not {usual.value}",
            against=usual,
            proposals=(restate(stray, Span.over(stray.token), usual.token.low, Keep.BIBLE),),
            rests_on_more=True,
        )
