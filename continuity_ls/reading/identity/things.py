"""What "it" and "them" stand for."""

from collections.abc import Iterator

from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.identity.memory import Thing
from continuity_ls.reading.identity.nouns import SUBJECTS, described, governor, kind_of, subject_of
from continuity_ls.reading.identity.ranking import NO_ONE, Guess
from continuity_ls.reading.tokens import Token

IMPERSONAL = {"it": False, "its": False, "itself": False, "they": True, "them": True, "their": True}
_WEIGHTS = {"dobj": 4.0, "nsubj": 3.0, "nsubjpass": 4.0, "attr": 2.5, "ROOT": 2.5, "pobj": 0.8, "conj": 1.0}
_FADING = 0.4  # with each sentence
_SOMETHING_ELSE = 0.35
_REACH = 2  # sentences


def things_before(tokens: list[Token], end: int, earlier: tuple[Thing, ...]) -> list[Thing]:
    """The things mentioned in the last sentences of `tokens[:end]`, weighted by how much they stand out."""
    now = tokens[min(end, len(tokens) - 1)].sentence.index
    found = [thing._replace(weight=thing.weight * _FADING ** (now + 1)) for thing in earlier if now < _REACH]
    for token in reversed(tokens[:end]):
        back = now - token.sentence.index
        if back > _REACH:
            break
        if token.dep in _WEIGHTS and (entity := _thing(token)):
            is_plural = token.is_plural or IMPERSONAL.get(token.low, False)
            weight = 5.0 if token.tag == "PRP" else _WEIGHTS[token.dep] * _tangibility(entity)
            found.append(Thing(entity, is_plural, weight * _FADING**back))
    return found


def _tangibility(entity: Entity) -> float:
    return 1.0 if entity.is_named or kind_of(entity.noun) in (Kind.THING, Kind.ANIMAL) else 0.4


def _thing(token: Token) -> Entity | None:
    if token.entity:
        return token.entity if token.entity.kind is not Kind.PERSON else None
    if token.tag not in ("NN", "NNS"):
        return None
    owner = token.child("poss")
    return described(token.lemma, owner.entity.name if owner and owner.entity else "")


def thing_meant(pronoun: Token, tokens: list[Token], earlier: tuple[Thing, ...]) -> Guess:
    if _is_empty(pronoun):
        return NO_ONE
    is_plural = IMPERSONAL[pronoun.low]
    barred = set(_neighbours(pronoun))
    weights: dict[Entity, float] = {}
    for thing in things_before(tokens, pronoun.i, earlier):
        if thing.is_plural == is_plural and thing.entity not in barred:
            weights[thing.entity] = weights.get(thing.entity, 0) + thing.weight
    if not weights:
        return NO_ONE
    best = max(weights, key=weights.__getitem__)
    if not best.is_named and kind_of(best.noun) in (None, Kind.PERSON):
        return NO_ONE
    # "They" is most often the people in the scene.
    others = _SOMETHING_ELSE * (8 if is_plural and pronoun.dep != "dobj" else 1)
    return best, min(weights[best] / (sum(weights.values()) + others), 0.9)


def _neighbours(pronoun: Token) -> Iterator[Entity | None]:
    """Other parts of its own clause, which a plain pronoun cannot mean."""
    if pronoun.low in ("it", "them"):
        verb = governor(pronoun)
        yield from (_thing(token) for token in (subject_of(verb), verb.child("dobj")) if token)


def _is_empty(pronoun: Token) -> bool:
    """As in "it was late" and "it seemed that she had gone"."""
    if pronoun.low != "it" or pronoun.dep not in SUBJECTS:
        return False
    verb = pronoun.head
    if verb.lemma in ("rain", "snow", "seem", "happen", "occur", "matter", "take"):
        return True
    if verb.lemma != "be":
        return False
    said = verb.child("attr", "acomp")
    is_clause = any(child.i > verb.i for child in verb.kids("ccomp", "xcomp"))
    return is_clause or bool(said and said.dep == "attr" and kind_of(said.lemma) in (None, Kind.PERSON))
