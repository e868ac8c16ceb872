"""A deed as one clause tells it, and the clauses that look back on one: "it was Ada who rang the bell"."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.bearers import is_living
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.tokens import Token

DEEDS = lexicon.groups("events", "deeds")
_NOUNS = lexicon.groups("events", "nouns")
_PARTICLES = frozenset(verb.split()[1] for verb in DEEDS if " " in verb)
_NO_DEEDS = ("stative", "cognition", "emotion", "perception", "communication", "")


def listed(name: str) -> frozenset[str]:
    return lexicon.words("events", name)


@dataclass(frozen=True, slots=True)
class Telling:
    verb: Token
    deed: str  # the same for verbs that come to the same
    target: Token  # what it is done to, or what it happens to

    @property
    def about(self) -> str:
        """The target's name or noun, or "" for a word that might stand for anything."""
        entity, word = self.target.entity, self.target
        if entity and entity.is_named:
            return entity.name
        noun = word.lemma if word.is_noun else entity.noun if entity else ""
        return "" if noun in listed("vague") else _NOUNS.get(noun, noun)

    @property
    def is_named(self) -> bool:
        return self.target.is_named

    @property
    def is_decisive(self) -> bool:
        """Whether it is the sort of deed that is done to a thing once."""
        return self.deed in DEEDS

    @property
    def marks(self) -> frozenset[str]:
        """What sets its target apart from others of the kind."""
        words = (word for word in syntax.modifiers(self.target) if word.tag != "CD")
        return frozenset(word.lemma for word in words) - listed("idle")

    @property
    def is_credited(self) -> bool:
        """Whether its point is who did it: "it was Ada who", "she was the one who"."""
        who = self.verb.child("nsubj")
        named = who.beside(-1) if who and who.low == "who" else None
        return named is not None and named.dep == "attr"


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Retelling(Claim):
    is_fact: ClassVar[bool] = False

    telling: Telling


@reads(lambda lemma: lemma not in ("be", "have", "do") and lexicon.senses(lemma, "verb"))
def retelling(verb: Token) -> Iterator[Retelling]:
    if not verb.is_verb or not _looks_back(verb) or not (told := telling(verb)):
        return
    is_deed = verb.lemma not in listed("routine") and lexicon.category(verb.lemma, "verb") not in _NO_DEEDS
    if told.is_decisive or (told.about and (told.is_credited or (is_deed and _is_particular(told.target)))):
        yield Retelling(
            subject=told.about or "it",
            aspect=told.deed,
            value=verb.lemma,
            token=verb,
            span=syntax.clause(verb),
            stance=modes.stance(verb).given if verb.tag == "VBG" else modes.stance(verb),
            telling=told,
        )


def _looks_back(verb: Token) -> bool:
    if verb.tag == "VBG":
        return verb.dep == "pcomp" and (
            verb.head.low in ("after", "since") or verb.head.head.lemma in listed("owning")
        )
    if verb.tag not in ("VBD", "VBN") or verb.dep == "amod":
        return False
    is_aside = verb.dep in ("relcl", "ccomp") or any(word.low == "since" for word in verb.kids("mark"))
    return verb.quoted or is_aside or modes.stance(verb).earlier


def _is_particular(noun: Token) -> bool:
    if not noun.is_noun or noun.is_named:
        return noun.entity is not None and not noun.entity.gender
    is_known = noun.child("poss", "nummod") or any(
        word.low in ("the", "that", "this") for word in noun.kids("det")
    )
    return bool(is_known) and lexicon.category(noun.lemma) not in ("body", "time", "cognition", "attribute")


def telling(verb: Token) -> Telling | None:
    deed = _deed_of(verb)
    target = _target(verb, deed)
    return Telling(verb, deed, target) if target else None


def verbs_for(deed: str) -> list[str]:
    """The lemmas that may tell of a deed."""
    return sorted({verb.split()[0] for verb in (deed, *DEEDS) if DEEDS.get(verb, verb) == deed})


def _deed_of(verb: Token) -> str:
    for word in verb.children:
        is_bare = word.dep in ("prt", "advmod") or word.child("pobj") is None or verb.child("dobj")
        if word.low in _PARTICLES and is_bare and (phrasal := f"{verb.lemma} {word.low}") in DEEDS:
            return DEEDS[phrasal]
    if particle := syntax.particle(verb):
        return f"{verb.lemma} {particle}"
    return DEEDS.get(verb.lemma, verb.lemma)


def _target(verb: Token, deed: str) -> Token | None:
    target = next(iter(syntax.patients(verb) or verb.kids("oprd")), None)
    if deed == "give" and target and is_living(target):
        target = next((word for word in verb.kids("dobj") if not is_living(word)), None)
    if (
        target is None
        and verb.dep == "relcl"
        and verb.child("nsubj")
        and syntax.subject(verb) is not verb.head
    ):
        target = None if verb.word(-1) == "where" or verb.child("advmod") else verb.head
    if target is None and deed in listed("happenings") and not verb.child("xcomp"):
        subject = syntax.subject(verb)
        return None if deed == "destroy" and subject and is_living(subject) else subject
    return verb.head if target and target.tag in ("WDT", "WP") and verb.dep == "relcl" else target
