"""Derives reading/data/wordnet/real-names.tsv: the real people and trade names that WordNet 3.0 knows.

Needs Debian's `wordnet-base`, and Faker (`pip install faker`) to tell which surnames are common.

Usage: python scripts/derive_real_names.py [/usr/share/wordnet]
"""

import re
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from derive_wordnet import TARGET, Synset, read_synsets

from continuity_ls.reading import lexicon
from continuity_ls.reading.identity.nouns import given_gender

# A gloss that ends with the years of a life is not that of a god or of someone in a book.
LIFE = re.compile(r"^(\d{8}) .*\((?:born[^)]*\d{4}|[^)]*\d+\??-\d+[^)]*)\)\s*$", re.MULTILINE)
LOCALES = ("en_US", "en_GB", "en_IE", "es_ES")


def common_surnames() -> set[str]:
    providers = (import_module(f"faker.providers.person.{locale}").Provider for locale in LOCALES)
    return {name for provider in providers for name in provider.last_names}


def people(synsets: dict[str, Synset], lives: list[str]) -> Iterator[list[str]]:
    """Each one's full name, and the surname too if that alone would call them to mind."""
    taken = common_surnames() | {
        word for synset in synsets.values() if synset.category != "person" for word in synset.words
    }
    for synset in (synsets[f"n{offset}"] for offset in lives):
        first, *others = (word.replace("_", " ") for word in synset.words)
        full = [name for name in others if name.endswith(f" {first}")][:1]
        surnames = [first, *(word for word in others if any(name.endswith(f" {word}") for name in others))]
        telling = [
            name for name in surnames if name not in taken and name.isalpha() and not is_ordinary(name)
        ]
        if synset.category == "person" and (forms := full + telling):
            yield forms


def trade_names(synsets: dict[str, Synset]) -> Iterator[list[str]]:
    for synset in synsets.values():
        for symbol, target, source, _ in synset.pointers:
            if symbol == ";u" and synsets[target].words[0] in ("trade_name", "trademark") and source:
                name = synset.words[source - 1].replace("_", " ")
                if name[0].isupper() and not is_ordinary(name):
                    yield [name]


def is_ordinary(name: str) -> bool:
    return len(name) < 5 or bool(lexicon.parts(name.lower()) or given_gender(name.lower()))


def main(source: Path) -> None:
    synsets = read_synsets(source)
    lives = LIFE.findall((source / "data.noun").read_text("latin-1"))
    lists = {"person": people(synsets, lives), "brand": trade_names(synsets)}
    lines = {f"{kind}\t{'/'.join(forms)}\n" for kind, found in lists.items() for forms in found}
    (TARGET / "real-names.tsv").write_text("".join(sorted(lines)), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "/usr/share/wordnet"))
