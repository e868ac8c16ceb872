"""Measures pronouns and speakers on LitBank, and fits the weights in reading/data/ranker.toml.

Usage: python scripts/fit_ranker.py LITBANK [--write]

It fits on two books in three and reports on the others. `--write` then fits on all of them, and saves that.
"""

import argparse
import json
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np
from litbank import Book, read_books

from continuity_ls.reading import lexicon
from continuity_ls.reading.entities import Entity
from continuity_ls.reading.identity import Census, link, opening
from continuity_ls.reading.identity.memory import STRANGERS
from continuity_ls.reading.identity.nouns import FIRST_PERSON, SECOND_PERSON, THIRD_PERSON
from continuity_ls.reading.identity.ranking import Guess, Option, Ranker
from continuity_ls.reading.tokens import Token

Weights = dict[str, dict[str, float]]
Example = list[tuple[list[str], bool]]  # each option's features, and whether it is right
ROUNDS = 3  # each fits to the choices that the last one's mistakes lead to
STEPS = 300
UNKNOWN = (None, *STRANGERS.values())
STIFFNESS = 1.5  # of the pull towards the priors
PRIORS = Path(__file__).with_name("ranker_priors.toml")
HEADER = """# Made by scripts/fit_ranker.py from LitBank (https://github.com/dbamman/litbank, CC BY 4.0),
# which was labelled by David Bamman, Olivia Lewke, Anya Mansoor and Matthew Sims.
"""


class Question(NamedTuple):
    task: str
    token: Token
    options: Sequence[Option]


class Recorder(Ranker):
    def __init__(self, weights: Weights) -> None:
        super().__init__(weights)
        self.questions: list[Question] = []

    def choose(self, task: str, token: Token, options: Sequence[Option]) -> Guess:
        self.questions.append(Question(task, token, options))
        return super().choose(task, token, options)


class Reading:
    """A book as some weights link it."""

    def __init__(self, book: Book, weights: Weights) -> None:
        self.book = book
        census, recorder = Census(), Recorder(weights)
        for passage in book.setting.passages:
            census.add(passage)
        cast = census.cast(SimpleNamespace(same=(), different=()))
        context = opening(book.setting, cast)
        for passage in book.setting.passages:
            context = link(passage, context, cast, recorder)
        self.questions = recorder.questions
        self.order = {token: at for at, token in enumerate(book.tokens)}
        self.anchors: dict[Entity, list[Token]] = defaultdict(list)
        for token in self.order:
            if token.entity and token in book.referents and _is_anchor(token):
                self.anchors[token.entity].append(token)

    def referent(self, entity: Entity | None, token: Token) -> str | None:
        """Whom the labels take an entity for: by its names, or else by its last noun before `token`."""
        anchors = self.anchors.get(entity, []) if entity else []
        if entity and entity.is_named:
            anchors = [anchor for anchor in anchors if not anchor.text.islower()]
        else:
            anchors = [anchor for anchor in anchors if self.order[anchor] < self.order[token]][-1:]
        counts = Counter(self.book.referents[anchor] for anchor in anchors)
        return counts.most_common(1)[0][0] if counts else None

    def examples(self) -> Iterator[tuple[str, Example]]:
        for task, token, options in self.questions:
            truth = (self.book.speakers if task == "speaker" else self.book.referents).get(token)
            right = [self.referent(option.entity, token) == truth for option in options]
            if truth:
                yield (
                    task,
                    [
                        (o.features, r if o.entity not in UNKNOWN else not any(right))
                        for o, r in zip(options, right, strict=True)
                    ],
                )

    def answers(self) -> Iterator[tuple[str, float, bool]]:
        """For each thing to get right: its sort, the confidence of the answer, and whether it is right."""
        for token in self.order:
            if token.text == "“" and (speaker := self.book.speakers.get(token)):
                yield "speaker", bool(token.speaker), self.referent(token.speaker, token) == speaker
            if (sort := _sort(token)) and (truth := self.book.referents.get(token)):
                yield sort, token.sure, self.referent(token.entity, token) == truth


def _is_anchor(token: Token) -> bool:
    return not token.tag.startswith(("PRP", "W")) or (token.low in FIRST_PERSON and not token.quoted)


def _sort(token: Token) -> str:
    if token.low in THIRD_PERSON:
        return "he, she in speech" if token.quoted else "he, she in narration"
    if token.quoted and token.low in FIRST_PERSON | SECOND_PERSON:
        return "I in speech" if token.low in FIRST_PERSON else "you in speech"
    is_description = token.text.islower() and token.is_noun and token.entity and token.entity.is_named
    return "noun taken for a name" if is_description else ""


def fit(examples: list[Example], priors: dict[str, float]) -> dict[str, float]:
    """Maximises the likelihood of the right options, by Adam."""
    options = [(group, *option) for group, example in enumerate(examples) for option in example]
    counts = Counter(feature for _, features, _ in options for feature in features)
    names = sorted({name for name, count in counts.items() if count > 3} | priors.keys())
    index = {name: at for at, name in enumerate(names)}
    cells = [(row, index[f]) for row, (_, features, _) in enumerate(options) for f in features if f in index]
    rows, columns = np.array(cells).T
    groups = np.array([option[0] for option in options])
    right = np.array([option[2] for option in options])
    prior = np.array([priors.get(name, 0.0) for name in names])
    weights, mean, spread = prior.copy(), np.zeros(len(names)), np.zeros(len(names))
    for step in range(STEPS):
        odds = np.exp(np.bincount(rows, weights[columns], len(options)))
        excess = (
            odds / np.bincount(groups, odds)[groups]
            - right * odds / np.bincount(groups, odds * right)[groups]
        )
        slope = np.bincount(columns, excess[rows], len(names)) + STIFFNESS * (weights - prior)
        mean += 0.1 * (slope - mean)
        spread += 0.01 * (slope**2 - spread)
        weights -= 0.1 * (1 - step / STEPS) * mean / (np.sqrt(spread) + 1e-8)
    return {name: round(float(w), 2) for name, w in zip(names, weights, strict=True) if abs(w) >= 0.02}


def train(books: list[Book], weights: Weights) -> Weights:
    priors = tomllib.loads(PRIORS.read_text("utf-8"))
    for _ in range(ROUNDS):
        examples = defaultdict(list)
        for book in books:
            for task, example in Reading(book, weights).examples():
                examples[task].append(example)
        weights = {task: fit(examples[task], priors[task]) for task in priors}
    return weights


def report(books: list[Book], weights: Weights) -> None:
    answers = [answer for book in books for answer in Reading(book, weights).answers()]
    print(f"{len(books)} books{'':16} count  answered  right when answered")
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
    books = read_books(given.litbank)
    weights = train(
        [book for at, book in enumerate(books) if at % 3], tomllib.loads(PRIORS.read_text("utf-8"))
    )
    report(books[::3], weights)
    if given.write:
        save(train(books, weights))


if __name__ == "__main__":
    main()
