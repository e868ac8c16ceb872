"""Something done once, with who did it, where, with what, and how many."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from continuity_ls.reading import lexicon, modes, numbers, syntax
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.passages import Span
from continuity_ls.reading.tokens import Token

_ONCE = {verb.replace("_", " "): deed for verb, deed in lexicon.groups("events", "once").items()}
_SCORE = re.compile(r"\b\d{1,3} ?[-–] ?\d{1,3}\b")
_DETAILS = {"in": "where", "at": "where", "on": "where", "through": "by what way", "with": "with what"}
# Deeds whose subject, not their object, tells one from another
_OF_THE_SUBJECT = frozenset({"start", "land", "enter", "escape"})


@dataclass(frozen=True, slots=True)
class Detail:
    """One answer to "who?", "where?" or "how many?". Two agree if they share a word."""

    words: frozenset[str]
    span: Span
    sure: float = 1.0
    is_named: bool = False


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Deed(Claim):
    """Its subject is what it was done to, and its aspect the deed."""

    is_fact: ClassVar[bool] = False

    details: dict[str, Detail]
    marks: frozenset[str]  # what sets its subject apart: an owner, "front", "second"
    is_named: bool

    @property
    def is_retold(self) -> bool:
        """Whether it looks back on the deed, rather than showing it."""
        is_past = self.token.tag in ("VBD", "VBN")
        return self.stance.earlier or (is_past and (self.token.quoted or self.token.dep == "relcl"))


@reads({verb.split()[0] for verb in _ONCE})
def deed(verb: Token) -> Iterator[Deed]:
    if not verb.is_verb or verb.dep == "amod" or not (done := _deed_of(verb)):
        return
    target = _target(verb, done)
    if target is None or not (name := _known_as(target)):
        return
    entity = target.entity
    yield Deed(
        subject=name,
        aspect=done,
        value=verb.lemma,
        token=verb,
        span=syntax.clause(verb),
        stance=modes.stance(verb),
        sure=target.sure or 1.0,
        details=dict(_details(verb, target)),
        marks=_marks(target),
        is_named=bool(entity and entity.is_named),
    )


def _deed_of(verb: Token) -> str | None:
    after = (verb.beside(step) for step in (1, 2, 3, 4))
    particles = [
        w.low
        for w in after
        if w and w.head is verb and (w.dep in ("prt", "advmod") or not w.children or w.i > verb.i + 1)
    ]
    if phrasal := next((_ONCE[key] for word in particles if (key := f"{verb.lemma} {word}") in _ONCE), None):
        return phrasal
    return None if syntax.particle(verb) else _ONCE.get(verb.lemma)


def _target(verb: Token, done: str) -> Token | None:
    patients = syntax.patients(verb)
    if done in _OF_THE_SUBJECT and not (patients and done == "start"):
        return syntax.subject(verb) if not verb.child("xcomp") else None
    target = patients[0] if patients else None
    return verb.head if target and target.tag in ("WDT", "WP") and verb.dep == "relcl" else target


def _known_as(target: Token) -> str:
    entity = target.entity
    if entity and (entity.is_named or not target.is_noun):
        return entity.name if entity.is_named else entity.noun
    is_known = target.child("poss") or any(word.low in ("the", "that", "this") for word in target.kids("det"))
    return target.lemma if target.is_noun and (is_known or _marks(target)) else ""


def _marks(target: Token) -> frozenset[str]:
    return frozenset(
        word.lemma for word in syntax.modifiers(target) if word.lemma not in ("whole", "old", "poor")
    )


def _details(verb: Token, target: Token) -> Iterator[tuple[str, Detail]]:
    doers = [doer for doer in syntax.actors(verb) if doer is not target]
    if len(doers) == 1:
        yield from _doer(doers[0])
    for noun in syntax.objects_of(verb, *_DETAILS) + syntax.objects_of(target, "in", "with"):
        if noun.i < verb.i or not noun.is_noun or noun.dep == "conj":
            continue
        if ordinal := next((word for word in noun.kids("amod") if numbers.is_ordinal(word.low)), None):
            yield f"in which {noun.lemma}", Detail(frozenset({ordinal.low}), Span.over(noun.head, noun))
        elif lexicon.category(noun.lemma) in ("artifact", "object", "location"):
            words = frozenset(word.lemma for word in (noun, *noun.kids("compound")))
            link = syntax.first_conjunct(noun).head
            yield f"{_DETAILS[link.low]} ({link.low})", Detail(words, Span.over(link, noun))
    clause = Span.over(verb, verb.sentence.tokens[-1])
    if score := _SCORE.search(clause.text):
        at = Span(verb.passage, clause.start + score.start(), clause.start + score.end())
        yield "by what score", Detail(frozenset({str(sorted(re.findall(r"\d+", score[0])))}), at)


def _doer(doer: Token) -> Iterator[tuple[str, Detail]]:
    entity = doer.entity
    if (count := doer.child("nummod")) and (counted := numbers.number_at(count)):
        yield "by how many", Detail(frozenset({str(counted[0])}), Span.over(count, doer))
    elif entity and entity.is_named:
        yield "by whom", Detail(frozenset({entity.name}), syntax.phrase(doer), doer.sure, is_named=True)
    elif entity and entity.kind is Kind.PERSON and lexicon.is_a(entity.noun, "worker.1", most=2):
        yield "by whom", Detail(frozenset({entity.noun}), syntax.phrase(doer), doer.sure)
    elif doer.is_noun and lexicon.category(doer.lemma) in ("phenomenon", "event"):
        yield "by what", Detail(frozenset({doer.lemma}), syntax.phrase(doer))
