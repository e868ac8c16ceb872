"""Tags and dependency parses from spaCy's small English model, which is loaded on first use."""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, islice

from continuity_ls.reading.model import stored
from continuity_ls.reading.model.attaching import Attacher, lower_lifted
from continuity_ls.reading.model.encoding import Encoder
from continuity_ls.reading.model.splitting import Word, words_of
from continuity_ls.reading.tokens import Parse

# The model saw few curly quotes. Each stand-in is one character, so offsets hold.
PLAIN_QUOTES = str.maketrans("“”‘’", "\"\"''")


def parse(texts: Sequence[str]) -> list[Parse]:
    split = {text: words_of(text.translate(PLAIN_QUOTES)) for text in sorted(texts, key=len) if text}
    parses = dict(zip(split, _model().parse(list(split.values())), strict=True)) if split else {}
    return [parses[text] if text else Parse([], [], [], [], []) for text in texts]


def warm_up() -> None:
    parse(["The parser is ready."])


class _Model:
    def __init__(self) -> None:
        self._encode, self._attach = Encoder(), Attacher()
        (self._tagger,) = stored.layers("tagger", "softmax")
        self._tags: list[str] = json.loads((stored.FOLDER / "tagger" / "cfg").read_bytes())["labels"]

    def parse(self, texts: list[list[Word]]) -> Iterator[Parse]:
        vectors = self._encode(texts)
        scores = vectors @ self._tagger["W"].T + self._tagger["b"]
        tags = map(self._tags.__getitem__, scores.argmax(axis=1).tolist())
        for words, (heads, labels) in zip(texts, self._attach(vectors, list(map(len, texts))), strict=True):
            lower_lifted(heads, labels, {n for n, word in enumerate(words) if word.text.isspace()})
            starts = list(accumulate([len(word.text) + word.is_spaced for word in words[:-1]], initial=0))
            ends = [start + len(word.text) for start, word in zip(starts, words, strict=True)]
            yield Parse(starts, ends, list(islice(tags, len(words))), labels, heads)


_model = cache(_Model)
