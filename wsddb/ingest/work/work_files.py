"""What a Dask worker does with a batch: analyse it, and leave a Parquet file."""

import json
import uuid
from pathlib import Path
from typing import Any

import pyarrow
from pyarrow import parquet

from wsddb.errors import UserError
from wsddb.ingest.formats.cutting import Stretch
from wsddb.ingest.formats.tagged import Reader
from wsddb.ingest.work.analysis import Analysis, analyse
from wsddb.language.tallies import Tallies
from wsddb.language.tokens import Tokens
from wsddb.store.arrow import integers

_ARRAYS = ("ids", "starts", "part_starts", "heads")
_SCALARS = ("untagged", "cut_sentences", "names")
_CURE = "Give a --work-folder on shared storage."


def analyse_to_file(
    reader: Reader, texts: list[bytes | Stretch], window: tuple[int, int], file: Path
) -> None:
    """The file has one row, and appears whole or not at all."""
    keys, tokens, openings, tallies = analyse(reader, texts, window)
    cells = {name: getattr(tokens, name) for name in (*_ARRAYS, *_SCALARS)}
    cells |= {"keys": keys, "openings": json.dumps(openings)}
    cells |= tallies._asdict()
    draft = file.with_suffix(f".{uuid.uuid4().hex}.part")
    try:
        table = pyarrow.table({name: [cell] for name, cell in cells.items()})
        parquet.write_table(table, draft, use_dictionary=False)
        draft.replace(file)
    except OSError as error:
        raise UserError(f"A worker cannot write to {file.parent}. {_CURE}") from error


def read_analysis(file: Path) -> Analysis:
    if not file.exists():
        raise UserError(f"The workers do not share {file.parent}. {_CURE}")
    table = parquet.ParquetFile(file).read()

    def array(name: str) -> Any:
        cell = table[name][0]
        return integers(cell.values) if cell.is_valid else None

    openings = json.loads(table["openings"][0].as_py())
    tokens = Tokens(
        [],
        **{name: array(name) for name in _ARRAYS},
        **{name: table[name][0].as_py() for name in _SCALARS},
    )
    return Analysis(
        table["keys"][0].as_py(), tokens, openings, Tallies(*map(array, Tallies._fields))
    )
