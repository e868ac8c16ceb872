"""Whose trait it is."""

from typing import NamedTuple

from continuity_ls.reading import lexicon, syntax
from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.readers.traits.describing import before, opener
from continuity_ls.reading.tokens import Token

_ONE_EACH = lexicon.words("traits", "one_each")
_OWN_FIELDS = lexicon.words("traits", "own_fields")
_ANYONE = lexicon.words("identity", "general") | lexicon.words("identity", "general_animals")
_NAMELESS = 0.7  # the chance that two phrases such as "the porter" mean one person


class Bearer(NamedTuple):
    entity: Entity
    sure: float

    @property
    def name(self) -> str:
        return self.entity.name


def bearer(token: Token | None) -> Bearer | None:
    """The one individual that a word stands for, or is said to be."""
    if token is None:
        return None
    if token.is_supplied and token.low in _OWN_FIELDS:
        return bearer(token.child("poss"))
    for each in (token, said_to_be(token) if token.is_noun and not _is_name(token) else None):
        if each and each.entity and each.entity.is_named:
            return Bearer(each.entity, each.sure)
    entity = token.entity
    if entity is None or entity.noun in _ANYONE:
        return None
    if entity.owner and (entity.noun in _ONE_EACH or entity.kind is Kind.ANIMAL):
        return Bearer(entity, token.sure)
    return Bearer(entity, token.sure * _NAMELESS) if token.word(-1).lower() == "the" else None


def person(token: Token | None) -> Bearer | None:
    whose = bearer(token)
    return whose if whose and whose.entity.kind is Kind.PERSON else None


def holder(noun: Token) -> Token | None:
    """The word for whoever has a thing: "her eyes", "Ines had grey eyes", "looked up with grey eyes"."""
    start = opener(noun)
    if start and start.tag == "PRP$":
        return start
    if start and start.tag == "POS":
        return _named_before(start)
    if noun.passage.in_bible and not syntax.possessor(noun):
        return syntax.owner(noun) or _subject_of_note(noun)
    return syntax.owner(noun) or _holder_of_whole(noun) or _holder_of_list(noun) or _implied_holder(noun)


def _implied_holder(noun: Token) -> Token | None:
    """ "Grey eyes flashing, she turned", "pushed red curls off her face"."""
    start, following = opener(noun), noun.beside(1)
    if noun.lemma not in ("eye", "hair", "curl") or following is None:
        return None
    if following.tag in ("VBG", "VBN") and (start is None or start.low == ",") and not noun.quoted:
        subjects = (word for word in noun.sentence.tokens if word.dep == "nsubj" and word.entity)
        return next(subjects, None)
    ahead = [word for step in range(2, 5) if (word := noun.beside(step))]
    whose = next((word for word in ahead if word.tag == "PRP$"), None)
    is_on_head = whose is not None and whose.word(1) in ("face", "ear", "ears", "eyes", "forehead", "brow")
    return whose if is_on_head and noun.lemma != "eye" and following.tag in ("IN", "RP", "RB") else None


def _holder_of_list(noun: Token) -> Token | None:
    """ "He was tall, with a long nose, a scar and grey eyes": the parser loses its way in such lists."""
    word = noun
    while (word := word.beside(-1) or noun) is not noun and word.low not in (";", "“", "”", "—"):
        if word.lemma == "have":
            return syntax.subject(word) or word.beside(-1)
        if word.low == "with":
            described = word.beside(-2 if word.word(-1) == "," else -1)
            if described and described.entity and word.word(-1) == "," and described.dep != "pobj":
                return described
            verb = syntax.verb_of(word)
            return syntax.subject(verb) if verb.lemma == "be" or verb.child("auxpass") else None
        if word.tag in ("VBD", "VBZ", "VBP", "PRP", "WP") or word.entity:
            return None
    return None


def _named_before(mark: Token) -> Token | None:
    last = mark.beside(-1)
    return last if last and last.entity else mark.head


def _subject_of_note(noun: Token) -> Token | None:
    subject = noun.sentence.root.child("nsubj", "nsubjpass")
    return subject if subject and subject.entity else noun.sentence.tokens[0]


def _holder_of_whole(noun: Token) -> Token | None:
    """ "Her mop of red hair", "she had a head of curls", "he looked at me with cold blue eyes"."""
    preposition = syntax.first_conjunct(noun).head
    whole = preposition.head
    if preposition.low == "of" and whole.lemma in lexicon.words("traits", "portions"):
        return holder(whole)
    is_looking = whole.lemma in lexicon.words("traits", "looking") and noun.lemma == "eye"
    return syntax.subject(whole) if is_looking and preposition.low in ("with", "through") else None


