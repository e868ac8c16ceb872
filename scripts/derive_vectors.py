"""Derives reading/data/vectors.npz from the CC0 word vectors in spaCy's `en_core_web_lg` 3.8.0.

Usage: python scripts/derive_vectors.py FOLDER_OF_THE_MODEL
"""

import sys
from pathlib import Path

import numpy as np
from spacy.vocab import Vocab

from continuity_ls.reading import lexicon
from continuity_ls.reading.vectors import UNIT

DIMENSIONS = 128
CLUSTERS = 700
# How far down the model's words, which come commonest first, to look for WordNet's lemmas and for names
LEMMAS, NAMES = 130_000, 20_000


def chosen(vocab: Vocab) -> dict[str, int]:
    """Lemmas, commonest first, each with its row in the model."""
    rows = {vocab.strings[key]: row for key, row in vocab.vectors.key2row.items()}
    words: dict[str, int] = {}
    for rank, word in enumerate(word.lower() for word in list(rows)[:LEMMAS]):
        for form in (word, *(lexicon.lemma(word, tag) for tag in ("NNS", "VBD", "VBG"))):
            is_lemma = any(lexicon.senses(form, part) for part in lexicon.PARTS)
            is_name = rank < NAMES and not lexicon.parts(word) and form == word
            if form in rows and form.isalpha() and form.isascii() and (is_lemma or is_name):
                words.setdefault(form, rows[form])
    return words


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-6)


def reduced(vectors: np.ndarray) -> np.ndarray:
    """The main components, half whitened, so that what all words share counts for less."""
    centred = unit(vectors) - unit(vectors).mean(0)
    _, spread, axes = np.linalg.svd(centred, full_matrices=False)
    return unit(centred @ axes[:DIMENSIONS].T / np.sqrt(spread[:DIMENSIONS]))


def clustered(vectors: np.ndarray) -> np.ndarray:
    """Each word's cluster, by k-means."""
    centres = np.random.default_rng(0).choice(vectors, CLUSTERS, replace=False)
    for _ in range(15):
        nearest = (vectors @ centres.T).argmax(1)
        np.add.at(centres, nearest, vectors)
        centres = unit(centres)
    return nearest


def main(model: Path) -> None:
    vocab = Vocab().from_disk(model / "vocab")
    words = chosen(vocab)
    vectors = reduced(vocab.vectors.data[list(words.values())])
    np.savez(
        lexicon.DATA / "vectors.npz",
        words=np.frombuffer(" ".join(words).encode(), np.uint8),
        vectors=np.round(vectors * UNIT).astype(np.int8),
        clusters=clustered(vectors).astype(np.int16),
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
