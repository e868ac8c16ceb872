"""DeBERTa for short pairs of sentences, started from a model that was taught entailment.

The library's own class attends to 512 distances whatever the length, which takes longer than the words do.
"""

import json
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from sentencepiece import sentencepiece_model_pb2
from torch import Tensor, nn
from torch.nn import functional

from continuity_ls.checks.clashes.second_reading import LONGEST

SOURCE = "cross-encoder/nli-deberta-v3-xsmall"
LAYERS, WIDTH, HEADS, NO_DISTANCE = 12, 384, 6, 256
_COMMON, _COMMON_WORDS = 16_000, 56_000  # ranks among the source's 128,000 pieces
_SPECIAL = 4  # padding, start, separator, unknown


def _pieces() -> dict[int, tuple[str, float]]:
    """The pieces that stories use, by their numbers in the source. Rare names are spelt out."""
    listed = json.loads(Path(hf_hub_download(SOURCE, "tokenizer.json")).read_text("utf-8"))["model"]["vocab"]
    return {
        rank: (piece, score)
        for rank, (piece, score) in enumerate(listed)
        if not piece.startswith("<0x")
        and (
            rank < _COMMON
            or (len(piece) == 1 and ord(piece) < 0x250)
            or (rank < _COMMON_WORDS and piece[0] == "▁" and piece[1:].isalpha() and piece.islower())
        )
    }


def splitter() -> bytes:
    """A SentencePiece model of those pieces."""
    model = sentencepiece_model_pb2.ModelProto()
    for number, (piece, score) in enumerate(_pieces().values()):
        kind = "NORMAL" if number >= _SPECIAL else "UNKNOWN" if number == _SPECIAL - 1 else "CONTROL"
        model.pieces.add(piece=piece, score=score, type=kind)
    model.normalizer_spec.name = "identity"
    return model.SerializeToString()


def _linear(source: dict[str, Tensor], *names: str) -> nn.Linear:
    weight, bias = (torch.cat([source[f"{name}.{part}"] for name in names]) for part in ("weight", "bias"))
    layer = nn.Linear(*weight.T.shape)
    layer.load_state_dict({"weight": weight, "bias": bias})
    return layer


def _norm(source: dict[str, Tensor], name: str) -> nn.LayerNorm:
    layer = nn.LayerNorm(WIDTH, 1e-7)
    layer.load_state_dict({part: source[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias")})
    return layer


def _by_distance(words: Tensor, table: Tensor) -> Tensor:
    """Each word's product with the table's column for how far each other word is after it."""
    length = words.shape[2]
    products = (words @ table[..., LONGEST - length : LONGEST + length].float()).flatten(2)
    return products[..., length:].reshape(-1, HEADS, length, 2 * length - 1)[..., :length]


class Layer(nn.Module):
    def __init__(self, source: dict[str, Tensor], name: str, distances: Tensor) -> None:
        super().__init__()
        self.roles = _linear(source, *(f"{name}.attention.self.{r}_proj" for r in ("query", "key", "value")))
        self.mix = _linear(source, f"{name}.attention.output.dense")
        self.widen = _linear(source, f"{name}.intermediate.dense")
        self.narrow = _linear(source, f"{name}.output.dense")
        self.mixed, self.done = _norm(source, f"{name}.attention.output"), _norm(source, f"{name}.output")
        queries, keys, _ = self.roles(distances).detach().unflatten(1, (3, HEADS, -1)).permute(1, 2, 3, 0)
        steps = torch.arange(-LONGEST, LONGEST)
        self.keys = nn.Buffer(keys[..., NO_DISTANCE - steps].contiguous())
        self.queries = nn.Buffer(queries[..., NO_DISTANCE + steps].contiguous())

    def forward(self, states: Tensor, blanks: Tensor | None) -> Tensor:
        queries, keys, values = (
            self.roles(states).view(*states.shape[:2], 3, HEADS, -1).permute(2, 0, 3, 1, 4)
        )
        scores = (
            queries @ keys.transpose(2, 3)
            + _by_distance(queries, self.keys)
            + _by_distance(keys, self.queries).transpose(2, 3)
        )
        scores = scores * (3 * WIDTH / HEADS) ** -0.5
        if blanks is not None:
            scores = scores.masked_fill(blanks, -1e4)
        states = self.mixed(states + self.mix((scores.softmax(3) @ values).transpose(1, 2).flatten(2)))
        return self.done(states + self.narrow(functional.gelu(self.widen(states))))


class Transformer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        source = load_file(hf_hub_download(SOURCE, "model.safetensors"))
        table = source["deberta.embeddings.word_embeddings.weight"][list(_pieces())]
        self.pieces, self.begun = nn.Embedding.from_pretrained(table), _norm(source, "deberta.embeddings")
        distances = _norm(source, "deberta.encoder")(source["deberta.encoder.rel_embeddings.weight"])
        self.layers = nn.ModuleList(
            Layer(source, f"deberta.encoder.layer.{number}", distances) for number in range(LAYERS)
        )
        self.pool, self.verdicts = _linear(source, "pooler.dense"), _linear(source, "classifier")

    def forward(self, pieces: Tensor) -> Tensor:
        """The log odds of a contradiction, for each row. Only fitting pads its rows."""
        states = self.begun(self.pieces(pieces))
        for layer in self.layers:
            states = layer(states, (pieces == 0)[:, None, None] if self.training else None)
        verdicts = self.verdicts(functional.gelu(self.pool(states[:, 0]))).float()
        return verdicts[:, 0] - verdicts[:, 1:].logsumexp(1)
