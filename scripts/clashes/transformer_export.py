"""Writes the second reading's weights as whole numbers, in a form that runs without torch."""

import tempfile
from pathlib import Path

import torch
from onnxruntime.quantization import quantize_dynamic
from transformer import Transformer, splitter

from continuity_ls.checks.clashes.second_reading import MODEL, SPLITTER


def export(model: Transformer) -> None:
    SPLITTER.write_bytes(splitter())
    for layer in model.layers:
        layer.keys, layer.queries = layer.keys.half(), layer.queries.half()
    with tempfile.TemporaryDirectory() as scratch:
        exact = Path(scratch, "exact.onnx")
        # Traced, because the newer exporter takes minutes, and writes our source's paths into the file.
        shape = {"input_names": ["pieces"], "dynamic_axes": {"pieces": {1: "length"}}}
        torch.onnx.export(model, (torch.ones(1, 20, dtype=torch.long),), exact, dynamo=False, **shape)
        # Seven bits, since eight overflow on older processors
        quantize_dynamic(exact, MODEL, ["MatMul", "Gather"], per_channel=True, reduce_range=True)
