"""Every name as it is spelt, and who holds which role: "her cat, Pepper", "Otto, the porter"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from continuity_ls.reading import lexicon
from continuity_ls.reading.claims import Claim, reads, reads_passages
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.identity.names import Name, Naming, cue_name, is_word, name_of
from continuity_ls.reading.identity.nouns import LIVING, kind_of, listed
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.numbers import is_number
from continuity_ls.reading.passages import Passage, Span
from continuity_ls.reading.readers.people.castings import Casting, casting
from continuity_ls.reading.readers.people.parties import names_in
from continuity_ls.reading.readers.people.roles import is_kin_word, role_at
from continuity_ls.reading.tokens import Token
from continuity_ls.workspace.documents import Form

_THINGS, _CRAFT = lexicon.words("roles", "things"), lexicon.words("roles", "craft")
_PLAINLY = Stance()
_WORDS = re.compile(r"[^\W\d_]+(?:(?:[ '-]|\. )[^\W\d_]+)*")
_CONTRACTION = re.compile(r"'(?:d|ll|ve|re|st|rt|t|m)$|-.$|^.-")


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Spelling(Claim):
    """One word of a name. Its subject is that word, in lower case."""

    is_fact: ClassVar[bool] = False
    naming: Naming
    is_cue: bool


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Uncast(Spelling):
    """A likely name that the cast lacks. Its subject is the first letter of its word `value`."""


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Holding(Claim):
    """A name given to the holder of a role. Its subject is the role's noun."""

    is_fact: ClassVar[bool] = False
    casting: Casting
    name: Name

    @property
    def words(self) -> tuple[str, ...]:
        return self.name.words or (self.name.title,)


@reads_passages
def spellings(passage: Passage) -> Iterator[Spelling]:
    paragraph = passage.paragraph
    if not passage.in_bible and (paragraph.form in (Form.HEADING, Form.SLUG) or paragraph.text.isupper()):
        return
    for naming in (naming for sentence in passage.sentences for naming in names_in(sentence)):
        is_cast = naming.head.is_named
        if (is_cast or _is_likely(naming)) and _is_plain(naming.name, naming.spelling):
            for word in naming.name.words:
                yield _spelling(Spelling, word, word, naming)
                if not is_cast:
                    yield _spelling(Uncast, word[0], word, naming)


@reads_passages
def cue_spellings(passage: Passage) -> Iterator[Spelling]:
    """A script's cue is no part of the paragraph, so the first word spoken stands for it."""
    if (cue := passage.paragraph.speaker) and passage.sentences and _is_plain(name := cue_name(cue), cue):
        first = passage.sentences[0].tokens[0]
        naming = Naming(name, cue.title(), (first,), first, doubtful=True)
        yield from (_spelling(Spelling, word, word, naming, is_cue=True) for word in name.words)


def _is_likely(naming: Naming) -> bool:
    """Whether capitals that the cast passed over make a name all the same."""
    head = naming.head
    is_coined = not all(map(is_word, naming.name.words)) and head.tag != "UH"
    return not naming.doubtful or head.text.isupper() or is_coined


@lru_cache(1 << 14)
def _is_plain(name: Name, spelling: str) -> bool:
    """Numbers, saints and contractions differ by a word or a letter without being slips."""
    return bool(_WORDS.fullmatch(spelling)) and not any(
        is_number(word.partition("-")[0]) or word in ("saint", "st") or _CONTRACTION.search(word)
        for word in name.words
    )


def _spelling(
    family: type[Spelling], subject: str, word: str, naming: Naming, is_cue: bool = False
) -> Spelling:
    span = Span.over(*naming.tokens)
    return family(
        subject=subject,
        aspect="name",
        value=word,
        token=naming.head,
        span=span,
        stance=_PLAINLY,
        naming=naming,
        is_cue=is_cue,
    )


@lru_cache(1 << 16)
def _is_role(lemma: str) -> bool:
    is_living = kind_of(lemma) in LIVING and lemma not in listed("general")
    is_thing = lemma in _THINGS or lemma in _CRAFT or lexicon.is_a(lemma, "vehicle")
    return (is_living and lemma.isalpha()) or is_thing or is_kin_word(lemma)


@reads(_is_role)
def holder_of_a_role(token: Token) -> Iterator[Holding]:
    passage = token.passage
    is_title = token.text.istitle() and token.word(1) not in (",", ":", "is") and not token.is_supplied
    if is_title or token.is_verb or token.dep == "amod" or passage.paragraph.form is Form.SLUG:
        return
    near = passage.sentences[token.sentence.index :][:2]
    role = role_at(token) if passage.in_bible or any(map(names_in, near)) else None
    found = casting(role) if role and not role.is_plural else None
    if found is None or not found.stance.is_so:
        return
    holder = found.holder
    if holder.naming or (token.passage.in_bible and holder.is_named):
        spelling = holder.naming.spelling if holder.naming else holder.name
        yield Holding(
            subject=_kind(found.role.noun),
            aspect="name",
            value=spelling,
            token=token,
            span=found.span,
            stance=found.stance,
            sure=found.sure,
            casting=found,
            name=name_of(spelling),
        )


def _kind(noun: str) -> str:
    """A tabby and a cat may be one pet, and a sloop and a ship one vessel."""
    if noun in listed("vessels") or noun in _CRAFT or lexicon.is_a(noun, "vessel.2"):
        return "ship"
    species = (kind for kind in ("cat", "dog", "horse") if lexicon.is_a(noun, kind, most=2))
    return next(species, noun) if kind_of(noun) is Kind.ANIMAL else noun
