"""What a worker does with a batch, here or on a cluster."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from wsddb.ingest.decoding import EncodingError
from wsddb.ingest.formats.cutting import Stretch
from wsddb.language.spans import TextError
from wsddb.language.tallies import Tallies, roles_of, tallied
from wsddb.language.tokens import Tokens

if TYPE_CHECKING:
    from wsddb.ingest.formats.tagged import Reader


class Analysis(NamedTuple):
    keys: bytes  # a line for each type, which travels and is matched far sooner than a list
    tokens: Tokens  # without its types and openings
    openings: list[tuple[Any, ...]]  # a part, then an Opening's fields: plain tuples travel sooner
    tallies: Tallies


def _read(text: bytes | Stretch, part: int) -> bytes:
    try:
        return text if isinstance(text, bytes) else text.read()
    except EncodingError as error:
        raise TextError(error.problem, part, error.line) from None


def analyse(reader: "Reader", texts: list[bytes | Stretch], window: tuple[int, int]) -> Analysis:
    tokens = reader([_read(text, part) for part, text in enumerate(texts)])
    keys = "\n".join(tokens.types).encode()
    tallies = tallied(tokens.ids, tokens.starts, roles_of(keys), window)
    openings = [(part, *opening) for part, opening in tokens.openings]
    return Analysis(keys, replace(tokens, types=[], openings=[]), openings, tallies)
