"""Corpora that are distributed as plain text with a layout of their own."""

import re
from collections.abc import Callable, Iterable, Iterator

from wsddb.ingest.decoding import in_lines
from wsddb.ingest.formats import coca
from wsddb.ingest.formats.passages import Heading, Passages, fields
from wsddb.ingest.readers.vertical import attributes
from wsddb.language.spans import with_plain_spaces
from wsddb.language.taggers.layout import BREAK

Layout = Callable[[Iterable[bytes]], Passages]

_BOOK_START = re.compile(
    rb"\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*\*\*|\*END\*? ?THE SMALL PRINT.*"
)
_BOOK_END = re.compile(
    rb"\n[ \t]*(?:\*\*\* ?END OF TH(?:E|IS)|End of (?:th(?:e|is) )?) ?(?i:Project Gutenberg)"
)
_BOOK_FIELD = re.compile(r"(?m)^(Title|Author|Translator): +(.+)")
_CREDITS = re.compile(
    rb"\A[\s\x1e]*(?:Produced by|E-?text prepared by|Transcribed from).*(?:\n.+)*"
)
_DOCUMENT_TAG = re.compile(rb"(?mi)^[ \t]*<(?:doc|text)(?:[ \t][^\n]*)?>[ \t]*$")
_LONE_TAG = re.compile(rb"(?m)^[ \t]*</?[A-Za-z][^<>\n]*>[ \t]*$")
# An id and a sentence. A spreadsheet saves them with a comma or a semicolon between, and quotes.
_NUMBERED = re.compile(
    r'(?m)^(?:\d[\d.,eE+ ]*\t(.*)|"?\d+"?([\t;,])(?:"((?:[^"\n]|"")*)"|(?![\d\s])((?:(?!\2).)*)))$'
)


def prose_layout(head: bytes) -> Layout | None:
    start = with_plain_spaces(head[:300]).lstrip()
    if coca.TEXT_MARK.match(start) or (b" @ @ @ @ " in head and coca.TEXT_MARK.search(head)):
        return _coca_text
    if _DOCUMENT_TAG.match(head.lstrip()) and head.count(b"</") <= 2 * len(_LONE_TAG.findall(head)):
        return _marked_documents
    return gutenberg if is_gutenberg(head) else None


def is_gutenberg(head: bytes) -> bool:
    return b"*" in head and _BOOK_START.search(head) is not None


def gutenberg(chunks: Iterable[bytes]) -> Passages:
    """Each book without the licence round it."""
    heading, outside = None, b""
    for text in in_lines(chunks):
        while text:
            if heading is None:
                start = _BOOK_START.search(text)
                outside = (outside + text[: start.start() if start else None])[-20_000:]
                if not start:
                    break
                about = outside.decode(errors="ignore").replace("\x1e", "")
                heading, outside = Heading("", fields(dict(_BOOK_FIELD.findall(about)))), b""
                text = _CREDITS.sub(b"", text[start.end() :])
            end = _BOOK_END.search(b"\n" + text)
            yield heading, text[: end.start() if end else None]
            heading, text = (None, text[end.end() :]) if end else (heading, b"")


def _split(
    chunks: Iterable[bytes],
    mark: re.Pattern[bytes],
    heading_of: Callable[[re.Match[bytes]], Heading],
) -> Passages:
    heading = None
    for text in in_lines(chunks):
        at = 0
        for match in [*mark.finditer(text), None]:
            passage = text[at : match.start() if match else None]
            if heading or passage.strip():
                yield (heading := heading or Heading()), passage
            if match:
                heading, at = heading_of(match), match.end()


def _marked_documents(chunks: Iterable[bytes]) -> Passages:
    """Prose between `<doc>` lines, as WikiExtractor writes it."""

    def heading_of(tag: re.Match[bytes]) -> Heading:
        metadata = fields(attributes(tag[0].decode()))
        return Heading(metadata.pop("id", ""), metadata)

    for heading, text in _split(chunks, _DOCUMENT_TAG, heading_of):
        yield heading, _LONE_TAG.sub(BREAK, text)


def _coca_text(chunks: Iterable[bytes]) -> Passages:
    texts = map(with_plain_spaces, in_lines(chunks))
    for heading, text in _split(texts, coca.TEXT_MARK, lambda mark: Heading(coca.text_id(mark[1]))):
        yield heading, coca.as_prose(text)


def has_numbered_lines(head: bytes) -> bool:
    """A number, a tab and a sentence on each line, as in the Leipzig Corpora Collection."""
    if not re.search(rb'\d"?[\t;,]', head[:1000]):
        return False
    lines = [own.strip() for own in head[:20_000].decode(errors="ignore").split("\n")[:50]]
    rows = [row for line in lines if (row := _NUMBERED.match(line))]
    numbered = [text for row in rows if "\t" not in (text := _sentence(row))]
    sentences = sum(" " in text or not text.isascii() for text in numbered)
    return len(numbered) > 0.7 * sum(map(bool, lines)) and sentences > len(numbered) / 2


def _sentence(row: re.Match[str]) -> str:
    return row[1] or row[4] or (row[3] or "").replace('""', '"')


def without_line_numbers(chunks: Iterable[bytes]) -> Iterator[bytes]:
    return (_NUMBERED.sub(_sentence, text.decode()).encode() for text in in_lines(chunks))
