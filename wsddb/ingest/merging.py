"""`merge`: add the documents of databases that were built apart."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from wsddb.corpus.scope import Scope, last_ids
from wsddb.errors import UserError
from wsddb.ingest.sources import PathLike
from wsddb.ingest.storing import changes, holdings, identity, places
from wsddb.ingest.storing.holdings import Holding
from wsddb.ingest.storing.types import stored_types
from wsddb.results import Result, counted
from wsddb.store.database import Database
from wsddb.store.opening import connect
from wsddb.store.queries import Queries

SQL = Queries(__name__)

_TABLES = (
    "corpus sources documents descriptions removals types sentences set_aside sentence_names"
).split()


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
            last_earlier = last_ids(db)[0]
            if used:
                changes.apply_settings(db, used[0], last_earlier)
            merger = _Merger(db)
            for number, path in enumerate(settings):
                merger.add(path, f"wsddb_merged_{number}.")
                advance(1)
            merger.note_removals()
            totals = changes.count_after(db, last_earlier)
            repeated = merger.repeated
    finally:
        for number in range(len(settings)):
            db.connection.execute(f"DETACH DATABASE IF EXISTS wsddb_merged_{number}")
    again = (
        f"{counted(repeated, 'file')} in the database already, and passed over." if repeated else ""
    )
    return Result(list(totals), [list(totals.values())]).described("Added", again, *notes)


class _Merger:
    """What this database removed stays out. What only one of the others removed comes in."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._ours = holdings.holdings_of(db, holdings.home_of(db.path))
        self._incomplete: dict[int, list[identity.Mark]] = {}  # new files, with what they lack
        self.repeated = 0

    def add(self, path: Path, catalog: str) -> None:
        db, tables = self._db, {name: f"{catalog}_store.{name}" for name in _TABLES}
        theirs = holdings.holdings_of(db, holdings.home_of(path), catalog)
        theirs = [replace(holding, place=holding.present_place) for holding in theirs]
        same = self._same_files(path, theirs, tables)
        self.repeated += len(same)
        last = max((holding.source_id for holding in self._ours), default=0)
        new = {
            h.source_id: replace(h, source_id=last + h.source_id)
            for h in theirs
            if h.source_id not in same
        }
        again = {id: ours for id, ours in same.items() if ours.source_id in self._incomplete}
        holdings.save(db, new.values())
        self._ours += new.values()
        if not (new or again):
            return
        ids = {id: holding.source_id for id, holding in (new | again).items()}
        sources = db.staged({"source_id": np.array([*ids]), "new_id": np.array([*ids.values()])})
        keys = db.arrays(SQL.merged_keys, **tables)
        type_ids = (
            stored_types(db, db.staged(keys), len(keys["key"]))
            if len(keys["key"])
            else keys["place"]
        )
        coding = db.staged({"place": np.arange(len(type_ids)), "type_id": type_ids})
        last_document = last_ids(db)[0]
        db.run(SQL.merge_documents, new=sources, coding=coding, **tables)
        twice = [
            mark.document_id
            for old, added in identity.marks_of(
                db, [h.source_id for h in again.values()], last_document
            ).values()
            for mark in identity.paired(old, added, is_same_file=True)
        ]
        if twice:
            changes.discard(db, Scope(db.staged({"document_id": np.array(twice)})))
        self._incomplete |= {h.source_id: [] for h in new.values() if h.has_removals}
        for id, *cells in db.rows(SQL.their_removals, **tables):
            if id in new:
                self._incomplete[ids[id]].append(identity.Mark(None, *cells))

    def _same_files(
        self, path: Path, theirs: list[Holding], tables: dict[str, str]
    ) -> dict[int, Holding]:
        """Our file for each of theirs that we have, by their id."""
        at_place = {holding.present_place: holding for holding in self._ours}
        by_digest: dict[str, list[Holding]] = {}
        for holding in self._ours:
            by_digest.setdefault(holding.digest, []).append(holding)
        differ = set(self._db.rows(SQL.described_otherwise, **tables))
        same = {}
        for own in theirs:
            if ours := at_place.get(own.place):
                if (
                    own.digest
                    and ours.digest
                    and own.digest != ours.digest
                    and not (own.is_removed or ours.is_removed)
                ):
                    raise UserError(
                        f"{path} has a different version of {own.name}. Remove one first."
                    )
                if (
                    own.digest == ours.digest
                    or not (ours.is_removed and own.digest)
                    or own.is_removed
                ):
                    same[own.source_id] = ours
                else:  # The user removed ours to make way for this version.
                    holdings.forget(self._db, [ours.source_id])
                    self._ours.remove(ours)
                continue
            for ours in (
                by_digest.get(own.digest, []) if own.digest else self._ours
            ) + by_digest.get("", []):
                if _is_same(own, ours) and (own.source_id, ours.source_id) not in differ:
                    same[own.source_id] = ours
                    break
        return same

    def note_removals(self) -> None:
        lacking = {id: marks for id, marks in self._incomplete.items() if marks}
        removals = []
        for id, (held, _) in identity.marks_of(self._db, [*lacking], last_ids(self._db)[0]).items():
            # A document that a later database supplied has the name and text of one removed.
            supplied = {(mark.name, mark.fingerprint) for mark in held}
            removals += [(id, m) for m in lacking[id] if (m.name, m.fingerprint) not in supplied]
        identity.note_removals(self._db, removals)


def _is_same(own: Holding, ours: Holding) -> bool:
    """Of two files at different places, whose digests are equal or unknown."""
    if not (own.digest and ours.digest):
        return (own.name, own.folder) == (ours.name, ours.folder)
    if places.file_name(own.place) == places.file_name(ours.place):
        return True
    return not all(places.file_on_disk(holding.present_place) for holding in (own, ours))
