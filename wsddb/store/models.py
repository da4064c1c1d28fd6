"""Store derived data with the corpus revision and the code it came from, so it is never stale."""

import io
import json
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from wsddb.arrays import Floats, Ints
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

Arrays = Mapping[str, NDArray[Any]]
Loaded = TypeVar("Loaded")
_CELLS_AT_ONCE = 8_000_000


class Model(NamedTuple):
    name: str
    version: int = 1  # Raise it when the code would make something else.


class ShapeError(ValueError):
    """What is stored is not what the code stores."""


def state(db: Database, model: Model) -> tuple[bool, dict[str, Any]]:
    """Whether the model is up to date, and the settings it was last built with."""
    rows = db.rows(SQL.state, model=model.name, version=model.version)
    return (rows[0][0], json.loads(rows[0][1])) if rows else (False, {})


def is_current(db: Database, model: Model) -> bool:
    return state(db, model)[0]


def revision_of(db: Database, model: Model) -> int | None:
    """That of the corpus when this version of the code built the model, if it has."""
    revision: int | None = db.value(SQL.revision, model=model.name, version=model.version)
    return revision


def read_or_build(
    is_built: bool, read: Callable[[], Loaded], build: Callable[[], object]
) -> Loaded:
    """A model that turns out to have another shape is built again, like one that is missing."""
    if is_built:
        try:
            return read()
        except ShapeError:
            pass
    build()
    return read()


def save(
    db: Database, model: Model, settings: Mapping[str, Any], arrays: Arrays | None = None
) -> None:
    db.run(SQL.replace, model=model.name, version=model.version, settings=json.dumps(settings))
    if arrays:
        db.run(SQL.add_arrays, model=model.name, content=packed(arrays))


def load(db: Database, model: Model) -> dict[str, NDArray[Any]]:
    return unpacked(db.value(SQL.arrays, model=model.name) or b"")


def packed(arrays: Arrays) -> bytes:
    content = io.BytesIO()
    for array in np.array(list(arrays)), *arrays.values():
        np.save(content, array, allow_pickle=False)
    return content.getvalue()


class _Stored(dict[str, NDArray[Any]]):
    def __missing__(self, name: str) -> NDArray[Any]:
        raise ShapeError(f"no array {name}")


def unpacked(content: bytes) -> dict[str, NDArray[Any]]:
    stream = io.BytesIO(content)
    try:
        return _Stored({str(name): np.load(stream) for name in np.load(stream)})
    except (ValueError, EOFError) as error:
        raise ShapeError(error) from error


def quantised(vectors: Floats) -> tuple[Floats, Ints]:
    """A scale for each row, and the row as bytes."""
    scales = np.maximum(np.abs(vectors).max(axis=1, initial=0), 1e-9) / np.float32(127)
    return scales, np.rint(vectors / scales[:, None]).astype(np.int8)


def save_vectors(db: Database, model: Model, codes: Ints, vectors: Floats) -> None:
    step = _CELLS_AT_ONCE // vectors.shape[1]
    for at in range(0, len(codes), step):
        scales, rounded = quantised(vectors[at : at + step])
        new = {"code": codes[at : at + step], "scale": scales, "vector": list(map(bytes, rounded))}
        db.run(SQL.add_vectors, model=model.name, vectors=db.staged(new))


def clear_vectors(db: Database, model: Model) -> None:
    db.run(SQL.clear_vectors, model=model.name)


def load_vectors(db: Database, model: Model, codes: Ints | None, size: int) -> tuple[Ints, Floats]:
    """Those of the codes that have a vector (all, for None), in order, and their vectors."""
    if codes is None:
        found = db.arrays(SQL.all_vectors, model=model.name)
    else:
        wanted = db.staged({"code": codes.astype(np.int32)})
        found = db.arrays(SQL.some_vectors, model=model.name, codes=wanted)
    order = np.argsort(found["code"])
    rounded = np.frombuffer(b"".join(found["vector"][order]), np.int8)
    if len(rounded) != len(order) * size:
        raise ShapeError(f"the vectors of {model.name} are not of size {size}")
    vectors = rounded.reshape(len(order), size).astype(np.float32)
    vectors *= found["scale"][order, None]
    return found["code"][order].astype(np.int32), vectors
