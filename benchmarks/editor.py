"""The language server, under a writer who opens a book, types in it and asks about it."""

import random
import re
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path

from benchmarks.books import CANON, SLIP, Book
from benchmarks.client import Client, Message
from benchmarks.figures import Figure, spread, timed
from benchmarks.processes import cpu_seconds, megabytes

_SAMPLES = 20
_WEIGHINGS = 5
_IDLE = 3  # seconds


def session(book: Book, cache: Path, keystrokes: int) -> Iterator[Figure]:
    started = time.perf_counter()
    with closing(_Writer(book, cache)) as writer:
        yield "first squiggle, empty cache", f"{time.perf_counter() - started:.1f} s"
        yield "hover while indexing", spread(writer.hovers_until_indexed())
        yield "whole book read", f"{time.perf_counter() - started:.1f} s"
        time.sleep(_IDLE)
        yield "memory once indexed", f"{megabytes(writer.process.pid):.0f} MB"
        before = cpu_seconds(writer.process.pid)
        time.sleep(_IDLE)
        yield "idle CPU", f"{(cpu_seconds(writer.process.pid) - before) / _IDLE:.1%}"
        yield from _reopening(book, cache)
        yield from _writing(writer, keystrokes)


def _reopening(book: Book, cache: Path) -> Iterator[Figure]:
    started = time.perf_counter()
    writer = _Writer(book, cache)
    seconds = time.perf_counter() - started
    writer.close()
    yield "first squiggle on reopening", f"{seconds:.2f} s"


def _writing(writer: "_Writer", keystrokes: int) -> Iterator[Figure]:
    samples = range(_SAMPLES)
    yield "hover", spread(timed(writer.hover) for _ in samples)
    yield "completion", spread(timed(writer.complete) for _ in samples)
    yield "slip to squiggle", spread(writer.make_slip() for _ in samples)
    yield "code actions, verified on demand", spread(writer.ask_for_fixes() for _ in samples)
    writer.open(writer.book.note)
    yield "bible edit to every file", spread(writer.revise_bible() for _ in samples)
    yield "keystroke in a chapter's heading", spread(writer.retitle() for _ in samples)
    yield "new scene", spread(writer.break_scene() for _ in samples)
    seconds, weights, keys = list[float](), [], writer.keystrokes()
    for _ in range(_WEIGHINGS):
        seconds += islice(keys, keystrokes // _WEIGHINGS)
        weights.append(f"{megabytes(writer.process.pid):.0f}")
    yield "keystroke to squiggles", spread(seconds)
    yield f"memory over {keystrokes:,} keystrokes", f"{', '.join(weights)} MB"


class _Writer(Client):
    """Starts with the book open at the slip, and its squiggle showing."""

    def __init__(self, book: Book, cache: Path) -> None:
        super().__init__(book.root, cache)
        self.book, self._file = book, book.chapter
        self._chance = random.Random(0)
        self._slip = (book.root / book.chapter).read_text("utf-8").index(book.slip)
        self.open(self._file)
        self._place = self.position(self._file, self._slip)
        self.point(self._file, self._slip)
        self.until(self._squiggle)

    def hover(self) -> None:
        self._ask("hover", position=self._place)

    def complete(self) -> None:
        self._ask("completion", position=self._place | {"character": 3})

    def hovers_until_indexed(self) -> Iterator[float]:
        """Fixes are offered only once the whole book has been read."""
        while True:
            yield timed(self.hover)
            if self._fixes():
                return
            time.sleep(0.1)

    def make_slip(self) -> float:
        self._reword(self._file, self._slip, SLIP, CANON)
        assert not self._squiggle()
        seconds = self._reword(self._file, self._slip, CANON, SLIP)
        assert self._squiggle()
        return seconds

    def ask_for_fixes(self) -> float:
        self.make_slip()
        return timed(self._fixes)

    def revise_bible(self) -> float:
        seconds = self._reword(self.book.note, 0, CANON, SLIP) + timed(
            partial(self.until, lambda: not self._squiggle())
        )
        self._reword(self.book.note, 0, SLIP, CANON)
        self.until(self._squiggle)
        return seconds

    def retitle(self) -> float:
        text = self.texts[self._file]
        at = text.index("\n", text.rindex("# ", 0, self._slip))
        seconds = timed(self.edit(self._file, at, at, ":"))
        self.edit(self._file, at, at + 1, "")()
        return seconds

    def break_scene(self) -> float:
        at, ornament = self._end_of_a_paragraph(), "\n\n* * *"
        seconds = timed(self.edit(self._file, at, at, ornament))
        self.edit(self._file, at, at + len(ornament), "")()
        return seconds

    def keystrokes(self) -> Iterator[float]:
        """Types sentences from the book, names and all, at the ends of paragraphs, then cuts them."""
        sentences = re.findall(r"(?<=[a-z]{3}\.) [A-Z][^.“”\n]{30,90}\.", self.book.text)
        while True:
            at, sentence = self._end_of_a_paragraph(), self._chance.choice(sentences)
            for offset, key in enumerate(sentence, at):
                yield timed(self.edit(self._file, offset, offset, key))
            yield timed(self.edit(self._file, at, at + len(sentence), ""))

    def _end_of_a_paragraph(self) -> int:
        text = self.texts[self._file]
        return text.index("\n\n", self._chance.randrange(len(text) - 2))

    def _reword(self, file: str, after: int, old: str, new: str) -> float:
        """Up to the next line, since a word that is still being typed gets no squiggle."""
        start = self.texts[file].index(old, after)
        end = self.texts[file].index("\n", start) + 1
        return timed(self.edit(file, start, end, new + self.texts[file][start + len(old) : end]))

    def _squiggle(self) -> Message | None:
        squiggles = self.squiggles.get(self.uri(self._file), ())
        return next((s for s in squiggles if s["range"]["start"]["line"] == self._place["line"]), None)

    def _fixes(self) -> list[Message]:
        squiggle = self._squiggle()
        actions = squiggle and self._ask(
            "codeAction", range=squiggle["range"], context={"diagnostics": [], "only": ["quickfix"]}
        )
        return [action for action in actions or () if "edit" in action]

    def _ask(self, method: str, **params: object) -> list[Message]:
        document = {"uri": self.uri(self._file)}
        return self.request(f"textDocument/{method}", {"textDocument": document, **params})
