"""Turns a case into arrays to fit on: its sentences, their pairs of words, and which of those clash."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from cases import LIMITS, Case, Slip, parser, touches

from continuity_ls.checks.clashes.comparing import compare
from continuity_ls.checks.clashes.excuses import is_excused
from continuity_ls.checks.clashes.grid import Pair
from continuity_ls.checks.clashes.pairing import Pairing, size
from continuity_ls.checks.clashes.statement import Inputs, Statement, statement, statement_of
from continuity_ls.checks.clashes.words import Word
from continuity_ls.findings import Place
from continuity_ls.reading import modes
from continuity_ls.reading.passages import Span
from continuity_ls.story.story import Story
from continuity_ls.workspace.documents import Role

SOUND, UNKNOWN = -1, -2  # the labels of pairs of words, beside the numbers of the slips
_REPEATS = 4
MENDABLE = ("attribute", "name", "time", "place", "relationship", "body", "event")


class Example(NamedTuple):
    """Two sentences. The arrays have a row for each pair of their words."""

    first: Inputs
    second: Inputs
    earlier: np.ndarray
    later: np.ndarray
    measures: np.ndarray
    are_rivals: np.ndarray
    labels: np.ndarray


@dataclass(frozen=True)
class Examples:
    size: int
    repeats: int  # in each epoch
    codes: list[str]  # of the slips
    pairs: list[Example]


def examples(case: Case) -> Examples:
    story = Story(parser())
    story.update(case.snapshot)
    read = cache(statement_of)
    compared = dict(_compared([(read(one), read(other)) for one, other in Pairing(story).update(None)]))
    slips_in = cache(lambda own: _slips_in(own, case.slips))
    mended = {}
    for (one, other), example in compared.items():
        _label(example, slips_in(one), slips_in(other))
        if case.name.startswith(LIMITS):
            _pass_over_excused(story, example, one, other)
        swapped = np.flatnonzero((example.labels >= 0) & example.are_rivals)
        if len(swapped) == 1 and case.slips[example.labels[swapped[0]]].code in MENDABLE:
            right, wrong = one.words[example.earlier[swapped[0]]], example.later[swapped[0]]
            if not (modes.stance(right.token).negated or right.token.is_verb):
                mended[one, _mended(other, wrong, right)] = wrong
    for pair, example in _compared(list(mended)):
        example.labels[np.abs(example.later - mended[pair]) > 2] = UNKNOWN
        compared[pair] = example
    repeats = _REPEATS if case.name.startswith(LIMITS) else 1
    codes = [slip.code for slip in case.slips]
    return Examples(size(story, Role.MANUSCRIPT), repeats, codes, list(compared.values()))


def _compared(pairs: list[Pair]) -> Iterator[tuple[Pair, Example]]:
    for found in compare(pairs):
        for n, (one, other) in enumerate(found.pairs):
            real = found.are_real[n]
            rows = found.earlier[n], found.later[n], found.measures[n].astype(np.float16), found.are_rivals[n]
            if real.any():
                labels = np.full(real.sum(), SOUND)
                yield (one, other), Example(one.inputs, other.inputs, *(each[real] for each in rows), labels)


def _slips_in(own: Statement, slips: list[Slip]) -> dict[int, np.ndarray]:
    """For each slip that a sentence has part in, which words are wrong and which are the evidence."""
    whole = Span.over(*own.sentence.tokens).place
    return {
        number: np.array([(touches(at, slip.at), touches(at, *slip.evidence)) for at in _places(own)]).T
        for number, slip in enumerate(slips)
        if touches(whole, slip.at, *slip.evidence)
    }


def _places(own: Statement) -> list[Place]:
    return [Span.over(word.token).place for word in own.words]


def _label(example: Example, first: dict[int, np.ndarray], second: dict[int, np.ndarray]) -> None:
    labels = example.labels
    for parts, words in ((first, example.earlier), (second, example.later)):
        for wrong, _ in parts.values():
            labels[wrong[words]] = UNKNOWN  # a slip may clash with more than its labelled evidence
    for number in first.keys() & second.keys():
        one, other = first[number][:, example.earlier], second[number][:, example.later]
        if first[number][0].any() or second[number][0].any():
            labels[labels == SOUND] = UNKNOWN
        labels[(one[1] & other[0]) | (one[0] & other[1])] = number


def _pass_over_excused(story: Story, example: Example, one: Statement, other: Statement) -> None:
    """The network cannot see what excuses these, and would learn the wrong reason."""
    for row, (a, b) in enumerate(zip(example.earlier, example.later, strict=True)):
        if example.labels[row] == SOUND and is_excused(story, one.words[a].token, other.words[b].token):
            example.labels[row] = UNKNOWN


def _mended(own: Statement, wrong: int, right: Word) -> Statement:
    """A sentence with its slip put right, which teaches that to repeat a fact is no fault."""
    words = list(own.words)
    words[wrong] = words[wrong]._replace(term=right.term, name=right.name)
    return statement(words)
