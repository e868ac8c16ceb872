"""Which thing a noun phrase is about, when the thing has no name.

"The ring" and "the gold ring" may be one; "the silver ring", "a second ring" and "the earring" are others.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache

from continuity_ls.reading import lexicon, qualities, syntax
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.tokens import Token

_DIMENSIONS = ("colour", "material", "stone", "side", "bearing", "position", "size")
_ANOTHER = lexicon.words("things", "another")
_UNSPECIFIC = lexicon.words("things", "unspecific")
_MEASURES = lexicon.words("things", "measures")
MAKES = lexicon.words("things", "makes") | lexicon.words("things", "models")
SURE_OWNER = 0.55  # an owner less sure than this tells nothing
_DEFINITE = ("the", "this", "that", "these", "those")


@dataclass(frozen=True, slots=True)
class Thing:
    """A thing as one phrase describes it."""

    noun: str  # a lemma
    name: str = ""  # its entity's name, if it has one of its own
    owner: str = ""  # an entity's name
    sort: frozenset[str] = frozenset()  # nouns that say which it is: the "wedding" of "wedding ring"
    marks: frozenset[str] = frozenset()  # other words that describe it: "gold", "old"
    is_plural: bool = False
    is_known: bool = True  # "the ring" or "her ring", but not "a ring"
    is_another: bool = False  # "a second ring", "her new ring"

    @property
    def label(self) -> str:
        """What to call it in a message: "Ines's wedding ring"."""
        whose = f"{self.owner}'s" if self.owner else "the"
        plural = "s" if self.is_plural and not self.noun.endswith("s") else ""
        return self.name or " ".join((whose, *sorted(self.sort), self.noun + plural))


def thing(token: Token) -> Thing | None:
    """What a noun, name or pronoun stands for. None for people, and for no thing in particular."""
    entity = token.entity
    is_common = any(child.i < token.i and not child.text.istitle() for child in token.children)
    if is_make(token) and (is_common or token.child("poss")) and (described := _described(token, token)):
        return replace(described, noun="vehicle", sort=frozenset(), marks=described.marks | {token.low})
    if entity and entity.kind is Kind.PERSON:
        return None
    if entity and entity.is_named:
        return Thing(entity.noun, entity.name, entity.owner)
    if not token.is_noun:
        is_plural = token.low in ("they", "them", "their")
        return Thing(entity.noun, owner=entity.owner, is_plural=is_plural) if entity else None
    if token.lemma in _MEASURES and (measured := syntax.objects_of(token, "of")):
        return _described(measured[0], token)
    return _described(token, token)


def thing_or_guess(token: Token) -> Thing | None:
    """As `thing`, and also for a noun that the parser has taken for something else."""
    if token.is_noun or token.entity or not is_mistagged(token):
        return thing(token)
    if _heads_a_phrase(token):
        return _described(token, token)
    opener, *marks = _lead(token)
    owner = opener.entity.name if opener.entity and opener.sure >= SURE_OWNER else ""
    words = frozenset(word.low for word in marks)
    return Thing(token.low, owner=owner, marks=words, is_another=not _ANOTHER.isdisjoint(words))


def is_mistagged(token: Token) -> bool:
    """Whether a word is a noun for all its tag, as "key" is in "the brass key melts"."""
    if token.is_noun or "noun" not in lexicon.parts(token.low):
        return False
    return _heads_a_phrase(token) or bool(_lead(token))


def _heads_a_phrase(word: Token) -> bool:
    return word.dep in ("nsubj", "dobj", "pobj") and word.child("det", "poss") is not None


def _lead(noun: Token) -> list[Token]:
    """The words from "the" or "her" up to a noun, if they only describe it."""
    words: list[Token] = []
    for word in filter(None, map(noun.beside, (-1, -2, -3))):
        words.insert(0, word)
        if word.low == "the" or word.tag == "PRP$":
            return words
        if not (word.tag == "JJ" or word.low == "only" or _is_quality(word.low)):
            break
    return []


def is_make(token: Token) -> bool:
    """Whether a word is a make or model of vehicle."""
    return token.low in MAKES and token.text[0].isupper()


def _described(noun: Token, determined: Token) -> Thing | None:
    determiner = determined.child("det")
    if determiner and determiner.low in _UNSPECIFIC:
        return None
    words = [word for word in (*syntax.modifiers(determined), *syntax.modifiers(noun)) if not word.entity]
    sort = frozenset(word.lemma for word in words if word.is_noun and not _is_quality(word.low))
    marks = frozenset(word.low for word in words if word.lemma not in sort)
    possessor = syntax.possessor(determined)
    article = determiner.low if determiner else ""
    return Thing(
        noun.lemma,
        owner=_owner(determined),
        sort=sort - _ANOTHER,
        marks=marks,
        is_plural=noun.is_plural and (noun.low != noun.lemma or noun.low.endswith("s")),
        is_known=bool(possessor) or article in _DEFINITE,
        is_another=not _ANOTHER.isdisjoint({article, *sort, *marks}),
    )


def _owner(noun: Token) -> str:
    whose = syntax.owner(noun)
    if whose and whose.entity:
        return whose.entity.name if whose.sure >= SURE_OWNER else ""
    return f"the {whose.lemma}" if whose and whose.is_noun and whose.child("det") else ""


def _is_quality(word: str) -> bool:
    return any(word in qualities.table(dimension) for dimension in _DIMENSIONS)


@cache
def _synonyms() -> dict[str, frozenset[str]]:
    found = defaultdict(set)
    for broader, listed in lexicon.data("things")["broader"].items():
        for narrower in listed.split():
            for above in (broader, *_above(broader)):
                found[above].add(narrower)
                found[narrower].add(above)
    return {noun: frozenset(others) for noun, others in found.items()}


def _above(noun: str) -> list[str]:
    tables = lexicon.data("things")["broader"].items()
    return [name for name, listed in tables if noun in listed.split()]


@cache
def broadest(noun: str) -> str:
    """The most general word for a thing: "vehicle" for "pickup"."""
    return next((broadest(above) for above in _above(noun)), noun)


def nouns_for(noun: str) -> frozenset[str]:
    """The lemmas by which a thing may be called again: a "pickup" may be "the truck"."""
    return _synonyms().get(noun, frozenset()) | {noun}


def sameness(first: Thing, later: Thing) -> float:
    """How well a later phrase fits a thing already met, from 0 (it is another) to 1 (it has its name).

    About 0.9 means that an owner or a telling word is shared, and 0.7 that only the noun is: then it is for
    the caller to ask how many such things the story holds.
    """
    if first.name and later.name:
        return float(first.name == later.name)
    if _is_different(first, later):
        return 0.0
    shares = [first.owner and first.owner == later.owner, first.sort & later.sort, first.marks & later.marks]
    fit = (0.7, 0.9, 0.95, 0.97)[sum(map(bool, shares))]
    if later.sort - first.sort:
        fit -= 0.15
    return fit if first.noun == later.noun else fit - 0.1


def _is_different(first: Thing, later: Thing) -> bool:
    return (
        later.noun not in nouns_for(first.noun)
        or not later.is_known
        or (later.is_another and not later.marks <= first.marks)
        or first.is_plural != later.is_plural
        or bool(first.owner and later.owner and first.owner != later.owner)
        or bool(first.sort and later.sort and first.sort.isdisjoint(later.sort))
        or any(qualities.clash(each, first.marks, later.marks) for each in _DIMENSIONS)
    )
