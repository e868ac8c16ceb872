"""The model-written, model-labelled cases that the network is fitted on, read as a check would read them."""

import json
import lzma
import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import accumulate, starmap
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from continuity_ls.findings import Place
from continuity_ls.project.parsing import CachedParser
from continuity_ls.workspace.snapshot import Snapshot, assemble

CASES = Path(__file__).with_name("cases.jsonl.xz")
LIMITS = "limits"  # the batch of what the rules' tests catch and leave alone
RESERVE = "reserve"  # a batch that is held back whole
_EXCERPTS = (3000, 6000, 12000, 6000)  # words
parser = cache(CachedParser)


class Slip(NamedTuple):
    code: str
    at: Place
    evidence: list[Place]

    def lies_between(self, one: Place, other: Place) -> bool:
        return any(
            touches(a, self.at) and touches(b, *self.evidence) for a, b in ((one, other), (other, one))
        )


@dataclass(frozen=True)
class Case:
    name: str
    snapshot: Snapshot
    slips: list[Slip]

    @property
    def is_held_back(self) -> bool:
        """To fit the odds on. Variants of one case go together, and the limits must all be learnt."""
        batch, name, *_ = self.name.split("/")
        return batch == RESERVE or (batch != LIMITS and crc32(f"{batch}/{name}".encode()) % 6 == 0)


def cases() -> Iterator[Case]:
    with lzma.open(CASES, "rt", encoding="utf-8") as lines:
        for stored in map(json.loads, lines):
            snapshot = assemble(stored["files"])
            place = partial(_place, snapshot)
            slips = [
                Slip(s["code"], place(*s["at"]), list(starmap(place, s["evidence"]))) for s in stored["slips"]
            ]
            yield Case(stored["name"], snapshot, slips)


def excerpts(book: Path) -> Iterator[Case]:
    """Stretches of a published novel, taken to have no slips. They show what real prose is like."""
    paragraphs = re.split(r"\n\s*\n", book.read_text("utf-8-sig"))
    ends = list(accumulate(len(each.split()) for each in paragraphs))
    for number, words in enumerate(_EXCERPTS):
        start = ends[-1] * (2 * number + 1) // (2 * len(_EXCERPTS) + 1)
        text = "\n\n".join(paragraphs[bisect(ends, start) : bisect(ends, start + words)])
        yield Case(f"books/{book.stem} {number}", assemble({"manuscript/01.txt": text}), [])


def _place(snapshot: Snapshot, file: str, quote: str) -> Place:
    match = re.search(r"\s+".join(map(re.escape, quote.split())), snapshot.text(file))
    return Place(file, *(match.span() if match else (0, 0)), quote)


def touches(place: Place, *others: Place) -> bool:
    return any(place.file == o.file and place.start < o.end and o.start < place.end for o in others)
