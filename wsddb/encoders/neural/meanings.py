"""Our vectors for the meanings of common English words, and the words that can name each.

The meanings are WordNet's. They never become senses by themselves: they steady the grouping of a
word's uses, tell what an anchor stands for, and supply names.
"""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wsddb.arrays import Floats, Ints, unit

ENGLISH_MEANINGS = Path(__file__).parent / "english" / "meanings.npz"


class Label(NamedTuple):
    word: str
    merit: float  # How surely a reader would take it to mean this; about 1 at best.
    is_broader: bool


class Meanings:
    def __init__(self, path: Path) -> None:
        with np.load(path) as arrays:
            self._nibbles, self.pos = arrays["vectors"], arrays["pos"]
            self._labels, words, self._phrases = (
                arrays[name].tobytes().decode().split("\n")
                for name in ("labels", "words", "phrases")
            )
        self._rows = dict(line.split("\t") for line in words)
        self._of_class: dict[str, tuple[Ints, Floats]] = {}

    @cached_property
    def phrases(self) -> frozenset[str]:
        """Expressions of several words that a dictionary lists."""
        return frozenset(self._phrases)

    def rows(self, word: str, pos: str) -> Ints:
        """The word's meanings, in no order of frequency."""
        return np.array(self._rows.get(f"{word} {pos}", "").split(), int)

    def vectors(self, rows: Ints) -> Floats:
        packed = self._nibbles[rows]
        return unit(np.hstack([packed >> 4, packed & 15]).astype(np.float32) - np.float32(7.5))

    def of_word(self, word: str, pos: str) -> Floats:
        return self.vectors(self.rows(word, pos))

    def of_class(self, pos: str) -> tuple[Ints, Floats]:
        if pos not in self._of_class:
            rows = np.flatnonzero(self.pos == pos.encode())
            self._of_class[pos] = rows, self.vectors(rows)
        return self._of_class[pos]

    def labels(self, row: int) -> list[Label]:
        """The meaning's own words, and those of the next broader meaning."""
        cells = [label.split("=") for label in self._labels[row].split("|") if label]
        return [Label(word, int(merit) / 100, bool(broader)) for word, merit, broader in cells]


@cache
def english_meanings() -> Meanings:
    return Meanings(ENGLISH_MEANINGS)


def save_meanings(
    vectors: Floats,
    pos: Sequence[str],
    labels: Sequence[Sequence[Label]],
    rows: Mapping[tuple[str, str], Sequence[int]],
    phrases: Sequence[str],
    path: Path,
) -> None:
    """The first three have an item for each meaning. Vectors are kept in four bits."""
    levels = np.clip(unit(vectors) * vectors.shape[1] ** 0.5 / 0.335 + 8, 0, 15).astype(np.uint8)
    high, low = np.hsplit(levels, 2)

    def text(lines: Sequence[str]) -> Ints:
        return np.frombuffer("\n".join(lines).encode(), np.uint8)

    def spelt(label: Label) -> str:
        return f"{label.word}={round(100 * label.merit)}={'^' * label.is_broader}"

    np.savez_compressed(
        path,
        vectors=high << 4 | low,
        pos=np.array(pos, "S4"),
        labels=text(["|".join(map(spelt, own)) for own in labels]),
        words=text([f"{w} {p}\t{' '.join(map(str, sorted(own)))}" for (w, p), own in rows.items()]),
        phrases=text(phrases),
    )
