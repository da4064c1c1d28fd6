"""Tables of sentences, as `sample` writes them and as gold standards come."""

import os
import re
from typing import NamedTuple

from wsddb.corpus.new_text import NewText, analyse
from wsddb.corpus.vocabulary import UnknownWordError, find_verb, normalised
from wsddb.errors import UserError
from wsddb.ingest.records import Records, records_of
from wsddb.store.database import Database


class Row(NamedTuple):
    verb: str
    sentence: str
    start: int | None = None
    sense: str = ""
    anchors: tuple[str, ...] = ()


def read_rows(db: Database, table: Records, *also: str, encoding: str = "utf-8") -> list[Row]:
    """From a file or dictionaries. Each needs `verb`, `sentence` and the columns in `also`."""
    needed = ["verb", "sentence", *also]
    name = os.fspath(table) if isinstance(table, str | os.PathLike) else "the table"
    records = records_of(table, needed, encoding)
    lemmas: dict[str, str] = {}

    def lemma(word: str) -> str:
        if word not in lemmas:
            try:
                lemmas[word] = find_verb(db, word).text
            except UnknownWordError:
                lemmas[word] = normalised(word)
        return lemmas[word]

    rows = []
    for number, record in enumerate(records, 1):
        if missing := [column for column in needed if column not in record]:
            raise UserError(f"Row {number} of {name} has no `{missing[0]}`.")
        verb, sentence, start, sense, anchors = (
            "" if record.get(column) is None else str(record[column]) for column in Row._fields
        )
        offset = re.fullmatch(r"\s*(\d{1,9})(?:[.,]0+)?\s*", start)
        if start.strip() and (not offset or int(offset[1]) >= len(sentence)):
            raise UserError(
                f"Row {number} of {name}: `start` is {start}, but must be the verb's offset in the "
                "sentence, counted in characters from 0."
            )
        listed = tuple(map(lemma, re.findall(r"[^\s,;]+", anchors)))
        rows.append(
            Row(lemma(verb), sentence, offset and int(offset[1]), " ".join(sense.split()), listed)
        )
    return rows


def locate(db: Database, rows: list[Row]) -> tuple[NewText, list[int | None]]:
    """Analyse and stage the sentences, and find each row's verb."""
    text = analyse(db, [row.sentence for row in rows])
    tokens = [text.find_verb(i, row.verb, row.start) for i, row in enumerate(rows)]
    text.stage(db)
    return text, tokens
