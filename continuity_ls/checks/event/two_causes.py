"""A death that the book puts down to one cause, again and again or in so many words, and once to another."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.death.absence import TELLING, final_signs, passages_of
from continuity_ls.checks.registry import each_subject
from continuity_ls.findings import Code
from continuity_ls.reading import manners, modes
from continuity_ls.reading.bearers import is_denied
from continuity_ls.reading.claims import Claim
from continuity_ls.reading.identity.nouns import FIRST_PERSON
from continuity_ls.reading.manners import NAMED, WAYS
from continuity_ls.reading.passages import Passage, Span, order
from continuity_ls.reading.readers.death_signs import DeathSign
from continuity_ls.reading.readers.events.deaths import MANNER, Demise
from continuity_ls.reading.tokens import Sentence, Token
from continuity_ls.story import chronology
from continuity_ls.story.story import Story

_TRACES = manners.listed("traces") | NAMED
_DEAD_ENOUGH = 0.75
_BY_NAME, _TRACE = 0.6, 0.22
_ENOUGH, _SURE = 0.6, 0.6
_MOST_PASSAGES = 500
_LEAST, _MOST, _GAIN = 0.66, 0.88, 0.08


@dataclass(frozen=True, slots=True)
class Account:
    word: Token
    span: Span
    value: str
    ways: frozenset[str]
    weight: float
    is_stated: bool


@each_subject(DeathSign)
def two_causes(story: Story, signs: list[DeathSign]) -> Iterator[Conflict]:
    name = signs[0].subject
    signs = [sign for sign in final_signs(story, signs) if sign.sure >= TELLING]
    if sum(sign.sure for sign in signs) < _DEAD_ENOUGH:
        return
    # A death is often told a little before anyone speaks of it as one.
    since = next(story.beyond(scene := signs[0].passage.setting, -1), scene).order
    told = [c for c in story.claims(Demise, name, MANNER) if c.stance.is_so]
    accounts = [
        *(_stated(c) for c in told if c.is_fatal or c.passage.setting.order >= since),
        *_traces(story, name, {sign.passage for sign in signs}, since),
        *_nameless(story, signs),
    ]
    for odd in accounts:
        if odd.is_stated and not odd.word.passage.in_bible:
            yield from _against(story, name, odd, accounts)


def _stated(claim: Demise) -> Account:
    return Account(claim.token, claim.span, claim.value, claim.ways, claim.weight, not claim.stance.hedged)


def _traces(story: Story, name: str, mourning: set[Passage], since: int) -> Iterator[Account]:
    """The weapons, poisons and diseases that are named along with the dead."""
    for passage in passages_of(story, name)[-_MOST_PASSAGES:]:
        if passage.setting.order < since:
            continue
        taken = {claim.token.sentence for claim in passage.claims if _gives_a_cause(claim)}
        for sentence in passage.sentences:
            if sentence.has(_TRACES) and sentence not in taken:
                own = [word for word in sentence.tokens if word.entity and word.entity.name == name]
                is_about = any(
                    word.sure >= _SURE and word.low not in FIRST_PERSON for word in own
                ) and not _tells_of_another(sentence, name)
                if is_about or passage in mourning:
                    yield from (_trace(word, is_about) for word in sentence.find(_TRACES) if _is_there(word))


def _gives_a_cause(claim: Claim) -> bool:
    return isinstance(claim, Demise) and claim.aspect == MANNER


def _nameless(story: Story, signs: list[DeathSign]) -> Iterator[Account]:
    """ "The poor man had starved to death", beside the word that someone is dead."""
    for passage in dict.fromkeys(near for sign in signs for near in story.around(sign.passage, 1, 2)):
        if not any(map(_gives_a_cause, passage.claims)):
            for word in passage.tokens:
                if word.lemma in WAYS and (word.word(1), word.word(2)) == ("to", "death") and _is_there(word):
                    yield replace(_trace(word, is_about=False), weight=_BY_NAME)


def _tells_of_another(sentence: Sentence, name: str) -> bool:
    signs = (claim for claim in sentence.passage.claims if isinstance(claim, DeathSign))
    return any(sign.token.sentence is sentence and sign.subject != name for sign in signs)


def _is_there(word: Token) -> bool:
    is_meant = word.text.islower() and (word.is_noun or word.lemma not in NAMED or word.lemma == word.low)
    return is_meant and word.dep != "compound" and modes.stance(word).given.is_so and not is_denied(word)


def _trace(word: Token, is_about: bool) -> Account:
    is_named = word.lemma in NAMED
    weight = _BY_NAME if is_named else _TRACE
    return Account(
        word, Span.over(word), manners.shown(word.lemma), WAYS[word.lemma], weight, is_about and is_named
    )


def _support(accounts: list[Account]) -> float:
    """A paragraph counts once."""
    return sum({each.word.passage: each.weight for each in sorted(accounts, key=lambda a: a.weight)}.values())


def _against(story: Story, name: str, odd: Account, accounts: list[Account]) -> Iterator[Conflict]:
    branch = chronology.branch(story, odd.word)
    own = [each for each in accounts if each.word.passage is odd.word.passage]
    others = [each for each in accounts if each not in own and chronology.branch(story, each.word) == branch]
    beside = [*(each.ways for each in own), *(WAYS[word.lemma] for word in odd.word.sentence.find(_TRACES))]
    rivals = [each for each in others if each.ways.isdisjoint(odd.ways)]
    camps = [[each for each in rivals if each.ways & rival.ways] for rival in rivals]
    camp = max(camps, key=_support, default=[])
    ways = frozenset[str]().union(*(each.ways for each in camp))
    if any(mine & ways and not mine & odd.ways for mine in beside):
        return  # the paragraph knows of both
    backers = [
        each for each in others if each.ways.isdisjoint(ways) and any(each.ways & mine for mine in beside)
    ]
    backing, against = _support(backers), _support(camp)
    is_first = all(order(odd.word) < order(each.word) for each in camp)
    needed = _ENOUGH * (3 if is_first else 1) + 4 * backing
    if camp and against >= needed and odd.weight >= _BY_NAME:
        best = sorted(camp, key=lambda each: -each.weight)[:3]
        there = chronology.where(best[0].word, odd.word)
        yield Conflict(
            code=Code.EVENT,
            message=f"{name}'s death is put down to {odd.value} here, but to {best[0].value} {there}.",
            at=odd.span,
            evidence=tuple(each.span for each in best),
            confidence=min(_LEAST + _GAIN * (against - needed), _MOST),
            subject=name,
            point=f"{MANNER} {odd.value}, not {best[0].value}",
            rests_on_more=True,
        )
