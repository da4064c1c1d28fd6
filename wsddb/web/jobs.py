"""Work in a thread of its own, which tells its progress and can be cancelled."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import duckdb

from wsddb.store.database import Advance, Database

_KEPT = 40  # finished jobs


class Cancelled(BaseException):
    """Like Ctrl-C, it passes every handler of errors."""


@dataclass
class Step:
    name: str
    total: float | None
    done: float = 0


@dataclass(eq=False)
class Job:
    id: int
    title: str
    address: str = ""  # of the page that it makes, if it makes one
    gives_way: bool = False  # It is cancelled when anything else needs the file.
    answer: Any = None
    outcome: Any = None  # what an action has to report
    is_owed: bool = False  # The browser was told to come back for the answer.
    is_cancelled: bool = False
    db: Database | None = None
    steps: list[Step] = field(default_factory=list)
    finished: threading.Event = field(default_factory=threading.Event)

    def check(self, *_: object) -> None:
        if self.is_cancelled:
            raise Cancelled

    def cancel(self) -> None:
        self.is_cancelled = True
        if db := self.db:
            with suppress(duckdb.Error):  # It may just have closed.
                db.connection.interrupt()

    @contextmanager
    def progress(self, name: str, total: float | None = None) -> Iterator[Advance]:
        step = Step(name, total)

        def advance(amount: float) -> None:
            self.check()
            step.done += amount

        self.steps = [*self.steps, step]
        try:
            yield advance
        finally:
            self.steps = [own for own in self.steps if own is not step]

    def state(self) -> dict[str, Any]:
        steps = self.steps or [Step("", None)]
        step = next((own for own in steps if own.total), steps[-1])  # the outermost that can tell
        return {
            "id": self.id,
            "title": self.title,
            "step": "Cancelling" if self.is_cancelled else step.name,
            "share": min(step.done / step.total, 1) if step.total else None,
            "finished": self.finished.is_set(),
        }


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[int, Job] = {}
        self._numbers = count(time.time_ns() // 1_000_000)  # An old address names no new job.
        self._lock = threading.Lock()

    def start(self, title: str, work: Callable[[Job], Any], **options: Any) -> Job:
        def run() -> None:
            try:
                job.answer = work(job)
            finally:
                job.finished.set()

        with self._lock:
            job = Job(next(self._numbers), title, **options)
            for old in [own for own in self._jobs.values() if own.finished.is_set()][:-_KEPT]:
                del self._jobs[old.id]
            self._jobs[job.id] = job
        threading.Thread(target=run, daemon=True).start()
        return job

    def get(self, id: int | None) -> Job | None:
        return self._jobs.get(id or 0)

    def forget(self, job: Job) -> None:
        with self._lock:
            self._jobs.pop(job.id, None)

    def all(self) -> list[Job]:
        with self._lock:
            return list(self._jobs.values())

    def running(self) -> list[Job]:
        return [job for job in self.all() if not job.finished.is_set()]
