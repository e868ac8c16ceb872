"""Phrases that a sentence says are the same: "her cat, Biscuit", "Ines is the pilot"."""

from collections.abc import Iterator, Sequence

from continuity_ls.reading import lexicon
from continuity_ls.reading.identity.nouns import LIVING, kind_of, listed
from continuity_ls.reading.syntax import SUBJECTS
from continuity_ls.reading.tokens import Token

_NAMING_VERBS = ("name", "call", "christen")
_LONGEST_ASIDE = 7  # words


def apposed_nouns(name: Sequence[Token], head: Token) -> list[Token]:
    """The nouns that stand beside a name, or that it is given to. The parser misses many, so look too."""
    found = [child for child in head.kids("appos") if _is_apposed(child)]
    if head.dep == "appos" and _is_apposed(head):
        found.append(head.head)
    before = name[0].beside(-1)
    if before and is_singular_noun(before) and _is_sort(before, name):
        is_clause_end = (
            head.dep in SUBJECTS and head.head.dep in ("relcl", "ccomp") and head.head.head is before
        )
        found += [] if is_clause_end else [before]
    if before and before.lemma in _NAMING_VERBS and before.tag != "VBZ" and (named := before.beside(-1)):
        found += before.kids("nsubjpass") or [named]
    if before and before.text == "," and name[-1].word(1) in (",", ".") and (noun := before.beside(-1)):
        is_relative = noun.child("poss") and kind_of(noun.lemma) in LIVING and head.dep != "conj"
        found += [noun] if is_relative and not head.quoted and not head.child("conj") else []
    if (
        not head.quoted
        and name[-1].word(1) == ","
        and name[-1].word(2) in ("his", "her", "my", "their", "our")
    ):
        found += _between_commas(name[-1])
    if not head.quoted and name[-1].word(2)[:1].isdigit():
        found += _after_aside(name[-1])
    return [noun for noun in dict.fromkeys(found) if is_singular_noun(noun) and noun.text.islower()]


def is_singular_noun(token: Token) -> bool:
    """The tagger takes "schooner" and "terrier" for adjectives."""
    return token.tag in ("NN", "NNP") or (token.tag in ("JJ", "JJR", "VBG") and _is_only_noun(token.low))


def _is_only_noun(word: str) -> bool:
    return lexicon.parts(word) == {"noun"} or word in listed("animals")


def _is_sort(noun: Token, name: Sequence[Token]) -> bool:
    """Whether the noun before a name says what it is: "the sloop Tern", but not "his silver Volvo"."""
    return kind_of(noun.lemma) in LIVING or (noun.head in name and "adj" not in lexicon.parts(noun.low))


def _is_apposed(token: Token) -> bool:
    """The parser also hangs the items of a list on its first."""
    is_listed = token.child("conj") and (token.tag == token.head.tag or _is_the(token.head) or _is_the(token))
    return token.quoted == token.head.quoted and not is_listed and token.head.dep != "appos"


def _is_the(noun: Token) -> bool:
    """A bare "the doctor" beside a name, with more to follow, is likelier someone else."""
    return noun.word(-1) == "the" and not noun.child("prep", "relcl")


def _between_commas(last: Token) -> list[Token]:
    """The noun in "Treacle, her brown gelding, stood still"."""
    words = [word for step in range(3, 7) if (word := last.beside(step))]
    noun = next((word for word in words if word.word(1) in (",", ".")), None)
    is_clause = noun and any(word.tag in ("VBD", "IN", "CC") for word in words if word.i < noun.i)
    return [noun] if noun and not is_clause and kind_of(noun.low) in LIVING else []


def _after_aside(last: Token) -> list[Token]:
    """The noun in "ANA (41), a tired pilot, waits" and "Ana, 41, a pilot"."""
    words = [word for step in range(1, 5 + _LONGEST_ASIDE) if (word := last.beside(step))]
    start = next((at for at, word in enumerate(words) if word.low in ("a", "an", "the")), 0)
    aside = words[:start]
    if not aside or any(word.is_verb for word in aside):
        return []
    noun = words[start].head
    noun = noun.head if noun.dep == "poss" else noun
    return [noun] if aside[-1].text == "," and kind_of(noun.lemma) in LIVING else []


def predicates(token: Token) -> Iterator[Token]:
    """What a subject is said to be, or the subject that a name is said to be."""
    verb = token.head
    if token.dep in SUBJECTS and verb.lemma == "work":
        yield from (noun for word in verb.kids("prep") if word.low == "as" for noun in word.kids("pobj"))
    if verb.lemma != "be" or not _is_asserted(verb):
        return
    if token.dep in ("attr", "acomp"):
        yield from verb.kids("nsubj")
    elif token.dep in SUBJECTS:
        found = verb.kids("attr", "acomp", "npadvmod")
        for noun in found:
            found += noun.kids("appos", "conj")
        yield from found


def _is_asserted(verb: Token) -> bool:
    is_open = verb.child("neg", "mark") or any(aux.tag == "MD" for aux in verb.kids("aux"))
    return not is_open and "?" not in verb.sentence.lemmas


def is_predicate(noun: Token) -> bool:
    """Whether it says what someone is, rather than bringing someone in."""
    while noun.dep in ("appos", "conj") and noun.head.is_noun and noun.head.tag != "NNP":
        noun = noun.head
    if noun.dep == "oprd" or (noun.dep == "pobj" and noun.head.low == "as" and noun.head.head.is_verb):
        return True
    subject = noun.head.child("nsubj") if noun.dep == "attr" else None
    return subject is not None and subject.low not in ("it", "there", "one", "other", "this", "that")
