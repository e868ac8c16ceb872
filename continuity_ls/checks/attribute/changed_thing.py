"""A thing that comes back in another colour, material or make."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from canon_store import Change
from continuity_ls.checks.attribute.dimensions import dimension
from continuity_ls.checks.attribute.wording import differing, weight
from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.drift import Drift
from continuity_ls.checks.registry import each_history
from continuity_ls.reading import lexicon, qualities, things
from continuity_ls.reading.readers.clothes import GARMENTS
from continuity_ls.reading.readers.traits.looks import Look
from continuity_ls.reading.readers.traits.trait import Trait
from continuity_ls.reading.things import Thing
from continuity_ls.story import chronology
from continuity_ls.story.story import Story, derived

_ONE_EACH = lexicon.words("attribute", "one_each")
_COMMONPLACE = lexicon.words("attribute", "commonplace")
_HABITUAL = lexicon.words("attribute", "habitual")
_COUNTABLE = 60  # passages; a noun that is in more stands for many things
_REPEATS = 4  # each repeat of a description, up to so many, offsets one other thing of its kind
_LIKELY = 0.5
_ANOTHER = 0.9  # for each other one that the story brings in
_TELLING = things.MAKES.union(qualities.table("position"), qualities.table("bearing"))


@each_history(Look)
def changed_thing(story: Story, history: list[Look]) -> Iterator[Conflict]:
    known: dict[tuple[Thing, frozenset[str]], Look] = {}
    for look in history:
        if not look.stance.is_so or look.change is Change.TEMPORARY:
            continue
        drift = _drift(story, look, list(known.values()))
        if drift and drift.confidence >= _LIKELY:
            yield replace(differing(drift), subject=look.thing.label)
        else:
            known.setdefault((look.thing, look.families), look)


def _drift(story: Story, look: Look, known: list[Look]) -> Drift[Trait] | None:
    if look.change is not Change.UNEXPLAINED or look.stance.hedged or look.stance.long_ago or look.in_bible:
        return None
    fits = [(things.sameness(other.thing, look.thing), other) for other in known]
    if any(other.agrees(look) for fit, other in fits if fit or not other.thing.owner):
        return None
    rivals = [(fit, other) for fit, other in fits if fit and _is_comparable(story, look, other)]
    if not rivals:
        return None
    _, canon = max(rivals, key=lambda rival: rival[0])
    if any(not other.agrees(canon) and other.thing.owner == canon.thing.owner for _, other in rivals):
        return None  # there are several, and this may be one more
    if _is_altered(story, look, canon):
        return None
    return Drift(look, canon, weight(look, canon) * _identity(story, look, canon))


def _is_comparable(story: Story, look: Look, other: Look) -> bool:
    return (
        other.token.sentence is not look.token.sentence
        and not other.stance.long_ago
        and chronology.holds(story, other, look.token)
    )


def _identity(story: Story, look: Look, canon: Look) -> float:
    """The chance that two descriptions are of one thing."""
    first, later = canon.thing, look.thing
    if first.name or _is_put_as_unchanged(look):
        return 1.0
    has_owner = bool(first.owner) and first.owner == later.owner
    if later.noun in GARMENTS or lexicon.is_a(later.noun, "clothing"):
        return 0.8 if canon.in_bible and canon.token.sentence.has(_HABITUAL) else 0.0
    if has_owner and (canon.in_bible or look.subject in _ONE_EACH):
        return 1.0 if canon.in_bible else 0.92
    if later.sort - first.sort and not has_owner:
        return 0.0
    is_singled_out = has_owner or bool(first.sort & later.sort or first.marks & later.marks & _TELLING)
    repeats = sum(other.agrees(canon) for other in story.claims(Look, canon.subject, canon.aspect)) - 1
    others = max(_introductions(story, later.noun) - (not first.is_known) - min(repeats, _REPEATS), 0)
    if canon.in_bible and first.owner and later.noun in _COMMONPLACE and not is_singled_out:
        return 0.9 if _speaks_of(look, first.owner) else 0.55
    if canon.in_bible:
        return 0.92 if is_singled_out or not others else 0.75 if others <= 2 and not later.owner else 0.5
    if (later.noun in _COMMONPLACE or later.is_plural) and not is_singled_out:
        return 0.0
    return (0.95 if is_singled_out else 0.88) * _ANOTHER**others


def _speaks_of(look: Look, owner: str) -> bool:
    return any(
        owner in (f"the {word.lemma}", word.entity and word.entity.name) for word in look.passage.tokens
    )


def _is_put_as_unchanged(look: Look) -> bool:
    """ "Green as it had always been", "the same one"."""
    following = [look.token.word(step) for step in range(1, 7)]
    return "always" in following or ("same", "one") in pairwise(following)


@derived
def _introductions(story: Story, noun: str) -> int:
    """How many times the story brings in a fresh one of something, or speaks of several."""
    if story.count(noun) > _COUNTABLE:
        return _COUNTABLE
    found = (things.thing(word) for word in story.words({noun}) if word.is_noun and word.dep != "compound")
    return sum(not thing.is_known or thing.is_another for thing in found if thing and not thing.is_plural)


def _is_altered(story: Story, look: Look, canon: Look) -> bool:
    """Whether the story has it painted, rebuilt or replaced before it is seen again."""
    start, end = (chronology.position(story, each.token) for each in (canon, look))
    nouns = things.nouns_for(look.thing.noun) | (canon.thing.marks & things.MAKES)
    return any(
        start < chronology.position(story, cue) <= end and cue.sentence is not canon.token.sentence
        for cause in (*dimension(look).causes.split(), "new", "trade", "swap")
        for noun in sorted(nouns)
        for passage in story.with_all(cause, noun)
        for sentence in passage.sentences
        for cue in sentence.find({cause})
        if cue.head.lemma in nouns or (cue.is_verb and (sentence.has(nouns) or cue.word(1) == "it"))
    )
