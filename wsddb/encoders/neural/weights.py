"""Our trained weights on disk: matrices in 8 bits, with a scale for each row."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from wsddb.arrays import Floats

ENGLISH = Path(__file__).parent / "english" / "adapters.npz"


def save_weights(weights: Mapping[str, Floats], path: Path) -> None:
    arrays: dict[str, Any] = {}
    for name, array in weights.items():
        arrays[name] = array
        if array.ndim == 2:
            scales = np.maximum(np.abs(array).max(axis=1, keepdims=True), 1e-7) / 127
            arrays[name] = np.rint(array / scales).astype(np.int8)
            arrays[f"{name}:scales"] = scales.astype(np.float32)
    np.savez_compressed(path, **arrays)


def load_weights(path: Path) -> dict[str, Floats]:
    with np.load(path) as arrays:
        return {
            name: arrays[name] * arrays.get(f"{name}:scales", np.float32(1))
            for name in arrays
            if not name.endswith(":scales")
        }
