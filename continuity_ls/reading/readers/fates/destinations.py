"""A thing that goes where nothing comes back from: into fire, deep water or a chasm."""

from collections.abc import Iterator
from functools import cache

from continuity_ls.reading import lexicon, modes
from continuity_ls.reading.bearers import is_denied
from continuity_ls.reading.claims import reads
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.fates.affected import listed, undergoing
from continuity_ls.reading.readers.fates.fate import DESTROYED, LOST, Fate, befall
from continuity_ls.reading.tokens import Token

_REACH = 12  # words from the verb to where the thing ends up
_SINKING = frozenset({"sink", "drown"})


@cache
def _parting() -> frozenset[str]:
    """The verbs that take a thing out of the hand."""
    kinds = (lexicon.narrower(kind, "verb") for kind in ("throw.1", "descend.1"))
    return listed("throwing").union(listed("falling"), listed("consigning"), *kinds)


@reads(lambda lemma: lemma in _parting())
def consigned(verb: Token) -> Iterator[Fate]:
    if verb.tag == "VBG" or verb.dep in ("amod", "compound") or not (end := _destination(verb)):
        return
    fate = DESTROYED if end.lemma in listed("fire") else LOST
    stance = modes.stance(verb)
    is_meant = fate == DESTROYED or verb.lemma not in listed("consigning")
    if is_meant and stance.is_so and not stance.hedged and not is_denied(verb):
        yield from befall(undergoing(verb), fate, True, verb, Span.over(verb, end), stance)


def _destination(verb: Token) -> Token | None:
    is_led_to = False
    for word in filter(None, map(verb.beside, range(1, _REACH))):
        if word.low in ("and", "but", ";") or (
            word.is_verb
            and word.tag != "VBG"
            and word.dep not in ("amod", "appos")
            and word.word(-1) != "only"
        ):
            break
        if word.tag in ("IN", "RP", "TO") and word.low != "of":
            is_fed = word.low == "to" and verb.lemma in listed("feeding")
            is_led_to = is_fed or word.low in listed("inward")
        elif is_led_to and word.dep != "compound" and _is_beyond_recall(word, verb):
            return word
    return None


def _is_beyond_recall(place: Token, verb: Token) -> bool:
    if place.entity and place.entity.is_named:
        return verb.lemma in _SINKING and place.entity.kind is not Kind.PERSON
    is_listed = place.lemma in listed("fire") or place.lemma in listed("depths")
    return place.is_noun and (is_listed or lexicon.is_a(place.lemma, "body_of_water.1"))
