"""What someone has never yet done: "had never been to Paris", "I have never flown"."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from continuity_ls.reading import lexicon, syntax
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.readers.events.tellings import listed
from continuity_ls.reading.readers.limits.bans import asserted, cited, individual
from continuity_ls.reading.readers.limits.terms import after, terms_after, things_after
from continuity_ls.reading.readers.places.names import place_name, written
from continuity_ls.reading.tokens import Token

VISIT, FLY = "visit", "fly"


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Inexperience(Claim):
    is_fact: ClassVar[bool] = False

    verb: str  # a lemma
    thing: str  # a place's name, a lemma, or ""
    is_return: bool  # "had never been back"


@reads({"never"})
def never_yet(never: Token) -> Iterator[Inexperience]:
    lead = after(never)[:6]
    verb = next((word for word in lead if word.is_verb), None)
    if verb is None or not _is_perfect(never, verb) or not (deed := _deed(verb)):
        return
    who, stance = syntax.subject(verb), asserted(verb)
    name, thing, last = deed
    entity = individual(who) or (never.passage.topic if who is None or who.is_supplied else None)
    is_whole = all(word.low in listed("in_all") for word in terms_after(last).words)
    if entity and stance and is_whole:
        yield Inexperience(
            subject=entity.name,
            aspect="has never",
            value=f"{name} {thing}".strip(),
            token=never,
            span=cited(*filter(None, [who]), never, last),
            stance=stance,
            sure=who.sure if who and who.entity else 1,
            verb=name,
            thing=thing,
            is_return=verb.lemma == "return" or verb.word(1) == "back",
        )


def _is_perfect(never: Token, verb: Token) -> bool:
    helpers = {never.word(-1), never.word(-2), *(word.low for word in syntax.auxiliaries(verb))}
    return not helpers.isdisjoint({"has", "have", "had", "'ve", "'d", "'s"}) and verb.tag in ("VBN", "VBD")


def _deed(verb: Token) -> tuple[str, str, Token] | None:
    """A verb and what it is done to, with the last of their words."""
    link = verb
    while link.word(1) in listed("thither") and (following := link.beside(1)):
        link = following
    things, last = things_after(link)
    thing = things[0] if things else None
    if verb.lemma == FLY or (thing and link is not verb and thing.lemma in listed("aircraft")):
        return None if thing and link is verb else (FLY, "", last)
    if thing and verb.lemma in listed("visiting") and (name := place_name(thing)):
        return VISIT, written(name), last
    if link is not verb or verb.lemma not in listed("firsts"):
        return None
    if thing is None:
        return (verb.lemma, "", verb) if verb.lemma in listed("firsts_alone") else None
    is_any = all(
        word.low in ("a", "an", "any", "single")
        for word in thing.children
        if word.dep in ("det", "poss", "predet")
    )
    is_plain = not thing.child("amod", "relcl", "acl") and lexicon.category(thing.lemma) in listed("tangible")
    if verb.lemma == "win" and is_any:
        return verb.lemma, "", last
    return (
        (verb.lemma, thing.lemma, last)
        if thing.is_noun and is_plain and (is_any or thing.lemma in ("sea", "ocean"))
        else None
    )
