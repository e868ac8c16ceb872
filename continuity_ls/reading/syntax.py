"""Questions that every reader asks of a parse: who does it, to what, and whose is it."""

from continuity_ls.reading import lexicon
from continuity_ls.reading.passages import Span
from continuity_ls.reading.tokens import Token

SUBJECTS = ("nsubj", "nsubjpass")
_MODIFIERS = ("amod", "compound", "nmod", "nummod", "npadvmod", "advmod")
_CLAUSES = frozenset({"advcl", "relcl", "ccomp", "parataxis", "conj", "cc"})
_WEARING = lexicon.words("grammar", "having")


def verb_of(token: Token) -> Token:
    """The verb of the clause that a word is in, or the sentence's root if there is none."""
    while token.head is not token and not (token.is_verb and token.dep not in ("aux", "auxpass", "amod")):
        token = token.head
    return token


def first_conjunct(token: Token) -> Token:
    while token.dep == "conj":
        token = token.head
    return token


def conjuncts(token: Token) -> list[Token]:
    """A word and those joined after it: "hat", in "hat, coat and gloves", gives all three."""
    found = [token]
    for each in found:
        found += each.kids("conj")
    return found


def subject(verb: Token) -> Token | None:
    """A verb's grammatical subject, also where it is shared with or implied by another clause."""
    # The parser sometimes hangs the subject from the auxiliary.
    found = next(filter(None, (word.child(*SUBJECTS) for word in (verb, *verb.kids("aux")))), None)
    if verb.dep in ("relcl", "acl") and (found is None or found.tag in ("WP", "WDT")):
        return verb.head
    if found or verb.head is verb:
        return found
    if verb.dep == "xcomp":
        return verb.head.child("dobj") or subject(verb.head)
    if verb.dep == "pcomp":
        return subject(verb_of(verb.head))
    return subject(verb.head) if verb.dep in ("conj", "advcl", "dep", "acomp", "ccomp") else None


def is_passive(verb: Token) -> bool:
    if verb.child("auxpass", "nsubjpass"):
        return True
    if verb.tag != "VBN" or verb.child("aux", "dobj"):
        return False
    return is_passive(verb.head) if verb.dep == "conj" else verb.dep in ("acl", "advcl")


def actors(verb: Token) -> list[Token]:
    """Those who do it: an active verb's subjects, or a passive's "by" phrase."""
    if is_passive(verb):
        by = verb.child("agent")
        found = by.child("pobj") if by else None
    else:
        found = subject(verb)
    return conjuncts(found) if found else []


def patients(verb: Token) -> list[Token]:
    """Those that it is done to: an active verb's objects, or a passive's subjects."""
    found = subject(verb) if is_passive(verb) else verb.child("dobj")
    return conjuncts(found) if found else []


def objects_of(token: Token, *prepositions: str) -> list[Token]:
    """The nouns that hang from a word by the given prepositions, or by any if none is given."""
    return [
        noun
        for prep in token.kids("prep", "dative", "agent")
        if not prepositions or prep.low in prepositions
        for first in prep.kids("pobj")
        for noun in conjuncts(first)
    ]


def particle(verb: Token) -> str:
    found = verb.child("prt")
    return found.low if found else ""


def auxiliaries(verb: Token) -> list[Token]:
    """A verb's own auxiliaries, or those that it shares: "had" in "had come and gone"."""
    own = verb.kids("aux", "auxpass")
    shares = not own and verb.dep == "conj" and not verb.child(*SUBJECTS) and verb.tag not in ("VBD", "VBZ")
    return auxiliaries(verb.head) if shares else own


def finite(verb: Token) -> Token:
    """The word that carries a verb's tense: its first auxiliary, or else itself."""
    return next(iter(auxiliaries(verb)), verb)


def possessor(noun: Token) -> Token | None:
    """The "her" of "her coat", also across "her hat and coat"."""
    own = noun.child("poss")
    if own or noun.dep != "conj" or noun.child("det"):
        return own
    return possessor(noun.head)


def owner(noun: Token) -> Token | None:
    """Whose it is: "her eyes", "she had eyes", "a girl with eyes", "the eyes of the girl"."""
    if found := possessor(noun):
        return found
    if found := next((of for of in objects_of(noun, "of") if of.entity), None):
        return found
    first = first_conjunct(noun)
    if first.dep == "dobj" and first.head.lemma in _WEARING:
        return subject(first.head)
    if first.dep == "pobj" and first.head.low == "with":
        holder = first.head.head
        if holder.dep in ("attr", "acomp"):
            holder = holder.head
        if holder.lemma == "be":
            return subject(holder)
        if holder.is_noun:
            return holder.head if holder.dep == "appos" and not holder.entity else holder
    return None


def is_indefinite(noun: Token) -> bool:
    return any(article.low in ("a", "an") for article in noun.kids("det"))


def modifiers(noun: Token) -> list[Token]:
    """The words before a noun that describe it, in order: "very", "dark", "blue"."""
    found = [child for child in noun.kids(*_MODIFIERS) if child.i < noun.i]
    for word in found:
        found += word.kids(*_MODIFIERS, "conj")
    return sorted(found, key=lambda token: token.i)


def complements(noun: Token) -> list[Token]:
    """What a subject is said to be: "grey" in "her eyes were grey" and "her eyes, which were grey"."""
    verbs = [verb for verb in noun.kids("relcl") if subject(verb) is noun]
    if noun.dep in SUBJECTS:
        verbs.append(noun.head)
    said = (word for verb in verbs if verb.lemma == "be" for word in verb.kids("acomp", "attr"))
    return [each for word in said for each in conjuncts(word)]


def head_of(words: list[Token] | tuple[Token, ...]) -> Token:
    """The word that a phrase hangs by."""
    inside = range(words[0].i, words[-1].i + 1)
    return next(
        word for word in (words[-1], *words[-1].ancestors()) if word.head.i not in inside or word.head is word
    )


def phrase(noun: Token) -> Span:
    """A noun with the words that lead up to it: "her long grey coat"."""
    return Span.over(noun, *(w for child in noun.children if child.i < noun.i for w in _words(child)))


def clause(token: Token) -> Span:
    """The clause around a word, without the clauses that hang from it."""
    found = [verb_of(token)]
    for word in found:
        found += (child for child in word.children if not (child.dep in _CLAUSES and child.is_verb))
    return Span.over(token, *(word for word in found if word.dep not in ("punct", "cc")))


def _words(token: Token) -> list[Token]:
    return [word for word in token.subtree() if word.dep != "punct"]
