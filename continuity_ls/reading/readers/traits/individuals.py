"""The one individual that a word stands for, since only of such can two traits be compared."""

from continuity_ls.reading import lexicon, syntax
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.readers.traits.describing import before, listed
from continuity_ls.reading.readers.traits.equated import is_about_topic, is_name, said_to_be
from continuity_ls.reading.readers.traits.owners import subject_of_note
from continuity_ls.reading.readers.traits.trait import Bearer
from continuity_ls.reading.tokens import Token

_ANYONE = lexicon.words("identity", "general") | lexicon.words("identity", "general_animals")
_PICKED_OUT, _ANY_OTHER = 0.8, 0.6
_NAMESAKE = 0.5
_TITLED, _NAMELESS = 0.95, 0.7  # the chance that "the Major", or "the porter", is always one person


def bearer(token: Token | None) -> Bearer | None:
    """The one individual that a word stands for, or is said to be."""
    if token is None:
        return None
    if token.is_supplied and token.low in listed("own_fields"):
        return bearer(token.child("poss"))
    for each in (token, said_to_be(token) if token.is_noun and not is_name(token) else None):
        if each and each.entity and each.entity.is_named:
            is_namesake = each.word(-2) == "the" and each.word(-1) in listed("namesakes")
            return Bearer(each.entity, each.sure * (_NAMESAKE if is_namesake else 1), each)
    return _nameless(token)


def _nameless(token: Token) -> Bearer | None:
    entity = token.entity
    if entity is None or entity.noun in _ANYONE:
        return None
    if entity.owner and (entity.noun in listed("one_each") or entity.kind is Kind.ANIMAL):
        return Bearer(entity, token.sure, token)
    if token.word(-1) != "the":
        return None
    return Bearer(entity, _TITLED if token.text.istitle() else token.sure * _NAMELESS, token)


def person(token: Token | None) -> Bearer | None:
    whose = bearer(token)
    return whose if whose and whose.entity.kind is Kind.PERSON else None


def described(adjective: Token) -> Bearer | None:
    """The person whom an adjective describes. In a note with no verb or name, that is the note's subject."""
    topic, words = adjective.passage.topic, adjective.sentence.tokens
    if topic is None or any(word.tag in ("VBZ", "VBD", "VBP") or word.entity for word in words):
        word = described_word(adjective)
        whose = person(word)
        return picked_out(whose, word, adjective) if whose and word else None
    stands_alone = adjective.word(1) in (",", ".", "and")
    return Bearer(topic, 1.0) if stands_alone and topic.kind is Kind.PERSON else None


def picked_out(whose: Bearer, noun: Token, adjective: Token) -> Bearer:
    """ "The tall guard" may be so called to tell him from the one already met."""
    if noun.tag != "NN" or adjective.i > noun.i or said_to_be(noun):
        return whose
    return whose.doubted(_ANY_OTHER if noun.lemma in _ANYONE else _PICKED_OUT)


def described_word(adjective: Token) -> Token | None:
    """As in "bald old Tom", "Tom was bald" and "Tom, a bald man"."""
    ahead = (word for step in range(1, 15) if (word := adjective.beside(step)))
    noun = next((w for w in ahead if w.is_noun and w.dep != "compound" and adjective in before(w)), None)
    if noun and (noun.entity or lexicon.category(noun.lemma) == "person" or noun.low in listed("someone")):
        return noun
    is_item = adjective.passage.in_bible and adjective.word(1) == ","
    is_note = adjective.sentence.tokens[0].is_supplied
    if (noun and not is_item) or (is_note and not is_about_topic(adjective)):
        return None
    word = adjective
    while word.dep in ("conj", "amod", "advmod", "appos") and not word.entity and word.head.lemma != "be":
        word = word.head
    if word.entity:
        return word
    if word.head.lemma == "be" and word.dep != "nsubj":
        return syntax.subject(word.head)
    return subject_of_note(adjective) if is_note else None
