"""Teaches the adapters to put a use near its sense's definition, and far from its other senses'."""

import random
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from network import WIDTH, DefinitionHead, Tower
from sources import Label, Passage
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

TOPICS = 45


@dataclass(frozen=True)
class Recipe:
    depth: int = 10
    adapted: int = 8
    rank: int = 32
    size: int = 256
    inner: int = 512
    epochs: int = 2
    batch_pieces: int = 900
    longest: int = 48  # Pieces in a window.
    rate: float = 6e-4
    head_rate: float = 1.5e-4
    sharpness: float = 16.0
    frequency_power: float = -0.35  # A use weighs its sense's count to this power.
    hidden_share: float = 0.06  # Of targets, masked so that the context alone must tell.
    batch_weight: float = 0.3
    distance_weight: float = 1.0
    topic_weight: float = 0.15


@dataclass(frozen=True)
class Window:
    ids: list[int]
    targets: list[tuple[int, int, Label]]  # First piece, and the piece after the last.


class Model(nn.Module):
    def __init__(self, tower: Tower, features: Tensor, recipe: Recipe) -> None:
        super().__init__()
        self.tower = tower
        self.project = nn.Linear(WIDTH, recipe.size)
        self.definitions = DefinitionHead(features, recipe.size, recipe.inner)
        self.topics = nn.Linear(recipe.size, TOPICS)

    def trained(self) -> dict[str, Tensor]:
        weights = {name: p.detach() for name, p in self.named_parameters() if p.requires_grad}
        return weights | {"definitions.centre": self.definitions.centre}


def windows(
    passages: Sequence[Passage], tokenizer: Tokenizer, recipe: Recipe, chance: random.Random
) -> Iterator[Window]:
    """The labelled stretches of the passages, cut anew at each call."""
    mask = tokenizer.token_to_id("<mask>")
    for passage in passages:
        pieces = tokenizer.encode(passage.text, add_special_tokens=False)
        ids, targets = list(pieces.ids), []
        for label in passage.labels:
            first, last = pieces.char_to_token(label.start), pieces.char_to_token(label.end - 1)
            if first is not None and last is not None:
                targets.append((first, last + 1, label))
                if first == last and len(ids) > 15 and chance.random() < recipe.hidden_share:
                    ids[first] = mask
        while targets:
            start = max(0, targets[0][0] - chance.randint(8, 16))
            count = max(1, sum(end <= start + recipe.longest - 8 for _, end, _ in targets))
            taken, targets = targets[:count], targets[count:]
            yield Window(
                [0, *ids[start : taken[-1][1] + chance.randint(8, 16)], 2],
                [(first - start + 1, end - start + 1, label) for first, end, label in taken],
            )


def batches(all_windows: list[Window], pieces: int, chance: random.Random) -> list[list[Window]]:
    """Groups of windows of like length, in random order."""
    chance.shuffle(all_windows)
    groups: list[list[Window]] = [[]]
    for window in sorted(all_windows, key=lambda window: len(window.ids)):
        if (len(groups[-1]) + 1) * len(window.ids) > pieces:
            groups.append([])
        groups[-1].append(window)
    chance.shuffle(groups)
    return groups


def encode(model: Model, batch: list[Window]) -> Tensor:
    length = max(len(window.ids) for window in batch)
    ids = np.ones((len(batch), length), np.int64)
    targets = np.zeros((len(batch), max(len(w.targets) for w in batch), length), np.float32)
    for row, window in enumerate(batch):
        ids[row, : len(window.ids)] = window.ids
        for slot, (first, end, _) in enumerate(window.targets):
            targets[row, slot, first:end] = 1 / (end - first)
    hidden = model.tower(torch.from_numpy(ids), torch.from_numpy(targets))
    return functional.normalize(model.project(hidden[torch.from_numpy(targets.any(2))]))


def losses(
    model: Model,
    batch: list[Window],
    features: Tensor,
    topics: Tensor,
    row_of: dict[str, int],
    recipe: Recipe,
) -> Tensor:
    """The loss of each label in the batch."""
    labels = [label for window in batch for _, _, label in window.targets]
    senses = sorted({sense for label in labels for sense in label.rivals})
    column = {sense: index for index, sense in enumerate(senses)}
    own = np.zeros((len(labels), len(senses)), bool)
    for row, label in enumerate(labels):
        own[row, [column[sense] for sense in label.rivals]] = True
    right = torch.tensor([column[label.sense] for label in labels])
    rows = torch.tensor([row_of[sense] for sense in senses])

    def entropy(scores: Tensor, answers: Tensor) -> Tensor:
        return functional.cross_entropy(scores, answers, reduction="none")

    uses, definitions = encode(model, batch), model.definitions(features[rows])
    cosines = uses @ definitions.T
    scores = recipe.sharpness * cosines
    topic = topics[rows][right]
    return (
        entropy(scores.masked_fill(torch.from_numpy(~own), -1e4), right)
        + recipe.batch_weight * entropy(scores, right)
        + recipe.distance_weight * (1 - (uses * definitions[right].detach()).sum(1))
        + recipe.topic_weight * entropy(model.topics(8 * uses), topic)
        + recipe.topic_weight * entropy(model.topics(8 * definitions[right]), topic)
    )


def fit(
    model: Model,
    passages: Sequence[Passage],
    tokenizer: Tokenizer,
    senses: Sequence[str],
    features: Tensor,
    topics: Tensor,
    recipe: Recipe,
    checkpoint: Callable[[int], None],
) -> None:
    """Train `model`. `features` and `topics` have a row for each of `senses`."""
    chance = random.Random(0)
    row_of = {sense: row for row, sense in enumerate(senses)}
    counts = Counter((label.word, label.sense) for p in passages for label in p.labels)

    def weight(label: Label) -> float:
        return float(counts[label.word, label.sense] ** recipe.frequency_power)

    steps = []
    for _ in range(recipe.epochs):
        # A window that holds only very common senses is seldom worth its cost.
        worthwhile = [
            window
            for window in windows(passages, tokenizer, recipe, chance)
            if chance.random() < 1.5 * sum(weight(label) for _, _, label in window.targets)
        ]
        steps += batches(worthwhile, recipe.batch_pieces, chance)
    adapters = [p for p in model.tower.parameters() if p.requires_grad]
    optimiser = torch.optim.AdamW(
        [
            {"params": [*adapters, *model.project.parameters(), *model.topics.parameters()]},
            {"params": model.definitions.parameters(), "lr": recipe.head_rate},
        ],
        lr=recipe.rate,
        betas=(0.9, 0.98),
        weight_decay=0.05,
        fused=True,
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 100, 1 - step / len(steps))
    )
    model.train()
    began, recent = time.monotonic(), []
    for step, batch in enumerate(steps, 1):
        weights = torch.tensor([weight(label) for w in batch for _, _, label in w.targets])
        loss = weights @ losses(model, batch, features, topics, row_of, recipe) / weights.sum()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        recent.append(loss.item())
        if step % 50 == 0 or step == len(steps):
            seconds = time.monotonic() - began
            print(
                f"{step}/{len(steps)} loss {np.mean(recent[-50:]):.3f} {seconds:.0f} s", flush=True
            )
            checkpoint(step)
