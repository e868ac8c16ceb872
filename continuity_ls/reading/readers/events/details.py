"""The details in which two tellings of one deed may differ: who, where, with what, how and how many."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from continuity_ls.reading import lexicon, numbers, syntax
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.events.tellings import Telling, listed
from continuity_ls.reading.readers.places.sites import is_site
from continuity_ls.reading.tokens import Token

WHO, CAUSE, DOERS, HOW = "who", "what caused it", "how many did it", "how"
WHERE = "where"
_SCORE = re.compile(r"\b\d{1,3} ?[-–] ?\d{1,3}\b")
_QUESTIONS = lexicon.groups("events", "questions")
_MEANS = lexicon.groups("events", "means")
_CONCRETE = ("artifact", "object", "location", "substance", "food", "plant")


class Sort(Enum):
    """What an answer is, which says how surely two different words mean two different answers."""

    NAME = auto()
    ROLE = auto()
    NOUN = auto()
    NUMBER = auto()


@dataclass(frozen=True, slots=True)
class Detail:
    """One answer to "who?", "where?" or "how many?"."""

    words: frozenset[str]
    span: Span
    sort: Sort = Sort.NOUN
    sure: float = 1.0

    @property
    def text(self) -> str:
        """As it would stand in the middle of a sentence."""
        if self.sort is Sort.NAME:
            return min(self.words)
        text = self.span.text
        return text[:1].lower() + text[1:] if text.split()[0].lower() in listed("openers") else text


def details(told: Telling) -> dict[str, list[Detail]]:
    """Each question that a telling answers, with its answers."""
    found: dict[str, list[Detail]] = {}
    for question, detail in (*_doers(told), *_figures(told), *_circumstances(told)):
        if detail.span.text:
            found.setdefault(question, []).append(detail)
    return found


def _actors(told: Telling) -> list[Token]:
    nearest = [word for word in told.verb.kids("nsubj")[-1:] if word.tag not in ("WP", "WDT")]
    actors = syntax.conjuncts(nearest[0]) if nearest else syntax.actors(told.verb)
    return [_meant(doer) for doer in actors if doer is not told.target]


def _meant(doer: Token) -> Token:
    """Who is meant by "the one" in "she was the one who", and by "a neighbour, Mrs Lund"."""
    if doer.tag in ("WP", "WDT") and (before := doer.beside(-1)):
        doer = before
    if doer.dep == "attr" and (subject := syntax.subject(doer.head)) and subject.low != "it":
        return subject
    if doer.dep == "pobj" and doer.head.low == "as":
        return syntax.subject(doer.head.head) or doer
    return next((name for name in doer.subtree() if name.dep == "appos" and name.is_named), doer)


def _doers(told: Telling) -> Iterator[tuple[str, Detail]]:
    for doer in _actors(told):
        entity, span = doer.entity, syntax.phrase(doer)
        noun = doer.lemma if doer.is_noun else entity.noun if entity else ""
        if count := _count(doer):
            yield DOERS, count
        elif entity and entity.is_named:
            yield WHO, Detail(frozenset({entity.name}), span, Sort.NAME, doer.sure)
        elif noun in listed("forces") or lexicon.category(noun) in ("phenomenon", "event"):
            yield CAUSE, Detail(frozenset({_MEANS.get(noun, noun)}), span)
        elif _is_a_role(doer, noun):
            yield WHO, Detail(frozenset({noun}), span, Sort.ROLE, 1.0 if doer.is_noun else doer.sure)


def _is_a_role(doer: Token, noun: str) -> bool:
    is_living = lexicon.category(noun) in ("person", "animal") or bool(
        doer.entity and doer.entity.kind is Kind.PERSON
    )
    return is_living and not doer.is_plural and noun not in listed("anyone")


def _count(noun: Token) -> Detail | None:
    number = noun if noun.tag == "CD" and noun.low != "one" else noun.child("nummod")
    counted = number and not number.child("quantmod", "advmod") and numbers.number_at(number)
    return (
        Detail(frozenset({str(counted[0])}), Span.over(*counted[1], noun), Sort.NUMBER) if counted else None
    )


def _figures(told: Telling) -> Iterator[tuple[str, Detail]]:
    verb = told.verb
    if count := _count(told.target):
        yield "how many", count
    for word in verb.children:
        if word.low == "twice":
            yield "how often", Detail(frozenset({str(2.0)}), Span.over(word), Sort.NUMBER)
        elif word.lemma == "time" and (count := _count(word)):
            yield "how often", count
    rest = Span.over(verb, verb.sentence.tokens[-1])
    if score := _SCORE.search(rest.text):
        at = Span(verb.passage, rest.start + score.start(), rest.start + score.end())
        yield "what score", Detail(frozenset({str(sorted(re.findall(r"\d+", score[0])))}), at, Sort.NUMBER)


def _circumstances(told: Telling) -> Iterator[tuple[str, Detail]]:
    verb, target = told.verb, told.target
    links = [*verb.kids("prep"), *(target.kids("prep") if target.i > verb.i else ())]
    for link in (link for link in links if link.i > verb.i):
        if link.low == "by" and (way := link.child("pcomp")):
            words = frozenset(word.lemma for word in way.subtree() if word.is_noun or word.is_verb)
            yield HOW, Detail(words, Span.over(link, *way.subtree()[: len(words) + 3]))
        elif noun := link.child("pobj"):
            yield from _circumstance(link, noun)
    if verb.dep == "relcl" and any(word.low == "where" for word in verb.children):
        yield WHERE + _scale(verb.head), Detail(_nouns(verb.head), syntax.phrase(verb.head))


def _circumstance(link: Token, noun: Token) -> Iterator[tuple[str, Detail]]:
    span = Span.over(link, noun)
    if ordinal := next((word for word in noun.kids("amod") if numbers.is_ordinal(word.low)), None):
        yield f"which {noun.lemma}", Detail(frozenset({ordinal.low}), span, Sort.NUMBER)
    elif link.low == "by" and (count := _count(noun)):
        yield (
            "by how much",
            Detail(frozenset({f"{min(count.words)} {noun.lemma}"}), span, Sort.NUMBER),
        )
    elif link.low in ("by", "on", "in") and noun.lemma in listed("conveyances"):
        yield "by what means", Detail(frozenset({noun.lemma}), span)
    elif link.low in _QUESTIONS and noun.is_noun and noun.lemma not in listed("idioms"):
        is_place = noun.is_named and noun.entity is not None and noun.entity.kind is Kind.PLACE
        if is_place:
            yield f"{_QUESTIONS[link.low]}, by name", Detail(_nouns(noun), span)
        elif lexicon.category(noun.lemma) in _CONCRETE or lexicon.is_a(noun.lemma, "artifact", most=2):
            question = _QUESTIONS[link.low]
            yield question + _scale(noun) * (question == WHERE), Detail(_nouns(noun), span)
        elif lexicon.category(noun.lemma) == "body" and link.low in ("in", "through"):
            yield "where on the body", Detail(_nouns(noun), span)
        elif link.low in ("in", "from") and noun.lemma in listed("mishaps"):
            yield "in what mishap", Detail(_nouns(noun), span)


def _scale(noun: Token) -> str:
    """ "On the table" and "in the library" answer different questions."""
    return ", at large" if is_site(noun.lemma) or lexicon.category(noun.lemma) != "artifact" else ""


def _nouns(noun: Token) -> frozenset[str]:
    """A noun with those that hang from it: "the porch of the church" is at the church too."""
    return frozenset(word.lemma for word in noun.subtree() if word.is_noun)
