"""Reads the weights of the BERT-like families into one shape."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wsddb.arrays import Floats
from wsddb.errors import UserError, import_extra

MOST_PIECES = 128

_BERT = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mix": "attention.output.dense",
    "first_norm": "attention.output.LayerNorm",
    "expand": "intermediate.dense",
    "shrink": "output.dense",
    "second_norm": "output.LayerNorm",
}
_MPNET = _BERT | {
    "query": "attention.attn.q",
    "key": "attention.attn.k",
    "value": "attention.attn.v",
    "mix": "attention.attn.o",
    "first_norm": "attention.LayerNorm",
}
_DISTILBERT = {
    "query": "attention.q_lin",
    "key": "attention.k_lin",
    "value": "attention.v_lin",
    "mix": "attention.out_lin",
    "first_norm": "sa_layer_norm",
    "expand": "ffn.lin1",
    "shrink": "ffn.lin2",
    "second_norm": "output_layer_norm",
}
# Each family's names for a layer's parts, and the row of its first position.
FAMILIES = {
    "bert": (_BERT, 0),
    "roberta": (_BERT, 2),
    "xlm-roberta": (_BERT, 2),
    "camembert": (_BERT, 2),
    "distilbert": (_DISTILBERT, 0),
    "mpnet": (_MPNET, 2),
}

Affine = tuple[Floats, Floats]  # A weight, (outputs, inputs) for a matrix, and a bias.
Layer = dict[str, Affine]


@dataclass(frozen=True)
class Transformer:
    pieces: Floats  # (vocabulary, width)
    positions: Floats  # (MOST_PIECES, width)
    norm: Affine
    position_bias: Floats  # (heads, MOST_PIECES, MOST_PIECES), added to the attention's scores.
    layers: list[Layer]
    epsilon: float


def read_transformer(folder: Path) -> Transformer:
    safetensors = import_extra("safetensors", "neural")
    try:
        config = json.loads((folder / "config.json").read_bytes())
        family = config.get("model_type")
        if family not in FAMILIES or config.get("hidden_act", "gelu") != "gelu":
            raise UserError(
                f"{folder} holds a model of type {family!r}. "
                f"The encoder runs these, with GELU: {', '.join(FAMILIES)}."
            )
        stored = import_extra("safetensors.numpy", "neural").load_file(folder / "model.safetensors")
        weights = {_plain(name): array for name, array in stored.items()}
        heads = config.get("num_attention_heads") or config["n_heads"]
        return _assemble(weights, family, heads, config.get("layer_norm_eps", 1e-12))
    except (safetensors.SafetensorError, ValueError, KeyError, TypeError) as error:
        message = f"The model in {folder} is damaged or incomplete ({error}). Fetch it again."
        raise UserError(message) from error


def _plain(name: str) -> str:
    name = re.sub(r"^(\w+\.)?(?=embeddings\.)|^(\w+\.)?(encoder|transformer)\.", "", name)
    return name.replace(".gamma", ".weight").replace(".beta", ".bias")


def _assemble(
    weights: Mapping[str, Floats], family: str, heads: int, epsilon: float
) -> Transformer:
    def affine(name: str) -> Affine:
        weight, bias = weights[f"{name}.weight"], weights[f"{name}.bias"]
        return np.asarray(weight, np.float32), np.asarray(bias, np.float32)

    parts, first = FAMILIES[family]
    positions = weights["embeddings.position_embeddings.weight"][first : first + MOST_PIECES]
    if (types := weights.get("embeddings.token_type_embeddings.weight")) is not None:
        positions = positions + types[0]
    bias = np.zeros((heads, MOST_PIECES, MOST_PIECES), np.float32)
    if family == "mpnet":
        bias[:] = weights["relative_attention_bias.weight"].T[:, _distance_buckets()]
    depth = sum(name.endswith(f"{parts['query']}.weight") for name in weights)
    return Transformer(
        weights["embeddings.word_embeddings.weight"],
        positions.astype(np.float32),
        affine("embeddings.LayerNorm"),
        bias,
        [{p: affine(f"layer.{n}.{name}") for p, name in parts.items()} for n in range(depth)],
        epsilon,
    )


def _distance_buckets() -> np.ndarray:
    """MPNet's 32 classes of distance: exact below 8, logarithmic up to 128, for each direction."""
    ahead = np.arange(MOST_PIECES) - np.arange(MOST_PIECES)[:, None]
    distance = np.abs(ahead)
    far = np.minimum(8 + (2 * np.log2(np.maximum(distance, 8) / 8)).astype(int), 15)
    buckets: np.ndarray = 16 * (ahead > 0) + np.where(distance < 8, distance, far)
    return buckets


def adapt(layers: list[Layer], adapters: Mapping[str, Floats]) -> list[Layer]:
    """The layers that the adapters were trained with, each with its corrections added."""

    def corrected(name: str, part: Affine) -> Affine:
        if f"{name}.up" not in adapters:
            return part
        return part[0] + adapters[f"{name}.up"] @ adapters[f"{name}.down"], part[1]

    depth = 1 + max(int(name.split(".")[2]) for name in adapters if name.startswith("tower."))
    return [
        {name: corrected(f"tower.layers.{n}.{name}", part) for name, part in layer.items()}
        for n, layer in enumerate(layers[:depth])
    ]
