"""`merge`: add the documents of databases that were built apart."""

import os
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from wsddb.corpus.scope import last_ids
from wsddb.errors import UserError
from wsddb.ingest.sources import PathLike
from wsddb.ingest.storing import changes
from wsddb.ingest.storing.writer import stored_types
from wsddb.results import Result, counted
from wsddb.store.database import Database
from wsddb.store.opening import connect
from wsddb.store.queries import Queries

SQL = Queries(__name__)

_TABLES = ("sources", "documents", "descriptions", "types", "sentences")


def merge(db: Database, sources: PathLike | Iterable[PathLike]) -> Result:
    """Add each database's documents and metadata, but for files that this one has already."""
    paths = [
        Path(path) for path in ([sources] if isinstance(sources, str | os.PathLike) else sources)
    ]
    notes, settings = [], {}
    for path in paths:
        if path.exists() and path.samefile(db.path):
            raise UserError(f"{path} is the database being added to. Name that only with --db.")
        with connect(path, read_only=True) as other:
            settings[path] = other.corpus
            if other.value(SQL.has_senses):
                notes.append(
                    f"The senses of {path} stay there; `wsddb export` and `import` move them."
                )
    used = [corpus for corpus in (db.corpus, *settings.values()) if corpus.words]
    if len({corpus.language for corpus in used}) > 1:
        raise UserError("These databases are in different languages, so they cannot be merged.")
    try:
        for number, path in enumerate(settings):
            # ATTACH takes no bound values.
            quoted = str(path.absolute()).replace("'", "''")
            db.connection.execute(f"ATTACH '{quoted}' AS wsddb_merged_{number} (READ_ONLY)")
        with changes.changing(db), db.progress("Merging", len(settings)) as advance:
            last_earlier, repeated = last_ids(db)[0], 0
            if used:
                changes.apply_settings(db, used[0], last_earlier)
            for number, path in enumerate(settings):
                tables = {name: f"wsddb_merged_{number}._store.{name}" for name in _TABLES}
                folder = os.path.relpath(path.resolve().parent, db.path.resolve().parent)
                theirs = db.rows(SQL.merged_sources, **tables)
                moved = [
                    p if p.startswith("stdin-") else os.path.normpath(f"{folder}/{p}")
                    for _, p in theirs
                ]
                ids = [id for id, _ in theirs]
                new = db.table(SQL.new_sources, ids=ids, paths=moved, **tables)
                if clash := db.value(SQL.clash, new=new):
                    raise UserError(
                        f"{path} has a different version of {clash}. Remove one of the two first."
                    )
                keys = db.arrays(SQL.merged_keys, **tables)
                type_ids = stored_types(db, db.staged(keys), len(keys["key"]))
                coding = db.staged({"place": np.arange(len(type_ids)), "type_id": type_ids})
                added = db.value(SQL.merge_documents, new=new, coding=coding, **tables)
                repeated += len(theirs) - added
                advance(1)
            totals = changes.count_after(db, last_earlier)
    finally:
        for number in range(len(settings)):
            db.connection.execute(f"DETACH DATABASE IF EXISTS wsddb_merged_{number}")
    again = (
        f"{counted(repeated, 'file')} in the database already, and passed over." if repeated else ""
    )
    return Result(list(totals), [list(totals.values())]).described("Added", again, *notes)
