"""Who has the relatives that a phrase tells of: "Ana has a son, Teo, and no daughters"."""

from continuity_ls.reading import kin, syntax
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.readers.people.castings import bearer, casting
from continuity_ls.reading.readers.people.parties import Party, subject_before
from continuity_ls.reading.readers.people.roles import Role, may_be_kin, role_at
from continuity_ls.reading.tokens import Token

_BETWEEN = frozenset({"got", "neither", "only", "just", "but", "ever", "up"})  # a verb and its relatives
_IN_A_LIST = frozenset({",", "and", "or", "nor", "but", "named", "called", "(", ")", "-"})
_ONE_OF_A_COUPLE = 0.8


def first_listed(role: Role) -> Role:
    """The "two brothers" of "two brothers, Al and Ben, and a sister"."""
    word = role.first.beside(-1)
    if word is None or word.low not in _IN_A_LIST:
        return role
    while word and not may_be_kin(word.lemma) and (word.low in _IN_A_LIST or word.tag in ("NNP", "CD")):
        word = word.beside(-1)
    earlier = role_at(word) if word and may_be_kin(word.lemma) else None
    return first_listed(earlier) if earlier else role


def who_has(role: Role) -> tuple[Party | None, Token | None]:
    """Who has relatives, and any verb that says so."""
    if role.possessor or (role.last.word(1) == "of" and role.last.word(3) != "own" and role.owner):
        return _or_one_of_them(role.owner, role), None
    if role.token.dep == "poss" or (role.noun == "twin" and role.first.low == "the"):
        return None, None
    if (found := casting(role)) and found.holder.entity == role.token.passage.topic:
        return None, None
    first = first_listed(role).first
    word = first.beside(-1)
    while word and word.low in _BETWEEN:
        word = word.beside(-1)
    if word and _is_having(word, role):
        doer = word.beside(-1) if word.word(-1) == "they" else syntax.subject(word)
        they = Party(doer, doer, None, 0) if doer and doer.low == "they" else None
        return _or_one_of_them(they or subject_before(word) or _unspoken_i(word), role), word
    if word and word.low in ("with", "without"):
        return _with_whom(word), None
    is_noted = first.low != "the" and (word is None or word.is_supplied or word.text in ",;")
    return Party.topic(first) if is_noted else None, None


def _is_having(verb: Token, role: Role) -> bool:
    """One may raise the children of others."""
    is_own = role.last.word(3) == "own" or (verb.lemma == "leave" and role.first.low in ("no", "one"))
    return verb.lemma in kin.listed("having") or (is_own and verb.lemma in kin.listed("raising"))


def _unspoken_i(verb: Token) -> Party | None:
    """As in "Never had a wife"."""
    opens = verb.word(-1) == "never" and verb.word(-2) in ("", "“")
    return Party(verb, verb, verb.speaker, 0.8) if opens and verb.speaker else None


def _with_whom(link: Token) -> Party | None:
    """As in "a widower with no children" and "she grew up without brothers"."""
    before = link.beside(-1)
    if before and before.lemma in kin.listed("single") and (found := bearer(before)):
        return found
    is_told = link.head.lemma in ("grow", "be") or link.passage.in_bible
    return Party.at(syntax.subject(syntax.verb_of(link))) if is_told else None


def _or_one_of_them(party: Party | None, role: Role) -> Party | None:
    """Those who have a child are a couple, and the last one named is most likely one of them."""
    if party is None or party.entity or party.first.low not in ("they", "their") or role.path != kin.CHILD:
        return party
    word = party.first
    earlier = (each for each in reversed(word.passage.tokens[: word.i]) if each.quoted == word.quoted)
    doers = (each for each in earlier if each.dep in ("nsubj", "nsubjpass", "poss") and each.entity)
    last = next((each for each in doers if each.entity and each.entity.kind is Kind.PERSON), None)
    topic = None if party.first.low == "their" else word.passage.topic  # "their son" is the topic itself
    entity, sure = (last.entity, last.sure) if last else (topic, 1)
    return Party(word, word, entity, _ONE_OF_A_COUPLE * sure)
