"""What "it" and "them" might stand for, and what speaks for each."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice

from continuity_ls.reading import lexicon
from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.identity.memory import Thing
from continuity_ls.reading.identity.names import not_names
from continuity_ls.reading.identity.nouns import (
    described,
    governor,
    kind_of,
    listed,
    role_of,
    subject_of,
)
from continuity_ls.reading.identity.ranking import Option
from continuity_ls.reading.syntax import SUBJECTS
from continuity_ls.reading.tokens import Token

IS_PLURAL = {"it": False, "its": False, "itself": False, "they": True, "them": True}
_REACH = 2  # sentences
_THINGS_KEPT = 5
_THINGS_WEIGHED = 8
_PHRASES = frozenset({*SUBJECTS, "dobj", "attr", "ROOT", "pobj", "conj", "appos"})
_HANDLING = frozenset({"contact", "motion", "possession", "consumption", "change", "creation"})


def _things(tokens: list[Token], now: int) -> Iterator[tuple[Token, Thing]]:
    """Those mentioned in the last sentences of some words, the latest first."""
    for token in reversed(tokens):
        back = now - token.sentence.index
        if back > _REACH:
            return
        if token.dep in _PHRASES and (entity := _thing(token)):
            role = "pronoun" if token.tag == "PRP" else role_of(token) if token.dep != "attr" else "predicate"
            yield (
                token,
                Thing(entity, token.is_plural or IS_PLURAL.get(token.low, False), role, back, token.quoted),
            )


def _thing(token: Token) -> Entity | None:
    if token.entity:
        return token.entity if token.entity.kind is not Kind.PERSON else None
    if token.tag not in ("NN", "NNS") or kind_of(token.lemma) is Kind.PERSON or token.low in not_names():
        return None
    if (after := token.beside(1)) and lexicon.parts(after.low) == {"noun"} and after.low not in not_names():
        return None  # it describes the next word
    owner = token.child("poss")
    return described(token.lemma, owner.entity.name if owner and owner.entity else "")


def things_carried(tokens: list[Token]) -> tuple[Thing, ...]:
    """What the next paragraph may take up."""
    return tuple(thing for _, thing in islice(_things(tokens, tokens[-1].sentence.index + 1), _THINGS_KEPT))


def thing_options(pronoun: Token, tokens: list[Token], earlier: tuple[Thing, ...]) -> list[Option]:
    now, verb = pronoun.sentence.index, governor(pronoun)
    use = _use(pronoun, verb)
    if use == "empty":
        return [Option(None, [])]
    case = role_of(pronoun)
    options = [
        Option(
            None,
            ["nothing", f"nothing, {use}", f"nothing, {pronoun.low}", f"nothing, quoted {pronoun.quoted}"],
        )
    ]
    carried = (
        (None, thing._replace(back=thing.back + now)) for thing in earlier if thing.back + now <= _REACH
    )
    seen: dict[Entity, list[str]] = {}
    for token, thing in islice(chain(_things(tokens[: pronoun.i], now), carried), _THINGS_WEIGHED):
        if thing.is_plural != IS_PLURAL[pronoun.low]:
            continue
        if thing.entity in seen:
            seen[thing.entity].append(f"also {thing.role}")
            continue
        sort = _sort(thing.entity)
        seen[thing.entity] = features = [
            f"{thing.role} {thing.back} back",
            f"{case} after {thing.role}",
            f"rank {min(len(seen), 3)}",
            sort,
            f"{sort}, {use}",
        ]
        if thing.quoted != pronoun.quoted:
            features.append("across speech")
        if token is None:
            features.append("last paragraph")
        elif case in ("object", "oblique") and token is subject_of(verb):
            features.append("its subject")
        elif governor(token) is verb:
            features.append(f"{case} in one clause with {thing.role}")
        elif token.dep == "dobj" and verb.dep in ("conj", "advcl") and verb.head is token.head:
            features.append("object of the verb before")
        options.append(Option(thing.entity, features))
    return options


def _use(pronoun: Token, verb: Token) -> str:
    """What is said of it, which tells whether it is a thing at all."""
    if pronoun.dep in SUBJECTS:
        said = verb.child("attr", "acomp")
        has_clause = any(child.i > verb.i for child in verb.kids("ccomp", "xcomp"))
        if has_clause or verb.lemma in ("rain", "snow", "seem", "happen", "occur", "matter", "take"):
            return "empty"
        if said and said.lemma in listed("ambient"):
            return "empty"
        if verb.lemma == "be" and said:
            return (
                "quality"
                if said.dep == "acomp"
                else "is a thing"
                if kind_of(said.lemma) is Kind.THING
                else "is else"
            )
        return "does"
    if pronoun.dep == "poss":
        return "owns"
    is_handled = (
        lexicon.category(verb.lemma, "verb") in _HANDLING or verb.child("prt") or verb.lemma == "take"
    )
    return f"{'handled' if is_handled else 'considered'} {role_of(pronoun)}"


@lru_cache(1 << 14)
def _sort(entity: Entity) -> str:
    category = lexicon.category(entity.noun)
    if entity.is_named or (kind_of(entity.noun) and category != "body"):
        return entity.kind.value
    if category in ("body", "time"):
        return category
    return "perhaps a thing" if not category or lexicon.is_a(entity.noun, "artifact", most=3) else "abstract"
