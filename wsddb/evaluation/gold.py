"""A table of labelled sentences, analysed and set beside each verb's uses in the corpus."""

from dataclasses import dataclass

from wsddb.arrays import Ints
from wsddb.corpus import uses as occurrences
from wsddb.corpus.lines import Place
from wsddb.errors import UserError
from wsddb.ingest.records import Records
from wsddb.results import counted
from wsddb.senses.sentence_tables import Row, locate, read_rows
from wsddb.senses.tagging.tagger import uses_in_turn, verbs_in_corpus
from wsddb.store.database import Database


@dataclass(frozen=True)
class Group:
    """The lines of one verb, with one set of anchors."""

    rows: list[Row]
    places: list[Place]
    features: Ints
    sample: Ints  # features of the verb's uses in the corpus, in random order

    @property
    def verb(self) -> str:
        return self.rows[0].verb


def read_gold(
    db: Database, table: Records, encoding: str, sample_size: int, seed: int = 0
) -> tuple[list[Group], list[str]]:
    """Also notes on the rows that were left out."""
    every = read_rows(db, table, "sense", encoding=encoding)
    rows = [row for row in every if row.sense]
    if not rows:
        raise UserError("No row has a sense. Fill in the column `sense`.")
    lemmas = verbs_in_corpus(db, sorted({row.verb for row in rows}))
    samples = {
        verb: uses.sample(sample_size, seed).features
        for found in uses_in_turn(db, lemmas, sample_size)
        for verb, uses in found.items()
    }
    text, tokens = locate(db, rows)
    uses = occurrences.in_given_text(db, [lemma.id for lemma in lemmas])
    members: dict[tuple[str, tuple[str, ...]], list[tuple[Row, Place]]] = {}
    for row, token in zip(rows, tokens, strict=True):
        if token is not None and row.verb in samples:
            members.setdefault((row.verb, row.anchors), []).append((row, text.place(token)))
    every_place = [place for own in members.values() for _, place in own]
    row_of = dict(zip(every_place, uses.rows_at(every_place), strict=True))
    groups = [
        Group(
            [row for row, _ in own],
            [place for _, place in own],
            uses.features[[row_of[place] for _, place in own]],
            samples[verb],
        )
        for (verb, _), own in members.items()
    ]
    left_out = {
        "with no sense": len(every) - len(rows),
        "whose verb is not in the sentence": tokens.count(None),
        "whose verb the corpus lacks": sum(row.verb not in samples for row in rows),
    }
    return groups, [f"{counted(n, 'row')} {why} left out." for why, n in left_out.items() if n]
