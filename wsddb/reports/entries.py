"""Finished entries, with what the corpus shows of each sense, for pages and for other systems."""

from collections.abc import Callable, Sequence
from pathlib import Path

from wsddb.corpus.headwords import Headword
from wsddb.corpus.text.lines import lines_at, parse_line_id
from wsddb.errors import UserError
from wsddb.lexicon.dictionaries import dmlex, sheets, tei
from wsddb.lexicon.dictionaries.meanings import Example, Meaning
from wsddb.reports.files import PathLike, replacing, written
from wsddb.results import Result
from wsddb.senses.overview import NO_ENTRIES, entered, overview
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

WRITERS: dict[str, Callable[[Sequence[Meaning], str, Path], None]] = {
    ".xml": tei.write,
    ".json": dmlex.write,
    ".xlsx": sheets.write,
}
# The documents' fields that a citation is made from, the best first.
_CITED = {
    "title": ("title", "name"),
    "author": ("author", "authors", "creator", "speaker", "writer", "president"),
    "date": ("date", "year", "published", "publication_date"),
}
_NOT_COLLOCATIONS = "substitutes", "examples", "example_lines"


def cited_examples(db: Database, lines: Sequence[str]) -> dict[str, Example]:
    """By line id."""
    places = list(map(parse_line_id, lines))
    sources = {
        row["sentence_id"]: row
        for row in db.result(SQL.sources, sentences=[sentence for sentence, _ in places])
    }

    def cited(sentence: int, fields: Sequence[str]) -> str | None:
        values = (sources[sentence].get(field) for field in fields)
        return next((str(value) for value in values if value is not None), None)

    return {
        line.line: Example(
            line.sentence,
            (len(line.left), len(line.left) + len(line.word)),
            *(cited(sentence, fields) for fields in _CITED.values()),
        )
        for line, (sentence, _) in zip(lines_at(db, places), places, strict=True)
    }


def finished(
    db: Database, headwords: Sequence[Headword], where: str | None = None
) -> list[Meaning]:
    """In outline order. An id is a valid XML name, and lasts as long as its sense."""
    senses = list(overview(db, headwords, where))
    examples = cited_examples(db, [line for sense in senses for line in sense["example_lines"]])
    return [
        Meaning(
            sense["word"],
            sense["pos"],
            f"sense{sense['sense_id']}",
            sense["definition"],
            sense["sense"],
            sense["parent_id"] and f"sense{sense['parent_id']}",
            sense["grammar"],
            sense["register"],
            [examples[line] for line in sense["example_lines"]],
            frequency=sense["frequency"],
            share=sense["share"],
            collocations=[
                (relation, words)
                for relation, words in sense.items()
                if isinstance(words, list) and words and relation not in _NOT_COLLOCATIONS
            ],
        )
        for sense in senses
    ]


def export_entries(
    db: Database, output: PathLike, words: Sequence[str], where: str | None, overwrite: bool
) -> Result:
    write = WRITERS.get(Path(output).suffix.lower())
    if not write:
        raise UserError("With --entries the suffix is .xml (TEI Lex-0), .json (DMLex) or .xlsx.")
    headwords = entered(db, words) or [Headword(*row) for row in db.rows(SQL.headwords)]
    if not headwords:
        raise UserError(NO_ENTRIES)
    with replacing(output, overwrite) as draft:
        write(meanings := finished(db, headwords, where), db.corpus.language, draft)
    return written(output, entries=len(headwords), senses=len(meanings))
