"""What a Dask worker does with a batch: analyse it, count it, and leave a Parquet file."""

import json
import uuid
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
import pyarrow
from pyarrow import parquet

from wsddb.corpus.counts import counted
from wsddb.corpus.scope import Origin, Scope
from wsddb.errors import UserError
from wsddb.ingest.formats.cutting import Stretch
from wsddb.ingest.formats.tagged import Reader
from wsddb.ingest.work.analysis import Analysis, Tallies, analyse
from wsddb.ingest.work.arrow import arrow_lists
from wsddb.language.tokens import Opening, Tokens
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

_ARRAYS = ("ids", "starts", "part_starts", "heads")
_SCALARS = ("untagged", "cut_sentences", "names")
_CURE = "Give a --work-folder on shared storage."


def analyse_to_file(
    reader: Reader, texts: list[bytes | Stretch], window: tuple[int, int], file: Path
) -> None:
    """The file has one row, and appears whole or not at all."""
    keys, tokens, _ = analyse(reader, texts)
    cells = {name: getattr(tokens, name) for name in (*_ARRAYS, *_SCALARS)}
    cells |= {"keys": keys, "openings": json.dumps(tokens.openings)}
    cells |= _tallied(keys, tokens, window)._asdict()
    draft = file.with_suffix(f".{uuid.uuid4().hex}.part")
    try:
        table = pyarrow.table({name: [cell] for name, cell in cells.items()})
        parquet.write_table(table, draft, use_dictionary=False)
        draft.replace(file)
    except OSError as error:
        raise UserError(f"A worker cannot write to {file.parent}. {_CURE}") from error


def _tallied(keys: bytes, tokens: Tokens, window: tuple[int, int]) -> Tallies:
    """By the query that counts the corpus, in a database that holds only this batch."""
    with Database(duckdb.connect(config={"threads": 1}), Path(), read_only=False) as db:
        lists = arrow_lists(tokens.ids + 1, tokens.starts)
        sentences = pyarrow.table({"document_id": np.zeros(len(lists), int), "types": lists})
        batch = Origin(db.staged(sentences), db.table(SQL.types_of_batch, keys=keys.decode()))
        counts = counted(db, batch, Scope(db.staged({"document_id": np.zeros(1, int)})), window)
        words = db.arrays(SQL.batch_words, lemmas=counts.lemmas)
        pairs = db.arrays(SQL.batch_pairs, pairs=counts.pairs)
    return Tallies(**words, **pairs)


def read_analysis(file: Path) -> Analysis:
    if not file.exists():
        raise UserError(f"The workers do not share {file.parent}. {_CURE}")
    table = parquet.ParquetFile(file).read()

    def array(name: str) -> Any:
        cell = table[name][0]
        return np.from_dlpack(cell.values) if cell.is_valid else None

    openings = json.loads(table["openings"][0].as_py())
    tokens = Tokens(
        [],
        **{name: array(name) for name in _ARRAYS},
        **{name: table[name][0].as_py() for name in _SCALARS},
        openings=[(part, Opening(*opening)) for part, opening in openings],
    )
    return Analysis(table["keys"][0].as_py(), tokens, Tallies(*map(array, Tallies._fields)))
