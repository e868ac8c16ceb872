"""How many of something there are in all: "has three masts", "all seven towers", "Gates: 3"."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

from continuity_ls.reading import lexicon, numbers, syntax, things
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.readers.traits.describing import before, is_possessive, listed
from continuity_ls.reading.readers.traits.trait import Detail, Reading, Trait
from continuity_ls.reading.things import Thing
from continuity_ls.reading.tokens import Token

PERSON = "person"
PARTY = "party"  # the narrator and those with them
_ENDINGS: dict[str, str] = lexicon.data("traits")["counted_endings"]
_SYNONYMS = lexicon.groups("traits", "counted")
_UNCOUNTED = ("time", "quantity", "possession", "act", "event", "cognition", "attribute", "relation")


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Tally(Trait):
    """A count of the things that its subject is the noun for."""

    is_fact: ClassVar[bool] = False

    number: int
    holder: Thing | None  # whoever or whatever has them
    sort: frozenset[str]  # the "guest" of "guest rooms"
    is_whole: bool  # put as all that there are, rather than as some
    is_exact: bool  # "exactly six", "there were six"
    is_all: bool  # "all six", which takes the number as known
    is_remainder: bool  # "three matches left"

    def in_place_of(self, old: str) -> str:
        return numbers.spell(self.number, like=old)


class _Counted(NamedTuple):
    noun: Token
    holder: Token | None
    is_whole: bool
    is_given: bool = False


@reads(numbers.is_number)
def count(word: Token) -> Iterator[Claim]:
    found = numbers.number_at(word)
    if not found or word is not found[1][-1] or numbers.is_ordinal(word.low) or _is_rough(found[1]):
        return
    number, words = int(found[0]), found[1]
    if words[0].word(-1) == "a" and not words[0].low.isdigit():
        words = [words[0].beside(-1) or words[0], *words]
    if number > 1 and (counted := _counted(words)) and _is_countable(counted.noun):
        yield from _claims(number, words, counted)


def _is_rough(words: list[Token]) -> bool:
    rough = listed("roughly")
    return words[0].word(-1) in rough or words[-1].word(1) in rough or words[0].word(-2) in ("over", "about")


def _counted(words: list[Token]) -> _Counted | None:
    first, last = words[0], words[-1]
    following = last.beside(2)
    if last.word(1) == "-":
        return _compound(following) if following and following.low in _ENDINGS else None
    if last.word(1) == "of":
        return _out_of(first, last)
    if noun := _plural_after(last):
        groups = [group for group in syntax.objects_of(noun, "of") if group.lemma in listed("companies")]
        if groups and noun.lemma == "member" and first.word(-1) in ("all", "the"):
            return _Counted(groups[0], _holder(groups[0]), is_whole=True, is_given=True)
        return _determined(first, noun)
    if first.word(-1) == "of" and (group := first.beside(-2)) and group.lemma in listed("companies"):
        return _Counted(group, _holder(group), is_whole=True)
    label = first.head.child("nsubj") if first.head.lemma == "be" else None
    if label and label.is_supplied and (label.is_plural or label.lemma in listed("companies")):
        return _Counted(label, label.child("poss"), is_whole=True)
    return None


def _out_of(first: Token, last: Token) -> _Counted | None:
    """As in "all five of her geese", "all five of them" and "there were five of us"."""
    pronoun, is_all = last.beside(2), first.word(-1) == "all"
    if pronoun and pronoun.low == "us":
        is_told = is_all or (_is_exact(first) and pronoun.word(1) not in ("who", "left"))
        return _Counted(pronoun, None, True, is_all) if is_told and not pronoun.quoted else None
    if pronoun and pronoun.low == "them":
        is_of_things = pronoun.entity is not None and not pronoun.entity.is_named
        return _Counted(pronoun, None, True, True) if is_all and is_of_things else None
    noun = _plural_after(last.beside(1), through_owner=True)
    return _Counted(noun, _holder(noun), True, True) if noun and is_all else None


def _is_exact(number: Token) -> bool:
    """Whether a count is put as the full one: "exactly six", "there were six"."""
    is_there = number.word(-2) == "there" and number.word(-1) in ("are", "were")
    return is_there or number.word(-1) in ("exactly", "precisely")


def _plural_after(start: Token | None, through_owner: bool = False) -> Token | None:
    for step in range(1, 8 if through_owner else 5):
        word = start.beside(step) if start else None
        if word is None or (word.tag in ("IN", "CC", "CD", ".", ",", "TO") or word.lemma == "be"):
            return None
        is_plural = word.is_plural or (word.tag == "VBZ" and "noun" in lexicon.parts(word.low))
        if is_plural and word.word(1) not in ("'s", "'") and word.dep != "compound":
            return word
        if not through_owner and word.tag in ("DT", "PRP", "PRP$", "VBD", "POS"):
            return None
    return None


def _determined(first: Token, noun: Token) -> _Counted:
    """A number before its noun: "her five ducklings", "all five ducklings", "had five ducklings"."""
    start = first.beside(-1)
    if start and (is_possessive(start) or (start.low == "her" and start.dep != "dative")):
        return _Counted(noun, start.head if start.tag == "POS" else start, is_whole=True, is_given=True)
    whose = _holder(noun)
    is_definite = first.word(-1) in ("all", "the")
    is_had = whose is not None and not syntax.objects_of(noun, "of")
    return _Counted(
        noun, whose, is_definite or is_had or noun.passage.in_bible or noun.word(1) == "left", is_definite
    )


def _holder(noun: Token) -> Token | None:
    wholes = (whole for whole in syntax.objects_of(noun, "of") if whole.child("det", "poss"))
    if found := syntax.owner(noun) or next(wholes, None):
        name = found.beside(1)
        return name if name and name.entity and name.tag == "NNP" else found
    first = syntax.first_conjunct(noun)
    verb = first.head
    if first.dep == "dobj" and verb.lemma in listed("containing"):
        return syntax.subject(verb)
    if first.head.low == "of" and first.head.head.is_noun:
        return first.head.head
    is_there = verb.child("expl") is not None
    return next(iter(syntax.objects_of(noun, "in", "on", "to")), None) if is_there else None


def _compound(ending: Token) -> _Counted | None:
    """As in "a three-masted schooner"."""
    ahead = (ending.beside(step) for step in range(1, 4))
    whole = next((word for word in ahead if word and word.is_noun and word.dep != "compound"), None)
    if whole and whole.dep == "attr":
        whole = syntax.subject(whole.head)
    return _Counted(ending, whole, is_whole=True) if whole and not whole.is_plural else None


def _noun(token: Token) -> str:
    if token.low == "us":
        return PARTY
    if token.low == "them" and token.entity:
        return _SYNONYMS.get(token.entity.noun, token.entity.noun)
    noun = _ENDINGS.get(token.low) or lexicon.lemma(token.low, "NNS")
    return _SYNONYMS.get(noun, noun)


def _is_countable(token: Token) -> bool:
    """Kin, ages, distances and sums have their own checks."""
    noun = _noun(token)
    if noun in listed("fixtures") or token.low == "us":
        return True
    is_kin = lexicon.is_a(noun, "relative") or noun in listed("uncounted")
    return not is_kin and lexicon.category(noun) not in _UNCOUNTED


def _claims(number: int, words: list[Token], counted: _Counted) -> Iterator[Claim]:
    noun, whose = counted.noun, counted.holder
    described = [word for word in before(noun) if word.i > words[-1].i and word.low != "-"]
    if not listed("partial").isdisjoint((words[0].word(-1), noun.word(1), *(w.low for w in described))):
        return
    plural = _plural(noun)
    holder = _as_thing(whose)
    holder = holder and replace(holder, sort=holder.sort - {noun.lemma})  # "a six-storey house"
    name = holder.label if holder else ""
    tally = Tally(
        subject=_noun(noun),
        aspect="number",
        value=str(number),
        dimension="count",
        families=frozenset({str(number)}),
        lead=f"{name} has" if name else "there are",
        worded=f"{numbers.spell(number)} {plural}",
        sure=whose.sure if whose and whose.entity else 1.0,
        number=number,
        holder=holder,
        is_remainder=noun.word(1) in ("left", "remaining"),
        sort=frozenset(word.lemma for word in described if word.is_noun),
        is_whole=counted.is_whole,
        is_exact=_is_exact(words[0]),
        is_all=words[0].word(-1) == "all",
        **Reading(words, noun, counted.is_given, is_literal=words[0].low != "both").source,
    )
    yield tally
    if tally.in_bible and name:
        yield Detail.of(tally, name, plural)


def _plural(noun: Token) -> str:
    """What follows the number in a message."""
    if noun.tag == "PRP" or noun.low == "us":
        return f"of {noun.low}"
    return noun.low if noun.is_plural else f"{_noun(noun)}s" if noun.low in _ENDINGS else f"in its {noun.low}"


def _as_thing(whose: Token | None) -> Thing | None:
    if whose and whose.entity and whose.entity.kind is Kind.PERSON:
        return Thing(PERSON, name=whose.entity.name)
    if whose and whose.low in ("we", "our"):
        return Thing(PERSON, name="the household")
    return things.thing(whose) if whose else None


@reads({"both"})
def pair(word: Token) -> Iterator[Claim]:
    """To speak of "both of the ship's masts" is to give it two."""
    noun = _plural_after(word.beside(1) if word.word(1) == "of" else word, through_owner=True)
    if noun and _noun(noun) in listed("fixtures") and (whose := _holder(noun)):
        yield from _claims(2, [word], _Counted(noun, whose, is_whole=True, is_given=True))
