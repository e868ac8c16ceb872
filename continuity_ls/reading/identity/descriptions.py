"""Whom a common noun stands for: "the vicar", "her brother", "the dog"."""

from collections.abc import Container, Iterator
from itertools import islice

from continuity_ls.reading import lexicon
from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.identity.cast import Holder, Inquiry
from continuity_ls.reading.identity.memory import Memory, Trace, back, presence, salience
from continuity_ls.reading.identity.names import Name, name_of
from continuity_ls.reading.identity.nouns import (
    could_be,
    described,
    gender_of,
    governor,
    kind_of,
    listed,
    role_of,
)
from continuity_ls.reading.identity.outlook import comings, taken_up
from continuity_ls.reading.identity.ranking import Guess, Option
from continuity_ls.reading.tokens import Token

_COMINGS = 3


def is_definite(noun: Token) -> bool:
    determiner = noun.child("det")
    return (
        determiner.low in ("the", "this", "that")
        if determiner
        else noun.lemma in listed("ranks") and noun.text.istitle()
    )


def owned(noun: str, owner: Entity, cast: Inquiry, memory: Memory) -> Guess:
    """Someone's brother or dog."""
    for trace in memory.latest():
        if trace.owner == owner.name and trace.entity.is_named and _covers(noun, trace.noun):
            return trace.entity, 0.9
    holders = [holder for holder in cast.holders(noun) if holder.entity != owner]
    theirs = [holder for holder in holders if holder.owner == owner.name]
    if found := _single(theirs, memory):
        return found, 0.9
    is_pet = kind_of(noun) is Kind.ANIMAL
    unplaced = [h for h in holders if h.owner == "?" or (is_pet and not h.owner)]
    present = [holder for holder in unplaced if holder.entity.name in memory.traces]
    if not theirs and (found := _single(present, memory)):
        return found, 0.7
    if (found := cast.bearer(Name(noun, ()))) and cast.is_narrator(owner):
        return found, 0.9  # "my mother" is Mum
    # A note's "her cousin" is likeliest the lead's, and the one clerk is anyone's clerk.
    found = _noted(noun, cast, ("?", "") if noun not in listed("kin") else ("?",) * cast.is_lead(owner))
    if found and found != owner:
        return found, 0.75
    return described(noun, owner.name), 0.9


def someones(noun: str, cast: Inquiry, memory: Memory) -> Guess:
    """As in "their father", where the owner is unknown."""
    for trace in memory.latest():
        if trace.noun == noun and trace.owner:
            return trace.entity, 0.6
    if found := _noted(noun, cast):
        return found, 0.7
    hero = next((trace.entity for trace in memory.latest() if trace.standing in ("pov", "hero")), None)
    if hero and noun in ("mother", "father"):
        return owned(noun, hero, cast, memory)[0], 0.5
    return described(noun), 0.4


def _noted(noun: str, cast: Inquiry, owners: Container[str] | None = None) -> Entity | None:
    """The only one whom a noun stands for, if the bible says so."""
    holders = cast.holders(noun)
    noted = (h.entity for h in holders if h.in_bible and (owners is None or h.owner in owners))
    return (
        next(noted, None) if len({h.entity for h in holders}) == 1 and noun not in listed("general") else None
    )


def _single(holders: list[Holder], memory: Memory) -> Entity | None:
    """The only holder, or the only one in the scene, or the only one in the bible."""
    everyone = {holder.entity for holder in holders}
    present = {entity for entity in everyone if entity.name in memory.traces}
    noted = {holder.entity for holder in holders if holder.in_bible}
    return next((found.pop() for found in (everyone, present, noted) if len(found) == 1), None)


def noun_options(
    token: Token, noun: str, cast: Inquiry, memory: Memory, barred: Container[str]
) -> list[Option]:
    """Who "the vicar", "a girl" or "my companion" might be, if not someone new."""
    sort = _sort(token, noun)
    shape = list(_shape(token))
    part = role_of(token)
    gender = gender_of(noun) or taken_up(token)
    new = [f"new {sort}", f"new {sort}, {part}", *(f"new, {feature}" for feature in shape)]
    options = [Option(None, new)]
    holders = {
        holder.entity: holder
        for holder in sorted(cast.holders(noun), key=lambda h: (h.in_bible, h.is_settled, h.owner))
        if holder.entity.name not in barred and sort != "someone"
    }
    now, verb = token.sentence.index, governor(token)
    named = {word.entity for word in token.sentence.tokens if word.tag == "NNP" and word.text.istitle()}
    for trace in memory.latest():
        entity = trace.entity
        holder = holders.pop(entity, None)
        if entity.name in barred or not (fit := _fit(noun, sort, trace, holder)):
            continue
        features = [
            f"{sort} {fit}",
            f"{fit}, {'named' if entity.is_named else 'described'}",
            f"rank {min(len(options), 3)}",
            f"{back(trace.sentence, now)} back",
            f"after {trace.form}",
            f"{trace.mentions} mentions",
            trace.standing or "no lead",
            f"{'speech' if token.quoted else 'narration'}, {presence(trace)}",
            f"salience {min(int(salience(trace, now) * 2), 4)}",
            f"{part} after {trace.role}",
            *(f"{fit}, {feature}" for feature in shape),
        ]
        last = memory.tokens.get(entity.name)
        tests = {
            "in one clause": last is not None and governor(last) is verb,
            "named in its sentence": entity in named,
            "too old": noun in listed("young") and _is_adult(trace),
            "just the pronoun": trace.pronoun >= now - 1 and part == "subject",
            "gender open": bool(gender) and not trace.gender,
            "taken up otherwise": {gender, trace.gender} == {"f", "m"},
        }
        options.append(Option(entity, [*features, *(feature for feature, holds in tests.items() if holds)]))
    if len(options) == 2:
        options[1].features.append(f"{sort}, the only one")
    if len(present := [o for o in options[1:] if o.entity and o.entity.is_named]) == 1:
        present[0].features.append(f"{sort}, the only name")
    for entity, holder in sorted(holders.items(), key=lambda each: each[0].name):
        fit = f"absent {_holding(noun, holder)}"
        options.append(Option(entity, [f"{sort} {fit}", *(f"absent, {feature}" for feature in shape)]))
    if sort != "animal" and not token.quoted and (gender or part == "subject"):
        _add_comings(options, token, sort, gender, cast, memory, barred)
    return options


