"""Share the file among the server's jobs, and let go of it when none is at work.

A process can have the file open either to read or to write. While it is open to write, readers
use that opening too, and see what was last committed when they began.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from wsddb.errors import ReadOnlyError
from wsddb.search.matching.stretches import Memory
from wsddb.store.database import Database
from wsddb.store.opening import BusyError, connect, no_database
from wsddb.web.jobs import Job, Jobs

Answer = TypeVar("Answer")

_LINGER = 0.4  # seconds; one page's requests then share an opening
_GLANCE = 0.02  # seconds between looks while waiting


class Access:
    def __init__(self, path: Path, jobs: Jobs, **options: Any) -> None:
        self.path, self._jobs, self._options = path, jobs, options
        self._changed = threading.Condition()
        self._writing = threading.Lock()
        self._opening: Database | None = None
        self._users = 0
        self._memory = Memory()
        self._timer: threading.Timer | None = None

    def read(self, job: Job, work: Callable[[Database], Answer]) -> Answer:
        try:
            with self.holding(job, None) as opening, self._connected(job, opening) as db:
                db.read_only = True
                with db.reading():  # One state throughout, whatever is edited meanwhile.
                    return work(db)
        except ReadOnlyError:  # A model has to be built first.
            pass
        return self.write(job, work)

    def write(self, job: Job, work: Callable[[Database], Answer]) -> Answer:
        with ExitStack() as held:
            with job.progress("Waiting for other work"):
                while not self._writing.acquire(blocking=False):
                    self._wait(job)
            held.callback(self._writing.release)
            opening = held.enter_context(self.holding(job, False))
            return work(held.enter_context(self._connected(job, opening)))

    @contextmanager
    def holding(self, job: Job, read_only: bool | None) -> Iterator[Database]:
        """The file stays open in that way inside. None takes it as it is."""
        with job.progress("Waiting for the database") as _:
            while not (opening := self._join(job, read_only)):
                self._wait(job)
        try:
            yield opening
        finally:
            with self._changed:
                self._users -= 1
                self._changed.notify_all()
                if self._timer:
                    self._timer.cancel()
                self._timer = threading.Timer(_LINGER, self.release)
                self._timer.daemon = True
                self._timer.start()

    def release(self) -> None:
        with self._changed:
            if self._opening and not self._users:
                opening, self._opening = self._opening, None
                opening.close()

    def _join(self, job: Job, read_only: bool | None) -> Database | None:
        with self._changed:
            job.check()
            if self._opening and read_only not in (None, self._opening.read_only):
                if self._users:
                    return None
                self.release()
            if not self._opening:
                if not self.path.exists():
                    raise no_database(self.path)
                try:
                    self._opening = connect(
                        self.path, read_only=read_only is not False, **self._options
                    )
                except BusyError:
                    job.steps[-1].name = "Waiting for another program to close the database"
                    return None
            self._users += 1
            return self._opening

    def _wait(self, job: Job) -> None:
        job.check()
        for other in self._jobs.running():
            if other.gives_way and not job.gives_way:
                other.cancel()
        with self._changed:
            self._changed.wait(_GLANCE)

    @contextmanager
    def _connected(self, job: Job, opening: Database) -> Iterator[Database]:
        with connect(self.path, read_only=opening.read_only) as db, self._memory.lent_to(db):
            db.memory_limit, db.progress, db.trace = opening.memory_limit, job.progress, job.check
            job.db = db
            try:
                yield db
            finally:
                job.db = None
