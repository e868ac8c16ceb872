"""Whom a common noun stands for: "the vicar", "her brother", "the dog"."""

from continuity_ls.reading import lexicon
from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.identity.cast import Cast, Holder
from continuity_ls.reading.identity.memory import Memory, Trace
from continuity_ls.reading.identity.nouns import described, gender_of, kind_of, listed
from continuity_ls.reading.tokens import Token

Guess = tuple[Entity | None, float]
_OTHERNESS = frozenset({"other", "new", "second", "third", "next", "former", "previous", "last", "first"})


def is_definite(noun: Token) -> bool:
    determiner = noun.child("det")
    return determiner.low in ("the", "this", "that") if determiner else noun.text[0].isupper()


def owned(noun: str, owner: Entity, cast: Cast, memory: Memory) -> Guess:
    """Someone's brother or dog."""
    for trace in reversed(memory.traces.values()):
        if trace.owner == owner.name and trace.entity.is_named and _covers(noun, trace.noun):
            return trace.entity, 0.9
    holders = cast.holders.get(noun, frozenset())
    theirs = [holder for holder in holders if holder.owner == owner.name and holder.entity != owner]
    if found := _single(theirs, memory):
        return found, 0.85
    present = [h for h in holders if h.owner in ("", "?") and h.entity.name in memory.traces]
    is_likely = kind_of(noun) is Kind.ANIMAL or all(holder.owner for holder in present)
    if not theirs and is_likely and (found := _single(present, memory)) and found != owner:
        return found, 0.65
    return described(noun, owner.name), 0.9


def definite(token: Token, noun: str, cast: Cast, memory: Memory) -> Guess:
    """The vicar, the girl, the dog."""
    if any(child.low in _OTHERNESS for child in token.children):
        return described(noun), 0.6
    recent = list(reversed(memory.traces.values()))
    for trace in recent:
        if noun in (trace.noun, trace.entity.noun) and trace.form not in ("lead", "pov"):
            return trace.entity, 0.75 if noun in listed("general") else 0.9
    is_picked_out = token.child("relcl", "prep", "acl", "compound") is not None
    is_general = noun in listed("general")
    holders = [h for h in cast.holders.get(noun, ()) if not h.owner or kind_of(noun) is Kind.ANIMAL]
    if not is_picked_out and (found := _single(holders, memory)):
        is_present = found.name in memory.traces
        if is_present or (not is_general and (token.text[0].isupper() or any(h.in_bible for h in holders))):
            return found, 0.85 if is_present else 0.75
    fitting = [trace for trace in recent if _fits(noun, trace)]
    if fitting and not is_picked_out:
        best = fitting[0].entity
        if not best.is_named or best.kind is Kind.ANIMAL:
            return best, 0.7
        if len(fitting) == 1 and fitting[0].gender:
            return best, 0.5
    return described(noun), 0.9


def _single(holders: list[Holder], memory: Memory) -> Entity | None:
    """The only holder, or the only one in the scene, or the only one in the bible."""
    everyone = {holder.entity for holder in holders}
    present = {entity for entity in everyone if entity.name in memory.traces}
    noted = {holder.entity for holder in holders if holder.in_bible}
    return next((found.pop() for found in (everyone, present, noted) if len(found) == 1), None)


def _covers(noun: str, narrower: str) -> bool:
    return noun == narrower or (kind_of(noun) is Kind.ANIMAL and lexicon.is_a(narrower, noun))


def _fits(noun: str, trace: Trace) -> bool:
    entity = trace.entity
    if trace.paragraphs_ago > 2 or trace.form in ("lead", "pov", "self") or entity.kind is not kind_of(noun):
        return False
    if entity.kind is Kind.ANIMAL:
        return noun in listed("general_animals") or _covers(noun, entity.noun)
    gender = gender_of(noun)
    is_otherwise = not entity.is_named and entity.noun in listed("general")
    return noun in listed("general") and bool(gender) and trace.gender in ("", gender) and not is_otherwise
