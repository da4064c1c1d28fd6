"""What a cluster's worker does with a batch: analyse it, count it, and leave a Parquet file."""

import json
import uuid
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
import pyarrow
from pyarrow import parquet

from wsddb.errors import UserError
from wsddb.ingest.analysis import Analysis, Counts, analyse
from wsddb.ingest.arrow import arrow_lists
from wsddb.ingest.cutting import Stretch
from wsddb.ingest.formats import Reader
from wsddb.language.tokens import Opening, Tokens
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)

_ARRAYS = ("ids", "starts", "part_starts", "heads")
_NUMBERS = ("untagged", "cut_sentences")
_CURE = "Give a --work-folder on shared storage."


def analyse_to_file(
    reader: Reader, texts: list[bytes | Stretch], window: tuple[int, int], file: Path
) -> None:
    """The file has one row, and appears whole or not at all."""
    keys, tokens, _ = analyse(reader, texts)
    cells = {name: getattr(tokens, name) for name in (*_ARRAYS, *_NUMBERS)}
    cells |= {"keys": keys, "openings": json.dumps(tokens.openings)}
    cells |= _counted(keys, tokens, window)._asdict()
    draft = file.with_suffix(f".{uuid.uuid4().hex}.part")
    try:
        table = pyarrow.table({name: [cell] for name, cell in cells.items()})
        parquet.write_table(table, draft, use_dictionary=False)
        draft.replace(file)
    except OSError as error:
        raise UserError(f"A worker cannot write to {file.parent}. {_CURE}") from error


def _counted(keys: bytes, tokens: Tokens, window: tuple[int, int]) -> Counts:
    """By the query that counts the corpus, in a database that holds only this batch."""
    with Database(duckdb.connect(config={"threads": 1}), Path(), read_only=False) as db:
        sentences = pyarrow.table({"types": arrow_lists(tokens.ids + 1, tokens.starts)})
        db.connection.register("chosen_sentences", sentences)
        db.run(SQL.types_of_batch, keys=keys.decode())
        db.run(SQL.count_sentences, first=window[0], last=window[1])
        words, pairs = db.arrays(SQL.batch_words), db.arrays(SQL.batch_pairs)
    return Counts(**words, **pairs)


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
        **{name: table[name][0].as_py() for name in _NUMBERS},
        openings=[(part, Opening(*opening)) for part, opening in openings],
    )
    return Analysis(table["keys"][0].as_py(), tokens, Counts(*map(array, Counts._fields)))
