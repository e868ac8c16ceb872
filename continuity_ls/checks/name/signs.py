"""What can be measured of a stray name and an established one, for the fitted odds to weigh."""

import re
from bisect import bisect, bisect_left
from functools import cache
from math import log, log1p

from rapidfuzz.distance import OSA, Indel, Postfix, Prefix

from continuity_ls.checks.name import directory
from continuity_ls.checks.name.habits import (
    MANNERS,
    Habits,
    frames_of,
    habits_of,
    lemmas_in,
    manner_of,
    neighbours_of,
    roles_at,
    title_of,
)
from continuity_ls.checks.name.likeness import Likeness, likeness, sound
from continuity_ls.checks.name.renaming import is_plentiful
from continuity_ls.checks.name.strays import FEW, REACH, Stray, names_around
from continuity_ls.checks.name.usage import comes_with_family, is_announced
from continuity_ls.reading import lexicon, real_names, vectors
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.identity.names import is_word, not_names
from continuity_ls.reading.identity.nouns import gender_of, given_gender, listed
from continuity_ls.reading.readers.people.names import Spelling
from continuity_ls.story.story import Story, derived

Signs = dict[str, float]
Around = dict[int, frozenset[str]]
_VOWELS = re.compile("[aeiouy]+")
_ADJACENT = 4  # words
_SEXES = {"f", "m"}


def of_stray(story: Story, stray: Stray) -> Signs:
    """Whether it comes in as someone new would, or as someone whom the reader should know."""
    use, word, title = stray.uses[0], stray.word, title_of(stray.uses[0])
    token, first, last = use.token, use.naming.tokens[0], use.naming.tokens[-1]
    passages = {each.passage for each in stray.uses}
    written = sum(any(each.low == word for each in passage.tokens) for passage in passages)
    others = [c for c in use.passage.claims if type(c) is Spelling and c.naming is not use.naming]
    others = [c for c in others if c not in stray.uses]
    rare = [c for c in others if directory.standing(story, c.subject) <= FEW]
    return {
        **{manner: 1.0 * (manner == manner_of(use)) for manner in MANNERS},
        "size": _commonness(story, "the"),
        "crowd": directory.crowd(story),
        "famous": word in real_names.surnames(),
        "famous in full": bool(stray.rest and real_names.look_up(use.naming.spelling)),
        "dialect": sum(
            each.text.islower() and each.low.isalpha() and not is_word(each.lemma)
            for each in use.passage.tokens
        )
        / (len(use.passage.tokens) + 10),
        "clipped": first.word(-1) in ("'", "’", "‘"),
        "rest in plural": any(story.count(f"{each}s") for each in stray.rest),
        "rest titles": max(
            (len(habits_of(story, each).titles.keys() - {"", title}) for each in stray.rest), default=0
        ),
        "uses": log(len(stray.uses)),
        "passages": len(passages) - 1,
        "scenes": len({passage.setting for passage in passages}) - 1,
        "written elsewhere": log1p(min(max(story.count(word) - written, 0), 20)),
        "named elsewhere": directory.standing(story, word) > FEW,
        "word": is_word(word),
        "given": bool(given_gender(word)),
        "well known": 1 - vectors.rarity(word) + (vectors.cluster(word) is not None),
        "hyphen": "-" in word or "'" in word,
        "plural": word.endswith("s"),
        "length": log(len(word)),
        "title": bool(title),
        "family title": title in listed("family"),
        "courtesy title": title in listed("courtesy"),
        "full": bool(stray.rest),
        "long": len(stray.rest) > 1,
        "of": "of" in stray.rest,
        "first of several": bool(stray.rest) and stray.name.words[0] == word,
        "rest is words": bool(stray.rest) and all(map(is_word, stray.rest)),
        "rest is given": any(map(given_gender, stray.rest)),
        "rest is rare": any(directory.standing(story, each) == 1 for each in stray.rest),
        "rest standing": log1p(min((directory.standing(story, each) for each in stray.rest), default=0)),
        "quoted": token.quoted,
        "doubtful": use.naming.doubtful,
        "shouted": token.text.isupper(),
        "announced": is_announced(first),
        "family near": comes_with_family(first),
        "role": bool(roles_at(use)),
        "plentiful role": any(map(is_plentiful, roles_at(use))),
        "apposed": token.dep == "appos",
        "described": bool(token.child("appos", "relcl")),
        "of somewhere": last.word(1 + (last.word(1) == ",")) in ("of", "from"),
        "after of": first.word(-1) == "of",
        "listed": token.dep == "conj" or bool(token.child("conj")),
        "modifier": token.dep in ("compound", "amod", "nmod"),
        "predicate": token.dep in ("attr", "oprd", "ROOT"),
        "likened": first.word(-1) in ("like", "as", "than"),
        "naming near": token.sentence.has({"name", "call"}),
        "rare in sentence": log1p(sum(c.token.sentence is token.sentence for c in rare)),
        "rare in passage": log1p(len(rare)),
        "known in passage": log1p(len(others) - len(rare)),
        "passage length": log(len(use.passage.tokens)),
    }


