"""What one server keeps between requests."""

import threading
from collections.abc import Callable, Hashable
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any, TypeVar, cast

from flask import current_app

from wsddb.web.access import Access
from wsddb.web.jobs import Jobs

Kept = TypeVar("Kept")

_MOST_KEPT = 16


class Bench:
    def __init__(self, path: Path, **options: Any) -> None:
        self.jobs = Jobs()
        self.access = Access(path, self.jobs, **options)
        self._folder = TemporaryDirectory(prefix="wsddb-", ignore_cleanup_errors=True)
        self.folder = Path(self._folder.name)  # for uploads and downloads
        self._kept: dict[Hashable, Any] = {}
        self._lock = threading.Lock()

    def new_folder(self, kind: str) -> Path:
        (self.folder / kind).mkdir(exist_ok=True)
        return Path(mkdtemp(dir=self.folder / kind))

    def kept(self, key: Hashable, make: Callable[[], Kept]) -> Kept:
        """The key must name all that the value depends on."""
        found = self.peek(key)
        found = make() if found is None else found
        with self._lock:
            self._kept.pop(key, None)
            self._kept = dict([*self._kept.items(), (key, found)][-_MOST_KEPT:])
        return cast(Kept, found)

    def peek(self, key: Hashable) -> Any:
        return self._kept.get(key)

    def close(self) -> None:
        running = self.jobs.running()
        for job in running:
            job.cancel()
        for job in running:
            job.finished.wait(10)
        self.access.release()
        self._folder.cleanup()


def bench() -> Bench:
    return cast(Bench, current_app.extensions["wsddb"])
