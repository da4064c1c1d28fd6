"""COCA and COHA, as they are sold: running text, or rows of word, lemma and tag."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from wsddb.errors import UserError
from wsddb.ingest.decoding import in_lines
from wsddb.language import tagsets
from wsddb.language.taggers.layout import BREAK

_DIGIT = rb"(?:\d|\xef\xbc[\x90-\x99])"  # a full-width one too
# As a spreadsheet may have respelt it, even with no-break or thin spaces.
_ID = rb"%b(?:%b|[.,'eE+ ]|\xc2\xa0|\xe2\x80[\x89\xaf])*" % (_DIGIT, _DIGIT)
_GROUPED = re.compile(r"\d{1,3}(?:[ .,']\d{3})+")
TEXT_MARK = re.compile(rb"(?m)^(?:@@|##)(%b+)(?!\S)" % _DIGIT)
_BREAK = re.compile(rb"<[phPH]>|@(?: @)+|@!\S+(?: :)?|@\([^()\n]{1,40}\)(?: :)?")
_CLITIC = re.compile(rb" (?=(?:n't|'(?:s|re|ve|ll|d|m)|[.,;:?!])(?!\S))")
_MARKS = re.compile(rb"(?m)^(?:(?:@@|##)%b(?:\t|$)|@\t@\t.*\n@\t|<p>\t\S)" % _ID)
_ROW_BREAK = re.compile(rb"\n(?:<[phPH]>|@!\S*|@\t.*(?:\n@\t.*)+(?=\n))(?:\t.*)?(?=\n)")
_ROW_ID = re.compile(rb"\n(?:@@|##)(%b)(?:\t.*)?(?=\n)" % _ID)
_ROWS_OF_ONE_TEXT = re.compile(rb"(?m)^([^\t\n]*)\t(?=.*\S).*\n(?:\1\t.*\n)*+")


def text_id(spelling: bytes) -> str:
    """`1001` for `1 001`, `1,001` or `1001.0`, and for full-width digits."""
    text = unicodedata.normalize("NFKC", spelling.decode()).strip()
    if _GROUPED.fullmatch(text):
        return re.sub(r"\D", "", text)
    return re.sub(r"[.,]0+$", "", text)


def as_prose(text: bytes) -> bytes:
    """Ten words in every 200 are withheld as `@`, so the words on either side are no neighbours."""
    return _CLITIC.sub(b"", _BREAK.sub(BREAK, text))


def id_columns(name: str, head: bytes) -> int | None:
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
        return 0 if _MARKS.search(head) else None
    return width - 3 if len({row[0] for row in full}) < len(full) / 2 else None


def as_vertical(chunks: Iterable[bytes], columns: int) -> Iterator[bytes]:
    """`columns` is as `id_columns` gives it."""
    current, ids = b"", re.compile(rb"\n(?:[^\t\n]*\t){%d}" % columns)
    for text in in_lines(chunks):
        if not columns:
            rows = _ROW_ID.sub(lambda mark: b"\n" + _opening(mark[1]), b"\n" + text)
        else:
            pieces = [b"\n"]
            for run in _ROWS_OF_ONE_TEXT.finditer(text):
                opening = _opening(run[1]) if run[1] else current
                pieces += [opening + b"\n", run[0]] if opening != current else [run[0]]
                current = opening
            rows = _ROW_ID.sub(b"", ids.sub(b"\n", b"".join(pieces)))
        yield _ROW_BREAK.sub(b"\n<p>", rows)[1:]


def _opening(id: bytes) -> bytes:
    return f'<doc id="{text_id(id)}">'.encode()
