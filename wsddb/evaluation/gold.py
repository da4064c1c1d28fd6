"""A table of labelled sentences, each found as a use of its word."""

from dataclasses import dataclass, replace

from wsddb.corpus.headwords import Headword, lemmas_of
from wsddb.corpus.text.quotes import Located, locate
from wsddb.ingest.records import Records
from wsddb.results import counted
from wsddb.senses.sentence_tables import Row, by_headword, labelled, read_rows
from wsddb.store.database import Database


@dataclass(frozen=True)
class Lines:
    """The lines of one word, with one set of anchors."""

    rows: list[Row]
    located: Located

    @property
    def headword(self) -> Headword:
        return self.rows[0].headword

    def only(self, numbers: list[int]) -> "Lines":
        return Lines([self.rows[number] for number in numbers], self.located.only(numbers))


def read_gold(
    db: Database, table: Records, encoding: str, alone: bool = False
) -> tuple[list[Lines], list[str]]:
    """Also notes on the rows that were left out. With `alone`, the corpus plays no part."""
    every = read_rows(db, table, "sense", encoding=encoding)
    words = by_headword(labelled(every))
    known = list(words if alone else lemmas_of(db, list(words)))
    quotes = {word: [row.quote for row in words[word]] for word in known}
    if alone:
        quotes = {word: [replace(own, place=None) for own in its] for word, its in quotes.items()}
    located = locate(db, quotes)
    found: list[Lines] = []
    for headword, own in located.items():
        rows = [
            row._replace(quote=replace(row.quote, start=start))
            for row, start in zip(words[headword], own.starts, strict=True)
        ]
        by_anchors: dict[tuple[str, ...], list[int]] = {}
        for number in sorted(own.rows.tolist()):
            by_anchors.setdefault(rows[number].anchors, []).append(number)
        found += map(Lines(rows, own).only, by_anchors.values())
    left_out = {
        "with no sense": len(every) - sum(map(len, words.values())),
        "whose word is not in the sentence": sum(
            len(x.starts) - len(x.rows) for x in located.values()
        ),
        "whose word the corpus lacks": sum(len(words[word]) for word in words.keys() - set(known)),
    }
    return found, [f"{counted(n, 'row')} {why} left out." for why, n in left_out.items() if n]
