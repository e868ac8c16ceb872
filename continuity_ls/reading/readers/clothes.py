"""What someone has on: "her green dress", "wore a wool coat", "stood barefoot"."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from canon_store import Change
from continuity_ls.reading import lexicon, modes, qualities, syntax
from continuity_ls.reading.bearers import bearers, is_living
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.modes import Mode
from continuity_ls.reading.passages import Span
from continuity_ls.reading.phrases import expanded
from continuity_ls.reading.tokens import Token

TOPIC = "clothes"
BARE = expanded(TOPIC, "<bare>")
GARMENTS = lexicon.groups(TOPIC, "places")
_KEEPING, _DONNING, _DOFFING = (expanded(TOPIC, f"<{name}>") for name in ("keeping", "donning", "doffing"))


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Worn(Claim):
    is_fact: ClassVar[bool] = False

    marks: frozenset[str]  # the words that describe it
    comes_off: bool


@reads({*GARMENTS, *BARE})
def worn(garment: Token) -> Iterator[Worn]:
    is_bare = garment.lemma in BARE
    wearer = next(iter(bearers(garment)), None) if is_bare else _wearer(garment)
    verb, stance = syntax.verb_of(garment), modes.stance(garment)
    if syntax.possessor(garment) and not stance.modal:
        stance = stance.given
    is_now = stance.happens or (stance.mode is Mode.NARRATED and "still" in {c.low for c in verb.children})
    if not (wearer and wearer.entity and is_living(wearer) and is_now):
        return
    if garment.dep == "dobj" and verb.lemma in _KEEPING:
        return
    marks = tuple(word for word in syntax.modifiers(garment) if not word.entity)
    said = [word for word in syntax.complements(garment) if qualities.families("colour", word.low)]
    span = Span.over(*marks, garment, *said)
    particles = {child.low for child in verb.children}
    is_donned = verb.lemma in _DONNING and not particles.isdisjoint(("on", "into"))
    yield Worn(
        subject=wearer.entity.name,
        aspect="shoe" if is_bare else GARMENTS.get(garment.low) or GARMENTS[garment.lemma],
        value=" ".join((*(word.low for word in said), Span.over(*marks, garment).text.lower())),
        token=garment,
        span=span,
        stance=stance,
        sure=wearer.sure,
        change=Change.EXPLAINED if is_donned else Change.UNEXPLAINED,
        marks=frozenset(word.low for word in (*marks, *said)),
        comes_off=verb.lemma == "remove" or (verb.lemma in _DOFFING and "off" in particles),
    )


def _wearer(garment: Token) -> Token | None:
    """Whose it is, or who is "in" it."""
    if not garment.is_noun or garment.dep == "compound":
        return None
    first = syntax.first_conjunct(garment)
    if first.dep == "pobj" and first.head.low in ("in", "into") and not syntax.possessor(garment):
        before = first.head.beside(-2) if first.head.word(-1) == "," else None
        holder = before if before and is_living(before) else first.head.head
        return holder if is_living(holder) else syntax.subject(syntax.verb_of(holder))
    return syntax.owner(garment)
