"""Cuts texts into the windows of word pieces that the model reads, and packs them in batches."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wsddb.encoders.neural.transformer import MOST_PIECES
from wsddb.errors import UserError, import_extra

Span = tuple[int, int]  # A first character or piece, and the one after the last.
LONGEST_TARGET = 16  # Pieces.
BATCH_PIECES = 384  # Small enough that a layer's values stay in the processor's cache.


@dataclass(frozen=True)
class Window:
    ids: list[int]
    targets: list[Span]
    rows: list[int]  # Where each target's vector goes in the result.


class Cutter:
    def __init__(self, path: Path) -> None:
        tokenizers = import_extra("tokenizers", "neural")
        try:
            self.tokenizer = tokenizers.Tokenizer.from_file(str(path))
        except Exception as error:  # The library raises nothing narrower.
            raise UserError(f"{path} is not a tokenizer ({error}). Fetch it again.") from error
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.tokenizer.encode_special_tokens = True  # "<mask>" in a user's text is just text.
        self.opening, self.closing = self.tokenizer.encode("").ids

    def windows(
        self,
        texts: Sequence[str],
        spans: Sequence[Sequence[Span]],
        reach: int,
        stride: int = 0,
    ) -> Iterator[Window]:
        """Windows with `reach` pieces on each side of their targets.

        Targets that end within `stride` pieces of the first one's start share its window.
        """
        assert 2 * reach + max(stride, LONGEST_TARGET) + 2 <= MOST_PIECES
        encodings = self.tokenizer.encode_batch(list(texts), add_special_tokens=False)
        row = 0
        for encoding, wanted in zip(encodings, spans, strict=True):
            ids, offsets = encoding.ids or [self.closing], encoding.offsets
            starts, ends = [start for start, _ in offsets], [end for _, end in offsets]
            groups: list[list[tuple[int, int, int]]] = []
            for (start, end), place in sorted((s, n) for n, s in enumerate(wanted, row)):
                first = min(bisect_right(ends, start), len(ids) - 1)
                last = min(max(bisect_left(starts, end), first + 1), first + LONGEST_TARGET)
                if not groups or last > groups[-1][0][0] + stride:
                    groups.append([])
                groups[-1].append((first, last, place))
            row += len(wanted)
            for group in groups:
                first, last = group[0][0], max(end for _, end, _ in group)
                before = [self.opening, *ids[max(0, first - reach) : first]]
                shift = len(before) - first
                yield Window(
                    [*before, *ids[first : last + reach], self.closing],
                    [(start + shift, end + shift) for start, end, _ in group],
                    [place for _, _, place in group],
                )


def batches(windows: Sequence[Window]) -> list[list[Window]]:
    """Groups of windows of like length, so that little work goes on padding."""
    groups: list[list[Window]] = []
    for window in sorted(windows, key=lambda window: len(window.ids)):
        if not groups or (len(groups[-1]) + 1) * len(window.ids) > BATCH_PIECES:
            groups.append([])
        groups[-1].append(window)
    return groups


def inputs(batch: Sequence[Window]) -> dict[str, np.ndarray]:
    """A batch as the graph takes it."""
    shape = len(batch), max(len(window.ids) for window in batch)
    ids, padding = np.zeros(shape, np.int64), np.full(shape, -1e4, np.float32)
    targets = np.zeros((shape[0], max(len(w.targets) for w in batch), shape[1]), np.float32)
    for row, window in enumerate(batch):
        ids[row, : len(window.ids)] = window.ids
        padding[row, : len(window.ids)] = 0
        for slot, (first, end) in enumerate(window.targets):
            targets[row, slot, first:end] = 1 / (end - first)
    return {"ids": ids, "padding": padding, "targets": targets}
