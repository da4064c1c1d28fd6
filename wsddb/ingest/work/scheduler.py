"""Analyse batches on a Dask cluster, whose workers leave Parquet files on shared storage."""

import hashlib
import os
import uuid
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from types import TracebackType

from wsddb import __version__
from wsddb.errors import UserError, import_extra
from wsddb.ingest.work.analysis import Analysis
from wsddb.ingest.work.batches import Batch
from wsddb.ingest.work.work_files import analyse_to_file, read_analysis
from wsddb.ingest.work.workers import Workers


def _name_of(batch: Batch, window: tuple[int, int]) -> str:
    """From its bytes, or a file's version and offsets, so that a later run finds it again."""
    sizes = [len(text) for text in batch.texts]
    digest = hashlib.sha256(f"{__version__} {batch.reader!r} {window} {sizes}".encode())
    for text in batch.texts:
        digest.update(text if isinstance(text, bytes) else repr(text).encode())
    return digest.hexdigest()[:32]


def analyse_with_dask(
    window: Callable[[], tuple[int, int]],
    scheduler: str,
    folder: Path,
    cleanup: ExitStack,
) -> Workers:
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
    folder.mkdir(parents=True, exist_ok=True)
    names: set[str] = set()

    def tidy(
        kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        for file in folder.iterdir() if kind is None else ():
            if file.name.partition(".")[0] in names:
                file.unlink(missing_ok=True)
        with suppress(OSError):
            os.rmdir(folder)

    def start(batch: Batch) -> Callable[[], Analysis]:
        names.add(name := _name_of(batch, window()))
        file = folder / f"{name}.parquet"
        if file.exists():
            return partial(read_analysis, file)
        future = client.submit(
            analyse_to_file,
            batch.reader,
            batch.texts,
            window(),
            file,
            key=f"wsddb-{uuid.uuid4().hex}",
        )

        def finish() -> Analysis:
            try:
                future.result()
            except (distributed.KilledWorker, CancelledError, OSError) as error:
                raise UserError(
                    f"The cluster failed ({type(error).__name__}). Run this again to resume."
                ) from error
            return read_analysis(file)

        return finish

    cleanup.push(tidy)
    return Workers(start, lambda: 3 * sum(client.nthreads().values()) + 1)
