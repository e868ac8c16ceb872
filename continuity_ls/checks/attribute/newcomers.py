"""The portrait that comes before the name: a stranger is described, and soon afterwards someone is named."""

from typing import NamedTuple

from continuity_ls.reading import lexicon, syntax
from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.identity.appositions import is_predicate
from continuity_ls.reading.identity.nouns import THIRD_PERSON
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.readers.traits.trait import Trait
from continuity_ls.reading.tokens import Token
from continuity_ls.story.index import Mention
from continuity_ls.story.story import Story, derived

_ACTS = lexicon.words("identity", "speech_verbs") | lexicon.words("identity", "living_verbs")
_LOOKS = frozenset(lexicon.data("attribute")["looks"].split())
_BEFORE, _FAR, _AFTER = 90, 30, 6  # paragraphs from an entrance
_PARTS = lexicon.groups("traits", "parts")
_MANLY = ("bald", "bearded", "moustached", "clean-shaven")
_OFTEN = 0.2  # of the paragraphs between
_LINKED = 0.8  # a pronoun that is less surely another's may be the newcomer's
_NEAR, _FADING, _SHARED = 0.92, 0.995, 0.8


class Likeness(NamedTuple):
    trait: Trait
    chance: float  # that it is the newcomer's


@derived
def first_sight(story: Story, name: str) -> list[Likeness]:
    """What was said of a stranger about where someone comes into the story, likeliest first."""
    person = story.entity(name)
    if person is None or person.kind is not Kind.PERSON:
        return []
    found: dict[Trait, float] = {}
    for entrance in entrances(story, name):
        for passage in story.around(entrance, _BEFORE, _AFTER):
            for claim in passage.claims:
                if isinstance(claim, Trait) and claim.dimension in _LOOKS and may_be_of(claim, person):
                    found[claim] = max(found.get(claim, 0), _chance(story, claim, person, entrance))
    return sorted((Likeness(*each) for each in found.items() if each[1]), key=lambda each: -each.chance)


@derived
def entrances(story: Story, name: str) -> list[Passage]:
    """Where the narration first names someone, and where it first shows them speak or act."""
    namings = (
        word
        for passage in story.holding(Mention(name))
        if not passage.in_bible
        for word in passage.tokens
        if word.entity and word.entity.name == name and word.tag == "NNP" and not word.quoted
    )
    if (first := next(namings, None)) is None:
        return []
    act = first if _acts(first) else next(filter(_acts, namings), first)
    return list(dict.fromkeys((first.passage, act.passage)))


def _acts(name: Token) -> bool:
    is_tag = name.word(-1) in ("said", "cried") or (name.head.lemma in _ACTS and name.dep == "nsubj")
    return is_tag and not name.head.child("aux")


def may_be_of(claim: Trait, person: Entity | None) -> bool:
    whose = claim.bearer
    if whose is None or whose.word is None or person is None or claim.subject == person.name:
        return False
    word, entity = whose.word, whose.entity
    is_open = word.low in THIRD_PERSON and word.sure < _LINKED if entity.is_named else not entity.owner
    gender = THIRD_PERSON.get(word.low) or entity.gender or ("m" if claim.value in _MANLY else "")
    is_alike = entity.kind is Kind.PERSON and (not gender or person.leaning in ("", gender))
    return is_open and is_alike and claim.stance.is_so and not word.quoted


def _chance(story: Story, claim: Trait, person: Entity, entrance: Passage) -> float:
    """It falls with distance, and with each other newcomer who is named in between."""
    distance = entrance.index - claim.passage.index
    between = story.around(entrance, max(distance, 0), max(-distance, 0))
    if _is_another(claim, is_later=distance < 0) or not _is_still_there(claim, person, between):
        return 0.0
    others = {
        word.entity.name
        for passage in between
        for word in passage.tokens
        if word.tag == "NNP" and word.entity and word.entity != person and _is_like(word.entity, person)
    }
    rivals = sum(any(passage in between for passage in entrances(story, other)) for other in sorted(others))
    return _NEAR * _FADING ** min(abs(distance), _FAR) * _SHARED**rivals


def _is_another(claim: Trait, is_later: bool) -> bool:
    """Whether a stranger is only spoken of, or is brought in afresh once the newcomer is there."""
    word = claim.bearer_word
    if word is None or not word.is_noun:
        return False
    link = syntax.first_conjunct(word.head if word.dep == "pobj" else word)
    is_spoken_of = link.low in ("of", "about") and link.head.is_verb
    is_fresh = syntax.is_indefinite(word) and not is_predicate(word)
    return is_spoken_of or (is_later and is_fresh)


def _is_still_there(claim: Trait, person: Entity, between: list[Passage]) -> bool:
    """Whether the stranger could be the one who is named after these paragraphs."""
    word = claim.bearer_word
    if word is None or word.lemma in _PARTS:  # "the brown eyes" may be those of anyone present
        has_others = any(w.tag == "NNP" and w.entity and w.entity != person for w in claim.passage.tokens)
        return len(between) <= _AFTER and not has_others
    if len(between) <= _FAR:
        return True
    seen = sum(any(word.entity in (w.entity, w.speaker) for w in passage.tokens) for passage in between)
    return word.entity is not None and not word.is_named and seen >= _OFTEN * len(between)


def _is_like(one: Entity, other: Entity) -> bool:
    return one.is_named and one.kind is Kind.PERSON and one.leaning == other.leaning
