"""Which person or animal a word is about: who dies, whose hands they are, who is blind."""

from continuity_ls.reading import syntax
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.tokens import Token

_NEGATORS = frozenset({"no", "not", "never", "without", "nor", "neither", "nothing", "refuse", "unable"})
_DESCRIBED = 0.8


def bearers(word: Token, is_done_to: bool = False) -> list[Token]:
    """The living who do, have or are what a word says, or else to whom it is done."""
    found = _sufferers(word) if is_done_to else _holders(word)
    return [named for token in found if is_living(named := _named(token))]


def is_living(token: Token) -> bool:
    return token.entity is not None and token.entity.kind in (Kind.PERSON, Kind.ANIMAL)


def name_beside(noun: Token) -> Token | None:
    """The "Bess" of "her horse, Bess"."""
    return next((name for name in noun.kids("appos") if name.is_named), None)


def sureness(mention: Token) -> float:
    """The chance that a mention is the one it is taken for. Like descriptions agree whoever they mean."""
    is_described = mention.is_noun and mention.entity is not None and not mention.entity.is_named
    return _DESCRIBED if is_described else mention.sure


def is_denied(word: Token) -> bool:
    """Whether "no", "never" or the like stands shortly before a word, with no punctuation between."""
    for step in range(-1, -6, -1):
        before = word.beside(step)
        if before is None or before.text in (",", ";", ":", "—", "“", "and", "but"):
            break
        if before.lemma in _NEGATORS:
            return True
    return False


def _named(token: Token) -> Token:
    """The name in "her husband, Tom" and "Tom was her husband"."""
    if token.is_named:
        return token
    subjects = token.head.kids("nsubj") if token.dep == "attr" else ()
    return name_beside(token) or next((name for name in subjects if name.is_named), token)


def _sufferers(verb: Token) -> list[Token]:
    if not verb.is_verb:  # the parser takes "shoots" and "kills" for nouns
        return _just_after(verb) if verb.tag == "NNS" else []
    if found := syntax.patients(verb):
        return found
    is_participle = verb.word(1) in ("by", "in", "at", "on", "for", "during") and verb.tag in ("VBN", "VBD")
    return _subjects(verb) if is_participle else []


def _holders(word: Token) -> list[Token]:
    if (word.is_verb and word.dep != "amod") or (word.tag == "NNS" and word.dep in ("ROOT", "conj")):
        return _subjects(word)
    before = word.beside(-1)
    # The parser takes "Ada drown", in "she saw Ada drown", for one name.
    if before and is_living(before) and (before.is_supplied or before in word.kids("compound")):
        return [before]
    if word.dep in ("amod", "compound", "nmod") and word.i < word.head.i:
        return _holders(word.head) if word.head.dep == "attr" or not is_living(word.head) else [word.head]
    if word.is_noun and word.dep not in ("attr", "acomp", "oprd", "appos", "ROOT"):
        return _owners(word)
    return _described(word)


def _subjects(verb: Token) -> list[Token]:
    # In "he rises, bows and leaves" the parser may hang the first verb, with the subject, on the second.
    lead = next((first for first in verb.kids("ccomp", "parataxis") if first.i < verb.i), verb)
    found = syntax.subject(verb) or syntax.subject(lead)
    return syntax.conjuncts(found) if found else _just_before(verb)


def _owners(noun: Token) -> list[Token]:
    whose = syntax.owner(noun)
    if whose and (whose.dep == "poss" or (is_living(whose) and whose.dep != "dobj")):
        return [whose]
    if noun.word(1) == "of":
        return syntax.objects_of(noun, "of")
    doers = _subjects(syntax.verb_of(noun))[:1]
    return doers if not doers or doers[0].entity or doers[0].tag != "NNS" else _just_before(doers[0])


def _described(word: Token) -> list[Token]:
    """Whom a word is said of: "she was blind", "they found him dead", "Ada, deaf since birth"."""
    if own := word.child(*syntax.SUBJECTS, "poss"):
        return syntax.conjuncts(own)
    first = syntax.first_conjunct(word)
    head = first.head
    if head is first:
        return _subjects(head)
    if not head.is_verb:
        return [head] if is_living(head) and head.dep != "attr" else _holders(head)
    target = head.child("dobj")
    return [target] if target and target.i == first.i - 1 else _subjects(head)


def _just_before(word: Token) -> list[Token]:
    """Who is named just before a word, for when the parser has given it no subject."""
    earlier = (word.beside(step) for step in (-1, -2, -3))
    return [token for token in earlier if token and is_living(token) and token.dep != "poss"][:1]


def _just_after(word: Token) -> list[Token]:
    return [token for step in (1, 2) if (token := word.beside(step)) and is_living(token)][:1]
