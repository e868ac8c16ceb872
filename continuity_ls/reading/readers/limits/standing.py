"""Whether a denial lays something down for good. In a long note, most only tell plot or weigh themes."""

from continuity_ls.reading import lexicon, syntax
from continuity_ls.reading.deeds import Deed
from continuity_ls.reading.notes import is_discursive
from continuity_ls.reading.readers.limits.denials import Denial, Manner
from continuity_ls.reading.readers.limits.terms import listed
from continuity_ls.reading.tokens import Token

_BODILY = frozenset({"motion", "contact", "consumption", "body", "weather", "competition"})
_ABSTRACT = frozenset({"communication", "cognition", "creation", "stative"})


def is_standing(denial: Denial, deed: Deed, kind: str = "") -> bool:
    """`kind` is whom it would bind, if that is not one of the cast."""
    if deed.is_marvel or deed.is_linguistic:
        return True
    if _is_narrowed(denial, deed) or _describes_a_noun(denial):
        return False
    if deed.is_skill or kind in listed("beings"):
        return True
    if _is_sample_speech(denial.negator) or _is_abstract(deed):
        return False
    if not is_discursive(denial.negator.passage):
        return True
    if denial.manner is Manner.DOES_NOT:
        return deed.is_known and deed.verb not in listed("everyday")
    return deed.is_known or _is_bodily(deed) or bool(deed.thing and denial.terms.condition)


def _is_narrowed(denial: Denial, deed: Deed) -> bool:
    """ "Cannot say why", "never speaks to Ada" and "does not eat for a week" leave the deed itself open."""
    words = [word for word in denial.terms.words if word.tag != "RB"]
    if not words:
        return False
    lemmas = {word.lemma for word in words}
    is_spell = words[0].low == "for" and not lemmas.isdisjoint(listed("spells"))
    has_topic = words[0].low in listed("topics") and not deed.thing and not deed.is_skill
    is_to_a_kind = words[0].low == "to" and any(word.tag == "NNS" for word in words[1:3])
    return is_spell or (has_topic and not is_to_a_kind)


def _is_sample_speech(negator: Token) -> bool:
    return negator.quoted and negator.passage.in_bible


def _describes_a_noun(denial: Denial) -> bool:
    """As in "a diary nobody reads", which the parser seldom sees for what it is."""
    subject = denial.subject
    first = min(subject.subtree()[0], denial.negator, key=lambda word: word.i) if subject else denial.negator
    noun = first.beside(-2 if first.word(-1) in ("that", "which") else -1)
    has_object = any(thing for _, thing in denial.acts)
    is_fronted = first.sentence.tokens[0].tag == "IN"  # "In this land nobody reads"
    if noun is None or noun is subject or noun.is_supplied or has_object or is_fronted:
        return False
    return noun.tag in ("NN", "NNS") and lexicon.category(noun.lemma) not in ("person", "animal", "time")


def _is_abstract(deed: Deed) -> bool:
    """ "Cannot explain" and "has no end" need more words to mean anything."""
    if deed.is_known or deed.verb in listed("skills") | listed("common"):
        return False
    if not deed.verb:
        return deed.thing in listed("vague") | listed("too_broad")
    return not deed.thing and lexicon.category(deed.verb, "verb") in _ABSTRACT


def _is_bodily(deed: Deed) -> bool:
    is_physical = lexicon.category(deed.verb, "verb") in _BODILY or deed.verb in listed("skills")
    return is_physical or lexicon.category(deed.thing) in ("food", "substance", "animal", "plant", "event")


def is_about_some(subject: Token) -> bool:
    """ "Most sailors", "the older ones" and "he" are no whole kind."""
    is_some = any(word.low in listed("some") or word.tag == "JJR" for word in syntax.modifiers(subject))
    return is_some or subject.word(-1) in listed("some") or subject.low in ("he", "she", "i")
