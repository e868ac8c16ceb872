"""What becomes of a thing: "burned the letter", "the key sank in the canal", "had sold her mother's ring"."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from canon_store import Change
from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.bearers import is_denied, is_living
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.identity.nouns import kind_of
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.passages import Span
from continuity_ls.reading.phrases import Match, Phrases
from continuity_ls.reading.readers.fates.affected import TOPIC, UPSHOTS, affected, antecedent, listed
from continuity_ls.reading.things import Thing, thing_or_guess
from continuity_ls.reading.tokens import Token

DESTROYED, LOST, SOLD, GIVEN, LEFT = "destroyed", "lost", "sold", "given away", "left behind"
_FATES = [
    (fate, way == "befalls", Phrases(TOPIC, row[way]))
    for way in ("befalls", "may_befall")
    for fate, row in lexicon.data(TOPIC)["fates"].items()
    if way in row
]
FATE_WORDS = frozenset[str]().union(*(phrases.cues for _, _, phrases in _FATES))
_PUTTING_IN = (listed("throwing") | listed("falling") | listed("consigning")) - listed("foundering")
_FOR_GOOD = listed("foundering") | {"never", "forever"}
_UNHARMED = ("boat.1", "cooking_utensil.1", "food.1", "food.2")
_CARRIED_ON = 0.8  # the "it" of "took the key and threw it"


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Fate(Claim):
    begins: ClassVar[bool] = True

    thing: Thing
    is_final: bool  # "sank in the harbour", unlike "lost" or "handed over"
    holder: str  # who parted with it, if that is told
    receiver: str

    def agrees(self, other: Self) -> bool:
        return True  # however it went, it is gone


@reads(FATE_WORDS)
def fate(verb: Token) -> Iterator[Fate]:
    if (
        verb.tag == "VBG"
        or verb.dep in ("amod", "compound")
        or (verb.tag == "NN" and verb.low not in UPSHOTS)
    ):
        return
    found = next(((name, final, m) for name, final, phrases in _FATES if (m := phrases.at(verb))), None)
    if found and (stance := _stance(found[2])):
        name, is_final, match = found
        yield from befall(affected(match), name, is_final, verb, match.span, stance)


def _stance(match: Match) -> Stance | None:
    """None unless it is put forward as fact. The "never" of "never saw it again" is part of the fact."""
    verb, stance = match.key, modes.stance(match.key)
    if verb.lemma == "see" or verb.word(1) == "eyes":
        stance = stance.given if not stance.supposed or stance.modal else stance
    elif is_denied(verb) or (verb.word(1) in ("you", "us") and verb.lemma != "pay"):
        return None
    return stance if stance.is_so and not stance.hedged else None


def befall(
    words: list[Token], name: str, is_final: bool, verb: Token, told: Span, stance: Stance
) -> Iterator[Fate]:
    """Claim a fate for each of these words that is a thing which can meet it."""
    for word in words:
        noun = antecedent(word)
        what = _plainly(thing_or_guess(noun), noun)
        if (
            what
            and (what.name or not word.is_supplied)
            and _can_meet(what, noun, name, is_final)
            and (is_final or _is_particular(what, name))
            and not _goes_in_unharmed(what, verb)
        ):
            named = Span.over(*_words(word))
            holder, receiver = _parties(verb, what)
            yield Fate(
                subject=what.name or f"the {what.noun}",
                aspect="fate",
                value=name,
                token=verb,
                span=Span(told.passage, min(told.start, named.start), max(told.end, named.end)),
                stance=stance,
                sure=_sureness(word, noun),
                change=Change.EXPLAINED,
                narrates=True,
                thing=what,
                is_final=is_final or "only" in what.marks or (name == GIVEN and _is_to_a_stranger(verb)),
                holder=holder,
                receiver=receiver,
            )


def _sureness(word: Token, noun: Token) -> float:
    if word.tag != "PRP":
        return 1
    if word.head.lemma == "eat" and lexicon.category(noun.lemma) == "artifact":
        return 0  # "it" has been mislinked
    is_carried_on = noun is not word and noun.sentence is word.sentence and noun.dep in ("dobj", "nsubj")
    return max(word.sure, _CARRIED_ON) if is_carried_on else word.sure


def _plainly(what: Thing | None, noun: Token) -> Thing | None:
    """Without an owner who is only described, since "the old man's ledger" may next be called by his name."""
    whose = syntax.owner(noun)
    is_vague = whose and whose.entity and not whose.entity.is_named and not whose.entity.owner
    return replace(what, owner="") if what and is_vague else what


def _words(noun: Token) -> list[Token]:
    return [noun, *(word for child in noun.children if child.i < noun.i for word in child.subtree())]


def _can_meet(what: Thing, noun: Token, fate: str, is_final: bool) -> bool:
    kind = noun.entity.kind if noun.entity and what.name else kind_of(what.noun)
    if what.name:
        is_a_book = noun.child("poss") is not None and lexicon.category(noun.lemma) == "communication"
        return is_a_book or (fate != LEFT and (kind is not Kind.PLACE or fate == DESTROYED))
    if lexicon.is_a(what.noun, "tree"):
        return fate == DESTROYED
    if what.noun in listed("not_things") or lexicon.category(what.noun) in ("body", "person", "substance"):
        return False
    if kind is Kind.ANIMAL:
        return fate in (SOLD, GIVEN, LEFT)
    if kind is Kind.PLACE or lexicon.is_a(what.noun, "structure.1"):
        return fate == DESTROYED
    if kind is Kind.THING or any(lexicon.is_a(what.noun, sort, most=4) for sort in ("artifact", "document")):
        return True
    return bool(is_final or what.owner) and (
        lexicon.category(what.noun) in ("", "communication") or bool(what.sort)
    )


def _goes_in_unharmed(what: Thing, verb: Token) -> bool:
    """A bucket belongs in a well, a boat in the water and a pie in the stove."""
    is_put_in = verb.lemma in _PUTTING_IN and not verb.sentence.has(_FOR_GOOD) and "only" not in what.marks
    is_meant_to = what.noun in listed("undamaged") or any(lexicon.is_a(what.noun, kind) for kind in _UNHARMED)
    return is_put_in and is_meant_to


def _is_particular(what: Thing, fate: str) -> bool:
    return what.is_known and (fate == GIVEN or bool(what.name or what.owner or what.marks or what.sort))


def _is_to_a_stranger(verb: Token) -> bool:
    """Whether a thing goes to someone whom the story does not know: "to a pedlar"."""
    takers = (*verb.kids("dative"), *syntax.objects_of(verb, "to"))
    is_gift = verb.lemma in ("give", "gift")
    return is_gift and any(word.low in ("a", "an", "some") for taker in takers for word in taker.kids("det"))


def _parties(verb: Token, what: Thing) -> tuple[str, str]:
    """Who parts with a thing, and who gets it."""
    actor = _name(next(iter(syntax.actors(verb)), None))
    if verb.lemma in listed("seizing"):
        return what.owner, actor
    named = (*verb.kids("dative", "dobj"), *syntax.objects_of(verb, "to", "with"))
    return actor or what.owner, _name(next(filter(is_living, named), None))


def _name(word: Token | None) -> str:
    return word.entity.name if word and word.entity and is_living(word) else ""
