"""Derives reading/data/wordnet/ from WordNet 3.0, as installed by Debian's `wordnet-base`.

Usage: python scripts/derive_wordnet.py [/usr/share/wordnet]
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

TARGET = Path(__file__).parents[1] / "continuity_ls/reading/data/wordnet"
PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
MOST_SENSES = 4
# WordNet's lexicographer files, in the order that numbers them
CATEGORIES = """
all pert adverb top act animal artifact attribute body cognition communication event feeling food group
location motive object person phenomenon plant possession process quantity relation shape state substance
time body change cognition communication competition consumption contact creation emotion motion perception
possession social stative weather participle"""


@dataclass
class Synset:
    category: str
    words: list[str]
    pointers: list[tuple[str, str, int, int]]  # symbol, target, source word, target word (0: all)


def rows(path: Path) -> Iterator[list[str]]:
    return (line.split(" | ")[0].split() for line in path.open(encoding="latin-1") if line[0] != " ")


def read_synsets(source: Path) -> dict[str, Synset]:
    synsets, categories = {}, CATEGORIES.split()
    for letter, part in PARTS.items():
        for row in rows(source / f"data.{part}"):
            at = 4 + 2 * int(row[3], 16)
            words = [re.sub(r"\(.*", "", word) for word in row[4:at:2]]
            fields = (row[i : i + 4] for i in range(at + 1, at + 1 + 4 * int(row[at]), 4))
            pointers = [
                (symbol, pos.replace("s", "a") + offset, int(pair[:2], 16), int(pair[2:], 16))
                for symbol, offset, pos, pair in fields
            ]
            synsets[letter + row[0]] = Synset(categories[int(row[1])], words, pointers)
    return synsets


def write(name: str, table: dict[str, list[str]]) -> None:
    lines = (f"{key}\t{' '.join(dict.fromkeys(values))}\n" for key, values in sorted(table.items()))
    (TARGET / f"{name}.tsv").write_text("".join(lines), "utf-8")


def derive_part(source: Path, letter: str, synsets: dict[str, Synset]) -> None:
    """Each lower-case word's commonest senses, and each sense's category and broader senses."""
    part = PARTS[letter]
    index = {row[0]: [letter + key for key in row[-int(row[2]) :]] for row in rows(source / f"index.{part}")}

    def name(key: str) -> str:
        word = synsets[key].words[0].lower()
        return f"{word}.{index[word].index(key) + 1}"

    senses = {
        word: common[:MOST_SENSES]
        for word, keys in index.items()
        if (word.isalpha() or letter == "v") and (common := [k for k in keys if word in synsets[k].words])
    }
    write(part, {word: list(map(name, keys)) for word, keys in senses.items()})
    write(f"{part}-forms", {row[0]: row[1:2] for row in rows(source / f"{part}.exc") if row[1] in senses})
    broader, pending = {}, [key for keys in senses.values() for key in keys]
    while pending:
        key = pending.pop()
        if name(key) not in broader:
            # An adjective's "broader" sense is the head of its cluster: "scarlet" is under "chromatic".
            is_head = any(symbol == "!" for symbol, *_ in synsets[key].pointers)
            wanted = "@" if letter in "nv" or is_head else "&"
            parents = [target for symbol, target, *_ in synsets[key].pointers if symbol == wanted]
            broader[name(key)] = [synsets[key].category, *map(name, parents)]
            pending += parents
    if letter != "r":
        write(f"{part}-senses", broader)


def derive_links(synsets: dict[str, Synset], name: str, symbols: set[str]) -> None:
    links = defaultdict(list)
    for synset in synsets.values():
        for symbol, target, one, other in synset.pointers:
            if symbol in symbols and one:
                word, linked = synset.words[one - 1], synsets[target].words[other - 1]
                if word != linked and (word + linked).isalpha() and (word + linked).islower():
                    links[word].append(linked)
    write(name, links)


def main(source: Path) -> None:
    TARGET.mkdir(exist_ok=True)
    synsets = read_synsets(source)
    for letter in PARTS:
        derive_part(source, letter, synsets)
    derive_links(synsets, "antonyms", {"!"})
    derive_links(synsets, "derived", {"+"})
    with (source / "data.noun").open(encoding="latin-1") as data:
        notice = [re.sub(r"^ +\d+ ?", "", line).rstrip() for line in data if line[0] == " "]
    (TARGET / "LICENSE").write_text("\n".join(notice) + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "/usr/share/wordnet"))
