"""Every name as it is spelt, and who holds which role: "her cat, Biscuit", "Wilf, the porter"."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from continuity_ls.reading import kin, lexicon
from continuity_ls.reading.claims import Claim, reads, reads_passages
from continuity_ls.reading.identity.names import Naming, namings
from continuity_ls.reading.identity.nouns import LIVING, kind_of, listed, plain
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.passages import Passage, Span
from continuity_ls.reading.readers.people.phrases import Casting, casting, role_at
from continuity_ls.reading.tokens import Token
from continuity_ls.workspace.documents import Form

_THINGS = lexicon.words("roles", "things")
_PLAINLY = Stance()


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Spelling(Claim):
    """One word of a name. Its subject is that word, in lower case."""

    is_fact: ClassVar[bool] = False
    naming: Naming


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Holding(Claim):
    """A name given to the holder of a role. Its subject is the role's noun."""

    is_fact: ClassVar[bool] = False
    casting: Casting
    naming: Naming


@reads_passages
def spellings(passage: Passage) -> Iterator[Spelling]:
    if passage.paragraph.form is Form.HEADING and not passage.in_bible:
        return
    for sentence in passage.sentences:
        for naming in namings(sentence):
            span = Span.over(*naming.tokens)
            for word in naming.name.words:
                yield Spelling(
                    subject=word,
                    aspect="name",
                    value=word,
                    token=naming.head,
                    span=span,
                    stance=_PLAINLY,
                    naming=naming,
                )


@lru_cache(1 << 16)
def _is_role(lemma: str) -> bool:
    is_living = kind_of(lemma) in LIVING and lemma not in listed("general")
    return is_living or lemma in _THINGS or bool(kin.path_of(plain(lemma)))


@reads(_is_role)
def holder_of_a_role(token: Token) -> Iterator[Holding]:
    is_common = token.text.islower() or token.start <= 0 or token.low == "ai"
    role = role_at(token) if is_common and not token.is_verb else None
    found = casting(role) if role else None
    if found and found.stance.is_so and (naming := found.holder.naming):
        yield Holding(
            subject=found.role.noun,
            aspect="name",
            value=naming.spelling,
            token=token,
            span=found.span,
            stance=found.stance,
            sure=found.sure,
            casting=found,
            naming=naming,
        )
