"""A name that tells of kinship two ways: Aunt Ana is once Cousin Ana, the Vidal brothers are cousins."""

from collections import Counter
from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict, restate
from continuity_ls.checks.registry import each_subject
from continuity_ls.checks.relationship.circle import circle, fits, is_revelation
from continuity_ls.findings import Code, Keep
from continuity_ls.reading import kin
from continuity_ls.reading.claims import Claim
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.people.relatives import Relative, Way
from continuity_ls.reading.readers.people.styles import Kindred, Styled
from continuity_ls.story import chronology
from continuity_ls.story.story import Story, derived

_SETTLED = 4  # uses of a title
_FIRM = 0.6


@each_subject(Styled)
def title_used_once(story: Story, uses: list[Styled]) -> Iterator[Conflict]:
    counts = Counter(use.value for use in uses)
    usual, times = counts.most_common(1)[0]
    settled = [use for use in uses if use.value == usual]
    for use in uses if times >= _SETTLED or settled[0].in_bible else ():
        if counts[use.value] == 1 and not use.in_bible and _is_in_place_of(use, settled):
            written = settled[0].token.text
            yield Conflict(
                code=Code.RELATIONSHIP,
                message=f"{use.span.text} here is {settled[0].span.text} everywhere else.",
                at=use.span,
                evidence=(settled[0].span,),
                confidence=0.75,
                subject=use.subject,
                point=f"{use.value}, not {usual}",
                proposals=(restate(use, Span.over(use.token), written, Keep.BIBLE),),
            )


def _is_in_place_of(use: Styled, settled: list[Styled]) -> bool:
    """One person's aunt is another's grandmother, so the voice must be one that uses the other title."""
    usual = settled[0].value
    if not kin.excludes(kin.path_of(use.value), kin.path_of(usual)):
        return False
    is_same_voice = any(_voice(each) == _voice(use) and not each.in_bible for each in settled)
    return is_same_voice and _voice(use) is not None and fits(kin.gender_of(use.value), kin.gender_of(usual))


def _voice(use: Styled) -> str | None:
    """Who calls someone so, with "" for the narration."""
    token = use.token
    if not token.quoted:
        return ""
    is_own = token.word(-1) not in ("your", "his", "her", "their", "'s")
    return token.speaker.name if token.speaker and is_own else None


@each_subject(Kindred)
def kindred_two_ways(story: Story, claims: list[Kindred]) -> Iterator[Conflict]:
    first = claims[0]
    for claim in (claim for claim in claims if not is_revelation(claim.token)):
        if claim.path != first.path:
            yield _conflict(claim, first, first.value, 0.7)
        elif len(claims) == 1 and (tie := _only_tie(story, claim)):
            yield _conflict(
                claim, tie, f"{kin.called(kin.turned(tie.path), tie.gender)} and {tie.role.noun}", 0.62
            )


def _only_tie(story: Story, claim: Kindred) -> Relative | None:
    """The one tie that is known within a family, if nothing in it is like the claim's."""
    ties = [tie for name in _bearers(story, claim.subject) for tie in circle(story, name)]
    if any(
        claim.path in (tie.path, kin.turned(tie.path))
        for tie in ties
        if tie.token.sentence is not claim.token.sentence
    ):
        return None
    gender = kin.gender_of(claim.token.lemma)
    told = [
        tie
        for tie in ties
        if tie.way is Way.TOLD and tie.value and not tie.is_turned and tie.firmness >= _FIRM
        if tie.gender == gender and kin.excludes(tie.path, claim.path)
    ]
    is_pair = not claim.token.is_plural
    return told[0] if is_pair and len({(tie.subject, tie.value) for tie in told}) == 1 else None


@derived
def _bearers(story: Story, surname: str) -> tuple[str, ...]:
    return tuple(sorted(name for name in story.cast.entities if name.endswith(f" {surname}")))


def _conflict(claim: Kindred, canon: Claim, tie: str, chance: float) -> Conflict:
    there = chronology.where(canon.token, claim.token)
    return Conflict(
        code=Code.RELATIONSHIP,
        message=f"The {claim.subject}s are {claim.value} here, but {tie} {there}.",
        at=claim.span,
        evidence=(canon.span,),
        confidence=chance * claim.weight,
        subject=claim.subject,
        point=f"{claim.value}, not {tie}",
    )
