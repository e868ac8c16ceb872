"""The command line, beside Harper's."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.books import Book
from benchmarks.figures import Figure
from benchmarks.processes import CONTINUITY, run


def checks(book: Book, cache: Path) -> Iterator[Figure]:
    seconds, peak = run([*CONTINUITY, "check", book.root], cache)
    yield "first check", f"{seconds:.1f} s, {peak:.0f} MB at peak"
    yield "second check", f"{run([*CONTINUITY, 'check', book.root], cache)[0]:.2f} s"
    report = ["report", book.root, "-o", cache / "report.html"]
    yield "report after a check", f"{run([*CONTINUITY, *report], cache)[0]:.2f} s"
    chapter = book.root / book.chapter
    saved = chapter.read_bytes()
    chapter.write_bytes(saved + b"The lamp had gone out.\n")
    yield "check after an edit", f"{run([*CONTINUITY, 'check', book.root], cache)[0]:.1f} s"
    chapter.write_bytes(saved)


def commands(book: Book, cache: Path) -> Iterator[Figure]:
    for name, *options in (["files"], ["canon", "--about", book.lead], ["fix"]):
        yield f"continuity {name}", f"{run([*CONTINUITY, name, book.root, *options], cache)[0]:.1f} s"


def harper(book: Book, program: Path, scratch: Path) -> Iterator[Figure]:
    (text := scratch / "book.txt").write_text(book.text, "utf-8")
    seconds, peak = run([program, "lint", "--count", text], scratch)
    yield "harper lint", f"{seconds:.1f} s, {peak:.0f} MB at peak"
