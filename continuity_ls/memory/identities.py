"""Which known person or thing each one in a clip is."""

from collections.abc import Iterable, Iterator

from rapidfuzz.distance import OSA

from continuity_ls.memory.appearance.whose import mentions
from continuity_ls.memory.clips import Clip, tokens_of
from continuity_ls.memory.roster import Identity, Roster
from continuity_ls.reading import lexicon
from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.identity.nouns import LIVING, given_gender
from continuity_ls.reading.passages import Passage

_SHORTEST_SLIP = 5  # letters in a name that one wrong letter leaves recognisable
_ANYONE = lexicon.words("identity", "general")


def identities(clip: Clip, roster: Roster) -> dict[Entity, Identity]:
    asked, seen = _entities(clip.prompt), _entities(clip.description)
    found = {entity: known for entity in asked if (known := _known(entity, clip, roster) or _new(entity))}
    unseen = {entity: known for entity, known in found.items() if entity.is_named and entity not in seen}
    for entity in seen:
        if entity not in found and (
            known := _known(entity, clip, roster) or _misspelt(entity, unseen) or _new(entity)
        ):
            found[entity] = known
    for extra, meant in _stand_ins(clip, asked):
        if meant in found and _is_unknown(found.get(extra)):
            found[extra] = Identity(extra.name, found[meant].entity, "prompt")
    return {entity: _under_owner(entity, known, found) for entity, known in found.items()}


def _entities(passages: Iterable[Passage]) -> list[Entity]:
    entities = (token.entity for token in tokens_of(passages) if token.entity)
    return list(dict.fromkeys(entity for entity in entities if entity.is_named or entity.kind in LIVING))


def _known(entity: Entity, clip: Clip, roster: Roster) -> Identity | None:
    names = (entity.name, *sorted(clip.cast.aliases_of(entity), key=len, reverse=True))
    # "Mara Finch" is not the known Mara Voss, though both are called Mara.
    distinct = (name for name in names if name == entity.name or name not in entity.name)
    if found := next(filter(None, map(roster.identify, distinct)), None):
        return found
    holder = None if entity.is_named or entity.owner else roster.holder(entity.noun)
    return Identity(entity.name, holder, "role") if holder else None


def _misspelt(entity: Entity, unseen: dict[Entity, Identity]) -> Identity | None:
    """Someone whom the prompt names and the description does not, but for one letter."""
    for one, known in unseen.items():
        if entity.is_named and len(one.name) >= _SHORTEST_SLIP and OSA.distance(one.name, entity.name) == 1:
            return Identity(entity.name, known.entity, "spelling")
    return None


def _stand_ins(clip: Clip, asked: list[Entity]) -> Iterator[tuple[Entity, Entity]]:
    """Those such as "a sailor" who can only be someone whom the prompt names and the description does not."""
    written = " ".join(clip.description.values()).lower()  # a fragment may have been given the prompt's name
    sentences = (sentence for passage in clip.description for sentence in passage.sentences)
    words = [word for sentence in sentences for word in mentions(sentence) if word.low in written]
    people = dict.fromkeys(word.entity for word in words if word.entity and word.entity.kind is Kind.PERSON)
    named = {word.entity for word in words if word.text.istitle() and word.tag != "PRP"}
    missing = [each for each in asked if each.is_named and each.kind is Kind.PERSON and each not in named]
    for at, one in enumerate(people):
        is_free = not (one.is_named or one.owner or one in asked) and (at == 0 or one.noun in _ANYONE)
        fitting = [each for each in missing if each is one or (is_free and not _is_unlike(one, each))]
        if len(fitting) == 1:
            missing.remove(fitting[0])
            yield from [(one, fitting[0])] if is_free else []


def _is_unlike(extra: Entity, named: Entity) -> bool:
    return {extra.gender, named.leaning or given_gender(named.name.lower())} >= {"f", "m"}


def _is_unknown(known: Identity | None) -> bool:
    return known is None or known.method == "new"


def _new(entity: Entity) -> Identity | None:
    """A passer-by is not remembered: the next clip's "a man" is another."""
    return (
        Identity(entity.name, entity.name, "new") if entity.is_named or entity.noun not in _ANYONE else None
    )


def _under_owner(entity: Entity, known: Identity, found: dict[Entity, Identity]) -> Identity:
    """ "Mara's cat" is "Mara Voss's cat"."""
    owner = next((each.entity for one, each in found.items() if one.name == entity.owner), None)
    if owner and known.method == "new" and not entity.is_named:
        return Identity(known.mention, entity.name.replace(entity.owner, owner, 1), "new")
    return known
