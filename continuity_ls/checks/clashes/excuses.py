"""What rules a clash out, however it scores: its mode, story time, the writer's word, or a rule's verdict."""

from canon_store import Change
from continuity_ls.checks.attribute.explanations import is_explained
from continuity_ls.checks.bans import force
from continuity_ls.checks.bans.lessons import is_learnt
from continuity_ls.checks.bans.sightings import Sighting
from continuity_ls.checks.clashes.circumstances import history
from continuity_ls.checks.name.renaming import is_settled
from continuity_ls.reading import modes
from continuity_ls.reading.claims import Claim
from continuity_ls.reading.modes import Mode
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.conditions import DEAD, Condition
from continuity_ls.reading.readers.fates.fate import LEFT, Fate
from continuity_ls.reading.readers.limits.bans import Ban, Limit
from continuity_ls.reading.readers.traits.trait import Trait
from continuity_ls.reading.tokens import Token
from continuity_ls.story import chronology, states
from continuity_ls.story.story import Story

_UNDOING = frozenset({"regaining between", "replacing between"})


def is_excused(story: Story, earlier: Token, later: Token, family: type[Claim] = Claim) -> bool:
    """Only the rules about that family of claims are heeded."""
    return (
        any(modes.stance(word).frame in (Mode.DREAMED, Mode.FIGURATIVE) for word in (earlier, later))
        or _was_weighed(story, earlier, later, family)
        or chronology.branch(story, earlier) != chronology.branch(story, later)
        or any(
            _does_not_bind(story, claim, earlier, later) for claim in _claims_beside(earlier) if claim.begins
        )
        or any(_is_lifted(story, claim, later) for claim in _claims_beside(earlier) if isinstance(claim, Ban))
        or "is altered between" in history(story, earlier, later)
        or is_settled(story, earlier.low, later.low)
    )


def _is_lifted(story: Story, ban: Ban, word: Token) -> bool:
    return (
        (bool(ban.until) and not force.in_force(story, ban, word))
        or force.is_excused(story, Sighting(ban.deed, (word,)), ban)
        or (isinstance(ban, Limit) and is_learnt(story, ban, word))
    )


def _claims_beside(word: Token) -> list[Claim]:
    return [claim for claim in word.passage.claims if claim.token.sentence is word.sentence]


def _claims_on(word: Token) -> list[Claim]:
    own = Span.over(word)
    read = (claim for claim in word.passage.claims if not claim.is_slight)
    return [c for c in read if word in (c.token, c.token.head) or c.span.overlaps(own)]


def _was_weighed(story: Story, earlier: Token, later: Token, family: type[Claim]) -> bool:
    """Whether a rule has read both words as one fact, and so has had its say."""
    return any(
        claim.change is not Change.UNEXPLAINED
        or any(_settles(story, claim, canon, earlier.lemma == later.lemma) for canon in _claims_on(earlier))
        for claim in _claims_on(later)
        if isinstance(claim, family)
    )


def _settles(story: Story, claim: Claim, canon: Claim, is_an_echo: bool) -> bool:
    """A rule that doubts whether two traits are one thing's, as it often must, has not settled it."""
    if (type(claim), claim.subject, claim.aspect) != (type(canon), canon.subject, canon.aspect):
        return False
    if is_an_echo and (isinstance(claim, Trait) or claim.token.text.istitle()) and claim.agrees(canon):
        return False  # a thing is only named or described alike, so that is not what clashes
    if isinstance(claim, Trait) and isinstance(canon, Trait):
        return claim.agrees(canon) or is_explained(story, claim, canon)
    return True


def _does_not_bind(story: Story, claim: Claim, earlier: Token, later: Token) -> bool:
    if not chronology.holds(story, claim, later):
        return True
    if isinstance(claim, Condition):
        return (
            states.is_disproved(story, claim)
            if claim.state is DEAD
            else states.is_lifted(story, claim.subject, claim.state)
        )
    # Whether what was left behind is still out of reach is for its rule to say.
    return isinstance(claim, Fate) and (
        claim.value == LEFT or not _UNDOING.isdisjoint(history(story, earlier, later))
    )
