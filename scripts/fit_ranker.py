"""Measures the linker on labelled stories, and fits its weights in reading/data/ranker.toml.

Usage: python scripts/fit_ranker.py LITBANK [--write]

The stories are LitBank's and the sketches. Each third of them is measured with weights fitted on the rest.
`--write` also fits on all of them, and saves the weights.
"""

import argparse
import json
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np
from litbank import Book, read_books
from sketches import NOTHING, read_sketches

from continuity_ls.reading import lexicon
from continuity_ls.reading.entities import Entity
from continuity_ls.reading.identity import Census, link, opening
from continuity_ls.reading.identity.memory import STRANGERS
from continuity_ls.reading.identity.nouns import FIRST_PERSON, SECOND_PERSON, THIRD_PERSON
from continuity_ls.reading.identity.ranking import Guess, Option, Ranker
from continuity_ls.reading.identity.things import IS_PLURAL
from continuity_ls.reading.tokens import Token

Weights = dict[str, dict[str, float]]
OLD = "in LitBank: "  # marks the copy of a feature that takes up what is peculiar to old novels
MODERN_WEIGHT, OLD_WEIGHT = 2.0, 0.5
FOLDS = 3

STEPS = 200
UNKNOWN = (None, *STRANGERS.values())
STIFFNESS, OLD_STIFFNESS = 8.0, 20.0  # of the pull towards the priors
PRIORS = Path(__file__).with_name("ranker_priors.toml")
HEADER = """# Made by scripts/fit_ranker.py from LitBank (https://github.com/dbamman/litbank, CC BY 4.0),
# which was labelled by David Bamman, Olivia Lewke, Anya Mansoor and Matthew Sims,
# and from the model-labelled scripts/sketches/.
"""


class Example(NamedTuple):
    features: list[list[str]]  # of each option
    right: list[bool]
    weight: float


class Tutor(Ranker):
    """Records each question and gives the labelled answer, so that nothing is learnt from earlier slips."""

    def __init__(self, weights: Weights, key: "Reading") -> None:
        super().__init__(weights)
        self.key = key
        self.examples: list[tuple[str, Example]] = []

    def choose(self, task: str, token: Token, options: Sequence[Option]) -> Guess:
        book = self.key.book
        truth = (book.speakers if task == "speaker" else book.referents).get(token)
        if book.is_modern and task == "noun":
            truth = truth or NOTHING
        if not truth or (task == "thing" and not book.is_modern):
            return super().choose(task, token, options)
        right = [self.key.referent(option.entity, token) == truth for option in options]
        named = [
            is_right and bool(o.entity and o.entity.is_named)
            for o, is_right in zip(options, right, strict=True)
        ]
        if task == "noun" and any(named):
            right = named
        elif not any(right):
            right = [option.entity in UNKNOWN for option in options]
        features = [o.features + [OLD + f for f in o.features if not book.is_modern] for o in options]
        self.examples.append(
            (task, Example(features, right, MODERN_WEIGHT if book.is_modern else OLD_WEIGHT))
        )
        return super().choose(task, token, list(compress(options, right)))[0], 0.9


class Reading:
    """A book as some weights link it."""

    def __init__(self, book: Book, ranker: Ranker) -> None:
        self.book = book
        census = Census()
        for setting in book.settings:
            for passage in setting.passages:
                census.add(passage)
        cast = census.cast(SimpleNamespace(same=(), different=()))
        for setting in book.settings:
            context = opening(setting, cast)
            for passage in setting.passages:
                context = link(passage, context, cast, ranker)

        self.order = {token: at for at, token in enumerate(book.tokens)}
        self.anchors: dict[Entity, list[Token]] = defaultdict(list)
        for token in self.order:
            if token.entity and token in book.referents and _is_anchor(token):
                self.anchors[token.entity].append(token)

    def referent(self, entity: Entity | None, token: Token) -> str | None:
        """Whom the labels take an entity for: by its names, or else by its last noun before `token`."""
        if entity and entity.noun == self.book.referents.get(token):
            return entity.noun
        anchors = self.anchors.get(entity, []) if entity else []
        if entity and entity.is_named:
            anchors = [anchor for anchor in anchors if not anchor.text.islower()] or anchors
        else:
            # A speech may stand before the noun of its tag.
            last = token.passage.tokens[-1] if token.quoted and entity == token.speaker else token
            anchors = [anchor for anchor in anchors if self.order[anchor] < self.order[last]][-1:]
        counts = Counter(self.book.referents[anchor] for anchor in anchors)
        return counts.most_common(1)[0][0] if counts else None

    def answers(self) -> Iterator[tuple[str, float, bool]]:
        """For each thing to get right: its sort, the confidence of the answer, and whether it is right."""
        for token in self.order:
            if token.text == "“" and (speaker := self.book.speakers.get(token)):
                yield "speaker", bool(token.speaker), self.referent(token.speaker, token) == speaker
            sort, truth = _sort(token), self.book.referents.get(token)
            is_labelled = truth and (self.book.is_modern or token.low not in IS_PLURAL)
            if sort and is_labelled and (truth != NOTHING or token.entity):
                yield sort, token.sure, self.referent(token.entity, token) == truth


