"""Run NumPy work side by side."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


def one_blas_thread() -> Any:
    """A context in which results do not depend on the number of cores."""
    return threadpool_limits(1)


def each(work: Callable[[Item], Outcome], items: Iterable[Item], threads: int) -> list[Outcome]:
    """BLAS is held to one thread, so the results do not depend on the number of cores."""
    pool = ThreadPoolExecutor(threads)
    try:
        with one_blas_thread():
            return list(pool.map(work, items))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
