"""Run functions on the workers of a Dask scheduler."""

import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any, TypeVar

from wsddb.errors import UserError, import_extra

Outcome = TypeVar("Outcome")


class Scheduler:
    def __init__(self, client: Any) -> None:
        self._client = client

    @property
    def threads(self) -> int:
        """Those of the workers that it has now."""
        return int(sum(self._client.nthreads().values()))

    def start(self, function: Callable[..., Outcome], *arguments: Any) -> Callable[[], Outcome]:
        """Returns a function that waits for the outcome. Another worker takes over a lost task."""
        from distributed import KilledWorker

        future = self._client.submit(function, *arguments, key=f"wsddb-{uuid.uuid4().hex}")

        def finish() -> Outcome:
            try:
                outcome: Outcome = future.result()
            except (KilledWorker, CancelledError, OSError) as error:
                raise UserError(
                    f"The cluster failed ({type(error).__name__}). Run this again to resume."
                ) from error
            return outcome

        return finish


@contextmanager
def scheduler_at(address: str) -> Iterator[Scheduler]:
    distributed = import_extra("distributed", "dask")
    try:
        client = distributed.Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UserError(
            f"No Dask scheduler answers at {address}. Start one, or check the address."
        ) from error
    with client:
        yield Scheduler(client)