def described_by(adjective: Token) -> Token | None:
    """The word for whomever an adjective describes: "bald old Tom", "Tom was bald", "Tom, a bald man"."""
    ahead = (adjective.beside(step) for step in range(1, 8))
    for noun in ahead:
        if noun and noun.is_noun and noun.dep != "compound" and adjective in before(noun):
            if noun.entity or lexicon.category(noun.lemma) in ("person", "animal"):
                return noun
            if not (adjective.passage.in_bible and adjective.word(1) == ","):
                return None
    first = adjective.sentence.tokens[0]
    if first.is_supplied and first.word(1) == "'s" and first.head.low not in _OWN_FIELDS:
        return None
    word = adjective
    while word.dep in ("conj", "amod", "advmod", "appos") and not word.entity and word.head.lemma != "be":
        word = word.head
    if word.entity:
        return word
    if word.head.lemma == "be" and word.dep != "nsubj":
        return syntax.subject(word.head)
    return _subject_of_note(adjective) if first.is_supplied else None


def said_to_be(noun: Token) -> Token | None:
    """The word for whoever a noun says is one: "Ines is a vet", "Ines, 34, a vet", "her poodle Biscuit"."""
    first = syntax.first_conjunct(noun)
    if noun.word(1) in ("named", "called"):
        return _named_after(noun)
    if first.dep in ("attr", "acomp") and first.head.lemma in ("be", "become", "remain"):
        is_presented = any(word.low in ("here", "there") for word in first.head.children)
        return None if is_presented and not first.head.child("nsubj") else syntax.subject(first.head)
    if first.head.low == "as":
        return _acting_as(first.head)
    if noun.dep == "appos" and noun.head.tag == "NN" and noun.head.dep == "attr":
        return said_to_be(noun.head)
    return _named_after(noun) or _apposed_before(noun) or _topic(noun)


def _acting_as(preposition: Token) -> Token | None:
    """ "She works as", "her job as", "As the vicar, she"."""
    governor = preposition.head
    if governor.lemma in lexicon.words("traits", "working") or preposition.word(-1) in ("", "“"):
        return syntax.possessor(governor) or syntax.subject(syntax.verb_of(governor))
    return None


def _is_name(token: Token | None) -> bool:
    return bool(token and token.entity and token.entity.is_named and token.text[0].isupper())


def _name_from(start: Token | None) -> Token | None:
    """The head of a name that begins at a word."""
    while start and start.text[0].isupper() and not _is_name(start):
        start = start.beside(1)
    return start if start and _is_name(start) and start.tag[:3] != "PRP" and start.word(1) != "'s" else None


def _named_after(noun: Token) -> Token | None:
    step = 2 if noun.word(1) in (",", "(") else 1
    if noun.word(step) in ("named", "called"):
        return _name_from(noun.beside(step + 1))
    name = _name_from(noun.beside(step))
    if name and step == 1:
        return name if name.dep != "nsubj" or noun.head is name else None
    is_enclosed = name and name.word(1) in (",", ".", ")", "") and name.word(2) not in ("and", "or")
    return name if name and is_enclosed and not name.quoted and name.dep != "conj" else None


def _apposed_before(noun: Token) -> Token | None:
    start = opener(noun)
    if start and start.low == "the" and _is_name(start.beside(-1)) and noun.dep not in ("dobj", "attr"):
        return start.beside(-1)
    if start and start.tag == "POS":
        start = start.head.subtree()[0]
    if start and start.low != ",":
        start = start.beside(-1) if start.tag in ("DT", "PRP$", "NNP") else None
    if start is None or start.low not in (",", "(", "—"):
        return None
    name = start.beside(-3 if start.word(-1).rstrip("s").isdigit() else -1)
    is_listed = "and" in (noun.word(1), noun.word(2)) and noun.child("conj") and not noun.passage.in_bible
    is_other = start.word(1) == "the" and noun.dep in ("nsubj", "conj", "dobj", "pobj")
    has_own_verb = is_other or (noun.dep in ("nsubj", "poss") and noun.word(1) != ",")
    is_addressed = name is not None and name.quoted and name.word(-1) in ("“", ",")
    return name if _is_name(name) and not (is_listed or has_own_verb or is_addressed) else None


def _topic(noun: Token) -> Token | None:
    """In a note such as "41, vet, divorced", its subject."""
    first = noun.sentence.tokens[0]
    start = opener(noun)
    is_item = start is not None and (start.low in (",", "a", "an") or start.is_supplied)
    is_own = first.word(1) != "'s" or first.head.low in _OWN_FIELDS
    is_listed = noun.dep not in ("pobj", "dobj", "poss", "compound")
    return first if first.is_supplied and is_item and is_own and is_listed else None
