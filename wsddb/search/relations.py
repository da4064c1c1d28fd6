"""Grammatical relations: those of some uses of a word, and the counts of the whole corpus."""

from wsddb.arrays import Ints
from wsddb.corpus.matches import Matches
from wsddb.corpus.scope import sentence_ranges
from wsddb.corpus.vocabulary import Lemma
from wsddb.errors import UserError
from wsddb.store import models
from wsddb.store.database import Database, Table
from wsddb.store.queries import Queries

SQL = Queries(__name__)

MODEL = models.Model("relations")
MODIFIERS = ("ADJ", "ADV")  # The relations that these head are not among the stored counts.
_SENTENCES_AT_ONCE = 1_200_000


def ensure_relations(db: Database) -> None:
    if not models.is_current(db, MODEL):
        ranges = sentence_ranges(db, _SENTENCES_AT_ONCE)
        with (
            db.bounded_memory(),
            db.transaction(),
            db.progress("Counting grammatical relations", len(ranges)) as advance,
        ):
            models.save(db, MODEL, {})
            counts = db.table(SQL.no_counts)
            for bounds in ranges:
                counts = db.table(SQL.with_more_counts, counts=counts, **bounds)
                advance(1)
            # Apart, since DuckDB cannot group and sort at once in little memory.
            counts = db.table(SQL.summed, counts=counts)
            db.run(SQL.store, counts=counts)


def relations_of(db: Database, lemma: Lemma, uses: Matches, every: Matches) -> Table:
    """Those of some uses, by `row`. `every` has all of the word's uses in their sentences."""
    sentences = db.table(SQL.sentences, uses=uses.table(db))
    found = more = db.table(SQL.of_verbs_and_nouns, sentences=sentences, lemma=lemma.id)
    if is_modifier := lemma.word_class in MODIFIERS:
        more = db.table(SQL.of_modifiers, sentences=sentences, lemma=lemma.id)
    return db.table(
        SQL.of_uses,
        found=found,
        more=more,
        has_more=is_modifier,
        lemma=lemma.id,
        uses=uses.numbered(db),
        every=every.table(db),
    )


def rows_in_relation(
    db: Database, lemma: Lemma, relations: Table, name: str, collocate: str | None
) -> Ints:
    """A use comes once for each time that it enters the relation, as a sketch counts it."""
    named = db.table(SQL.named, relations=relations)
    known = [own for (own,) in db.rows(SQL.names, named=named)]
    if name not in known:
        others = f" It has: {', '.join(known[:12])}." if known else ""
        raise UserError(f"{lemma.text} has no relation `{name}` there.{others}")
    return db.arrays(SQL.rows, named=named, relation=name, collocate=collocate)["row"]
