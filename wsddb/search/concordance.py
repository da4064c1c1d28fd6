"""Order matches, and show them as lines or in their wider context."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from wsddb.arrays import Floats, Ints
from wsddb.corpus.matches import Matches
from wsddb.corpus.text.lines import Line, cut, example_scores, line_id, lines_at, parse_line_id
from wsddb.errors import UserError
from wsddb.results import Result
from wsddb.search.matching.documents import field_named, field_names
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

SORTS = ("corpus", "left", "right", "match", "random", "example", "certain", "uncertain")
_CONFIDENCE_IN_AN_EXAMPLE = 4  # its weight, beside the sentence's own score


def ordered(
    db: Database, matches: Matches, confidence: Floats, sort: str, seed: int, limit: int | None
) -> Ints:
    """The first rows by one of `SORTS` or by a metadata field. Ties keep the corpus's order."""
    if sort == "corpus":
        return np.arange(min(len(matches), limit or len(matches)))
    if sort in ("certain", "uncertain"):
        return np.argsort(-confidence if sort == "certain" else confidence, kind="stable")[:limit]
    if sort == "example":
        own = np.concatenate([_as_examples(db, piece) for piece in matches.pieces()])
        own += _CONFIDENCE_IN_AN_EXAMPLE * np.nan_to_num(confidence)
        return np.argsort(-own, kind="stable")[:limit]
    if sort not in SORTS and sort.lower() not in map(str.lower, field_names(db)):
        raise UserError(f"--sort is one of {', '.join([*SORTS, *field_names(db)])}.")
    query = SQL.at_random if sort == "random" else SQL.by_words if sort in SORTS else SQL.by_field
    key = sort if sort in SORTS else field_named(db, sort)
    return db.arrays(query, matches=matches.numbered(db), key=key, seed=seed, limit=limit)["row"]


def _as_examples(db: Database, matches: Matches) -> Floats:
    sentences = matches.sentence.tolist()
    scores = example_scores(db, sentences)
    return np.array([scores[sentence] for sentence in sentences], float)


def lines_of(db: Database, matches: Matches) -> list[Line]:
    places = list(zip(matches.sentence.tolist(), matches.first.tolist(), strict=True))
    return lines_at(db, places, matches.last.tolist())


def metadata_of(db: Database, sentences: Ints, fields: Sequence[str]) -> list[list[Any]]:
    """These fields of each sentence's document."""
    if not fields:
        return [[] for _ in sentences]
    wanted = db.staged({"sentence_id": np.unique(sentences)})
    found = db.result(SQL.metadata, sentences=wanted, fields=list(fields))
    row_of = dict(zip((row[0] for row in found.rows), found.select(*fields).rows, strict=True))
    return [list(row_of[sentence]) for sentence in sentences.tolist()]


def context(db: Database, line: str, *, before: int = 5, after: int = 5) -> Result:
    """The sentences round a line, within its document. `details` has the `source`.

    In the line's own sentence, `word` is its token and `start` is where that begins.
    """
    sentence, position = parse_line_id(line)
    if min(before, after) < 0:
        raise UserError("--before and --after cannot be negative.")
    bounds = {"first": sentence - min(before, sentence), "last": sentence + min(after, 10**9)}
    found = db.rows(SQL.sentences_around, sentence=sentence, **bounds)
    if not any(own == sentence and 1 <= position <= len(written) for own, _, written in found):
        raise UserError(f"The corpus has no line {line_id((sentence, position))}.")
    rows = []
    for own, _, written in found:
        place = position if own == sentence else 1
        left, word, right = cut(written, place)
        marked = (word, len(left)) if own == sentence else (None, None)
        rows.append((line_id((own, place)), own - sentence, left + word + right, *marked))
    [document] = db.result(SQL.document, document=found[0][1])
    source = [(field, value) for field, value in document.items() if value is not None]
    return Result(["line", "distance", "sentence", "word", "start"], rows).described(
        f"{line_id((sentence, position))} in {document['name']}",
        source=Result(["field", "value"], source, "Source"),
    )
