"""Know a document by its text, when its file is read again or an export of it comes back."""

import re
from collections.abc import Callable, Hashable, Iterable
from itertools import count
from typing import NamedTuple

from wsddb.corpus.scope import Scope
from wsddb.ingest.storing.holdings import Holding
from wsddb.store.database import Database, Table
from wsddb.store.queries import Queries

SQL = Queries(__name__)


class Mark(NamedTuple):
    """What tells a document from the others in its file."""

    document_id: int | None  # None, if it was removed
    name: str
    fingerprint: str
    description: str
    is_numbered: bool  # Its name is only its place in the file.


class Reconciled(NamedTuple):
    kept_out: list[int]  # new documents that the user had removed
    undescribed: int  # documents whose text is gone from their file, and whose metadata lapsed


def paired(old: list[Mark], new: list[Mark], is_same_file: bool) -> dict[Mark, Mark]:
    """The earlier self of each new document that has one, by the strongest evidence first."""
    keys: list[Callable[[Mark], Hashable]] = [
        lambda mark: (mark.fingerprint, mark.description, mark.name),
        lambda mark: (mark.fingerprint, mark.description),
        lambda mark: (mark.fingerprint, mark.name),
        lambda mark: mark.fingerprint,
        lambda mark: (mark.name, mark.is_numbered and not is_same_file and mark.document_id),
    ]
    pairs: dict[Mark, Mark] = {}
    for key in keys:
        waiting: dict[Hashable, list[Mark]] = {}
        for mark in reversed(old):
            waiting.setdefault(key(mark), []).append(mark)
        pairs |= {
            mark: waiting[key(mark)].pop()
            for mark in new
            if mark not in pairs and waiting.get(key(mark))
        }
        old = [mark for marks in waiting.values() for mark in reversed(marks)]
    return pairs


def marks_of(
    db: Database, source_ids: list[int], last_earlier: int
) -> dict[int, tuple[list[Mark], list[Mark]]]:
    """For each file, its earlier documents, removed ones included, and those just written."""
    marks: dict[int, tuple[list[Mark], list[Mark]]] = {id: ([], []) for id in source_ids}
    if source_ids:
        documents = db.table(SQL.of_sources, sources=source_ids, last=None)
        for source_id, *cells in db.rows(SQL.marks, documents=documents, sources=source_ids):
            mark = Mark(*cells)
            marks[source_id][(mark.document_id or 0) > last_earlier].append(mark)
    return marks


def reconcile(
    db: Database, earlier: Iterable[tuple[Holding, bool]], last_earlier: int, restore: bool
) -> Reconciled:
    """Carry removals and metadata over to files just read again; true with one that is the same."""
    described: dict[int, list[str]] = dict(db.rows(SQL.described_names))
    files = [(h, same) for h, same in earlier if h.has_removals or h.source_id in described]
    marks = marks_of(db, [holding.source_id for holding, _ in files], last_earlier)
    kept_out: list[Mark] = []
    removals: list[tuple[int, Mark]] = []
    names: dict[int | None, str] = {}
    undescribed = 0
    for holding, is_same in files:
        old, new = marks[holding.source_id]
        pairs = paired(old, new, is_same or not holding.digest)
        met = set(pairs.values())
        out = [
            m for m in new if (pairs[m].document_id is None if m in pairs else not holding.digest)
        ]
        if not restore:
            kept_out += out
            absent = [mark for mark in old if mark.document_id is None and mark not in met]
            removals += [(holding.source_id, mark) for mark in (*out, *absent)]
        if own := set(described.get(holding.source_id, ())):
            names |= _steady_names(holding.name, new, pairs, [*own, *(mark.name for mark in old)])
            undescribed += sum(m.name in own for m in old if m.document_id and m not in met)
    if files:
        db.run(SQL.clear_removals, sources=list(marks))
        note_removals(db, removals)
    if names:
        db.run(SQL.rename, names=db.staged({"document_id": [*names], "name": [*names.values()]}))
    return Reconciled([mark.document_id or 0 for mark in kept_out], undescribed)


def _steady_names(
    file: str, new: list[Mark], pairs: dict[Mark, Mark], used: list[str]
) -> dict[int | None, str]:
    """Metadata is keyed on `r.csv#1`, so that stays the name of the same text, and of no other."""
    numbers = [int(match[1]) for name in used if (match := re.search(r"#(\d+)$", name))]
    unused = count(max(numbers, default=0) + 1)
    return {
        mark.document_id: pairs[mark].name if mark in pairs else f"{file}#{next(unused)}"
        for mark in new
        if mark.is_numbered
    }


def note_removals(db: Database, removals: list[tuple[int, Mark]]) -> None:
    if removals:
        rows = [(id, mark.name, mark.fingerprint, mark.description) for id, mark in removals]
        names = "source_id", "name", "fingerprint", "description"
        db.run(SQL.add_removals, marks=db.staged_rows(names, rows))


def remember(db: Database, scope: Scope) -> None:
    """Note these documents as removed, and drop the metadata that was given for them."""
    db.run(SQL.add_removals, marks=db.table(SQL.fingerprints, documents=scope.documents))
    db.run(SQL.drop_descriptions, documents=scope.documents)


def documents_of(db: Database, source_ids: list[int], last: int | None = None) -> Table:
    return db.table(SQL.of_sources, sources=source_ids, last=last)


def written_from(db: Database, source_ids: list[int], last_earlier: int) -> list[int]:
    ids = db.arrays(SQL.of_sources, sources=source_ids, last=None)["document_id"]
    return [int(id) for id in ids[ids > last_earlier]]


def exported(db: Database, last_earlier: int, named: list[int]) -> list[int]:
    """New documents that are only an export of others, held or removed.

    One met in a folder counts as that by its names alone, since the original may have changed.
    """
    exports = db.table(SQL.exports, last=last_earlier)
    if not db.value(SQL.has_exports_and_others, exports=exports):
        return []
    marks = db.table(SQL.fingerprints, documents=Table("_store.documents"))
    return [row[0] for row in db.rows(SQL.exported, exports=exports, marks=marks, named=named)]
