"""Every colour, number or other word that a retelling may get wrong, with what it is said of.

Nothing is understood of them here. They are for `checks/swaps`, which compares the words around them.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import ClassVar

from continuity_ls.reading import lexicon, modes, numbers, qualities, syntax, things
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.traits import kinds
from continuity_ls.reading.tokens import Token

NUMBER, YEAR = "number", "year"
SORTS = ("colour", "material", NUMBER, YEAR, "weekday", "month", "species", "tree", "flower")
_QUALITIES = {"colour": "colour", "material": "material", "stone": "material"}
CALENDAR = {"weekdays": "weekday", "months": "month"}
# These are compared only when said of one noun.
_ATTACHED = frozenset({NUMBER, *_QUALITIES.values()})
_LEADING = ("nummod", "amod", "compound", "nmod", "npadvmod")
_CHANGEABLE, _VAGUE = (lexicon.words("particulars", name) for name in ("changeable", "vague"))
_ALIKE = lexicon.groups("particulars", "alike")
_FINISHING, _MAKING = ("paint", "dye", "stain"), ("make", "build", "carve")
_YEARS = range(1500, 2200)


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Particular(Claim):
    """Its aspect is its sort. Its subject is the word that it is attached to, or "" if that may vary."""

    is_fact: ClassVar[bool] = False
    is_slight: ClassVar[bool] = True

    families: frozenset[str]
    noun: Token  # what it is said of, or else itself

    def agrees(self, other: "Particular") -> bool:
        return not self.families.isdisjoint(other.families)


@cache
def _sorts() -> dict[str, dict[str, frozenset[str]]]:
    """Each word, with its families in each of its sorts."""
    found: defaultdict[str, dict[str, frozenset[str]]] = defaultdict(dict)
    tables = [(sort, qualities.table(name)) for name, sort in _QUALITIES.items()]
    tables += [("species", kinds.table("species"))]
    for name, sort in CALENDAR.items():
        tables += [(sort, {word.lower(): frozenset({word})}) for word in lexicon.words("calendar", name)]
    for sort, listed in lexicon.data("particulars")["rivals"].items():
        tables += [(sort, dict.fromkeys(each.split("/"), frozenset({each}))) for each in listed.split()]
    for sort, table in tables:
        for word, families in table.items():
            found[word][sort] = found[word].get(sort, frozenset()) | families
    return dict(found)


@reads(lambda lemma: lemma in _sorts())
def listed(word: Token) -> Iterator[Claim]:
    if word.is_verb or word.tag == "MD":
        return
    is_capitalised = word.text.istitle()
    for sort, families in _sorts()[word.lemma].items():
        is_in_a_name = is_capitalised and (word.tag[:3] == "NNP" or word.word(-1) not in ("", "“"))
        fits = is_capitalised if sort in CALENDAR.values() else not is_in_a_name
        if fits and (word.is_noun or sort in _QUALITIES.values()):
            yield from _particular(sort, [word], word.lemma, families)


@reads(numbers.is_number)
def number(word: Token) -> Iterator[Claim]:
    value, words = (word.low != "one" and numbers.number_at(word)) or (0, [word])
    if value > 1 and word is words[-1] and not numbers.is_ordinal(word.low):
        sort = YEAR if word.low.isdigit() and value in _YEARS else NUMBER
        yield from _particular(sort, words, f"{value:g}", frozenset({f"{value:g}"}))


def _particular(sort: str, words: list[Token], value: str, families: frozenset[str]) -> Iterator[Claim]:
    word = words[-1]
    if word.passage.in_bible:
        return
    noun = _said_of(syntax.first_conjunct(syntax.head_of(words)))
    subject = things.broadest(_plain(noun)) if noun and sort in _ATTACHED else ""
    subject = _ALIKE.get(subject, subject)
    is_telling = subject not in _VAGUE and not (sort == "colour" and subject in _CHANGEABLE)
    if is_telling and (subject or sort not in _ATTACHED):
        span, stance = Span.over(*words), modes.stance(word)
        yield Particular(
            subject=subject,
            aspect=sort,
            value=value,
            token=word,
            span=span,
            stance=stance,
            families=families,
            noun=noun or word,
        )


def _said_of(word: Token) -> Token | None:
    """As in "the red van", "the van was red" and "a van of red"."""
    if word.dep in _LEADING and word.head.i > word.i:
        noun = word.head
        while noun.dep in ("compound", "nmod") and noun.head.i > noun.i:
            noun = noun.head
        if any(each.tag in ("DT", "PRP$") for each in word.passage.tokens[word.i : noun.i]):
            return None
        return noun if noun.is_noun or noun.low.endswith(("ed", "clock")) else _said_of(noun)
    if word.dep in ("acomp", "attr") and word.head.lemma == "be":
        subject = syntax.subject(word.head)
        return subject if subject and subject.is_noun and word.tag != "CD" else None  # that is an age
    if word.dep == "oprd" and word.head.lemma in _FINISHING:
        return _done_to(word.head)
    if word.dep != "pobj" or word.head.low != "of":
        return None
    whole = word.head.head
    return whole if whole.is_noun else _done_to(whole) if whole.lemma in _MAKING else None


def _done_to(verb: Token) -> Token | None:
    """As in "a van painted red" and "the van was made of tin"."""
    noun = verb.head if verb.dep == "acl" else syntax.subject(verb) if syntax.is_passive(verb) else None
    return noun if noun and noun.is_noun else None


def _plain(noun: Token) -> str:
    """ "Beard", also for "bearded"."""
    stems = (noun.low[:-cut] for cut in (2, 1, 3)) if noun.low.endswith("ed") and not noun.is_noun else ()
    return next((stem for stem in stems if lexicon.senses(stem)), noun.lemma)
