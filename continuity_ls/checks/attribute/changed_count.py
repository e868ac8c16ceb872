"""A number of towers, masts or geese that differs from the number first given."""

from collections import deque
from collections.abc import Iterator

from continuity_ls.checks.attribute.wording import differing, weight
from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.drift import Drift
from continuity_ls.checks.registry import each_history
from continuity_ls.reading import lexicon, syntax, things
from continuity_ls.reading.notes import is_discursive
from continuity_ls.reading.readers.traits.counts import PERSON, Tally
from continuity_ls.reading.readers.traits.trait import Trait
from continuity_ls.reading.things import Thing
from continuity_ls.reading.tokens import Token
from continuity_ls.story import chronology
from continuity_ls.story.story import Story

_FIXTURES = lexicon.words("traits", "fixtures")
_COMMONPLACE = lexicon.words("attribute", "commonplace")
_GAINS_AND_LOSSES = lexicon.words("attribute", "gains_and_losses")
_REMEMBERED = 12  # counts of one kind of thing
_LIKELY = 0.5
_UNSTATED = 0.9
_RIVALLED = 0.75  # for each other count that it could be of
_MANY = 20
_SOON = 3  # scenes


@each_history(Tally)
def changed_count(story: Story, history: list[Tally]) -> Iterator[Conflict]:
    binding = [t for t in history if t.stance.is_so and not (t.stance.long_ago or t.stance.hedged)]
    noted = [tally for tally in binding if tally.in_bible]
    recent: deque[Tally] = deque(maxlen=_REMEMBERED)
    for tally in binding[len(noted) :]:
        if drift := _drift(story, tally, [*noted, *recent]):
            yield differing(drift)
        else:
            recent.append(tally)


def _drift(story: Story, tally: Tally, known: list[Tally]) -> Drift[Trait] | None:
    fits = [(fit, other) for other in known if (fit := _identity(tally, other))]
    if not fits or any(other.number == tally.number for _, other in fits):
        return None
    fit, canon = max(fits, key=lambda each: each[0])
    fit *= _RIVALLED ** sum(other.number != canon.number and rival == fit for rival, other in fits)
    if fit < _LIKELY or canon.passage is tally.passage or not chronology.holds(story, canon, tally.token):
        return None
    return None if _is_altered(story, tally, canon) else Drift(tally, canon, fit * weight(tally, canon))


def _identity(tally: Tally, canon: Tally) -> float:
    """The chance that two counts are of the same things, and should be equal."""
    is_fewer = tally.number < canon.number
    if tally.sort - canon.sort and (canon.sort or is_fewer):
        return 0.0
    holders = _same_holder(canon.holder, tally.holder)
    if not tally.is_whole:
        # Even some of them cannot be more than all.
        is_telling = canon.in_bible and tally.subject in _FIXTURES - _COMMONPLACE
        return holders * 0.7 if is_telling and not is_fewer else 0.0
    if tally.is_remainder:
        return holders if canon.is_remainder and not is_fewer else 0.0
    if canon.in_bible:
        if holders < 1 and is_discursive(canon.passage) and not _is_distinctive(tally, canon):
            return 0.0
        is_some = is_fewer and not tally.holder and not tally.token.sentence.has({"all"})
        return holders * (0.7 if is_some else 1.0)
    is_fixture = tally.subject in _FIXTURES
    if not is_fixture and _is_restated(tally, canon):
        return holders
    if holders == 1 and canon.holder:
        is_fitting = canon.holder.noun != PERSON and lexicon.category(tally.subject) != "person"
        is_lasting = is_fixture or is_fitting or tally.token.sentence.has({"all"})
        return 1.0 if is_lasting and canon.is_whole else 0.8 if is_fixture else 0.0
    is_telling = tally.subject not in _COMMONPLACE or min(tally.number, canon.number) >= _MANY
    return holders if is_fixture and is_telling else 0.0


def _is_distinctive(tally: Tally, canon: Tally) -> bool:
    """Whether a story is likely to have only one set of them: towers or moons, but not chairs or faces."""
    are_held = canon.holder is not None and tally.holder is not None
    return (are_held or tally.subject in _FIXTURES) and tally.subject not in _COMMONPLACE


def _is_restated(tally: Tally, canon: Tally) -> bool:
    """Whether an "all ten" soon follows an "exactly six". Some may have gone unremarked, but none come."""
    is_soon = tally.passage.setting.order - canon.passage.setting.order <= _SOON
    return canon.is_exact and tally.is_all and is_soon and tally.number > canon.number


def _same_holder(first: Thing | None, later: Thing | None) -> float:
    """1 if they are surely the same, less if either is unstated or goes by another word."""
    if later and (later.is_another or not later.is_known):
        return 0.0
    if first is None or later is None:
        return _UNSTATED
    if things.sameness(first, later):
        return 1.0
    is_owned = (first.name and first.name == later.owner) or (later.name and later.name == first.owner)
    nameless = [each.noun for each in (first, later) if not each.name]
    is_one_named = len(nameless) == 1 and PERSON not in (first.noun, later.noun)
    is_named_once = is_one_named and lexicon.category(nameless[0]) not in ("person", "group")
    return _UNSTATED if is_owned or is_named_once else 0.0


def _is_altered(story: Story, tally: Tally, canon: Tally) -> bool:
    """Whether the story has some lost or added in between."""
    start, end = (chronology.position(story, each.token) for each in (canon, tally))
    return any(
        start < chronology.position(story, noun)
        and chronology.position(story, noun.sentence.tokens[0]) <= end
        for cue in sorted(_GAINS_AND_LOSSES)
        for passage in story.with_all(cue, tally.subject)
        for noun in passage.tokens
        if noun.lemma == tally.subject and _is_governed(noun, cue)
    )


def _is_governed(noun: Token, cue: str) -> bool:
    is_object = noun.dep != "pobj" or noun.head.low == "of"
    return is_object and syntax.verb_of(noun).lemma == cue