def _add_comings(
    options: list[Option],
    token: Token,
    sort: str,
    gender: str,
    cast: Inquiry,
    memory: Memory,
    barred: Container[str],
) -> None:
    """Those about to be named, who have not yet been seen in the scene."""
    token.passage.looked_ahead = True
    offered = {option.entity: option.features for option in options}
    unseen = (
        coming
        for coming in comings(token, cast)
        if coming.entity.name not in barred and {gender, coming.entity.leaning} != {"f", "m"}
        if not (trace := memory.traces.get(coming.entity.name)) or presence(trace) == "absent"
    )
    is_dwelt_on = len(token.kids("amod")) + bool(token.child("prep", "acl")) > 1
    for rank, (entity, on, uses) in enumerate(islice(unseen, _COMINGS)):
        if entity not in offered:
            options.append(Option(entity, [f"{sort} unheard of"]))
        trace = memory.traces.get(entity.name)
        offered.get(entity, options[-1].features).extend(
            (
                f"{sort} comes",
                f"comes {rank}",
                f"comes in {on if on < 3 else 3 if on < 5 else 5}",
                f"comes for {role_of(token)}",
                f"comes as {trace.standing if trace and trace.standing else 'no lead'}",
                f"comes, {'taken up' if taken_up(token) else 'dropped'}",
                f"comes, {'dwelt on' if is_dwelt_on else 'bare'}",
                f"comes, gender {'known' if gender and entity.gender else 'open'}",
                *(f"comes, {use}" for use in sorted(uses)),
            )
        )


def _sort(token: Token, noun: str) -> str:
    if kind_of(noun) is Kind.ANIMAL:
        return "animal"
    if token.child("poss"):
        return "companion"
    return "someone" if not is_definite(token) else "general" if noun in listed("general") else "role"


def _shape(token: Token) -> Iterator[str]:
    if token.child("relcl", "prep", "acl"):
        yield "picked out"
    if token.child("compound"):
        yield "compound"
    for adjective in token.kids("amod")[:1]:
        word = adjective.low
        yield (
            "other"
            if word in listed("otherness")
            else "epithet"
            if word in listed("epithets")
            else "adjective"
        )
    if token.text[0].isupper():
        yield "capital"
    if token.quoted:
        yield "in speech"


def _is_adult(trace: Trace) -> bool:
    nouns = {trace.noun, trace.entity.noun} - listed("young") - {""}
    return bool(nouns or name_of(trace.entity.name).title not in ("", "miss", "master"))


def _holding(noun: str, holder: Holder) -> str:
    is_a_part = holder.in_bible and noun not in listed("household")  # "the aunt", "the widow"
    if holder.owner and holder.entity.kind is Kind.PERSON and not is_a_part:
        return "relative"
    return "noted holder" if holder.in_bible else "settled" if holder.is_settled else "holder"


def _fit(noun: str, sort: str, trace: Trace, holder: Holder | None) -> str:
    """How a noun could be said of someone lately mentioned, if it could."""
    entity = trace.entity
    gender = gender_of(noun)
    if not could_be(noun, entity.kind) or (gender and trace.gender and gender != trace.gender):
        return ""
    if sort == "someone":
        return (
            "awaited" if entity.is_named and trace.paragraphs_ago < 6 and presence(trace) == "absent" else ""
        )
    if noun == trace.noun and not (holder and holder.is_settled):
        return "same noun"
    if holder:
        return _holding(noun, holder)
    if sort == "animal":
        return "broader" if _covers(noun, entity.noun) else ""
    if sort == "role" and entity.noun and lexicon.is_a(entity.noun, noun):
        return "broader"
    if trace.paragraphs_ago > 3 and (trace.offstage > 5 or not entity.is_named):
        return ""
    if sort != "general":
        return "unheld" if entity.is_named and not entity.noun else ""
    if trace.noun in listed("general") or (entity.noun in listed("general") and entity.noun != noun):
        return "called otherwise"
    return "same gender" if gender and trace.gender else "anyone"


def _covers(noun: str, narrower: str) -> bool:
    if kind_of(noun) is not Kind.ANIMAL:
        return noun == narrower
    return noun in listed("general_animals") or lexicon.is_a(narrower, noun, most=3)
