"""Analyse batches on a Dask cluster, whose workers leave Parquet files on shared storage."""

import hashlib
import os
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from types import TracebackType

from wsddb import __version__
from wsddb.ingest.work.analysis import Analysis
from wsddb.ingest.work.batches import Batch
from wsddb.ingest.work.work_files import analyse_to_file, read_analysis
from wsddb.ingest.work.workers import Workers
from wsddb.scheduler import scheduler_at


def _name_of(batch: Batch, window: tuple[int, int]) -> str:
    """From its bytes, or a file's version and offsets, so that a later run finds it again."""
    sizes = [len(text) for text in batch.texts]
    digest = hashlib.sha256(f"{__version__} {batch.reader!r} {window} {sizes}".encode())
    for text in batch.texts:
        digest.update(text if isinstance(text, bytes) else repr(text).encode())
    return digest.hexdigest()[:32]


def analyse_with_dask(
    window: Callable[[], tuple[int, int]],
    address: str,
    folder: Path,
    cleanup: ExitStack,
) -> Workers:
    """The work files stay if `cleanup` closes on an error, and are removed otherwise."""
    scheduler = cleanup.enter_context(scheduler_at(address))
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
        wait = scheduler.start(analyse_to_file, batch.reader, batch.texts, window(), file)

        def finish() -> Analysis:
            wait()
            return read_analysis(file)

        return finish

    cleanup.push(tidy)
    return Workers(start, lambda: 3 * scheduler.threads + 1)
