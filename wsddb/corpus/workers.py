"""Analyse batches side by side, and deliver them in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain, islice

from wsddb.corpus.analysis import Analysis, analyse
from wsddb.corpus.batches import Analysed, Batch, part_bytes
from wsddb.corpus.formats import RawReader, Reader
from wsddb.corpus.process import ENVIRONMENT, start_worker
from wsddb.corpus.spans import TextError

_WORTH_PROCESSES = 32 << 20  # bytes, even of text that is tagged already

Start = Callable[[Batch], Callable[[], Analysis]]
"""Sets a batch going, and returns a function that waits for its analysis."""


def in_order(
    batches: Iterable[Batch], start: Start, ahead: Callable[[], int]
) -> Iterator[Analysed]:
    """Only `ahead` batches are under way at once, which bounds memory."""
    waiting: deque[tuple[Batch, Callable[[], Analysis]]] = deque()
    for batch in chain(batches, [None]):
        if batch:
            waiting.append((batch, start(batch)))
        while waiting and (batch is None or len(waiting) > ahead()):
            oldest, analysis = waiting.popleft()
            try:
                yield oldest, analysis()
            except TextError as error:
                raise oldest.located(error) from error


def _is_slow_work(reader: Reader, size: int) -> bool:
    return isinstance(reader, RawReader) and size > 1.5 * part_bytes(reader)


def analyse_here(
    batches: Iterator[Batch], size: int, workers: int, cleanup: ExitStack
) -> Iterator[Analysed]:
    """In worker processes, since threads would queue for Python's lock; a little text, directly.

    `size` is the bytes expected. If they are many, the workers start while the first are read.
    """
    if size <= _WORTH_PROCESSES:
        first = list(islice(batches, 1))
        batches = chain(first, batches)
        if not any(_is_slow_work(batch.reader, size) for batch in first):
            workers = 1
    if workers == 1:
        return in_order(batches, lambda b: partial(analyse, b.reader, b.texts), lambda: 0)

    # Unlike multiprocessing, loky does not run the user's script again in each worker.
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=start_worker, env=ENVIRONMENT)
    cleanup.callback(pool.shutdown, kill_workers=True)
    pool.submit(int)  # The first task starts them.
    return in_order(
        batches, lambda b: pool.submit(analyse, b.reader, b.texts).result, lambda: 4 * workers + 2
    )
