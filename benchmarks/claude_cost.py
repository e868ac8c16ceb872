"""What the Claude engine sends for a first reading of a book, and for each edit to it.

    python -m benchmarks.claude_cost --words 100000 NOVEL.txt [MORE.txt ...]

The model is a stand-in on loopback that takes claims from sentences about the cast, so the figures are the
sizes of real requests, at four characters a token. They say nothing of accuracy.
"""

import argparse
import asyncio
import os
import re
import tempfile
import time
from collections import Counter
from pathlib import Path
from zlib import crc32

from continuity_ls.claude import preferences, runs
from continuity_ls.claude.questions import tokens_in
from continuity_ls.engine import Engine
from continuity_ls.project.parsing import CachedParser
from continuity_ls.workspace.snapshot import assemble
from tests.claude.service import KEY, Model, Service, answering

CHAPTER = 3000  # words
KINDS = ("attribute", "relationship", "object", "knowledge", "place", "event")


class Skimmer(Model):
    """Takes a claim from two in three of the sentences that name someone."""

    claims = 0

    def extract(self, request):
        names = [name.partition(" (")[0] for name in request.part("cast").split("; ") if name]
        claims = [
            claim(sentence, subject)
            for sentence in re.findall(r"[^.?!\n]+", request.part("new"))
            if crc32(sentence.strip().encode()) % 3
            if (subject := next((name for name in names if name.split()[0] in sentence), None))
        ]
        self.claims += len(claims)
        return answering(claims=claims, asides=[], references=[], setups=[])


def claim(sentence, subject):
    words = re.findall(r"\w+", sentence)[:10]
    telling = sorted(dict.fromkeys(word.lower() for word in words), key=len, reverse=True)
    return {
        "quote": " ".join(words),
        "subject": subject,
        "kind": KINDS[len(sentence) % len(KINDS)],
        "attribute": telling[0],
        "value": " ".join(telling[1:4]),
        "topics": " ".join(telling[:3]),
        "mode": "narrated",
        "is_change": False,
    }


def chapters(books, length):
    texts, words = {}, 0
    for paragraph in (p for book in books for p in re.split(r"\n\s*\n", book.read_text("utf-8-sig"))):
        if words < length and paragraph.strip():
            number = words // CHAPTER + 1
            texts.setdefault(f"manuscript/{number:03}.md", [f"# Chapter {number}"]).append(paragraph.strip())
            words += len(paragraph.split())
    return texts


def add_to_the_middle(paragraphs, sentence):
    """After a full stop, so that no fact's sentence changes."""
    finished = [at for at, paragraph in enumerate(paragraphs) if paragraph.rstrip('"”').endswith(".")]
    paragraphs[finished[len(finished) // 2]] += f" {sentence}"


async def agrees(tokens):
    return True


def measure(label, engine, service):
    started = time.process_time()
    outcome = asyncio.run(runs.consult(engine, agrees))
    assert not outcome.fault, outcome.fault
    sent, seconds = service.take(), time.process_time() - started
    calls = ", ".join(f"{count} {prompt}" for prompt, count in Counter(r.prompt for r in sent).items())
    whole = sum(map(tokens_in, sent))
    uncached = whole - sum(tokens_in(request["system"]) for request in sent)
    print(f"{label}: {calls or 'no calls'}; {whole:,} tokens, {uncached:,} uncached; {seconds:.1f} s of CPU")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("books", type=Path, nargs="+")
    parser.add_argument("--words", type=int, default=100_000)
    parser.add_argument("--edits", type=int, default=5)
    options = parser.parse_args()
    book = chapters(options.books, options.words)
    texts = {file: "\n\n".join(paragraphs) for file, paragraphs in book.items()}
    engine = Engine(CachedParser())
    engine.update(assemble(texts))
    with tempfile.TemporaryDirectory() as folder, Service(model := Skimmer()) as service:
        os.environ.update(ANTHROPIC_BASE_URL=service.url, ANTHROPIC_API_KEY=KEY, no_proxy="127.0.0.1")
        os.environ.update(CONTINUITY_CACHE_DIR=folder, CONTINUITY_CONFIG_DIR=folder)
        preferences.settings_file().write_text(f"[claude]\ntoken_budget = {100 * options.words}\n")
        measure("First reading", engine, service)
        whole = " ".join(texts.values())
        print(f"The book: {len(whole.split()):,} words, {tokens_in(whole):,} tokens, {model.claims:,} claims")
        for number, file in enumerate(list(book)[:: max(len(book) // options.edits, 1)][: options.edits], 1):
            add_to_the_middle(book[file], f"It was quiet for {number} minutes.")
            engine.update(engine.snapshot.edited(file, "\n\n".join(book[file])))
            measure(f"A sentence added to {file}", engine, service)


if __name__ == "__main__":
    main()
