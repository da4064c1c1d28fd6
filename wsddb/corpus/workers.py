"""Analyse batches side by side, and deliver them in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack
from functools import cache, partial
from itertools import chain, islice

from wsddb.corpus.batches import Analysed, Batch, is_slow
from wsddb.corpus.spans import TextError
from wsddb.corpus.tokens import Tokens

Start = Callable[[Batch], Callable[[], Tokens]]
"""Sets a batch going, and returns a function that waits for its tokens."""


def in_order(batches: Iterable[Batch], start: Start, ahead: Callable[[], int]) -> Iterator[Analysed]:
    """Only `ahead` batches are under way at once, which bounds memory."""
    waiting: deque[tuple[Batch, Callable[[], Tokens]]] = deque()
    for batch in chain(batches, [None]):
        if batch:
            waiting.append((batch, start(batch)))
        while waiting and (batch is None or len(waiting) > ahead()):
            oldest, tokens = waiting.popleft()
            try:
                yield oldest, tokens()
            except TextError as error:
                raise oldest.located(error) from error


def analyse_here(batches: Iterator[Batch], workers: int, cleanup: ExitStack) -> Iterator[Analysed]:
    first = list(islice(batches, 2))
    if len(first) < 2 or workers == 1:
        return in_order(chain(first, batches), lambda b: partial(b.reader, b.texts), lambda: 0)

    @cache
    def threads() -> Executor:
        from threadpoolctl import threadpool_limits

        cleanup.enter_context(threadpool_limits(1))
        pool = ThreadPoolExecutor(workers)
        cleanup.callback(pool.shutdown, cancel_futures=True)
        return pool

    @cache
    def processes() -> Executor:
        # Unlike multiprocessing, loky does not run the user's script again in each worker.
        from loky import get_reusable_executor

        single = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
        pool: Executor = get_reusable_executor(workers, env=single)
        cleanup.callback(pool.shutdown, kill_workers=True)
        return pool

    def start(batch: Batch) -> Callable[[], Tokens]:
        pool = processes() if is_slow(batch.reader) else threads()
        future: Future[Tokens] = pool.submit(batch.reader, batch.texts)
        return future.result

    return in_order(chain(first, batches), start, lambda: workers + 1)
