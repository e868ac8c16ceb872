"""spaCy's English tagger and dependency parser, loaded on first use."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from continuity_ls.reading.tokens import Parse

if TYPE_CHECKING:
    from spacy.language import Language

MODEL = Path(__file__).parent / "english"
# The model saw few curly quotes. Each stand-in is one character, so offsets hold.
_PLAIN = str.maketrans("“”‘’", "\"\"''")


@cache
def _pipeline() -> "Language":
    # The matrices are small: more BLAS threads only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    import spacy

    # Lemmas come from the lexicon, in a tenth of the time that spaCy's rules take.
    nlp = spacy.load(MODEL, exclude=["ner", "senter", "attribute_ruler", "lemmatizer"])
    for _, component in nlp.pipeline:
        for layer in component.model.walk():  # type: ignore[attr-defined]
            layer.ops.use_blis = False  # NumPy's BLAS is twice as fast
    # Left alone, the tokenizer keeps `said—"Hello` as one word, and the quotation is lost.
    infixes = [*(nlp.Defaults.infixes or ()), '[—"]', "[?!](?=—)"]
    nlp.tokenizer.infix_finditer = spacy.util.compile_infix_regex(infixes).finditer  # type: ignore[union-attr]
    return nlp


def parse(texts: Sequence[str]) -> list[Parse]:
    if not texts:
        return []
    return [
        Parse(
            [token.idx for token in doc],
            [token.idx + len(token) for token in doc],
            [token.tag_ for token in doc],
            [token.dep_ for token in doc],
            [token.head.i for token in doc],
        )
        for doc in _pipeline().pipe((text.translate(_PLAIN) for text in texts), batch_size=32)
    ]
