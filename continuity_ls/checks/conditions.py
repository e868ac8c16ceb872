"""What the checks of lasting states share: who is in what state in a scene, and whether it binds."""

from collections import defaultdict
from collections.abc import Callable, Sized
from itertools import accumulate, islice

from continuity_ls.reading.bearers import is_living
from continuity_ls.reading.conditions import State
from continuity_ls.reading.passages import Setting
from continuity_ls.reading.readers.conditions import Condition
from continuity_ls.reading.tokens import Token
from continuity_ls.story import chronology
from continuity_ls.story.states import SURE, history
from continuity_ls.story.story import Story, derived

_MENDING = frozenset({"week", "month", "year"})
# The most scenes, and the most times in all, that a slip against a claim is likely to be made
_PLAIN, _UNSURE, _RUMOURED = (6, 15), (2, 5), (1, 3)
_DOUBTED = 0.5  # a hint


@derived
def present(story: Story, setting: Setting) -> dict[str, tuple[Token, ...]]:
    """The people and animals of a scene by name, with the words that stand for each.

    In a script, the first word of a speech stands for its speaker.
    """
    found = defaultdict(list)
    for passage in story.passages(setting):
        tokens = passage.tokens
        if passage.paragraph.speaker and tokens and tokens[0].speaker:
            found[tokens[0].speaker.name].append(tokens[0])
        for token in tokens:
            if token.entity and is_living(token):
                found[token.entity.name].append(token)
    return {name: tuple(tokens) for name, tokens in found.items()}


def is_cue(token: Token, name: str) -> bool:
    """Whether a word begins a speech of this character's in a script."""
    is_first = token.i == 0 and bool(token.passage.paragraph.speaker)
    return is_first and token.speaker is not None and token.speaker.name == name


@derived
def states_of(story: Story, name: str) -> tuple[State, ...]:
    """The states that someone is ever said to be in."""
    return tuple(dict.fromkeys(claim.state for claim in story.claims(Condition, name) if not claim.is_over))


def in_force(story: Story, name: str, state: State, token: Token, side: str = "") -> Condition | None:
    """The surest claim that someone is in a state at a word, unless it has ended since."""
    held = [claim for claim in history(story, name, state) if chronology.holds(story, claim, token)]
    start = {claim: chronology.position(story, chronology.onset(story, claim)) for claim in held}
    ended = max((start[claim] for claim in held if claim.is_over), default=None)
    standing = [
        claim
        for claim in held
        if not claim.is_over
        and (not side or (claim.side and claim.side.low == side))
        and (ended is None or start[claim] > ended)
        and not (state.heals and _has_had_time(story, claim, token))
    ]
    return max(standing, key=lambda claim: (claim.weight, claim.in_bible), default=None)


def _has_had_time(story: Story, claim: Condition, token: Token) -> bool:
    """Whether an injury may have mended: it was long ago, or weeks have passed since."""
    if claim.stance.long_ago:
        return True
    since, now = (chronology.position(story, at) for at in (chronology.onset(story, claim), token))
    passing = (word for word in story.words(_MENDING) if word.word(1) in ("later", "passed", "after", "on"))
    return any(since < chronology.position(story, word) < now for word in passing)


def credence(story: Story, claim: Condition, breaches: Callable[[Setting], Sized]) -> float:
    """The most that a finding against a state can be trusted, given how far the book goes on without it.

    Past a few slips, prose was more likely a figure of speech, a rumour or about a namesake. It is then only
    hinted at. No number of slips overrules the bible.
    """
    if claim.in_bible:
        return 1
    most_scenes, most = _RUMOURED if claim.is_hearsay else _PLAIN if claim.sure >= SURE else _UNSURE
    counts = filter(
        None, (len(breaches(setting)) for setting in story.settings[claim.passage.setting.order :])
    )
    totals = list(accumulate(islice(counts, most_scenes + 1)))
    return _DOUBTED if len(totals) > most_scenes or max(totals, default=0) > most else 1
