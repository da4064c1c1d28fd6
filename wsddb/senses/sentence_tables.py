"""Tables of sentences, as `sample` writes them and as gold standards come."""

import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from wsddb.corpus.headwords import Headword, split_name
from wsddb.corpus.places import Place, Quote
from wsddb.corpus.scope import CORPUS
from wsddb.corpus.text.lines import parse_line_id
from wsddb.corpus.text.quotes import quotes_at
from wsddb.corpus.vocabulary import UnknownWordError
from wsddb.errors import UserError
from wsddb.ingest.records import Records, records_of
from wsddb.lexicon.loading import headword_named
from wsddb.store.database import Database

_COLUMNS = "word", "pos", "verb", "sentence", "start", "sense", "anchors", "line"


class Row(NamedTuple):
    number: int
    headword: Headword
    quote: Quote
    sense: str = ""
    anchors: tuple[str, ...] = ()


def _in_the_corpus(db: Database, word: str, pos: str | None) -> Headword:
    try:
        return headword_named(db, word, pos)
    except UnknownWordError:
        spelling, word_class = split_name(word, pos)
        return Headword(spelling, word_class or "NOUN")


def read_rows(
    db: Database,
    table: Records,
    *also: str,
    encoding: str = "utf-8",
    named: Callable[[str, str | None], Headword] | None = None,
) -> list[Row]:
    """Each row needs `word` (with `pos`) or `verb`, `sentence`, and the columns in `also`.

    `named` finds the headword, if not among the corpus's.
    """
    needed = ["sentence", *also]
    name = os.fspath(table) if isinstance(table, str | os.PathLike) else "the table"
    headword = cache(named or partial(_in_the_corpus, db))
    rows, lines = [], []
    for number, record in enumerate(records_of(table, needed, encoding), 1):
        word, pos, verb, sentence, start, sense, anchors, line = (
            "" if record.get(column) is None else str(record[column]) for column in _COLUMNS
        )
        missing = [column for column in needed if column not in record]
        if missing or not record.keys() & {"word", "verb"}:
            raise UserError(f"Row {number} of {name} has no `{[*missing, 'word` or `verb'][0]}`.")
        offset = re.fullmatch(r"\s*(\d{1,9})(?:[.,]0+)?\s*", start)
        if start.strip() and (not offset or int(offset[1]) >= len(sentence)):
            raise UserError(
                f"Row {number} of {name}: `start` is {start}, but must be the word's offset in the "
                "sentence, counted in characters from 0."
            )
        own = headword(word, pos.strip() or None) if word.strip() else headword(verb, "VERB")
        listed = tuple(headword(each, own.pos).word for each in re.findall(r"[^\s,;]+", anchors))
        sense = re.sub(r"^(\d+)[.,]0+$", r"\1", " ".join(sense.split()))
        rows.append(Row(number, own, Quote(sentence, offset and int(offset[1])), sense, listed))
        lines.append(line)
    return _at_their_lines(db, rows, lines)


def _at_their_lines(db: Database, rows: list[Row], lines: list[str]) -> list[Row]:
    """A line's id is believed only if the corpus has the same text there."""
    places: dict[int, Place] = {}
    for number, line in enumerate(lines):
        with suppress(UserError):
            places[number] = parse_line_id(line)
    held = quotes_at(db, CORPUS, list(places.values())) if places else []
    for number, own in zip(places, held, strict=True):
        given = rows[number].quote
        if own and own.key[0] == given.key[0] and (given.start is None or own.key == given.key):
            start = own.start if given.start is None else given.start
            rows[number] = rows[number]._replace(quote=replace(given, start=start, place=own.place))
    return rows


def labelled(rows: Iterable[Row]) -> list[Row]:
    if found := [row for row in rows if row.sense]:
        return found
    raise UserError("No row has a sense. Fill in the column `sense`.")


def by_headword(rows: Iterable[Row]) -> dict[Headword, list[Row]]:
    found: dict[Headword, list[Row]] = {}
    for row in rows:
        found.setdefault(row.headword, []).append(row)
    return found
