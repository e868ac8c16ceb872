"""The names that are about to come, one of which may be a stranger's: "A tall man rose. … said Ferrar"."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.identity.cast import Inquiry
from continuity_ls.reading.identity.names import Naming, is_introduction, is_vocative, namings_in
from continuity_ls.reading.identity.nouns import THIRD_PERSON, listed, role_of
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.tokens import Token

REACH = 8  # paragraphs
_IN_PERSON = frozenset({"introduced", "hailed", "speaks", "acts"})
_TAKEN_UP_WITHIN = 60  # words


class Coming(NamedTuple):
    entity: Entity
    paragraphs_on: int
    uses: set[str]  # how it is named from here on


def comings(token: Token, cast: Inquiry) -> list[Coming]:
    """The people who are named after a word, the soonest first."""
    passage = token.passage
    found: dict[Entity, Coming] = {}
    ahead = (
        () if passage.in_bible else passage.setting.passages[passage.index + 1 : passage.index + 1 + REACH]
    )
    for on, each in enumerate((passage, *ahead)):
        for naming in namings_in(each):
            entity = cast.bearer(naming.name)
            if (
                entity
                and entity.kind is Kind.PERSON
                and naming.name.words
                and (on or naming.head.i > token.i)
            ):
                if entity not in found:
                    found[entity] = Coming(entity, on, {f"first {_use(naming)}"})
                else:
                    found[entity].uses.add("again")
                found[entity].uses.add(_use(naming))
    return [coming for coming in found.values() if coming.uses & _IN_PERSON]


def _use(naming: Naming) -> str:
    head, first = naming.head, naming.tokens[0]
    if is_introduction(naming) or (head.dep in ("attr", "oprd") and not head.quoted):
        return "introduced"
    if head.quoted:
        return "hailed" if is_vocative(first, naming.tokens[-1]) else "spoken of"
    if head.head.lemma in listed("speech_verbs") or first.word(-1) == "said":
        return "speaks"
    return "acts" if role_of(head) in ("subject", "subject's") else "told of"


def taken_up(noun: Token) -> str:
    """The gender of the next "he" or "her" in the paragraph, unless a name comes first."""
    for token in islice(noun.passage.tokens, noun.i + 1, noun.i + _TAKEN_UP_WITHIN):
        if token.quoted == noun.quoted:
            if token.low in THIRD_PERSON:
                return THIRD_PERSON[token.low]
            if token.tag == "NNP" and token.entity and token.entity.kind is Kind.PERSON:
                break
    return ""


def overlooking(passages: list[Passage], index: int) -> Iterator[Passage]:
    """Those that looked ahead as far as a place in their scene, and must be linked again if it changes."""
    return (passage for passage in passages[max(index - REACH, 0) : index] if passage.looked_ahead)
