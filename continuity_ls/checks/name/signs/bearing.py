"""Whether a known word goes with the same names, title and role as a stray, and how many others do."""

from math import log1p

from continuity_ls.checks.name import directory
from continuity_ls.checks.name.habits import (
    Habits,
    frames_of,
    labels_of,
    lemmas_in,
    manner_of,
    neighbours_of,
    roles_at,
    title_of,
)
from continuity_ls.checks.name.renaming import is_plentiful
from continuity_ls.checks.name.signs.measures import SEXES, Signs
from continuity_ls.checks.name.strays import Stray
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.identity.names import not_names
from continuity_ls.reading.identity.nouns import gender_of, given_gender
from continuity_ls.story.story import Story


def bearing(story: Story, stray: Stray, known: str, habits: Habits) -> Signs:
    use, count = stray.uses[0], habits.count or 1
    title, frames, roles = title_of(use), frames_of(use), roles_at(use)
    framed = min((habits.frames[frame] for frame in frames), default=0)
    in_all = max((directory.standing(story, word) for word in stray.rest), default=0)
    both = {stray.word, known}
    sharers = min(
        (len(directory.partners(story, word) - both - set(stray.rest)) for word in stray.rest), default=0
    )
    peers = len(directory.titled(story, title) - both) if title else 0
    (before, after), labels = neighbours_of(use), labels_of(use)
    return {
        "standing": log1p(len(habits.passages)),
        "once": len(habits.passages) == 1,
        "noted": directory.note_on(story, known) is not None,
        "same frame": framed > 0,
        "frame share": framed / count,
        "frame count": log1p(framed),
        "share of rest": min(framed / in_all, 1) if in_all else 0,
        "frame peers": log1p(sharers),
        "other partners": bool(habits.partners.difference(stray.rest)),
        "bare share": 1 - min(habits.frames.total() / count, 1),
        "same title": bool(title and habits.titles[title]),
        "title share": habits.titles[title] / count,
        "title peers": log1p(peers),
        "title sex": {gender_of(title), habits.gender} == SEXES,
        "name sex": {given_gender(stray.word), habits.gender} == SEXES,
        "same role": not habits.roles.isdisjoint(roles),
        "same sole role": not all(map(is_plentiful, habits.roles.intersection(roles))),
        "same label": not labels.isdisjoint(habits.labels),
        "label in its passages": any(
            habits.topics[label] > (use.passage in habits.passages) for label in labels
        ),
        "its label here": use.token.sentence.has(habits.labels),
        "other role": bool(roles and habits.roles) and habits.roles.isdisjoint(roles),
        "role in its passages": any(habits.topics[role] for role in roles),
        "its role here": use.token.sentence.has(habits.roles),
        "its role nearby": not habits.roles.isdisjoint(lemmas_in(use.passage)),
        "manner share": habits.manners[manner_of(use)] / count,
        "the share": habits.manners["the"] / count,
        "place share": habits.manners["place"] / count,
        "speaks": habits.manners["speaker"] > 0,
        "voice share": (habits.quoted if use.token.quoted else count - habits.quoted) / count,
        "same before": _is_telling(before[1]) and habits.neighbours[before] > 0,
        "same after": _is_telling(after[1]) and habits.neighbours[after] > 0,
        "person": habits.kind is Kind.PERSON,
        "has sex": bool(habits.gender),
    }


def _is_telling(word: str) -> bool:
    return word.isalpha() and word not in not_names() and word != "said"
