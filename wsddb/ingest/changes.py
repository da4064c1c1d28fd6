"""Keep the counts in step as documents come and go."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from wsddb.corpus.chosen import choose_documents, count_chosen
from wsddb.errors import UserError
from wsddb.ingest.metadata import define_documents_view
from wsddb.results import Result
from wsddb.store.database import Corpus, Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)


@contextmanager
def changing(db: Database) -> Iterator[list[str]]:
    """One transaction that changes the corpus, in bounded memory. The list then holds any notes."""
    notes: list[str] = []
    with db.bounded_memory(), db.transaction():
        yield notes
        notes += define_documents_view(db)


def count_after(db: Database, document: int, *, gathered: bool = False) -> dict[str, int]:
    """Count the documents with ids above this one, or add up the counts `gathered` from workers."""
    db.run(SQL.choose_new_documents, after=document)
    if gathered:
        db.run(SQL.choose_sentences)
        db.run(SQL.sum_gathered)
    else:
        count_chosen(db)
    return _record_counts(db, +1)


def apply_settings(db: Database, new: Corpus, last_counted: int) -> None:
    """A new window means counting again the documents up to `last_counted`."""
    old = db.corpus
    window = {"size": new.window_size, "side": new.window_side}
    db.run(SQL.set_settings, language=new.language, tagger=new.tagger, **window)
    if old.words and new.window != old.window:
        db.run(SQL.clear_counts, last=last_counted)
        count_chosen(db)
        _record_counts(db, +1)


def remove_chosen(db: Database) -> dict[str, int]:
    count_chosen(db)
    totals = _record_counts(db, -1)
    db.run(SQL.remove_chosen)
    return totals


def _record_counts(db: Database, sign: int) -> dict[str, int]:
    totals = db.result(SQL.chosen_totals)[0]
    if totals["documents"]:
        ledger_has_doubled = db.value(SQL.record_counts, sign=sign)
        if ledger_has_doubled:
            db.run(SQL.compact_counts)
    db.run(SQL.drop_counts)
    return totals


def remove(db: Database, names: Sequence[str] = (), *, where: str | None = None) -> Result:
    """Take out documents, by name (of a document, file or folder, or a glob) or by metadata."""
    if not names and not where:
        raise UserError("Name the documents to remove, or choose them with --where.")
    with changing(db):
        choose_documents(db, where)
        if names:
            given = [
                str(name).rstrip("/") for name in ([names] if isinstance(names, str) else names)
            ]
            paths = [_relative_path(db, name) for name in given]
            if unknown := db.rows(SQL.choose_named, names=given, paths=paths):
                raise UserError(
                    f"No document is named {unknown[0][0]}. "
                    "List the names with: wsddb sql 'FROM documents'"
                )
        totals = remove_chosen(db)
        db.run(SQL.forget_sources)
    return Result(list(totals), [list(totals.values())], "Removed")


def _relative_path(db: Database, path: str) -> str:
    return os.path.relpath(os.path.realpath(os.path.expanduser(path)), db.path.resolve().parent)
