"""Which thing a verb befalls. Word order comes first, as the parser errs on "the key melts"."""

from continuity_ls.reading import syntax, things
from continuity_ls.reading.bearers import is_living, name_beside
from continuity_ls.reading.phrases import Match, expanded
from continuity_ls.reading.tokens import Token

TOPIC = "fates"
_OBLIQUE = frozenset({"see", "get", "part", "pay", "set"})  # "got rid of it", "set fire to it"
_PARTICLES = frozenset({"up", "off", "away", "out", "down", "over", "back"})
_PRONOUNS = ("it", "them", "they")


def listed(name: str) -> frozenset[str]:
    return expanded(TOPIC, f"<{name}>")


UPSHOTS = listed("upshots")


def affected(match: Match) -> list[Token]:
    """The things that a phrase befalls."""
    verb = match.key
    if verb.low in UPSHOTS:
        return [] if verb.sentence.has(listed("keeping")) else _last_acted_on(verb)
    if verb.word(1) == "eyes":
        return [word for word in match.words if word.dep == "pobj"][:1]
    if match.last.low in ("of", "with", "for", "to") and verb.lemma in _OBLIQUE:
        return match.last.kids("pobj")
    return undergoing(verb)


def undergoing(verb: Token) -> list[Token]:
    """A verb's objects, or else its subjects."""
    objects = [*syntax.patients(verb), *verb.kids("dobj")[1:]]
    if objects and (syntax.is_passive(verb) or objects[0].tag == "WDT" or not _is_intransitive(verb)):
        return objects
    before = verb.beside(-1)
    if before and before.dep != "pobj" and (before.is_noun or things.is_mistagged(before)):
        return syntax.conjuncts(syntax.first_conjunct(before)) if before.is_noun else [before]
    subject = syntax.subject(verb.head if verb.dep == "acomp" else verb)
    return syntax.conjuncts(subject) if subject and verb.is_verb else []


def _is_intransitive(verb: Token) -> bool:
    after = verb.beside(1)
    if after is None or verb.lemma in ("go", "fall"):
        return True
    return (after.tag in ("IN", "TO") and after.low not in _PARTICLES) or after.low in listed("overboard")


def _last_acted_on(upshot: Token) -> list[Token]:
    before = [word for word in upshot.sentence.tokens if word.i < upshot.i and word.quoted == upshot.quoted]
    roles = (
        ("dobj", "nsubjpass") if upshot.low in ("good", "ever", "forever") else ("dobj", "nsubjpass", "nsubj")
    )
    parts = (word for word in before if word.dep in roles and not is_living(word))
    found = [word for word in parts if word.low in _PRONOUNS or word.lemma not in listed("not_things")]
    return [word for word in found if word.is_noun or word.entity or word.low in _PRONOUNS][-1:]


def antecedent(word: Token) -> Token:
    """The noun that "it" stands for, if that is in the same paragraph, or the name in "her horse, Bess"."""
    if word.low not in _PRONOUNS or is_living(word):
        return name_beside(word) or word
    nouns = [token for token in reversed(word.passage.tokens[: word.i]) if token.is_noun]
    linked = next((noun for noun in nouns if word.entity and noun.lemma == word.entity.noun), None)
    if word.entity and not (linked and (linked.dep == "pobj" or linked.lemma in listed("fire"))):
        return linked or word
    objects = (noun for noun in nouns if noun.sentence is word.sentence and noun.dep == "dobj")
    return next((noun for noun in objects if noun.lemma not in listed("fire")), linked or word)
