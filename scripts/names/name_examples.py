"""Stray names beside established ones: those that a story has, and slips that are put into it."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from cases import Slip, touches
from misnaming import Misnamer

from continuity_ls.checks.name import directory, signs
from continuity_ls.checks.name.explanations import is_explained
from continuity_ls.checks.name.habits import SAMPLE, habits_in, habits_of, roles_at
from continuity_ls.checks.name.strays import FEW, Stray, is_namelike, rivals, stray_of, with_word
from continuity_ls.reading import vectors
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.identity.names import is_word
from continuity_ls.reading.identity.nouns import given_gender
from continuity_ls.reading.readers.people.names import Spelling
from continuity_ls.story.story import Story

_SLIPS = 0.04, 6000  # a draft has so many, and one more in so many words
_LONGEST = 70_000  # words. A longer novel counts for no more.
_LABELLED = 0.12  # the weight of a slip that a case has
_TWICE = 0.08  # the share of slips that are made again at the name's next use


class Example(NamedTuple):
    stray: Stray
    known: str
    signs: signs.Signs


class Row(NamedTuple):
    signs: signs.Signs
    is_slip: bool
    weight: float


def rows(story: Story, labelled: Sequence[Slip], misnamer: Misnamer, random: Random) -> Iterator[Row]:
    """Weighted so that the story seems to have as many slips as a draft of its length would."""
    words = sum(len(each.paragraph.text.split()) for s in story.settings for each in story.passages(s))
    share = min(1, _LONGEST / words)
    for stray, known, found in own_strays(story):
        wrong = [
            slip for slip in labelled if slip.code == "name" and touches(stray.uses[0].span.place, slip.at)
        ]
        if any(known in place.quote.lower() for slip in wrong for place in slip.evidence):
            yield Row(found, True, _LABELLED)
        elif not wrong and not is_explained(story, stray, known, habits_of(story, known, stray.rest)):
            yield Row(found, False, share)
    put = list(slips(story, misnamer, random, 3 if words < 2000 else round(45 * share)))
    expected = _SLIPS[0] + words / _SLIPS[1]
    yield from (Row(example.signs, True, share * expected / len(put)) for example in put)


def names_of_people(story: Story) -> set[str]:
    uses = (use for use in story.claims(Spelling) if use.token.entity and use.token.entity.gender)
    return {use.subject for use in uses if is_namelike(use.subject) and use.subject.isalpha()}


def own_strays(story: Story) -> Iterator[Example]:
    """Nearly all of these are someone else's name."""
    for name, word in dict.fromkeys((use.naming.name, use.subject) for use in story.claims(Spelling)):
        if stray := stray_of(story, name, word):
            own = signs.of_stray(story, stray)
            for known in rivals(story, stray):
                yield Example(
                    stray,
                    known,
                    own | signs.of_pair(story, stray, known, habits_of(story, known, stray.rest)),
                )


def slips(story: Story, misnamer: Misnamer, random: Random, each: int) -> Iterator[Example]:
    """About `each` for a name. The text is left as it is, and one use is taken to have another word."""
    for known in sorted(filter(is_namelike, {use.subject for use in story.claims(Spelling)})):
        uses = story.claims(Spelling, known)
        later = [at for at, use in enumerate(uses) if not use.in_bible and (at or random.random() < 0.2)]
        for _ in range(round(each * _likelihood(story, known) + random.random() - 0.5) if later else 0):
            at = random.choice(later)
            if random.random() > _exposure(uses[at], uses):
                continue
            chosen = tuple(uses[at : at + 1 + (len(uses) > 4 and random.random() < _TWICE)])
            name = chosen[0].naming.name
            is_first = name.words[0] == known and (name.words[1:] or name.title not in ("mr", "mrs", "dr"))
            word = misnamer.wrong(known, bool(is_first and given_gender(known)))
            if word in name.words or not is_namelike(word):
                continue
            if directory.standing(story, word) and not (
                name.words[1:] and directory.standing(story, word) > FEW
            ):
                continue
            stray = Stray(with_word(name, known, word), word, chosen)
            if known in rivals(story, stray):
                others = habits_in(_sample([use for use in uses if use not in chosen]), stray.rest)
                found = signs.of_stray(story, stray) | signs.of_pair(story, stray, known, others)
                if not is_explained(story, stray, known, others):
                    yield Example(stray, known, found)


def _likelihood(story: Story, word: str) -> float:
    """Writers slip over the names of their own lesser characters, more than over places or plain words."""
    standing, usual = directory.standing(story, word), habits_of(story, word, ())
    if standing < 2 and not directory.note_on(story, word):
        return 0
    is_plain = is_word(word) and story.count(word) > 2 * standing and not given_gender(word)
    by_standing = 0.3 if standing > directory.COMMON else 0.6 if standing > 15 else 1
    is_real = vectors.cluster(word) is not None and not usual.gender and not given_gender(word)
    by_kind = 1 if usual.gender else 0.1 if is_real else 0.6 if usual.kind is Kind.PERSON else 0.4
    return by_standing * by_kind * (0.3 if is_plain else 1)


def _exposure(use: Spelling, uses: list[Spelling]) -> float:
    """A name is seldom got wrong just after being got right, and a slip in a bare one seldom shows."""
    steps = [
        abs(each.passage.index - use.passage.index)
        for each in uses
        if each is not use and each.passage.setting is use.passage.setting
    ]
    by_distance = (0.15, 0.5, 0.7, 1)[min(3, min(steps, default=3))]
    is_framed = use.naming.name.title or use.naming.name.words[1:]
    return by_distance * (1 if roles_at(use) else 0.7 if is_framed else 0.3)


def _sample(uses: list[Spelling]) -> list[Spelling]:
    passages = set(list(dict.fromkeys(use.passage for use in uses))[:SAMPLE])
    return [use for use in uses if use.passage in passages]
