"""Read a file as parts: its documents, or pieces of a long one, each with its reader."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from wsddb.errors import UserError
from wsddb.ingest import formats, tables
from wsddb.ingest.decoding import decoded
from wsddb.ingest.formats import Hints, NotTextError, RawReader, Reader
from wsddb.ingest.formats.cutting import Stretch, blocks, stretches
from wsddb.ingest.sources import Source
from wsddb.language import languages

PART_BYTES = 2 << 20
SLOW_PART_BYTES = 128 << 10

_ROWS_TO_JUDGE_BY = 100


class Part(NamedTuple):
    """A document, or a piece of a long one."""

    reader: Reader
    text: bytes | Stretch
    source: Source
    name: str
    metadata: dict[str, str]
    is_first: bool
    lines_before: int = 0  # A stretch counts its own, if they are ever needed.


def part_bytes(reader: Reader) -> int:
    return SLOW_PART_BYTES if isinstance(reader, RawReader) and reader.is_slow else PART_BYTES


@dataclass
class Cutter:
    """Reads sources as parts. If the language is not given, the first text decides it."""

    hints: Hints
    encoding: str
    text_column: str
    tagger: str
    language: str | None
    trusts_language: bool

    def parts(self, source: Source) -> Iterator[Part]:
        """Raises `NotTextError` before any part if the source is not for reading."""
        wanted = self.hints.input_format
        table_format = tables.FORMATS.get(source.suffix) if wanted is None else wanted
        if table_format != "parquet":
            formats.check_is_text(source, self.encoding)
        if table_format in tables.FORMATS.values():
            try:
                yield from self._rows(source, str(table_format))
                return
            except tables.MissingColumnError as error:
                if wanted or table_format != "tsv" or not self._is_tagged(source):
                    if source.named:
                        raise UserError(f"{error} Name the text with --text-column.") from error
                    raise NotTextError(f"a table with no column `{self.text_column}`") from error
        chunks = decoded(source, self.encoding)
        head = next(chunks, b"")
        reader = self._reader(source, head[: formats.SAMPLE_BYTES])
        size = part_bytes(reader)
        is_plain = self.encoding == "utf-8" and not (source.packed or source.has_returns)
        if is_plain and source.size > size:
            for stretch in stretches(source, size, reader.boundaries):
                yield Part(reader, stretch, source, source.name, {}, stretch.start == 0)
        else:
            yield from _pieces(reader, chain([head], chunks), source, source.name, {})

    def _is_tagged(self, source: Source) -> bool:
        head = next(decoded(source, self.encoding), b"")[: formats.SAMPLE_BYTES]
        return formats.tagged_reader(source, head, self.hints, "en") is not None

    def _rows(self, source: Source, table_format: str) -> Iterator[Part]:
        column = tables.field_name(self.text_column)
        rows = tables.rows(source, table_format, [column], self.encoding)
        first = list(islice(rows, _ROWS_TO_JUDGE_BY))
        if sample := " ".join(row[column][:200] for row in first).encode().strip():
            self._settle_language(source, sample, None)
        reader = RawReader(self.tagger, self.language or "en")
        for number, row in enumerate(chain(first, rows), 1):
            text = row.pop(column).replace("\r\n", "\n").replace("\r", "\n").encode()
            metadata = {name: value for name, cell in row.items() if (value := cell.strip())}
            name = f"{source.name}#{metadata.get('id', number)}"
            if text.strip():
                yield from _pieces(reader, [text], source, name, metadata)

    def _reader(self, source: Source, head: bytes) -> Reader:
        reader = formats.tagged_reader(source, head, self.hints, self.language or "en")
        if head and not head.isspace() and self._settle_language(source, head, reader):
            return self._reader(source, head)
        return reader or RawReader(self.tagger, self.language or "en")

    def _settle_language(self, source: Source, head: bytes, reader: Reader | None) -> bool:
        """Whether this text has just decided the language."""
        if self.language is None:
            tagset = getattr(reader, "tagset", None)
            self.language = (tagset and tagset.language) or languages.guess(head[:20_000])
            if reader is None and self.language not in ("en", "ja"):
                raise UserError(
                    f"{source.name} does not look like English or Japanese. Name a model for its "
                    "language with --tagger spacy:MODEL, or give --language en if it is English."
                )
            return True
        if (
            not self.trusts_language
            and self.language != "ja"
            and languages.is_japanese(head[:4000])
        ):
            raise UserError(
                f"{source.name} looks Japanese, but this corpus is `{self.language}`. Give it its "
                f"own --db, or add it anyway with --language {self.language}."
            )
        return False


def _pieces(
    reader: Reader, chunks: Iterable[bytes], source: Source, name: str, metadata: dict[str, str]
) -> Iterator[Part]:
    lines, previous = 0, None
    for text in blocks(chunks, part_bytes(reader), reader.boundaries):
        if previous:
            lines += int(np.count_nonzero(np.frombuffer(previous, np.uint8) == ord("\n")))
        yield Part(reader, text, source, name, metadata, previous is None, lines)
        previous = text
