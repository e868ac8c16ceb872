"""spaCy's English tagger and dependency parser, loaded on first use."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from continuity_ls.reading.tokens import Parse

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

MODEL = Path(__file__).parent / "english"
# The model saw few curly quotes. Each stand-in is one character, so offsets hold.
PLAIN_QUOTES = str.maketrans("“”‘’", "\"\"''")
# Lemmas come from the lexicon, in a tenth of the time that spaCy's rules take. The model's tokenizer is the
# library's own, which would be built a second time.
_UNLOADED = ("ner", "senter", "attribute_ruler", "lemmatizer", "tokenizer", "vocab")


@cache
def _pipeline() -> "Language":
    import spacy
    from spacy.lang.en import English
    from spacy.vocab import create_vocab

    # Left alone, the tokenizer keeps `said—"Hello` as one word, and the quotation is lost.
    English.Defaults.infixes = [*(English.Defaults.infixes or ()), '[—"]', "[?!](?=—)"]
    vocab = create_vocab("en", English.Defaults).from_disk(MODEL / "vocab")
    nlp = spacy.load(MODEL, vocab=vocab, exclude=_UNLOADED)
    for _, component in nlp.pipeline:
        for layer in component.model.walk():  # type: ignore[attr-defined]
            layer.ops.use_blis = False  # NumPy's BLAS is twice as fast
    return nlp


def parse(texts: Sequence[str]) -> list[Parse]:
    if not texts:
        return []
    return [
        _columns(doc)
        for doc in _pipeline().pipe((text.translate(PLAIN_QUOTES) for text in texts), batch_size=32)
    ]


def _columns(doc: "Doc") -> Parse:
    starts, lengths, tags, deps, steps = doc.to_array(["IDX", "LENGTH", "TAG", "DEP", "HEAD"]).T
    label = doc.vocab.strings.__getitem__
    return Parse(
        starts.tolist(),
        (starts + lengths).tolist(),
        list(map(label, tags.tolist())),
        list(map(label, deps.tolist())),
        [i + step for i, step in enumerate(steps.astype("int64").tolist())],
    )
