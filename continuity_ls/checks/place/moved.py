"""A place that is on another floor, or in another direction than it was."""

from collections.abc import Iterator
from dataclasses import replace

from continuity_ls.checks.conflicts import Conflict, Proposal, restate
from continuity_ls.checks.place.rivals import rivalries
from continuity_ls.checks.registry import each_subject
from continuity_ls.findings import Code, Keep
from continuity_ls.reading.readers.places.bearings import DIRECTION
from continuity_ls.reading.readers.places.sites import HOME, may_be_one
from continuity_ls.reading.readers.places.whereabouts import Whereabouts
from continuity_ls.reading.things import Thing, sameness
from continuity_ls.reading.tokens import Sentence
from continuity_ls.story.story import Story

_OPPOSITES = {"north": "south", "south": "north", "east": "west", "west": "east"}
_FEW = 12  # a noun in no more passages than this is likely to stand for one place
_SURE, _LIKELY, _DOUBTFUL = 0.92, 0.78, 0.5


@each_subject(Whereabouts)
def moved(story: Story, claims: list[Whereabouts]) -> Iterator[Conflict]:
    reported: set[Sentence] = set()
    for drift in rivalries(story, claims, _chance):
        claim, canon = drift.claim, drift.canon
        if claim.token.sentence not in reported:
            reported.add(claim.token.sentence)
            verb = "are" if canon.site.is_plural and not canon.site.name else "is"
            message = f"{canon.site.label} {verb} {_put(claim)} here, but {_put(canon)} {drift.there}."
            conflict = drift.conflict(Code.PLACE, message, *_proposals(claim, canon), reliability=1)
            yield replace(conflict, rests_on_more=bool(claim.site.owner))


def _chance(story: Story, first: Whereabouts, later: Whereabouts) -> float:
    one, other = first.position, later.position
    is_alike = one.dimension == other.dimension and may_be_one(one.origin, other.origin)
    is_bygone = first.stance.long_ago or later.stance.long_ago
    return (
        _reliability(story, first, later)
        if is_alike and not is_bygone and _is_same_place(first.site, later.site)
        else 0
    )


def _is_same_place(first: Thing, later: Thing) -> bool:
    if HOME in (first.noun, later.noun):
        return first.owner == later.owner
    # "The attic room" and "the basement room" are two rooms, but "her attic room" is hers wherever it is.
    if first.owner and first.owner == later.owner and not (first.sort and later.sort):
        later = replace(later, marks=frozenset())
    if first.noun != later.noun and not (first.owner and first.owner == later.owner):
        return False
    is_set_apart = first.marks and later.marks and first.marks.isdisjoint(later.marks) and not first.owner
    return not is_set_apart and sameness(first, later) > 0


def _reliability(story: Story, canon: Whereabouts, claim: Whereabouts) -> float:
    """How surely both sides are about one place, and fix it."""
    first, later = canon.site, claim.site
    is_rare = story.count(first.name.lower().split()[-1] if first.name else first.noun) <= _FEW
    if first.noun == HOME and (claim.stance.earlier or canon.stance.earlier):
        return _DOUBTFUL  # a former home
    is_from_anywhere = claim.position.dimension == DIRECTION and not (
        claim.position.origin or canon.position.origin
    )
    if (
        is_from_anywhere
        and not canon.in_bible
        and not claim.position.words & {_OPPOSITES.get(way) for way in canon.position.words}
    ):
        return _DOUBTFUL
    if first.name or canon.in_bible:
        return _LIKELY if is_from_anywhere and not canon.in_bible else _SURE
    if bool(claim.position.origin) != bool(canon.position.origin) and not (canon.is_stated or is_rare):
        return _DOUBTFUL
    is_owned = bool(first.owner) and first.owner == later.owner
    if first.sort & later.sort or (is_rare and (is_owned or canon.is_stated)):
        return _SURE
    is_named_alike = is_rare and (first.is_known or later.owner)
    return _LIKELY if is_named_alike or is_owned else _DOUBTFUL


def _put(claim: Whereabouts) -> str:
    """A position as it would follow "is"."""
    words = claim.value.replace("-", " ").split()
    if words[0] in ("on", "in", "at") or len(words) > 2:
        return claim.value
    if words[-1] in ("floor", "deck", "level"):
        return f"on the {' '.join(words)}"
    return f"in the {claim.value}" if len(words) == 1 and not claim.value.endswith("stairs") else claim.value


def _proposals(claim: Whereabouts, canon: Whereabouts) -> Iterator[Proposal]:
    for wrong, right, keep in ((claim, canon, Keep.BIBLE), (canon, claim, Keep.PROSE)):
        if (old := wrong.position.span) and (new := right.position.span):
            yield restate(wrong, old, _in_the_form_of(new.text, old.text), keep)


def _in_the_form_of(word: str, old: str) -> str:
    """ "North" as "northern", where it replaces "southern"."""
    stem = word.lower().removesuffix("ern")
    if stem not in ("north", "south", "east", "west"):
        return word
    return f"{stem}ern" if old.lower().endswith("ern") else stem
