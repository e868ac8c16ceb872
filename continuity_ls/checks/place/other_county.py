"""Scenery of a county that is named nowhere else, in a story that keeps naming another."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.registry import each_subject
from continuity_ls.findings import Code
from continuity_ls.reading.gazetteer import provinces
from continuity_ls.reading.passages import Span, order
from continuity_ls.reading.readers.places.scenery import Scenery
from continuity_ls.story.chronology import where
from continuity_ls.story.story import Story

_USUAL = 3  # paragraphs that must name the story's county
_RELIABILITY = 0.68  # people travel


@each_subject(Scenery)
def other_county(story: Story, claims: list[Scenery]) -> Iterator[Conflict]:
    counts = {name: story.count(name) for name in provinces(claims[0].subject)}
    usual = max(counts, key=counts.__getitem__)
    if counts[usual] < _USUAL or 2 * counts[usual] < sum(count for count in counts.values() if count > 1):
        return
    words = story.words([usual])
    for claim in claims:
        is_stray = sum(map(story.count, {claim.token.lemma, claim.place.name})) == 1
        is_meant = any(word.passage is claim.passage for word in words)
        if is_stray and not is_meant and claim.stance.is_so:
            word = next((word for word in reversed(words) if order(word) < order(claim.token)), words[0])
            yield Conflict(
                code=Code.PLACE,
                message=f"The scenery is {claim.value} only here, "
                f"but the story is in {word.text} {where(word, claim.token)}.",
                at=claim.span,
                evidence=(Span.over(word),),
                confidence=_RELIABILITY * claim.weight,
                subject=claim.subject,
                point=f"{claim.value}, not {word.text}",
                rests_on_more=True,
            )
