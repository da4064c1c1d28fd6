"""What one server keeps between requests."""

import threading
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any, TypeVar, cast

from flask import current_app

from wsddb.corpus.text.lines import Line, lines_at, parse_line_id
from wsddb.store.database import Database
from wsddb.web.access import Access
from wsddb.web.jobs import Jobs

Kept = TypeVar("Kept")

_MOST_KEPT, _MOST_LINES = 6, 20_000


class Bench:
    def __init__(self, path: Path, **options: Any) -> None:
        self.jobs = Jobs()
        self.access = Access(path, self.jobs, **options)
        self._folder = TemporaryDirectory(prefix="wsddb-", ignore_cleanup_errors=True)
        self.folder = Path(self._folder.name)  # for uploads and downloads
        self._kept: dict[str, dict[Hashable, Any]] = {}
        self._lock = threading.Lock()

    def new_folder(self, kind: str) -> Path:
        (self.folder / kind).mkdir(exist_ok=True)
        return Path(mkdtemp(dir=self.folder / kind))

    def kept(self, kind: str, key: Hashable, make: Callable[[], Kept]) -> Kept:
        """The last few values of each kind."""
        found = self._kept.get(kind, {}).get(key)
        found = make() if found is None else found
        with self._lock:
            others = [own for own in self._kept.get(kind, {}).items() if own[0] != key]
            self._kept[kind] = dict([*others, (key, found)][-_MOST_KEPT:])
        return cast(Kept, found)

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


def known(db: Database, kind: str, key: Hashable, make: Callable[[], Kept]) -> Kept:
    """A value that depends only on its key and on the corpus's text."""
    return bench().kept(kind, (key, db.corpus.revision), make)


def texts_of(db: Database, lines: Sequence[str]) -> dict[str, Line]:
    """A page that is drawn again after an edit has mostly the same lines."""
    recent: dict[str, Line] = known(db, "lines", None, dict)
    found = {line: text for line in lines if (text := recent.get(line))}
    if new := [parse_line_id(line) for line in lines if line not in found]:
        found |= {own.line: own for own in lines_at(db, new)}
        if len(recent) > _MOST_LINES:
            recent.clear()
        recent.update(found)
    return found
