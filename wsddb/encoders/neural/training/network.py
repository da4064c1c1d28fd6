"""The encoder in PyTorch, for training: the graph that users run, with adapters kept apart."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel

HEADS = 12
WIDTH = 768


class Adapted(nn.Module):
    """A frozen linear layer in 16 bits, plus a trained correction of low rank."""

    def __init__(self, base: nn.Linear, rank: int) -> None:
        super().__init__()
        self.base = base.to(torch.bfloat16)
        self.rank = rank
        if rank:
            self.down = nn.Parameter(torch.randn(rank, base.in_features) / base.in_features**0.5)
            self.up = nn.Parameter(torch.zeros(base.out_features, rank))

    def forward(self, x: Tensor) -> Tensor:
        rows = x.flatten(0, -2)
        y = self.base(rows)
        if self.rank:
            low = functional.dropout(rows @ self.down.bfloat16().T, 0.1, self.training)
            y = y.addmm_(low, self.up.bfloat16().T)
        return y.view(*x.shape[:-1], -1)


class Layer(nn.Module):
    def __init__(self, base: nn.Module, rank: int) -> None:
        super().__init__()
        part = base.get_submodule
        self.query, self.key, self.value, self.mix, self.expand, self.shrink = (
            Adapted(part(name), rank)
            for name in (
                *(f"attention.attn.{letter}" for letter in "qkvo"),
                "intermediate.dense",
                "output.dense",
            )
        )
        self.first_norm, self.second_norm = part("attention.LayerNorm"), part("output.LayerNorm")

    def forward(self, asking: Tensor, hidden: Tensor, bias: Tensor) -> Tensor:
        def heads(x: Tensor) -> Tensor:
            return x.unflatten(-1, (HEADS, -1)).transpose(1, 2).float()

        query = heads(self.query(asking))
        scores = query @ heads(self.key(hidden)).mT / query.shape[-1] ** 0.5 + bias
        seen = (scores.softmax(-1) @ heads(self.value(hidden))).transpose(1, 2).flatten(2)
        x = self.first_norm(asking + self.mix(seen.bfloat16()))
        return self.second_norm(x + self.shrink(functional.gelu(self.expand(x))))


class Tower(nn.Module):
    """MPNet's first `depth` layers, with adapters of `rank` on the last `adapted`."""

    def __init__(self, folder: Path, depth: int, adapted: int = 0, rank: int = 0) -> None:
        super().__init__()
        base = AutoModel.from_pretrained(folder).eval().requires_grad_(False)
        self.embed = base.embeddings.forward
        self.position_bias = base.encoder.compute_position_bias
        self.layers = nn.ModuleList(
            Layer(layer, rank if index >= depth - adapted else 0)
            for index, layer in enumerate(base.encoder.layer[:depth])
        )

    def start(self, ids: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        hidden = self.embed(ids)
        padding = (ids == 1)[:, None, None, :] * -1e4
        return hidden.bfloat16(), self.position_bias(hidden[:1]), padding

    def forward(self, ids: Tensor, targets: Tensor) -> Tensor:
        """(texts, targets, width). `targets` averages pieces: (texts, targets, pieces)."""
        hidden, bias, padding = self.start(ids)
        full = bias + padding
        for layer in self.layers[:-1]:
            hidden = layer(hidden, hidden, full)
        asking = (targets @ hidden.float()).bfloat16()
        return self.layers[-1](asking, hidden, targets[:, None] @ bias + padding).float()

    def read(self, ids: Tensor, headwords: Tensor, headword_layer: int) -> Tensor:
        """A definition's features: the mean of its last layer, and its headwords' lower down."""
        hidden, bias, padding = self.start(ids)
        for depth, layer in enumerate(self.layers, 1):
            hidden = layer(hidden, hidden, bias + padding)
            if depth == headword_layer:
                word = (headwords @ hidden.float())[:, 0]
        whole = (hidden.float() * (ids != 1)[..., None]).sum(1)
        return torch.cat([functional.normalize(whole), functional.normalize(word)], 1)


class DefinitionHead(nn.Module):
    """From a definition's features to the space of uses. It starts as their main components."""

    def __init__(self, features: Tensor, size: int, inner: int) -> None:
        super().__init__()
        self.register_buffer("centre", features.mean(0))
        self.direct = nn.Linear(2 * WIDTH, size, bias=False)
        self.expand = nn.Linear(2 * WIDTH, inner)
        self.shrink = nn.Linear(inner, size, bias=False)
        centred = features - self.centre
        self.direct.weight.data = torch.linalg.eigh(centred.T @ centred)[1][:, -size:].T.clone()
        nn.init.zeros_(self.shrink.weight)

    def forward(self, features: Tensor) -> Tensor:
        x = functional.dropout((features - self.centre) * WIDTH**0.5, 0.1, self.training)
        with torch.autocast("cpu", torch.bfloat16):
            y = self.direct(x) + self.shrink(functional.gelu(self.expand(x)))
        return functional.normalize(y.float())
