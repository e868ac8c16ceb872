"""How and where someone died: "was shot dead in the yard", "died of fever", "drowned"."""

from collections.abc import Iterator
from dataclasses import dataclass

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.places.sites import is_site
from continuity_ls.reading.tokens import Token

_MANNERS = lexicon.groups("events", "manners")
_DEATHBEDS = lexicon.groups("events", "deathbeds")
_DYING = frozenset({"die", "kill", "murder", "perish"})
_FATAL = frozenset({"drown", "strangle", "hang", "starve"})
_WOUNDING = frozenset({"shoot", "stab", "poison", "bludgeon", "throttle", "smother", "gun"})


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Demise(Claim):
    is_fatal: bool  # false for a wound, which says how someone died only if they did


@reads(_DYING | _FATAL | _WOUNDING | {"burn", "beat", "freeze", "fall"})
def demise(verb: Token) -> Iterator[Demise]:
    if not verb.is_verb or verb.dep == "amod" or not (victim := _victim(verb)) or not victim.entity:
        return
    is_fatal = verb.lemma in _DYING | _FATAL or verb.sentence.has({"death", "dead"})
    if not is_fatal and verb.lemma not in _WOUNDING:
        return
    details = {"manner of death": _manner(verb), "place of death": _deathbed(verb)}
    for aspect, found in details.items():
        if found:
            value, word = found
            yield Demise(
                subject=victim.entity.name,
                aspect=aspect,
                value=value,
                token=word,
                span=Span.over(verb, word, *([victim] if abs(victim.i - verb.i) < 5 else [])),
                stance=modes.stance(verb),
                sure=victim.sure,
                is_fatal=is_fatal,
            )


def _victim(verb: Token) -> Token | None:
    is_intransitive = verb.lemma in ("die", "perish", "drown", "starve", "burn", "freeze", "fall")
    victim = next(iter(syntax.patients(verb)), None) or (syntax.subject(verb) if is_intransitive else None)
    if verb.lemma == "hang" and verb.low != "hanged":
        return None
    entity = victim and victim.entity
    is_one = entity and (entity.is_named or entity.owner) and entity.kind in (Kind.PERSON, Kind.ANIMAL)
    return victim if is_one and victim and victim.lemma not in ("i", "me", "you") else None


def _manner(verb: Token) -> tuple[str, Token] | None:
    if verb.lemma in _MANNERS:
        return _MANNERS[verb.lemma], verb
    causes = syntax.objects_of(verb, "of", "from", "in", "by", "with", "after")
    words = (word for cause in causes for word in (cause, *cause.kids("compound")))
    return next(((_MANNERS[word.lemma], word) for word in words if word.lemma in _MANNERS), None)


def _deathbed(verb: Token) -> tuple[str, Token] | None:
    for place in syntax.objects_of(verb, "in", "at"):
        words = (*place.kids("compound"), place)
        if known := next((word for word in words if word.lemma in _DEATHBEDS), None):
            return _DEATHBEDS[known.lemma], place
        if is_site(place.lemma) and not place.text.istitle() and place.lemma != "room":
            return place.lemma, place
    return None
