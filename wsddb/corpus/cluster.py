"""Analyse batches on a Dask cluster, whose workers leave Parquet files on shared storage."""

import hashlib
import json
import os
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import Any

import numpy as np
import pyarrow
from pyarrow import parquet

from wsddb import __version__
from wsddb.corpus.batches import Analysed, Batch
from wsddb.corpus.formats import Reader
from wsddb.corpus.sources import PathLike
from wsddb.corpus.tokens import Opening, Tokens
from wsddb.corpus.workers import in_order
from wsddb.database import Database
from wsddb.errors import UserError, import_extra

_ARRAYS = {"ids": np.int32, "starts": np.int64, "part_starts": np.int64, "heads": np.int16}


def analyse_to_file(reader: Reader, texts: list[bytes], file: Path) -> None:
    """Runs on a worker. The file appears whole or not at all."""
    tokens = reader(texts)
    columns = {
        name: [getattr(tokens, name)] for name in (*_ARRAYS, "types", "untagged", "cut_sentences")
    }
    draft = file.with_suffix(f".{uuid.uuid4().hex}.part")
    try:
        parquet.write_table(
            pyarrow.table({**columns, "openings": [json.dumps(tokens.openings)]}), draft
        )
        draft.replace(file)
    except OSError as error:
        raise UserError(
            f"A worker cannot write to {file.parent}. Give a --work-folder on shared storage."
        ) from error


def _read(file: Path) -> Tokens:
    if not file.exists():
        raise UserError(
            f"The workers do not share {file.parent}. Give a --work-folder on shared storage."
        )
    table = parquet.read_table(file)
    cells = {
        name: column[0] for name, column in zip(table.column_names, table.columns, strict=True)
    }
    arrays: dict[str, Any] = {
        name: cells[name].values.to_numpy().astype(kind) if cells[name].is_valid else None
        for name, kind in _ARRAYS.items()
    }
    openings = [
        (part, Opening(*opening)) for part, opening in json.loads(cells["openings"].as_py())
    ]
    rest = {name: cells[name].as_py() for name in ("types", "untagged", "cut_sentences")}
    return Tokens(**arrays, **rest, openings=openings)


def _file_of(batch: Batch, folder: Path) -> Path:
    """Named by its content, so that a later run finds what an interrupted one finished."""
    digest = hashlib.sha256(
        f"{__version__} {batch.reader!r} {[len(t) for t in batch.texts]}".encode()
    )
    for text in batch.texts:
        digest.update(text)
    return folder / f"{digest.hexdigest()[:32]}.parquet"


def analyse_on_cluster(
    db: Database,
    batches: Iterator[Batch],
    scheduler: str,
    work_folder: PathLike | None,
    cleanup: ExitStack,
) -> Iterator[Analysed]:
    """The work files stay if `cleanup` closes on an error, and are removed otherwise."""
    distributed = import_extra("distributed", "dask")
    try:
        client = cleanup.enter_context(
            distributed.Client(scheduler, timeout=10, set_as_default=False)
        )
    except (OSError, ValueError) as error:
        raise UserError(
            f"No Dask scheduler answers at {scheduler}. Start one, or check the address."
        ) from error
    folder = Path(work_folder or f"{db.path}.work").absolute()
    folder.mkdir(parents=True, exist_ok=True)
    files: list[Path] = []

    def tidy(
        kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        for file in files if kind is None else ():
            for leftover in folder.glob(f"{file.stem}.*"):
                leftover.unlink(missing_ok=True)
        with suppress(OSError):
            os.rmdir(folder)

    def start(batch: Batch) -> Callable[[], Tokens]:
        files.append(file := _file_of(batch, folder))
        if file.exists():
            return partial(_read, file)
        future = client.submit(
            analyse_to_file, batch.reader, batch.texts, file, key=f"wsddb-{uuid.uuid4().hex}"
        )

        def finish() -> Tokens:
            try:
                future.result()
            except (distributed.KilledWorker, CancelledError, OSError) as error:
                raise UserError(
                    f"The cluster failed ({type(error).__name__}). Run this again to resume."
                ) from error
            return _read(file)

        return finish

    cleanup.push(tidy)
    return in_order(batches, start, lambda: 3 * sum(client.nthreads().values()) + 1)
