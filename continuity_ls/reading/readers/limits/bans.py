"""The claims that rule something out."""

from dataclasses import dataclass

from continuity_ls.reading import lexicon
from continuity_ls.reading.claims import Claim
from continuity_ls.reading.deeds import Deed
from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.modes import Stance, stance
from continuity_ls.reading.passages import Span
from continuity_ls.reading.tokens import Token

WORLD = "the world"
_CONDITIONS = lexicon.words("modes", "conditions")


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Ban(Claim):
    deed: Deed
    condition: frozenset[str] = frozenset()  # lemmas of which one shows that it applies
    until: tuple[Token, ...] = ()  # the words that say what ends it
    so_far: bool = False  # "had never": a first time breaks nothing, but an old habit does
    from_birth: bool = False  # "never learned": it held before it was said, too
    is_bane: bool = False  # it can be done, but not unharmed

    @property
    def wording(self) -> str:
        """Its own words, to quote in a message."""
        label = self.passage.paragraph.label if self.span.start < 0 else ""
        return f"{label}: {self.span.text}" if label else self.span.text


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Limit(Ban):
    """What one of the cast cannot or never does."""


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Rule(Ban):
    """What nobody, or nobody of a kind, can do. With a deed that has no verb, what does not exist or work."""

    kind: str = ""  # whom it binds; "" for everyone
    only: str = ""  # the kind, or the one name, that it does not bind
    at_work: bool = False  # the thing exists, but cannot be used
    owner: str = ""  # the noun or name of what lacks the thing: "ship"


def individual(token: Token | None) -> Entity | None:
    """The named person or animal that a word stands for."""
    entity = token.entity if token else None
    return entity if entity and entity.is_named and entity.kind in (Kind.PERSON, Kind.ANIMAL) else None


def asserted(verb: Token) -> Stance | None:
    """The stance of a denial, apart from its own "can" and "not". None if it is only supposed or bygone."""
    found = stance(verb)
    chain = (verb, *verb.ancestors())
    is_conditional = any(mark.low in _CONDITIONS for word in chain for mark in word.kids("mark"))
    is_question = verb.sentence.has({"?"})
    is_wished = (
        verb.dep in ("ccomp", "advcl") and verb.head.quoted == verb.quoted and stance(verb.head).supposed
    )
    if (
        is_conditional
        or is_question
        or is_wished
        or found.hedged
        or (found.supposed and not found.modal and not found.negated)
    ):
        return None
    plain = Stance(found.frame)
    return plain if plain.trust and not (found.long_ago and not verb.passage.in_bible) else None


def quoted(*tokens: Token) -> Span:
    """From the first to the last of some words, with a field's name where that leads in to them."""
    has_label = bool(tokens[0].passage.paragraph.label)
    own = [
        word
        for word in tokens
        if word.tag != "." and (not word.is_supplied or (has_label and word.start < 0))
    ]
    return Span.over(*own or tokens)
