"""An address that is given once, for a place that the story keeps naming together with another."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.registry import each_subject
from continuity_ls.findings import Code
from continuity_ls.reading.gazetteer import Size, toponym
from continuity_ls.reading.passages import Passage, Span
from continuity_ls.reading.readers.places.addresses import Address
from continuity_ls.reading.readers.places.names import is_a_place, place_name, written
from continuity_ls.reading.readers.places.sites import HOME, listed
from continuity_ls.reading.tokens import Token
from continuity_ls.story.chronology import where
from continuity_ls.story.index import Mention
from continuity_ls.story.story import Story

_USUAL = 2  # passages that name a place together with a street or county, for that to be where it is
_MOST = 200  # passages to search for those


@each_subject(Address)
def stray_address(story: Story, claims: list[Address]) -> Iterator[Conflict]:
    for claim in claims:
        if all(each is claim or each.place.size is not claim.place.size for each in claims):
            yield from _against_custom(story, claim)


def _against_custom(story: Story, claim: Address) -> Iterator[Conflict]:
    thing, size = claim.spot.thing, claim.place.size
    if not claim.stance.is_so or claim.is_former or len(story.with_all(*claim.value.lower().split())) > 1:
        return
    if thing.name and claim.subject.istitle() and (claim.place.is_real or size is not Size.TOWN):
        passages = story.holding(claim.subject.lower(), _MOST)
    elif size is Size.STREET and claim.subject.endswith(f"'s {HOME}"):
        keys = product(map(Mention, _household(story, thing.owner)), sorted(listed("streets")))
        passages = [
            p
            for key in keys
            for p in story.with_all(*key)
            if any(s.has(listed("homes")) for s in p.sentences)
        ]
    else:
        return
    names = [name for passage in dict.fromkeys(passages) for name in _names_in(passage, claim)]
    for usual, count in Counter(map(written, names)).most_common(1):
        if count >= _USUAL:
            name = next(name for name in names if written(name) == usual)
            yield Conflict(
                code=Code.PLACE,
                message=f"{thing.label} is {claim.worded} only here, "
                f"and goes with {usual} {where(name[0], claim.token)}.",
                at=claim.span,
                evidence=(Span.over(*name),),
                confidence=0.7 * claim.weight,
                subject=claim.subject,
                point=f"{claim.aspect} {claim.value}, not {usual}",
                rests_on_more=True,
            )


def _household(story: Story, owner: str) -> list[str]:
    """Someone, and those who share their surname."""
    surname = f" {owner.split()[-1]}"
    names = (entity.name for entity in story.cast.by_name.values())
    return sorted({owner, *(name for name in names if name.endswith(surname))})


def _names_in(passage: Passage, claim: Address) -> list[list[Token]]:
    """The places in a passage that are of the size of an address, and are not it."""
    names = {
        written(name): name
        for word in passage.tokens
        if is_a_place(word) and (name := place_name(word)) and claim.subject not in written(name)
    }
    return [
        name
        for text, name in names.items()
        if (each := toponym(text)).size is claim.place.size and each.excludes(claim.place)
    ]
