"""Corpora that are distributed as plain text with a layout of their own."""

import re
from collections.abc import Callable, Iterable, Iterator

from wsddb.errors import UserError
from wsddb.ingest.decoding import in_lines
from wsddb.ingest.formats.passages import Heading, Passages, fields
from wsddb.ingest.readers.vertical import attributes
from wsddb.language import tagsets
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
_COCA_ID = re.compile(rb"(?m)^(?:@@|##)(\d+)(?!\S)")
_COCA_BREAK = re.compile(rb"<[phPH]>|@(?: @)+|@!\S+(?: :)?|@\([^()\n]{1,40}\)(?: :)?")
_COCA_CLITIC = re.compile(rb" (?=(?:n't|'(?:s|re|ve|ll|d|m)|[.,;:?!])(?!\S))")
_COCA_MARKS = re.compile(rb"(?m)^(?:(?:@@|##)\d+(?:\t|$)|@\t@\t.*\n@\t|<p>\t\S)")
_COCA_ROW_BREAK = re.compile(rb"\n(?:<[phPH]>|@!\S*|@\t.*(?:\n@\t.*)+(?=\n))(?:\t.*)?(?=\n)")
_COCA_ROW_ID = re.compile(rb"\n(?:@@|##)(\d+)(?:\t.*)?(?=\n)")
_ID = rb"\d[\d.,eE+ ]*"  # as a spreadsheet may have respelt it
_ROWS_OF_ONE_TEXT = re.compile(rb"(?m)^([^\t\n]+)\t.*\n(?:\1\t.*\n)*+")
# An id and a sentence. A spreadsheet saves them with a comma or a semicolon between, and quotes.
_NUMBERED = re.compile(
    r'(?m)^(?:\d[\d.,eE+ ]*\t(.*)|"?\d+"?([\t;,])(?:"((?:[^"\n]|"")*)"|(?![\d\s])((?:(?!\2).)*)))$'
)


def prose_layout(head: bytes) -> Layout | None:
    start = with_plain_spaces(head[:300]).lstrip()
    if _COCA_ID.match(start) or (b" @ @ @ @ " in head and _COCA_ID.search(head)):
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
    """Ten words in every 200 are withheld as `@`, so the words on either side are no neighbours."""
    for heading, text in _split(
        map(with_plain_spaces, in_lines(chunks)), _COCA_ID, lambda mark: Heading(mark[1].decode())
    ):
        yield heading, _COCA_CLITIC.sub(b"", _COCA_BREAK.sub(BREAK, text))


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


def coca_id_columns(name: str, head: bytes) -> int | None:
    """How many columns of ids come before COCA's word, lemma and tag; None for another format."""
    if b"\t" not in head[:2000]:
        return None
    rows = [line.rstrip().split(b"\t") for line in head[:20_000].split(b"\n")[:300]]
    width = sorted(map(len, rows))[len(rows) // 2]
    full = [row for row in rows if len(row) == width]
    numbered = sum(
        re.fullmatch(_ID, b"".join(row[: width - 3]) or b"0") is not None for row in full
    )
    if not 3 <= width <= 5 or numbered < 0.8 * len(full):
        return None
    if len(full) > 2 and all(b"".join(row).isdigit() for row in full[1:-1]):
        raise UserError(
            f"{name} has only numbers. If it is COCA's database layout, whose words are in "
            "another file, add its text or word-lemma-tag layout instead."
        )
    tags = [row[-1].decode(errors="ignore") for row in full]
    if tagsets.best_fit(tags, tagsets.load("claws"))[1] < tagsets.GOOD_FIT:
        return None
    if width == 3:
        return 0 if _COCA_MARKS.search(head) else None
    return width - 3 if len({row[0] for row in full}) < len(full) / 2 else None


def coca_as_vertical(chunks: Iterable[bytes], id_columns: int) -> Iterator[bytes]:
    current, ids = b"", re.compile(rb"\n(?:[^\t\n]+\t){%d}" % id_columns)
    for text in in_lines(chunks):
        if not id_columns:
            rows = _COCA_ROW_ID.sub(rb'\n<doc id="\1">', b"\n" + text)
        else:
            pieces = [b"\n"]
            for run in _ROWS_OF_ONE_TEXT.finditer(text):
                pieces += [b'<doc id="%b">\n' % run[1]] if run[1] != current else []
                pieces.append(run[0])
                current = run[1]
            rows = _COCA_ROW_ID.sub(b"", ids.sub(b"\n", b"".join(pieces)))
        yield _COCA_ROW_BREAK.sub(b"\n<p>", rows)[1:]
