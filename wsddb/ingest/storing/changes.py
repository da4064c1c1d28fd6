"""Keep the counts in step as documents come and go."""

from collections.abc import Iterator
from contextlib import contextmanager

from wsddb.corpus.counts import Counts, counted
from wsddb.corpus.growth import record_revision
from wsddb.corpus.scope import WHOLE, Scope
from wsddb.ingest.storing.metadata import define_documents_view
from wsddb.store.database import Corpus, Database, Table
from wsddb.store.queries import Queries

SQL = Queries(__name__)

Totals = dict[str, int]  # documents, sentences, words and pairs


@contextmanager
def changing(db: Database) -> Iterator[list[str]]:
    """One transaction that changes the corpus, in bounded memory. The list then holds any notes."""
    notes: list[str] = []
    with db.bounded_memory(), db.transaction():
        described = db.rows(SQL.described)
        yield notes
        if db.rows(SQL.described) != described:
            notes += define_documents_view(db)


def count_after(db: Database, document: int, known: Counts | None = None) -> Totals:
    """Add the counts of the documents with ids above this one; `known`, if they are at hand."""
    return _record(
        db, Scope(db.table(SQL.documents_after, after=document)), +1, known, appended=True
    )


def apply_settings(db: Database, new: Corpus, last_counted: int) -> None:
    """A new window means counting again the documents up to `last_counted`."""
    old = db.corpus
    window = {"size": new.window_size, "side": new.window_side}
    db.run(SQL.set_settings, language=new.language, tagger=new.tagger, **window)
    if old.words and new.window != old.window:
        db.run(SQL.clear_counts)
        _record(db, Scope(db.table(SQL.documents_up_to, last=last_counted)), +1)


def delete(db: Database, scope: Scope) -> Totals:
    """Take out documents that have been counted."""
    totals = _record(db, scope, -1)
    discard(db, scope)
    return totals


def count_sentences(db: Database, sentences: Table, sign: int) -> None:
    """Add or take out the counts of some sentences, whose documents stay."""
    _record(db, WHOLE, sign, counted(db, WHOLE, sentences))


def discard(db: Database, scope: Scope) -> None:
    """Take out documents that have not been counted."""
    db.run(SQL.delete_documents, documents=scope.documents)


def _record(
    db: Database, scope: Scope, sign: int, known: Counts | None = None, appended: bool = False
) -> Totals:
    counts = known or counted(db, scope)
    totals = db.result(SQL.totals, documents=scope.documents, **counts._asdict())[0]
    if totals["documents"]:
        ledgers_have_doubled = db.value(SQL.record_counts, sign=sign, **counts._asdict())
        record_revision(db, appended)
        if ledgers_have_doubled:
            db.run(SQL.compact, pairs=db.table(SQL.net_pairs), lemmas=db.table(SQL.net_lemmas))
    return totals
