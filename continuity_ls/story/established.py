"""Which claims are fit to show as facts.

A check can afford a doubtful claim, since it speaks only when another contradicts it. A fact stands alone.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from math import prod

from continuity_ls.reading import lexicon, modes
from continuity_ls.reading.claims import Claim
from continuity_ls.reading.dates import Part
from continuity_ls.reading.entities import NARRATOR
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.readers.conditions import DEAD, Condition
from continuity_ls.reading.readers.events.deaths import Demise
from continuity_ls.reading.readers.fates.fate import Fate
from continuity_ls.reading.readers.limits.bans import Limit, Rule
from continuity_ls.reading.readers.people.acquaintance import Strangers
from continuity_ls.reading.readers.people.ranks import Rank
from continuity_ls.reading.readers.places.whereabouts import Whereabouts
from continuity_ls.reading.readers.secrets.ignorance import Ignorance
from continuity_ls.reading.readers.time.timings import Milestone
from continuity_ls.reading.readers.traits.trait import Detail, Trait
from continuity_ls.reading.readers.wounds import SOUND, Wound
from continuity_ls.story import chronology, states
from continuity_ls.story.index import Mention
from continuity_ls.story.story import Story, derived

_LIKELY = 0.75
_OFTEN = 3  # passages
_MINOR = 10  # someone in no more passages than this is a minor character
_SLIPS, _SLIPS_IF_SHAKY = 15, 3  # if the dead act more often than this, they did not die
_TELLING = lexicon.words("knowledge", "telling") | {"hear"}
_UNNAMED = frozenset({"he", "she", "it", "they", "i", "we", "you"})


def established(story: Story, history: Sequence[Claim]) -> list[Claim]:
    """The claims of one history that a copy editor would put on the style sheet."""
    if isinstance(history[0], Trait | Detail):
        # How someone looks is worth having on one word, but Oak Lane is not made of oak.
        return [claim for claim in history if not _is_in_name(claim)]
    sound = [claim for claim in history if _is_intelligible(claim) and _is_believed(story, claim)]
    doubts: dict[str, dict[Passage, float]] = defaultdict(dict)
    for claim in sound:
        doubts[claim.value][claim.passage] = 1 - claim.weight if claim.stance.is_so else 1
    likely = {value for value, each in doubts.items() if 1 - prod(each.values()) >= _LIKELY}
    kept = [
        claim
        for claim in sound
        if claim.in_bible
        or (claim.value in likely and _lasts(story, claim, is_repeated=len(doubts[claim.value]) >= _OFTEN))
    ]
    if isinstance(history[0], Rank) and len(doubts) == 1 and any(map(_is_in_name, kept)):
        return [claim for claim in kept if claim.in_bible]  # Major Vidal's rank goes without saying
    return [claim for claim in kept if not _ends_nothing(story, claim, kept)]


def _is_intelligible(claim: Claim) -> bool:
    """Whether it makes sense away from its sentence."""
    match claim:
        case Limit(deed=deed):
            return deed.is_known or not deed.verb or bool(lexicon.senses(deed.verb, "verb"))
        case Fate(thing=thing) if claim.token.tag in ("VBZ", "VBP"):
            return bool(thing.name or thing.owner or claim.is_final)  # "sells bread" is a trade
        case Ignorance(token=cue):
            # What was "never told" is gathered from the sentences around, well enough only for a check.
            rest = cue.passage.paragraph.text[max(cue.start, 0) : cue.sentence.tokens[-1].end]
            return " " in claim.value and claim.value in rest and cue.lemma not in _TELLING
        case Rule():
            opening = claim.value.lower().replace("’", "'").partition(" ")[0].partition("'")[0]
            return opening not in _UNNAMED and any(map(str.isalpha, claim.value))
    return bool(claim.value)


def _lasts(story: Story, claim: Claim, is_repeated: bool) -> bool:
    """Whether what the manuscript says matters beyond its scene, and has a definite subject."""
    match claim:
        case Ignorance() | Strangers():
            return False
        case Limit():
            return claim.deed.is_known or claim.from_birth
        case Rule():
            return claim.deed.is_known and not claim.token.quoted
        case Wound():
            return claim.side is not None and claim.harm != SOUND
        case Fate(thing=thing):
            return bool(thing.name or (claim.is_final and thing.is_known and _is_noted(story, thing.noun)))
        case Whereabouts():
            return is_repeated or bool(claim.site.name and claim.is_stated)
        case Milestone(date=date):
            return date is not None and any(date[part] for part in (Part.YEAR, Part.MONTH))
        case Rank():
            return is_repeated or claim.token.dep == "compound" or _is_minor(story, claim.subject)
        case Demise():
            return claim.is_fatal or is_repeated
    return isinstance(claim, Condition) or claim.subject[0].isupper() or claim.subject == NARRATOR


def _is_minor(story: Story, name: str) -> bool:
    return story.count(Mention(name)) <= _MINOR


def _is_noted(story: Story, noun: str) -> bool:
    return any(passage.in_bible for passage in story.with_all(noun))


def _is_in_name(claim: Claim) -> bool:
    word = claim.token.text
    return not claim.in_bible and word[0].isupper() and word.casefold() in claim.subject.casefold().split()


def _ends_nothing(story: Story, claim: Claim, history: Sequence[Claim]) -> bool:
    """Whether it is the end of a state that never began."""
    if not (isinstance(claim, Condition) and claim.is_over):
        return False
    now = chronology.position(story, claim.token)
    return not any(
        isinstance(other, Condition)
        and other.state is claim.state
        and not other.is_over
        and chronology.position(story, other.token) < now
        for other in history
    )


def _is_believed(story: Story, claim: Claim) -> bool:
    """A death must not be belied, and its manner or date needs a death."""
    if isinstance(claim, Condition) and claim.state is DEAD and not claim.is_over:
        return _is_death(story, claim)
    if isinstance(claim, Demise) or (isinstance(claim, Milestone) and claim.occasion.kind == "death"):
        deaths = [told for told in states.history(story, claim.subject, DEAD) if not told.is_over]
        is_plain = claim.in_bible and (claim.is_fatal if isinstance(claim, Demise) else True)
        return any(_is_death(story, death) for death in deaths) if deaths else is_plain
    return True


@derived
def _is_death(story: Story, death: Condition) -> bool:
    return not states.is_disproved(story, death) and (death.in_bible or not _is_outlived(story, death))


def _is_outlived(story: Story, death: Condition) -> bool:
    """Whether the dead go on acting, by name, more often than a writer's slips could account for."""
    most = _SLIPS_IF_SHAKY if states.is_shaky(death) else _SLIPS
    acts = (
        name
        for name in story.mentions(death.subject)
        if name.dep == "nsubj" and name.tag == "NNP" and name.head.lemma not in ("be", "have")
        if modes.stance(name.head).happens and chronology.holds(story, death, name)
    )
    return any(islice(acts, most, None))
