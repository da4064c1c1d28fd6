"""Read a file as parts: its documents, or pieces of a long one, each with its reader."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, groupby, islice
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from wsddb.errors import UserError
from wsddb.ingest import tables
from wsddb.ingest.decoding import decoded, encoding_of
from wsddb.ingest.formats import coca, kinds, layouts, tagged
from wsddb.ingest.formats.cutting import Stretch, blocks, stretches
from wsddb.ingest.formats.passages import Heading, Passages
from wsddb.ingest.formats.tagged import Hints, Reader
from wsddb.ingest.readers.raw import RawReader
from wsddb.ingest.sources import NotTextError, Source
from wsddb.language import languages

PART_BYTES = 2 << 20
SLOW_PART_BYTES = 128 << 10
INPUT_FORMATS = tuple(
    dict.fromkeys(
        [*tagged.TEXT_FORMATS, "xml", *tables.FORMATS.values(), *kinds.DOCUMENTS.values()]
    )
)

_PASSAGES_TO_JUDGE_BY = 100
_ENGLISH_FORM = re.compile(rb"\s(?:the|and|was|with|you)[\t/_]")
_FORM = re.compile(rb"(?m)^(?:\d+\t)?([^\t\n<#]+)\t|([^\s/_]+)[/_][A-Z]")


class Part(NamedTuple):
    """A document, or a piece of a long one."""

    reader: Reader
    text: bytes | Stretch
    source: Source
    name: str
    metadata: dict[str, str]
    is_first: bool
    lines_before: int = 0  # A stretch counts its own, if they are ever needed.


class LanguageError(UserError):
    """A file is not in the corpus's language."""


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
    by_line: bool = False

    def parts(self, source: Source) -> Iterator[Part]:
        """Raises `NotTextError` before any part if the source is not for reading."""
        wanted, start = self.hints.input_format, next(source.chunks(), b"")
        kind = wanted or (kinds.kind_by_name(source, start) if start else None)
        if kind in kinds.BINARY_KINDS:
            return self._of_kind(source, kind, b"")
        kinds.check_is_text(source, self.encoding)
        kinds.check_is_not_utf8(source, start, self.encoding)
        encoding = encoding_of(start, self.encoding)
        sample = _sample(start[: tagged.SAMPLE_BYTES], encoding)
        kind = kind or kinds.kind_by_content(sample, self.text_column)
        if kind and kind not in tagged.TEXT_FORMATS:
            return self._of_kind(source, kind, sample)
        return self._of_text(source, sample, is_utf8=encoding == "utf-8")

    def _of_kind(self, source: Source, kind: str, head: bytes) -> Iterator[Part]:
        if kind == "xml":
            yield from self._of_xml(source)
        elif kind in kinds.DOCUMENTS.values():
            from wsddb.ingest.formats.documents import document_passages

            yield from self._of_prose(source, document_passages(source, kind, self.encoding))
        else:
            try:
                yield from self._of_prose(source, self._rows(source, kind))
            except tables.MissingColumnError as error:
                if kind == "tsv" and not self.hints.input_format and self._is_text(source, head):
                    yield from self._of_text(source, head, is_utf8=False)
                elif source.named:
                    raise UserError(f"{error} Name the text with --text-column.") from error
                else:
                    raise NotTextError(f"a table with no column `{self.text_column}`") from error

    def _is_text(self, source: Source, head: bytes) -> bool:
        is_tagged = tagged.tagged_reader(source, head, self.hints, "en") is not None
        return is_tagged or layouts.has_numbered_lines(head)

    def _rows(self, source: Source, table_format: str) -> Passages:
        column = self.text_column
        for number, row in enumerate(tables.rows(source, table_format, [column], self.encoding), 1):
            text = row.pop(column).replace("\r\n", "\n").replace("\r", "\n").encode()
            metadata = {name: value for name, cell in row.items() if (value := cell.strip())}
            if text.strip():
                yield Heading(f"{source.name}#{metadata.get('id', number)}", metadata), text

    def _of_xml(self, source: Source) -> Iterator[Part]:
        from wsddb.ingest.formats import markup

        start = next(source.chunks(), b"")
        is_declared = self.encoding == "utf-8" == encoding_of(start, "utf-8")
        chunks = source.chunks() if is_declared else decoded(source, self.encoding)
        first = list(islice(chunks, 4))  # A header may be long.
        is_tagged = self.hints.input_format != "raw" and any(map(markup.has_tagged_words, first))
        encoding = None if is_declared else "utf-8"
        passages = markup.xml_passages(source.name, chain(first, chunks), is_tagged, encoding)
        if not is_tagged:
            return self._of_prose(source, passages)
        opening = list(islice(passages, _PASSAGES_TO_JUDGE_BY // 20))
        rows = b"".join(text for _, text in opening)[: tagged.SAMPLE_BYTES]
        reader = tagged.reader_of_xml_words(source, rows, self.hints)
        return _of_passages(self._speaking(source, rows, reader), source, chain(opening, passages))

    def _of_prose(self, source: Source, passages: Passages) -> Iterator[Part]:
        first: list[tuple[Heading, bytes]] = []
        size = 0
        while (
            size < 20_000 and len(first) < _PASSAGES_TO_JUDGE_BY and (one := next(passages, None))
        ):
            first.append(one)
            size += len(one[1])
        reader = self._raw_reader(source, b" ".join(text[:20_000] for _, text in first))
        yield from _of_passages(reader, source, chain(first, passages))

    def _of_text(self, source: Source, head: bytes, is_utf8: bool) -> Iterator[Part]:
        chunks, wanted = decoded(source, self.encoding), self.hints.input_format
        if wanted == "raw" and kinds.kind_by_content(head, self.text_column) == "xml":
            return self._of_xml(source)
        may_be_coca = wanted in (None, "vertical") and not self.hints.columns
        if may_be_coca and (ids := coca.id_columns(source.name, head)) is not None:
            rows = coca.as_vertical(chunks, ids)
            of_coca = self._speaking(source, b"", tagged.reader_of_coca(self.hints))
            return _pieces(of_coca, rows, source, source.name, {})
        if not wanted and layouts.has_numbered_lines(head):
            lines = replace(self._raw_reader(source, head), by_line=True)
            return _pieces(lines, layouts.without_line_numbers(chunks), source, source.name, {})
        reader: Reader
        if found := tagged.tagged_reader(source, head, self.hints, self.language or "en"):
            reader = self._speaking(source, head, found)
        elif not wanted and kinds.has_sentence_elements(head):
            return self._of_xml(source)
        elif not wanted and (layout := layouts.prose_layout(head)):
            return self._of_prose(source, layout(chunks))
        else:
            if not wanted:
                kinds.check_is_prose(source, head)
            reader = self._raw_reader(source, head)
        size = part_bytes(reader)
        if is_utf8 and source.size > size and not (source.packed or source.has_returns):
            cut = stretches(source, size, reader.boundaries)
            return (Part(reader, each, source, source.name, {}, each.start == 0) for each in cut)
        return _pieces(reader, chunks, source, source.name, {})

    def _raw_reader(self, source: Source, text: bytes) -> RawReader:
        if text and not text.isspace():
            found = languages.recognise(text[:20_000], self.language)
            if self.language is None and found not in (None, "en", "ja"):
                raise LanguageError(
                    f"{source.name} does not look like English or Japanese. Name a model for its "
                    "language with --tagger spacy:MODEL, or give --language en if it is English."
                )
            self._settle(source, found)
        return RawReader(self.tagger, self.language or "en", self.by_line)

    def _speaking(self, source: Source, head: bytes, reader: tagged.TagReader) -> Reader:
        """The reader, in the language of its tagset or else of the corpus."""
        found = reader.tagset.language
        if not found and not (self.language == "en" and _ENGLISH_FORM.search(head, 0, 4000)):
            forms = b" ".join(map(b"".join, _FORM.findall(head[:30_000])))
            found = languages.recognise(forms, self.language)
        if found or head.strip():
            self._settle(source, found)
        language = reader.tagset.language or self.language or "en"
        return reader if reader.language == language else replace(reader, language=language)

    def _settle(self, source: Source, found: str | None) -> None:
        if self.language is None:
            self.language = found or "en"
        elif found not in (None, self.language) and not self.trusts_language:
            raise LanguageError(
                f"{source.name} looks {languages.NAMES.get(found or '', 'foreign')}, but this "
                f"corpus is `{self.language}`. Give it its own --db, or add it anyway with "
                f"--language {self.language}."
            )


def _sample(start: bytes, encoding: str) -> bytes:
    """As `decoded` would give it, but a bad byte is left for that to report."""
    text = start.decode(encoding, "ignore").replace("\ufeff", "")
    return text.replace("\r\n", "\n").replace("\r", "\n").encode(errors="ignore")


def _of_passages(reader: Reader, source: Source, passages: Passages) -> Iterator[Part]:
    for number, (heading, own) in enumerate(groupby(passages, itemgetter(0)), 1):
        name = heading.name or (source.name if number == 1 else f"{source.name}#{number}")
        yield from _pieces(reader, map(itemgetter(1), own), source, name, heading.metadata)


def _pieces(
    reader: Reader, chunks: Iterable[bytes], source: Source, name: str, metadata: dict[str, str]
) -> Iterator[Part]:
    lines, previous = 0, None
    for text in blocks(chunks, part_bytes(reader), reader.boundaries):
        if previous:
            lines += int(np.count_nonzero(np.frombuffer(previous, np.uint8) == ord("\n")))
        yield Part(reader, text, source, name, metadata, previous is None, lines)
        previous = text
