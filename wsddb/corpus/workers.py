"""Analyse batches side by side, and deliver them in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain

from wsddb.corpus.batches import Analysed, Batch, part_bytes
from wsddb.corpus.process import ENVIRONMENT, start_worker
from wsddb.corpus.spans import TextError
from wsddb.corpus.tokens import Tokens

_WORTH_PROCESSES = 1.5  # full parts

Start = Callable[[Batch], Callable[[], Tokens]]
"""Sets a batch going, and returns a function that waits for its tokens."""


def in_order(
    batches: Iterable[Batch], start: Start, ahead: Callable[[], int]
) -> Iterator[Analysed]:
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
    """In worker processes, since threads would queue for Python's lock; a little text, directly."""
    first: list[Batch] = []
    for batch in batches:
        first.append(batch)
        if sum(held.size / part_bytes(held.reader) for held in first) > _WORTH_PROCESSES:
            break
    else:
        workers = 1
    if workers == 1:
        return in_order(chain(first, batches), lambda b: partial(b.reader, b.texts), lambda: 0)

    # Unlike multiprocessing, loky does not run the user's script again in each worker.
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=start_worker, env=ENVIRONMENT)
    cleanup.callback(pool.shutdown, kill_workers=True)
    return in_order(
        chain(first, batches),
        lambda b: pool.submit(b.reader, b.texts).result,
        lambda: 2 * workers + 2,
    )
