"""A thing that comes back in another colour, material or make."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations

from canon_store import Change
from continuity_ls.checks.attribute.dimensions import dimension
from continuity_ls.checks.attribute.explanations import is_put_as_unchanged
from continuity_ls.checks.attribute.wording import differing, weight
from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.drift import Drift
from continuity_ls.checks.novels import is_novel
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
_FITTINGS = lexicon.words("attribute", "fittings")
_HABITUAL = lexicon.words("attribute", "habitual")
_COUNTABLE = 60  # passages; a noun that is in more stands for many things
_REPEATS = 4  # each repeat of a description, up to so many, offsets one other thing of its kind
_REMEMBERED = 20  # descriptions of one kind of thing
_LIKELY = 0.5
_ANOTHER = 0.9  # for each other one that the story brings in
_TELLING = things.MAKES.union(qualities.table("position"), qualities.table("bearing"))


@each_history(Look)
def changed_thing(story: Story, history: list[Look]) -> Iterator[Conflict]:
    noted = [look for look in history if look.in_bible and look.stance.is_so]
    recent: deque[Look] = deque(maxlen=_REMEMBERED)
    anyones = {family for look in noted if not look.thing.owner for family in look.families}
    for look in history:
        if look.in_bible or not look.stance.is_so or look.change is Change.TEMPORARY:
            continue
        # Once the story has a black van that is no one's, any black van may be that one.
        drift = _drift(story, look, [*noted, *recent]) if anyones.isdisjoint(look.families) else None
        if drift:
            yield replace(differing(drift), subject=look.thing.label)
        else:
            recent.append(look)
            anyones.update(() if look.thing.owner else look.families)


def _drift(story: Story, look: Look, known: list[Look]) -> Drift[Trait] | None:
    if look.change is not Change.UNEXPLAINED or look.stance.hedged or look.stance.long_ago:
        return None
    fits = {other: fit for other in known if (fit := things.sameness(other.thing, look.thing))}
    if not fits or any(other.agrees(look) for other in fits):
        return None
    canon = max(fits, key=fits.__getitem__)
    rivals = (other for other in fits if other.change is Change.UNEXPLAINED and not other.agrees(canon))
    if any(other.thing.owner == canon.thing.owner for other in rivals):
        return None  # there are several, and this may be one more
    repeats = sum(other.agrees(canon) for other in fits) - 1
    confidence = weight(look, canon) * _identity(story, look, canon, repeats)
    if confidence < _LIKELY or not _is_comparable(story, look, canon) or _is_altered(story, look, canon):
        return None
    return Drift(look, canon, confidence)


def _is_comparable(story: Story, look: Look, other: Look) -> bool:
    return (
        other.token.sentence is not look.token.sentence
        and not other.stance.long_ago
        and chronology.holds(story, other, look.token)
    )


def _identity(story: Story, look: Look, canon: Look, repeats: int) -> float:
    """The chance that two descriptions are of one thing."""
    first, later = canon.thing, look.thing
    has_owner = bool(first.owner) and first.owner == later.owner
    if first.name or is_put_as_unchanged(look):
        return 1.0
    if later.noun in GARMENTS or lexicon.is_a(later.noun, "clothing"):
        return _habit(canon, has_owner)
    if has_owner and (canon.in_bible or look.subject in _ONE_EACH):
        return 1.0 if canon.in_bible else 0.92
    if later.sort - first.sort and not has_owner:
        return 0.0
    is_placed = any(
        one.owner.removeprefix("the ") in other.sort for one, other in permutations((first, later))
    )
    is_singled_out = (
        has_owner or is_placed or bool(first.sort & later.sort or first.marks & later.marks & _TELLING)
    )
    is_one_of_many = later.is_plural or not _COMMONPLACE.isdisjoint((first.noun, later.noun))
    if not (is_singled_out or canon.in_bible) and (is_one_of_many or _is_met_anew(story, look)):
        return 0.0
    others = max(_introductions(story, later.noun) - (not first.is_known) - min(repeats, _REPEATS), 0)
    if canon.in_bible:
        return 0.92 if is_singled_out else _noted_identity(look, first, others)
    return (0.95 if is_singled_out else 0.88) * _ANOTHER**others


def _is_met_anew(story: Story, look: Look) -> bool:
    """In a novel, "the roof" is that of wherever the scene is, and "the lid of the chest" needs no past."""
    if not is_novel(story):
        return False
    nouns = (word for word in look.token.sentence.find({look.thing.noun}) if word.i > look.token.i)
    is_defined = any(noun.word(1) in ("of", "which", "on") for noun in nouns)
    is_common = look.thing.noun in _FITTINGS or lexicon.category(look.thing.noun) == "animal"
    return is_defined or (is_common and not look.thing.owner)


def _noted_identity(look: Look, noted: Thing, others: int) -> float:
    """The chance that a bare "the door" is the one in the bible, given how many others the story has."""
    if noted.owner and look.thing.noun in _COMMONPLACE:
        return 0.9 if _speaks_of(look, noted.owner) else 0.55
    if look.thing.owner and not noted.owner and look.thing.noun != noted.noun:
        return 0.5
    if not others:
        return 0.92
    return 0.75 if others <= 2 and not look.thing.owner else 0.5


def _habit(canon: Look, has_owner: bool) -> float:
    """Clothes change, unless a note makes them part of someone."""
    if not canon.in_bible:
        return 0.0
    return 0.85 if canon.is_asserted or canon.token.sentence.has(_HABITUAL) else 0.72 if has_owner else 0.0


def _speaks_of(look: Look, owner: str) -> bool:
    return any(
        owner in (f"the {word.lemma}", word.entity and word.entity.name) for word in look.passage.tokens
    )


@derived
def _introductions(story: Story, noun: str) -> int:
    """How many times the story brings in a fresh one of something."""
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
