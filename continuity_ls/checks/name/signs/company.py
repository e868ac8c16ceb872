"""Whether a stray turns up where an established word would."""

from math import log, log1p

from continuity_ls.checks.name.habits import (
    Habits,
    lemmas_in,
)
from continuity_ls.checks.name.signs.measures import Signs, commonness
from continuity_ls.checks.name.strays import REACH, Stray
from continuity_ls.reading.identity.names import not_names
from continuity_ls.reading.readers.people.names import Spelling
from continuity_ls.story.story import Story

Around = dict[int, frozenset[str]]
_ADJACENT = 4  # words
_NEIGHBOURING = 3  # passages


def company(stray: Stray, known: str, habits: Habits, around: Around) -> Signs:
    """How near the known word is used."""
    use = stray.uses[0]
    setting = use.passage.setting
    beside = [
        (own, claim)
        for own in stray.uses
        for claim in own.passage.claims
        if type(claim) is Spelling and claim.subject == known and claim not in stray.uses
    ]
    steps = [step for step, words in around.items() if known in words]
    back = min((-step for step in steps if step < 0), default=REACH)
    on = min((step for step in steps if step > 0), default=REACH)
    earlier = sum(each.order < setting.order for each in habits.settings)
    return {
        "same passage": bool(beside),
        "same sentence": any(own.token.sentence is claim.token.sentence for own, claim in beside),
        "just before": log(REACH / min(back, REACH)),
        "just after": log(REACH / min(on, REACH)),
        "same scene": log1p(len(steps)),
        "comes first": bool(earlier) or any(step < 0 for step in steps),
        "earlier scenes": log1p(earlier),
        "later scenes": log1p(sum(each.order > setting.order for each in habits.settings)),
    }


def topics(story: Story, stray: Stray, known: str, habits: Habits, around: Around) -> Signs:
    """Whether the words round the stray are those that go with the known word."""
    use = stray.uses[0]
    is_shared = use.passage in habits.passages
    passages, size = len(habits.passages) - is_shared, commonness(story, "the")
    lemmas = lemmas_in(use.passage) - not_names() - {each.lemma for each in use.naming.tokens} - {known}
    neighbours = set().union(*(words for step, words in around.items() if abs(step) <= _NEIGHBOURING))
    neighbours -= {known, *stray.rest}
    lifts = {
        lemma: lift
        for lemma in sorted((lemmas | neighbours) & habits.topics.keys())
        if (shared := habits.topics[lemma] - is_shared) and lemma.isalpha()
        if (lift := log(shared / (passages + 2)) + size - commonness(story, lemma) - 1) > 0
    }
    around_lift = sum(lift for lemma, lift in lifts.items() if lemma in neighbours)
    lifts = {lemma: lift for lemma, lift in lifts.items() if lemma in lemmas}
    near = {lemma: lifts[lemma] for lemma in use.token.sentence.lemmas if lemma in lifts}
    close = [lift for lemma, lift in near.items() if lemma in habits.close_topics]
    ends = use.naming.tokens[0].i - _ADJACENT, use.naming.tokens[-1].i + _ADJACENT
    adjacent = {each.lemma for each in use.token.sentence.tokens if ends[0] <= each.i <= ends[1]}
    names = [lifts.get(c.subject, 0) for c in use.passage.claims if type(c) is Spelling]
    return {
        "passage topics": log1p(sum(lifts.values())),
        "passage topic": max(lifts.values(), default=0),
        "sentence topics": log1p(sum(near.values())),
        "sentence topic": max(near.values(), default=0),
        "close topics": log1p(sum(close)),
        "adjacent topic": max((near.get(word, 0) for word in adjacent & habits.close_topics), default=0),
        "names around": log1p(around_lift),
        "name topic": max(names, default=0),
    }
