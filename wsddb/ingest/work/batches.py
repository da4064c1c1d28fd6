"""Gather parts into batches of bounded size."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from wsddb.errors import UserError
from wsddb.ingest.decoding import BAD_UTF8, EncodingError
from wsddb.ingest.formats.cutting import Stretch
from wsddb.ingest.formats.parts import Part, part_bytes
from wsddb.ingest.formats.tagged import Reader
from wsddb.ingest.readers.raw import RawReader
from wsddb.ingest.work.analysis import Analysis
from wsddb.language.spans import TextError

# Full parts in a batch. More would save string work, but cost memory, above all in tagging.
MOST_PARTS, MOST_RAW_PARTS = 6, 2


@dataclass
class Batch:
    reader: Reader
    parts: list[Part] = field(default_factory=list)
    size: int = 0

    @property
    def texts(self) -> list[bytes | Stretch]:
        return [part.text for part in self.parts]

    def located(self, error: TextError) -> UserError:
        part = self.parts[error.part]
        before = part.text.lines_before() if isinstance(part.text, Stretch) else part.lines_before
        if error.problem == BAD_UTF8:
            return EncodingError(part.name, before + error.line, "utf-8")
        return UserError(f"{part.name}, line {before + error.line + 1}: {error.problem}.")


Analysed = tuple[Batch, Analysis]


def batches(parts: Iterable[Part], share: int) -> Iterator[Batch]:
    """`share` is the bytes in a batch that would keep every worker busy to the end."""
    batch, limit = None, 0
    for part in parts:
        # Any reader will do for an empty file.
        if batch and (batch.size >= limit or (part.text and batch.reader != part.reader)):
            yield batch
            batch = None
        if not batch:
            size = part_bytes(part.reader)
            most = MOST_RAW_PARTS if isinstance(part.reader, RawReader) else MOST_PARTS
            batch, limit = Batch(part.reader), min(max(share, size), most * size)
        batch.parts.append(part)
        batch.size += len(part.text) + 100
    if batch:
        yield batch
