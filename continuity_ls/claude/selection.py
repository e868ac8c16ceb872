"""Picks the facts that the judge of a stretch will see: those in force there that bear on it most.

A fact's rank depends on that fact and the stretch alone, so changing one re-judges only where it is chosen.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

from canon_store import FIRST
from continuity_ls.claude import facts
from continuity_ls.claude.facts import Stated, terms
from continuity_ls.claude.questions import tokens_in
from continuity_ls.claude.stretches import Stretch
from continuity_ls.reading.passages import order
from continuity_ls.reading.tokens import Token
from continuity_ls.story import chronology
from continuity_ls.story.story import Story

_PER_CLAIM = 3
_RECENT = 6  # of the facts that say what day it is
# What may be broken by any passing act of its subject's, which no claim need record
_BINDING = {"death": 6, "body": 4, "ability": 3, "rule": 3, "object": 1, "knowledge": 1}


@dataclass(frozen=True, slots=True)
class Selection:
    facts: list[Stated]  # in reading order
    background: set[Stated]  # those that are there only because there was room


class Library:
    def __init__(self, story: Story, known: Iterable[Stated]) -> None:
        self._story = story
        self._all = sorted(known, key=lambda fact: order(fact.token))
        # Two facts may begin at one word, and sets must not decide which comes first.
        self._rank = {fact: rank for rank, fact in enumerate(self._all)}
        self._bible = {fact for fact in self._all if fact.in_bible}
        self._by_term: defaultdict[str, list[Stated]] = defaultdict(list)
        self._subjects = {fact: terms(fact.subject) for fact in self._all}
        for fact in self._all:
            for term in fact.topics | self._subjects[fact]:
                self._by_term[term].append(fact)

    def select(self, stretch: Stretch, claims: Sequence[Stated], in_flashback: bool, room: int) -> Selection:
        """Up to `room` tokens of facts."""
        opening = stretch[0].tokens[0]
        told = bisect_left(self._all, order(opening), key=lambda fact: order(fact.token))

        def usable(candidates: Iterable[Stated], at: Token) -> Iterator[Stated]:
            return (fact for fact in candidates if self._binds(fact, at, in_flashback))

        matched = [_first(usable(self._alike(claim, told), claim.token), _PER_CLAIM) for claim in claims]
        best, *others = [[fact for fact in rank if fact] for rank in zip_longest(*matched)] or [[]]
        dates = _first(usable(reversed(self._with("time", told)), opening), _RECENT, subject="time")
        ranked, background = self._bearing(stretch, told)
        bearing = usable(ranked, opening)
        rest = (fact for pair in zip_longest(chain(*others), bearing) for fact in pair if fact)
        chosen: dict[Stated, None] = {}
        for fact in chain(best, dates, rest):
            if fact not in chosen:
                if (room := room - tokens_in(facts.line(self._story, fact)) - 2) < 0:
                    break
                chosen[fact] = None
        return Selection(sorted(chosen, key=self._rank.__getitem__), background.difference(dates, *matched))

    def _with(self, term: str, told: int) -> list[Stated]:
        """Those with a term among the first `told` facts: the bible's, and all that precede a stretch."""
        holding = self._by_term.get(term, [])
        return holding[: bisect_left(holding, told, key=self._rank.__getitem__)]

    def _binds(self, fact: Stated, at: Token, in_flashback: bool) -> bool:
        """Whether a fact from outside a stretch is in force at one of its words."""
        if in_flashback and fact.start != FIRST:
            return False
        return chronology.holds(self._story, fact, at, fact.end)

    def _alike(self, claim: Stated, told: int) -> list[Stated]:
        """Facts on the same matter as a claim, the closest first."""
        subject = terms(claim.subject)
        shared: Counter[Stated] = Counter()
        for term in claim.topics | subject:
            shared.update(self._with(term, told))

        def closeness(fact: Stated) -> tuple[float, object]:
            is_same = fact.subject == claim.subject
            topics = len(fact.topics & claim.topics)
            score = (
                3 * is_same * bool(topics)
                + shared[fact]
                + topics
                + (fact.kind == claim.kind)
                + 2 * (fact.aspect == claim.aspect)
            )
            return -score - (fact in self._bible), self._rank[fact]

        return sorted((fact for fact, count in shared.items() if count > 1), key=closeness)

    def _bearing(self, stretch: Stretch, told: int) -> tuple[list[Stated], set[Stated]]:
        """The bible, and facts about whatever a stretch mentions, the most easily broken first.

        Also the part of the bible that nothing in the stretch touches.
        """
        tokens = [token for passage in stretch for token in passage.tokens]
        words = {token.lemma for token in tokens} | {w for p in stretch for w in terms(p.paragraph.speaker)}
        present = {token.entity.name for token in tokens if token.entity}
        near = stretch[0].setting.order

        def weight(fact: Stated) -> tuple[float, object]:
            is_present = fact.subject in present or self._subjects[fact] <= words
            share = len(fact.topics & words) / max(len(fact.topics), 1)
            in_bible = fact in self._bible
            is_recent = not in_bible and near - fact.passage.setting.order <= 2
            score = (
                (is_present or _is_general(fact)) * (2 + _BINDING.get(fact.kind, 0))
                + 4 * share
                + 2 * in_bible
                + is_recent
            )
            return -score, self._rank[fact]

        found = {fact for term in words | terms(*present) for fact in self._with(term, told)}
        background = {fact for fact in self._bible - found if not _is_general(fact)}
        return sorted(found | self._bible, key=weight), background


def _is_general(fact: Stated) -> bool:
    return fact.in_bible and (fact.kind == "rule" or fact.subject == "time")


def _first(found: Iterable[Stated], count: int, subject: str | None = None) -> list[Stated]:
    wanted = (fact for fact in found if subject in (None, fact.subject))
    return [fact for _, fact in zip(range(count), wanted, strict=False)]
