"""Store derived data with the revision of the corpus it came from, so that it is never stale."""

import io
import json
from collections.abc import Mapping
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wsddb.arrays import Floats, Ints
from wsddb.database import Database

Arrays = Mapping[str, NDArray[Any]]
_CELLS_AT_ONCE = 8_000_000


def state(db: Database, model: str) -> tuple[bool, dict[str, Any]]:
    """Whether the model is up to date, and the settings it was last built with."""
    rows = db.rows("models/state", model=model)
    return (rows[0][0], json.loads(rows[0][1])) if rows else (False, {})


def is_current(db: Database, model: str) -> bool:
    return state(db, model)[0]


def save(
    db: Database, model: str, settings: Mapping[str, Any], arrays: Arrays | None = None
) -> None:
    db.run("models/replace", model=model, settings=json.dumps(settings))
    if arrays:
        db.run("models/add_arrays", model=model, content=packed(arrays))


def load(db: Database, model: str) -> dict[str, NDArray[Any]]:
    return unpacked(db.value("models/arrays", model=model))


def packed(arrays: Arrays) -> bytes:
    content = io.BytesIO()
    for array in np.array(list(arrays)), *arrays.values():
        np.save(content, array, allow_pickle=False)
    return content.getvalue()


def unpacked(content: bytes) -> dict[str, NDArray[Any]]:
    stream = io.BytesIO(content)
    return {str(name): np.load(stream) for name in np.load(stream)}


def quantised(vectors: Floats) -> tuple[Floats, Ints]:
    """A scale for each row, and the row as bytes."""
    scales = np.maximum(np.abs(vectors).max(axis=1, initial=0), 1e-9) / np.float32(127)
    return scales, np.rint(vectors / scales[:, None]).astype(np.int8)


def save_vectors(db: Database, model: str, codes: Ints, vectors: Floats) -> None:
    step = _CELLS_AT_ONCE // vectors.shape[1]
    for at in range(0, len(codes), step):
        scales, rounded = quantised(vectors[at : at + step])
        columns = {"code": codes[at : at + step], "scale": scales}
        db.stage("new_vectors", {**columns, "vector": list(map(bytes, rounded))})
        db.run("models/add_vectors", model=model)


def load_vectors(db: Database, model: str, codes: Ints | None, size: int) -> tuple[Ints, Floats]:
    """Those of the codes that have a vector (all, for None), in order, and their vectors."""
    if codes is None:
        rows = db.rows("models/all_vectors", model=model)
    else:
        db.stage("wanted_codes", {"code": codes.astype(np.int32)})
        rows = db.rows("models/some_vectors", model=model)
    rows.sort(key=itemgetter(0))
    found, scales, content = zip(*rows, strict=True) if rows else ((), (), ())
    rounded = np.frombuffer(b"".join(content), np.int8).reshape(len(rows), size)
    return np.array(found, np.int32), rounded * np.array(scales, np.float32)[:, None]
