"""From a group of names, and what the story calls their bearer, to an entity."""

from collections import Counter
from functools import lru_cache

from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.identity.full_names import Group
from continuity_ls.reading.identity.names import is_word
from continuity_ls.reading.identity.nouns import (
    LIVING,
    could_be,
    gender_of,
    given_gender,
    kind_of,
    listed,
    married_titles,
)
from continuity_ls.reading.identity.profiles import gender_by, votes
from continuity_ls.reading.identity.ties import Calling

_NOUN_VOTES = 5  # on gender


@lru_cache(1 << 14)
def portrait(group: Group, callings: frozenset[Calling]) -> Entity:
    kind = _kind(group, callings)
    fitting = [calling for calling in callings if could_be(calling.noun, kind)]
    genders = Counter(gender_of(calling.noun) for calling in fitting)
    she, he = votes(group) if kind in LIVING else (0, 0)
    she, he = she + _NOUN_VOTES * genders["f"], he + _NOUN_VOTES * genders["m"]
    name = group[0].spelling
    return Entity(
        name,
        kind,
        gender_by(she, he),
        _noun(group, kind, fitting),
        titles=married_titles(*(profile.spelling for profile in group)),
        in_bible=any(profile.entry or profile.noted for profile in group),
        leaning="f" if she > he else "m" if he > she else "",
    )


@lru_cache(1 << 14)
def aliases_in(group: Group) -> frozenset[str]:
    return frozenset(profile.spelling for profile in group) - {group[0].spelling}


def _noun(group: Group, kind: Kind, callings: list[Calling]) -> str:
    if kind is Kind.PERSON:
        vague = listed("general") | listed("kin") | listed("narrator_words")
        callings = [calling for calling in callings if calling.in_bible and calling.noun not in vague]
    if callings:
        return min(
            callings,
            key=lambda c: (not c.is_role, not c.in_bible, c.noun in listed("general_animals"), c.noun),
        ).noun
    last = group[0].name.words[-1:]
    return last[0] if last and kind not in LIVING and kind_of(last[0]) is kind else ""


def _kind(group: Group, callings: frozenset[Calling]) -> Kind:
    said: Counter[Kind | None] = Counter()
    for calling in callings:
        weight = 6 if calling.in_bible else 2
        said[kind_of(calling.noun)] += weight
        if kind_of(calling.noun) is not Kind.PERSON and could_be(calling.noun, Kind.PERSON):
            said[None] += weight  # a "climber" or a "fence" may be a person
    living = sum(p.living + 0.4 * p.acts + 0.3 * (p.she + p.he) + 6 * bool(p.name.title) for p in group)
    is_animal = said[Kind.ANIMAL] > said[Kind.PERSON] and (said[Kind.ANIMAL] > 4 or living < 40)
    alive = Kind.ANIMAL if is_animal else Kind.PERSON
    if filed := next((profile.filed for profile in group if profile.filed), None):
        return alive if filed is Kind.PERSON else filed
    article = sum(profile.article for profile in group) + group[0].spelling.startswith("The ")
    scores = {
        alive: living + (said[alive] if article <= living else said[alive] / 6),
        Kind.PLACE: sum(profile.place for profile in group) + said[Kind.PLACE],
        Kind.THING: 0.9 * article + said[Kind.THING] - (said[None] if living and not article else 0),
    }
    hint, strength = _hint(group[0].name.words, bool(article))
    scores[alive if hint is Kind.PERSON else hint] += strength
    return max(scores, key=scores.__getitem__)


def _hint(words: tuple[str, ...], has_article: bool) -> tuple[Kind, float]:
    """What a name's own words suggest."""
    if len(words) > 1 and (
        words[0] in listed("place_prefixes") or words[0].endswith("'s") or words[-1] in listed("streets")
    ):
        return Kind.PLACE, 2
    if not words or (given_gender(words[0]) and len(words) > 1 and not has_article):
        return Kind.PERSON, 2.5
    last = kind_of(words[-1]) if len(words) > 1 or has_article else None
    if last is Kind.PLACE or (last is Kind.PERSON and has_article):
        return last, 3

    if all(map(is_word, words)) and not given_gender(words[0]):
        return Kind.THING, 0.3
    return (Kind.PERSON, 0.5) if len(words) > 1 or given_gender(words[0]) else (Kind.PLACE, 0.3)
