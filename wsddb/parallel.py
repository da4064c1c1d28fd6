"""Run NumPy work side by side."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from threadpoolctl import threadpool_limits

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


def each(work: Callable[[Item], Outcome], items: Iterable[Item], threads: int) -> list[Outcome]:
    """BLAS is held to one thread, so the results do not depend on the number of cores."""
    pool = ThreadPoolExecutor(threads)
    try:
        with threadpool_limits(1):
            return list((pool.map if threads > 1 else map)(work, items))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
