"""Analyse batches side by side, and deliver them in order."""

from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import cache, partial
from itertools import chain
from typing import Any, NamedTuple

from wsddb.errors import UserError
from wsddb.ingest.formats.parts import part_bytes
from wsddb.ingest.readers.raw import RawReader
from wsddb.ingest.sources import Source
from wsddb.ingest.work.analysis import Analysis, analyse
from wsddb.ingest.work.batches import Analysed, Batch
from wsddb.ingest.work.process import ENVIRONMENT, start_worker
from wsddb.language.spans import TextError

_WORTH_PROCESSES = 32 << 20  # bytes, even of text that is tagged already

Start = Callable[[Batch], Callable[[], Analysis]]
"""Sets a batch going, and returns a function that waits for its analysis."""


class Workers(NamedTuple):
    start: Start
    ahead: Callable[[], int]  # the batches under way at once, which bounds memory


def in_order(
    batches: Iterable[Batch],
    workers: Workers,
    failed: Container[str],
    fail: Callable[[Source, UserError], None],
) -> Iterator[Analysed]:
    """A file with a fault is passed to `fail`, which adds its path to `failed`. The rest go on."""
    waiting: deque[tuple[Batch, Callable[[], Analysis]]] = deque()
    for batch in chain(batches, [None]):
        if batch:
            waiting.append((batch, workers.start(batch)))
        while waiting and (batch is None or len(waiting) > workers.ahead()):
            oldest, finish = waiting.popleft()
            try:
                analysis = finish()
            except TextError as error:
                fail(oldest.parts[error.part].source, oldest.located(error))
            sound = [part for part in oldest.parts if part.source.path not in failed]
            if len(sound) == len(oldest.parts):
                yield oldest, analysis
            elif sound:
                rest = replace(oldest, parts=sound)
                waiting.appendleft((rest, workers.start(rest)))


def analyse_here(
    window: Callable[[], tuple[int, int]], size: int, workers: int, cleanup: ExitStack
) -> Workers:
    """In worker processes, since threads would queue for Python's lock; a little text, directly.

    `size` is the bytes expected. If they are many, the workers start while the first are read.
    """

    @cache
    def pool() -> Any:
        # Unlike multiprocessing, loky does not run the user's script again in each worker.
        from loky import ProcessPoolExecutor

        started = ProcessPoolExecutor(workers, initializer=start_worker, env=ENVIRONMENT)
        cleanup.callback(started.shutdown, kill_workers=True)
        return started

    def start(batch: Batch) -> Callable[[], Analysis]:
        is_raw = isinstance(batch.reader, RawReader)
        least = 1.5 * part_bytes(batch.reader) if is_raw else _WORTH_PROCESSES
        if workers == 1 or size <= least:
            return partial(analyse, batch.reader, batch.texts, window())
        return pool().submit(analyse, batch.reader, batch.texts, window()).result  # type: ignore[no-any-return]

    if workers > 1 and size > _WORTH_PROCESSES:
        pool().submit(int)  # The first task starts them.
    return Workers(start, lambda: 4 * workers + 2 if workers > 1 else 0)