def of_pair(story: Story, stray: Stray, known: str, habits: Habits) -> Signs:
    around = names_around(story, stray)
    return {
        **_spelling(stray.word, known),
        **_bearing(story, stray, known, habits),
        **_company(stray, known, habits, around),
        **_topics(story, stray, known, habits, around),
    }


def _spelling(word: str, known: str) -> Signs:
    start, edits, alike = Prefix.similarity(word, known), OSA.distance(word, known), likeness(word, known)
    return {
        "initial": start > 0,
        "start": min(start, 6),
        "start rarity": _rarity_of_start(word[:start]),
        "consonants": _VOWELS.sub("", word) == _VOWELS.sub("", known),
        "syllables": abs(len(_VOWELS.findall(word)) - len(_VOWELS.findall(known))),
        "meaning": float(vectors.of([word, known]).prod(0).sum()),
        "end": min(Postfix.similarity(word, known), 5),
        "one edit": edits == 1,
        "two edits": edits == 2,
        "similarity": Indel.normalized_similarity(word, known),
        "sound": Indel.normalized_similarity(sound(word), sound(known)),
        "close": alike is Likeness.CLOSE,
        "clear": alike is Likeness.CLEAR,
        "lengths": min(abs(len(word) - len(known)), 5),
        "known word": is_word(known),
        "known given": bool(given_gender(known)),
        "known well known": vectors.cluster(known) is not None,
        "both given": bool(given_gender(word) and given_gender(known)),
        "other sex": {given_gender(word), given_gender(known)} == _SEXES,
    }


def _rarity_of_start(start: str) -> float:
    """How few names begin so, going by the first names that are listed."""
    names = _first_names()
    return log(len(names) / (1 + bisect(names, f"{start}~") - bisect_left(names, start)))


@cache
def _first_names() -> list[str]:
    return sorted(lexicon.groups("given_names", "genders"))


def _bearing(story: Story, stray: Stray, known: str, habits: Habits) -> Signs:
    """Whether the known word is used with the same names, title and role, and how many others are."""
    use, count = stray.uses[0], habits.count or 1
    title, frames, roles = title_of(use), frames_of(use), roles_at(use)
    framed = min((habits.frames[frame] for frame in frames), default=0)
    both = {stray.word, known}
    sharers = min(
        (len(directory.partners(story, word) - both - set(stray.rest)) for word in stray.rest), default=0
    )
    peers = len(directory.titled(story, title) - both) if title else 0
    before, after = neighbours_of(use)
    return {
        "standing": log1p(len(habits.passages)),
        "once": len(habits.passages) == 1,
        "noted": directory.note_on(story, known) is not None,
        "same frame": framed > 0,
        "frame share": framed / count,
        "frame count": log1p(framed),
        "share of rest": framed / max((habits_of(story, word).count for word in stray.rest), default=1)
        if framed
        else 0,
        "frame peers": log1p(sharers),
        "other partners": bool(habits.partners.difference(stray.rest)),
        "bare share": 1 - min(habits.frames.total() / count, 1),
        "same title": bool(title and habits.titles[title]),
        "title share": habits.titles[title] / count,
        "title peers": log1p(peers),
        "title sex": {gender_of(title), habits.gender} == _SEXES,
        "name sex": {given_gender(stray.word), habits.gender} == _SEXES,
        "same role": not habits.roles.isdisjoint(roles),
        "same sole role": not all(map(is_plentiful, habits.roles.intersection(roles))),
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


def _company(stray: Stray, known: str, habits: Habits, around: Around) -> Signs:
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


def _topics(story: Story, stray: Stray, known: str, habits: Habits, around: Around) -> Signs:
    """Whether the words round the stray are those that go with the known word."""
    use = stray.uses[0]
    is_shared = use.passage in habits.passages
    passages, size = len(habits.passages) - is_shared, _commonness(story, "the")
    lemmas = lemmas_in(use.passage) - not_names() - {each.lemma for each in use.naming.tokens} - {known}
    neighbours = set().union(*(words for step, words in around.items() if abs(step) <= 3)) - {
        known,
        *stray.rest,
    }
    lifts = {
        lemma: lift
        for lemma in sorted((lemmas | neighbours) & habits.topics.keys())
        if (shared := habits.topics[lemma] - is_shared) and lemma.isalpha()
        if (lift := log(shared / (passages + 2)) + size - _commonness(story, lemma) - 1) > 0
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


@derived
def _commonness(story: Story, lemma: str) -> float:
    """The log of how many passages have a lemma, rounded so that few edits change it."""
    return round(2 * log(max(story.count(lemma), 1))) / 2
