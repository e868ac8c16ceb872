"""Whose a thing, or a part of the body, is."""

from continuity_ls.reading import qualities, syntax
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.readers.traits.describing import is_possessive, listed, opener
from continuity_ls.reading.tokens import Token


def holder(noun: Token) -> Token | None:
    """The word for whoever has a thing: "her eyes", "Ines had grey eyes", "looked up with grey eyes"."""
    start = opener(noun)
    if start and is_possessive(start):
        return start if start.tag == "PRP$" else _named_before(start)
    if start and start.low == "whose" and start.word(-2) == "," and (one := start.beside(-3)) and one.entity:
        return one  # "Ines, in whose grey eyes"
    if noun.dep == "appos" and noun.head.lemma == noun.lemma:
        return holder(noun.head)
    if noun.passage.in_bible:
        return syntax.owner(noun) or subject_of_note(noun)
    return syntax.owner(noun) or _holder_of_whole(noun) or _holder_of_list(noun) or _implied_holder(noun)


def subject_of_note(noun: Token) -> Token | None:
    subject = noun.sentence.root.child("nsubj", "nsubjpass")
    return subject if subject and subject.entity else noun.sentence.tokens[0]


def _named_before(mark: Token) -> Token | None:
    last = mark.beside(-1)
    return last if last and last.entity else mark.head


def _holder_of_whole(noun: Token) -> Token | None:
    """As in "her mop of red hair", "she had a head of curls", "he looked at me with cold blue eyes"."""
    preposition = syntax.first_conjunct(noun).head
    whole = preposition.head
    if preposition.low == "of" and whole.lemma in listed("portions"):
        return holder(whole) or (_animal_described(whole) if noun.lemma in ("fur", "feather") else None)
    is_looking = whole.lemma in listed("looking") and noun.lemma == "eye"
    return syntax.subject(whole) if is_looking and preposition.low in ("with", "through") else None


def _animal_described(whole: Token) -> Token | None:
    """As in "Pip slept on the stairs, a ball of grey fur"."""
    subject = syntax.subject(syntax.verb_of(whole))
    is_animal = subject and subject.entity and subject.entity.kind is Kind.ANIMAL
    start = opener(whole)
    is_said_of = whole.dep == "attr" or (start is not None and start.word(-1) == ",")
    return subject if is_animal and is_said_of else None


def _holder_of_list(noun: Token) -> Token | None:
    """As in "he was tall, with a long nose, a scar and grey eyes", where the parser loses its way."""
    for word in reversed([word for word in noun.sentence.tokens if word.i < noun.i]):
        if word.lemma == "have":
            return syntax.subject(word) or word.beside(-1)
        if word.low == "with":
            described = word.beside(-2 if word.word(-1) == "," else -1)
            if described and described.entity and word.word(-1) == "," and described.dep != "pobj":
                return described
            verb = syntax.verb_of(word)
            if verb.tag == "VBN" and verb.head.lemma == "be":
                verb = verb.head
            return syntax.subject(verb) if verb.lemma == "be" or verb.child("auxpass") else None
        is_verb = word.is_verb and word.dep != "amod" and word.low not in qualities.table("hair_length")
        if is_verb or word.entity or word.tag in ("PRP", "WP") or word.low in (";", "“", "”", "—"):
            return None
    return None


def _implied_holder(noun: Token) -> Token | None:
    """As in "grey eyes flashing, she turned", "pushed red curls off her face"."""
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
