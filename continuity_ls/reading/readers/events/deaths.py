"""How and where someone died: "was shot dead in the yard", "died of fever", "the cholera took her"."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.bearers import bearers, is_denied, is_living
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.places.sites import is_site
from continuity_ls.reading.tokens import Token

MANNER, PLACE, TOWN = "manner of death", "place of death", "town of death"
_MANNERS = lexicon.groups("events", "manners")
_DEATHBEDS = lexicon.groups("events", "deathbeds")
_DYING = frozenset({"die", "kill", "murder", "perish", "dead", "death"})
_FATAL = frozenset({"drown", "strangle", "hang", "starve"})
_WOUNDING = frozenset({"shoot", "stab", "poison", "bludgeon", "throttle", "smother"})
_UNAIDED = frozenset({"die", "perish", "drown", "starve", "burn", "freeze", "fall"})
_CARRYING_OFF = frozenset({"take", "get", "carry", "claim"})
_CAUSAL = frozenset({"of", "from", "in", "by", "with", "after"})
_HOME = "home"


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Demise(Claim):
    begins: ClassVar[bool] = True

    is_fatal: bool  # false for a wound, which says how someone died only if they did
    also: frozenset[str] = frozenset()  # other causes that the same sentence gives

    def agrees(self, other: Self) -> bool:
        values = [{claim.value, *claim.also} for claim in (self, other)]
        return not values[0].isdisjoint(values[1])


@reads(_DYING | _FATAL | _WOUNDING | _UNAIDED | {"beat"})
def demise(word: Token) -> Iterator[Demise]:
    outcomes = ("death", "dead") if word.lemma in _WOUNDING else ("death",)
    is_fatal = word.lemma in _DYING | _FATAL or any(word.word(step) in outcomes for step in (1, 2, 3))
    if not (is_fatal or word.lemma in _WOUNDING) or not (victim := _victim(word)):
        return
    if causes := _causes(word):
        manners = [_MANNERS[cause.lemma] for cause in causes]
        yield _demise(victim, word, MANNER, manners[0], causes[0], is_fatal, frozenset(manners))
    for place in syntax.objects_of(word, "in", "at") if word.is_verb else ():
        if found := _deathbed(place):
            aspect, value = found
            is_indoors = lexicon.is_a(place.lemma, "room.1", most=2)
            yield _demise(victim, word, aspect, value, place, is_fatal, frozenset([_HOME] * is_indoors))
            break


@reads(_MANNERS)
def cause_of_death(word: Token) -> Iterator[Demise]:
    """The field "Cause of death: poison"."""
    if _DYING.isdisjoint(word.passage.paragraph.label.lower().split()) or not word.is_noun:
        return
    if victim := next(filter(_is_one, word.sentence.tokens), None):
        manners = frozenset(_MANNERS[cause.lemma] for cause in word.sentence.find(_MANNERS))
        yield _demise(victim, word, MANNER, _MANNERS[word.lemma], word, True, manners)


@reads(_CARRYING_OFF)
def carried_off(verb: Token) -> Iterator[Demise]:
    cause, victim = verb.child("nsubj"), verb.child("dobj")
    manner = _MANNERS.get(cause.lemma) if cause else None
    if cause and victim and _is_one(victim) and manner in ("illness", "hunger or thirst"):
        yield _demise(victim, verb, MANNER, manner or "", cause, is_fatal=False, also=frozenset())


def _demise(
    victim: Token, verb: Token, aspect: str, value: str, word: Token, is_fatal: bool, also: frozenset[str]
) -> Demise:
    return Demise(
        subject=victim.entity.name if victim.entity else "",
        aspect=aspect,
        value=value,
        token=word,
        span=Span.over(verb, word, *([victim] if abs(victim.i - verb.i) < 5 else [])),
        stance=modes.stance(verb),
        sure=victim.sure,
        narrates=True,
        is_fatal=is_fatal,
        also=also,
    )


def _victim(word: Token) -> Token | None:
    if word.dep == "amod" or (word.lemma == "hang" and word.low != "hanged") or _is_wished(word):
        return None
    if word.lemma in ("dead", "death"):
        found = bearers(word) if word.lemma == "dead" or word.child("poss") else []
    else:
        found = bearers(word, is_done_to=True) if word.is_verb else []
        if not found and word.is_verb and word.lemma in _UNAIDED and not word.child("dobj"):
            found = bearers(word)
    return next(filter(_is_one, found), None)


def _is_wished(verb: Token) -> bool:
    """ "Let him be hanged"."""
    return any(word.low == "be" for word in syntax.auxiliaries(verb))


def _is_one(victim: Token) -> bool:
    entity = victim.entity
    is_known = entity is not None and (entity.is_named or bool(entity.owner))
    return is_known and is_living(victim) and victim.low not in ("i", "me", "you", "myself")


def _causes(word: Token) -> list[Token]:
    """The words that say how: the verb itself, or nouns such as "a bullet" that its sentence gives."""
    nouns = (noun for noun in word.sentence.find(_MANNERS) if noun.is_noun and not is_denied(noun))
    causes = [noun for noun in nouns if _is_cause_of(noun.head if noun.dep == "compound" else noun, word)]
    return [word, *causes] if word.lemma in _MANNERS else causes


def _is_cause_of(noun: Token, dying: Token) -> bool:
    if noun.dep == "pobj":
        is_own = syntax.verb_of(noun) is syntax.verb_of(dying) and noun.i > dying.i
        return is_own and noun.head.low in _CAUSAL
    if noun.dep == "nsubj":
        return noun.head is dying
    is_afterthought = noun.dep in ("npadvmod", "appos", "ROOT", "attr")
    return is_afterthought and noun.quoted == dying.quoted and not noun.child("poss")


def _deathbed(place: Token) -> tuple[str, str] | None:
    if known := next((word for word in (*place.kids("compound"), place) if word.lemma in _DEATHBEDS), None):
        return PLACE, _DEATHBEDS[known.lemma]
    if place.entity and place.entity.is_named:
        return (TOWN, place.entity.name) if place.entity.kind is Kind.PLACE else None
    return (PLACE, place.lemma) if is_site(place.lemma) and place.lemma != "room" else None