def _is_anchor(token: Token) -> bool:
    return not token.tag.startswith(("PRP", "W")) or (token.low in FIRST_PERSON and not token.quoted)


def _sort(token: Token) -> str:
    if token.low in THIRD_PERSON:
        return "he, she in speech" if token.quoted else "he, she in narration"
    if token.quoted and token.low in FIRST_PERSON | SECOND_PERSON:
        return "I in speech" if token.low in FIRST_PERSON else "you in speech"
    if token.low in IS_PLURAL:
        return "it, them"
    is_description = token.text.islower() and token.is_noun and token.entity and token.entity.is_named
    return "noun taken for a name" if is_description else ""


def fit(examples: list[Example], priors: dict[str, float]) -> dict[str, float]:
    """Maximises the likelihood of the right options, by Adam."""
    options = [
        (n, *option)
        for n, each in enumerate(examples)
        for option in zip(each.features, each.right, strict=True)
    ]
    counts = Counter(feature for _, features, _ in options for feature in features)
    names = sorted({name for name, count in counts.items() if count > 3} | priors.keys())
    index = {name: at for at, name in enumerate(names)}
    cells = [(row, index[f]) for row, (_, features, _) in enumerate(options) for f in features if f in index]
    rows, columns = np.array(cells).T
    groups = np.array([option[0] for option in options])
    right = np.array([option[2] for option in options])
    stakes = np.array([example.weight for example in examples])[groups]
    stiffness = np.array([OLD_STIFFNESS if OLD in name else STIFFNESS for name in names])
    prior = np.array([priors.get(name, 0.0) for name in names])
    weights, mean, spread = prior.copy(), np.zeros(len(names)), np.zeros(len(names))
    for step in range(STEPS):
        odds = np.exp(np.bincount(rows, weights[columns], len(options)))
        excess = (
            odds / np.bincount(groups, odds)[groups]
            - right * odds / np.bincount(groups, odds * right)[groups]
        )
        slope = np.bincount(columns, (stakes * excess)[rows], len(names)) + stiffness * (weights - prior)
        mean += 0.1 * (slope - mean)
        spread += 0.01 * (slope**2 - spread)
        weights -= 0.1 * (1 - step / STEPS) * mean / (np.sqrt(spread) + 1e-8)
    return {
        name: round(float(w), 2)
        for name, w in zip(names, weights, strict=True)
        if abs(w) >= 0.02 and OLD not in name
    }


def examples_in(book: Book, priors: Weights) -> list[tuple[str, Example]]:
    tutor = Tutor(priors, Reading(book, Ranker(priors)))
    Reading(book, tutor)
    return tutor.examples


def train(lessons: list[list[tuple[str, Example]]], priors: Weights) -> Weights:
    return {
        task: fit([example for lesson in lessons for of, example in lesson if of == task], priors[task])
        for task in priors
    }


def report(title: str, answers: list[tuple[str, float, bool]]) -> None:
    print(f"{title:24} count  answered  right when answered")
    for sort in sorted({answer[0] for answer in answers}):
        asked = [(sure, right) for of, sure, right in answers if of == sort]
        given = [right for sure, right in asked if sure]
        print(f"{sort:24} {len(asked):5} {len(given) / len(asked):9.0%} {np.mean(given):9.1%}")
    for low, high in ((0.4, 0.6), (0.6, 0.8), (0.8, 0.9), (0.9, 1.01)):
        band = [right for sort, sure, right in answers if sort != "speaker" and low <= sure < high]
        print(f"sure from {low:<14} {len(band):5} {'':9} {np.mean(band):9.1%}")


def save(weights: Weights) -> None:
    tables = (
        f"[{task}]\n" + "".join(f"{json.dumps(name)} = {weight}\n" for name, weight in table.items())
        for task, table in weights.items()
    )
    (lexicon.DATA / "ranker.toml").write_text("\n".join((HEADER, *tables)), "utf-8")


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("litbank", type=Path)
    arguments.add_argument("--write", action="store_true")
    given = arguments.parse_args()
    books = read_books(given.litbank) + read_sketches(given.litbank)
    priors = tomllib.loads(PRIORS.read_text("utf-8"))
    lessons = [examples_in(book, priors) for book in books]
    if given.write:
        save(train(lessons, priors))
    answers = defaultdict(list)
    for fold in range(FOLDS):
        weights = train([lesson for at, lesson in enumerate(lessons) if at % FOLDS != fold], priors)
        for book in books[fold::FOLDS]:
            answers["Sketches" if book.is_modern else "LitBank"] += Reading(book, Ranker(weights)).answers()
    for title, found in answers.items():
        report(title, found)


if __name__ == "__main__":
    main()
