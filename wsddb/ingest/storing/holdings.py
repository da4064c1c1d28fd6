"""Which files a database holds, so that none is counted twice and a changed one is replaced."""

import os
from dataclasses import dataclass

from wsddb.corpus.scope import Scope
from wsddb.ingest.sources import Source
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)


@dataclass(slots=True)
class _Record:
    source_id: int
    path: str
    name: str
    folder: str
    digest: str
    options: str


class Holdings:
    def __init__(self, db: Database, options: str, incoming: list[Source]) -> None:
        """`options` are those that the user gave which change how a file is read."""
        self._db, self._options = db, options
        self._home = str(db.path.resolve().parent)
        self._folders: dict[str, str] = {}
        records = [_Record(*row) for row in db.rows(SQL.sources)]
        self._by_path = {record.path: record for record in records}
        # A file that is itself being read again may change, so nothing counts as a copy of it.
        again = {self._relative(source.path) for source in incoming} if records else set()
        self._by_content = {
            (_file_name(r.path), r.digest): r for r in records if r.path not in again
        }
        self._last_id = max((record.source_id for record in records), default=0)
        self._changed: list[_Record] = []
        self.ids: dict[str, int] = {}  # of every source met, by its absolute path
        self.replaced: list[int] = []
        self.unchanged = 0

    def is_held(self, source: Source, digest: str) -> bool:
        """Whether the database has this content already, from here or from where it used to be."""
        path = self._relative(source.path)
        record = self._by_path.get(path) or self._by_content.get((_file_name(path), digest))
        if not record or record.digest != digest:
            return False
        if record.path != path and not os.path.exists(os.path.join(self._home, record.path)):
            self._by_path.pop(record.path, None)
            record.path, self._by_path[path] = path, record
            self._changed.append(record)
        if record.path == path and self._options not in ("", record.options):
            return False
        self.ids[source.path] = record.source_id
        self.unchanged += 1
        return True

    def name_of(self, source: Source) -> str:
        """A file keeps its first name, by whichever path it is given later."""
        record = self._by_path.get(self._relative(source.path))
        return record.name if record else source.name

    def add(self, source: Source, digest: str) -> None:
        path = self._relative(source.path)
        if record := self._by_path.get(path):
            self.replaced.append(record.source_id)
            record.digest, record.options = digest, self._options
        else:
            self._last_id += 1
            folder = os.path.basename(os.path.dirname(source.path))
            record = _Record(self._last_id, path, source.name, folder, digest, self._options)
        self._changed.append(record)
        self.ids[source.path] = record.source_id

    def save(self) -> None:
        records = {record.source_id: record for record in self._changed}.values()
        if records:
            columns = {name: [getattr(r, name) for r in records] for name in _Record.__slots__}
            self._db.run(SQL.save_sources, sources=self._db.staged(columns))

    def outdated(self, last_earlier: int) -> Scope:
        """The earlier documents of the files that changed."""
        return Scope(self._db.table(SQL.documents_of, sources=self.replaced, last=last_earlier))

    def _relative(self, path: str) -> str:
        """From the database, so that a project's folder can move as a whole."""
        folder, _, name = path.replace(os.sep, "/").rpartition("/")
        if folder and folder not in self._folders:
            same_drive = os.path.splitdrive(folder)[0] == os.path.splitdrive(self._home)[0]
            self._folders[folder] = os.path.relpath(folder, self._home) if same_drive else folder
        return f"{self._folders[folder]}/{name}" if folder else name


def _file_name(path: str) -> str:
    return path.rpartition("/")[2].removesuffix(".gz")
