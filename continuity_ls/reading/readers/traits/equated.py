"""Whom a noun is said of."""

from itertools import takewhile

from continuity_ls.reading import syntax
from continuity_ls.reading.readers.traits.describing import is_possessive, listed, opener
from continuity_ls.reading.tokens import Token

_NAMING = ("named", "called")


def said_to_be(noun: Token) -> Token | None:
    """The word for whoever a noun says is one: "Ines is a vet", "Ines, 34, a vet", "her poodle Biscuit"."""
    first = syntax.first_conjunct(noun)
    if noun.word(1) in _NAMING:
        return _named_after(noun)
    if first.dep in ("attr", "acomp") and first.head.lemma in ("be", "become", "remain"):
        is_presented = any(word.low in ("here", "there") for word in first.head.children)
        if is_presented and not first.head.child("nsubj"):
            return _linked(noun) if noun.child("appos") else None
        return syntax.subject(first.head)
    if first.head.low == "as":
        return _acting_as(first.head)
    if noun.dep == "appos" and noun.head.tag == "NN" and noun.head.dep == "attr":
        return said_to_be(noun.head)
    if name := _named_after(noun):
        return name
    return None if _opens_a_clause(noun) else _named_before(noun) or _topic(noun) or _linked(noun)


def is_taken_for_granted(noun: Token) -> bool:
    """As in "Tom, the baker, did not come" and "her years as a judge", unlike "Tom was not a baker"."""
    first = syntax.first_conjunct(noun)
    if first.head.low == "as":
        return first.head.word(-1) in ("years", "career", "life", "job")
    is_asserted = first.dep in ("attr", "acomp") or (
        first.dep == "appos" and first.head.dep == "attr" and not first.head.is_named
    )
    return not (is_asserted or noun.passage.in_bible or noun.child("neg") or noun.word(-1) == "no")


def is_name(token: Token | None) -> bool:
    return bool(token and token.is_named and token.text[0].isupper())


def _acting_as(preposition: Token) -> Token | None:
    """As in "she works as", "her job as" and "As the vicar, she"."""
    previous = preposition.beside(-1)
    if previous is None or previous.low == "“":
        return syntax.subject(syntax.verb_of(preposition))
    if listed("working").isdisjoint((previous.lemma, preposition.head.lemma)):
        return None
    return previous.child("poss") or syntax.subject(syntax.verb_of(preposition))


def _named_after(noun: Token) -> Token | None:
    step = 2 if noun.word(1) in (",", "(") else 1
    if noun.word(step) in _NAMING:
        return _name_from(noun.beside(step + 1))
    name = _name_from(noun.beside(step))
    if name and step == 1:
        return name if name.dep != "nsubj" or noun.head is name else None
    is_enclosed = name and name.word(1) in (",", ".", ")", "") and name.word(2) not in ("and", "or")
    return name if name and is_enclosed and not name.quoted and name.dep != "conj" else None


def _name_from(start: Token | None) -> Token | None:
    """The head of a name that begins at a word."""
    while start and start.text[0].isupper() and not is_name(start):
        start = start.beside(1)
    return start if start and is_name(start) and start.tag[:3] != "PRP" and start.word(1) != "'s" else None


def _named_before(noun: Token) -> Token | None:
    """As in "Tom the baker", "Tom's a baker" and "Tom, 44, the village's baker"."""
    start = opener(noun)
    if start is None:
        return None
    if start.low in ("a", "an") and start.word(-1) == "'s":
        return start.beside(-2)
    if start.low == "the" and is_name(start.beside(-1)):
        return start.beside(-1) if noun.dep not in ("dobj", "attr") else None
    if start.tag == "POS":
        start = start.head.subtree()[0]
    comma = start.beside(-1) if start.tag in ("DT", "NNP") or is_possessive(start) else start
    if comma is None or comma.low not in (",", "(", "—") or _is_someone_else(noun, start):
        return None
    name = comma.beside(-3 if comma.word(-1).rstrip("s").isdigit() else -1)
    is_addressed = name is not None and name.quoted and name.word(-1) in ("“", ",")
    return name if is_name(name) and not is_addressed else None


def _is_someone_else(noun: Token, start: Token) -> bool:
    """Whether a noun after a name and a comma is next in a list, or has a part of its own in the sentence."""
    is_listed = (
        "and" in (noun.word(1), noun.word(2)) and bool(noun.child("conj")) and not noun.passage.in_bible
    )
    has_own_verb = noun.dep in ("nsubj", "poss") and noun.word(1) != ","
    return is_listed or has_own_verb or (start.low == "the" and noun.dep in ("nsubj", "conj", "dobj", "pobj"))


def _opens_a_clause(noun: Token) -> bool:
    """As in "what was told to Tom, the landlord now told Ada", where no comma closes an apposition."""
    later = (word for word in noun.sentence.tokens if word.i > noun.i)
    rest = takewhile(lambda word: word.text.isalpha() and word.tag[0] != "W" and word.dep != "nsubj", later)
    return (noun.word(-2), noun.word(-1)) == (",", "the") and any(word.tag == "VBD" for word in rest)


def _topic(noun: Token) -> Token | None:
    """In a note such as "41, vet, divorced", its subject."""
    start = opener(noun)
    is_item = start is not None and (start.low in (",", "a", "an") or start.is_supplied)
    is_listed = noun.dep not in ("pobj", "dobj", "poss", "compound")
    return noun.sentence.tokens[0] if is_about_topic(noun) and is_item and is_listed else None


def _linked(noun: Token) -> Token | None:
    """A noun in apposition that is already known to mean someone named."""
    name = _name_from(noun.beside(2)) if noun.word(1) == "," else None
    name = None if name and "and" in (name.word(1), name.word(2)) else name  # the next in a list
    is_hailed = noun.quoted and noun.word(-1) in ("a", "an")  # "never trust a banker, Tom"
    is_apposed = noun.dep in ("appos", "attr") or (name and name.entity == noun.entity and not is_hailed)
    return noun if is_apposed and noun.is_named else None


def is_about_topic(word: Token) -> bool:
    """Whether a word is in a fragment about a note's own subject, rather than its hair or its mother."""
    first = word.sentence.tokens[0]
    return first.is_supplied and (first.word(1) != "'s" or first.word(2) in listed("own_fields"))
