"""What a worker does with a batch, here or on a cluster."""

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from wsddb.arrays import Ints
from wsddb.ingest.decoding import EncodingError
from wsddb.ingest.formats.cutting import Stretch
from wsddb.language.spans import TextError
from wsddb.language.tokens import Tokens

if TYPE_CHECKING:
    from wsddb.ingest.formats.tagged import Reader


class Tallies(NamedTuple):
    """A batch's frequencies of types and of pairs of types, each by its place in the batch."""

    types: Ints
    type_frequencies: Ints
    verbs: Ints
    collocates: Ints
    pair_frequencies: Ints


class Analysis(NamedTuple):
    keys: bytes  # a line for each type, which travels and is matched far sooner than a list
    tokens: Tokens  # without its types
    tallies: Tallies | None = None  # Dask workers count; here, DuckDB does that sooner at the end.


def _read(text: bytes | Stretch, part: int) -> bytes:
    try:
        return text if isinstance(text, bytes) else text.read()
    except EncodingError as error:
        raise TextError(error.problem, part, error.line) from None


def analyse(reader: "Reader", texts: list[bytes | Stretch]) -> Analysis:
    tokens = reader([_read(text, part) for part, text in enumerate(texts)])
    return Analysis("\n".join(tokens.types).encode(), replace(tokens, types=[]))
