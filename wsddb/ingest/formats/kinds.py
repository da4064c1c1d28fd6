"""Tell what kind of file this is, from its name and its start."""

import re

from wsddb.errors import UserError
from wsddb.ingest import tables
from wsddb.ingest.decoding import encoding_of
from wsddb.ingest.readers.tidying import BLOCK_TAGS, INLINE_TAGS
from wsddb.ingest.sources import NotTextError, Source

DOCUMENTS = {
    ".pdf": "pdf", ".docx": "docx", ".odt": "odt", ".epub": "epub", ".html": "html",
    ".htm": "html", ".xhtml": "html", ".md": "markdown", ".markdown": "markdown",
    ".srt": "subtitles", ".vtt": "subtitles", ".ass": "subtitles", ".ssa": "subtitles",
}  # fmt: skip
BINARY_KINDS = frozenset(["pdf", "docx", "odt", "epub", "parquet", "xlsx", "ods"])
_BY_SUFFIX = DOCUMENTS | tables.FORMATS
_SAVE = "save it as .docx, .xlsx or plain text"
_SIGNATURES = {
    b"\xd0\xcf\x11\xe0": f"an old or locked Office file; {_SAVE}",
    b"{\\rtf": f"RTF; {_SAVE}",
    b"PK\x03\x04": "a zipped format that is not read here",
    b"%PDF": "a PDF",
    b"%!PS": "PostScript; convert it to PDF",
    **dict.fromkeys([b"\x89PNG", b"\xff\xd8\xff", b"GIF8"], "a picture"),
    **dict.fromkeys([b"\x1f\x8b", b"\xfd7zXZ", b"(\xb5/\xfd"], "packed; give it its suffix"),
    **dict.fromkeys([b"7z\xbc\xaf", b"Rar!\x1a"], "a 7z or RAR archive; unpack it first"),
}
_ANY_SIGNATURE = tuple(_SIGNATURES)
_CONTROLS = bytes([*range(1, 8), *range(14, 26)])
_PROLOGUE = rb"\s*+(?:(?:<\?[^>]*>|<!--(?s:.*?)-->|<!DOCTYPE(?:[^>\[]|\[[^\]]*\])*+>)\s*+)*+"
_ROOT = re.compile(_PROLOGUE + rb"<(?:\w+:)?([A-Za-z][\w.-]*)(?:\s[^<>]*)?/?>", re.IGNORECASE)
_CORPUS_ROOTS = (b"tei", b"tei.2", b"teicorpus", b"bncdoc", b"cesdoc")
_HTML_ROOTS = (b"html", b"body", b"meta", b"article", b"div")
_STARTS = re.compile(
    rb"\s*+(?:(?P<jsonl>\{\s*\"[^\"\n]*\"\s*:)"
    rb"|(?P<subtitles>WEBVTT\b|\d+\n\d+:\d\d:\d\d[,.]\d+ *--> )"
    rb"|(?P<html>(?i:<!doctype html)))"
)
_OTHER_MARKUP = re.compile(
    rb"\s*+(?:(?P<LaTeX>(?:%.*\n\s*)*+\\(?:documentclass|begin\{|section\{|chapter\{))"
    rb"|(?P<BibTeX>@[A-Za-z]+\{\S+,)|(?P<CHAT>@(?:UTF8|Begin)\n)"
    rb"|(?P<Praat>File type = \"ooTextFile)|(?P<JSON>\[\s*[\[{]\s*[\"\[{])"
    rb"|(?P<MIME>(?:[A-Z][\w-]+:? .*\n(?:[ \t].*\n)*+){0,40}?MIME-Version: )"
    rb"|(?P<Treebank>\(\s*\((?:S|NP|CODE|IP|FRAG)\b|\((?:ROOT|TOP|S)\s+\())"
)
_MARKUP_SUFFIXES = frozenset(
    ".tex .rst .sgm .sgml .xml .svg .eaf .cha .eml .mbox .css .js .py .r .sh .sql .yaml .yml .toml "
    ".ipynb .bib .ttl".split()
)
_DELIMITER = re.compile(rb"(?<=\S)\t|[,;|](?!.*\t)")
_TOKEN_ROW = re.compile(rb"\n[^\s<]+\t\S")  # Vertical text may have any elements round its rows.
_CLOSING_TAG = re.compile(rf"(?i)</(?!(?:{BLOCK_TAGS}|{INLINE_TAGS})>)[a-z][\w:.-]*>".encode())


def kind_by_name(source: Source, start: bytes) -> str | None:
    return "pdf" if start.startswith(b"%PDF-") else _BY_SUFFIX.get(source.suffix)


def check_is_text(source: Source, encoding: str) -> None:
    head = next(source.chunks(), b"")[:4096]
    if head.startswith(_ANY_SIGNATURE):
        raise NotTextError(next(name for at, name in _SIGNATURES.items() if head.startswith(at)))
    if encoding_of(head, encoding).startswith(("utf-16", "utf-32")):
        return
    if head[1::2].count(0) > 0.45 * len(head) > 2 and 0 not in head[:200:2]:
        raise UserError(f"{source.name} looks like UTF-16. Give --encoding utf-16-le.")
    if b"\0" in head or len(head) - len(head.translate(None, _CONTROLS)) > 0.02 * len(head) + 4:
        raise NotTextError("not plain text")


def check_is_not_utf8(source: Source, start: bytes, encoding: str) -> None:
    """Almost any bytes are valid in a legacy encoding, so nothing else would notice the mistake."""
    if encoding_of(start, encoding).startswith("utf-"):
        return
    sample = next((chunk for chunk in source.chunks() if not chunk.isascii()), b"")
    text = sample.decode(errors="replace")
    if sample and "\ufffd" not in (text[3:-1] if source.size > len(sample) else text):
        raise UserError(f"{source.name} is UTF-8, not {encoding}. Add it without --encoding.")


def kind_by_content(head: bytes, text_column: str) -> str | None:
    """For the kinds that are certain before the tagged formats are tried."""
    if start := _STARTS.match(head):
        return start.lastgroup
    if root := _ROOT.match(head):
        if len(_TOKEN_ROW.findall(head)) > max(0.3 * head.count(b"\n"), 1):
            return None
        if root[1].lower() in _HTML_ROOTS:
            return "html"
        return "xml" if root[1].lower() in _CORPUS_ROOTS or b"</w>" in head else None
    first = head[:2000].partition(b"\n")[0].decode(errors="ignore")
    if text_column[:3] in first.lower():
        for delimiter in "\t,;":
            names = [tables.field_name(cell.strip('" ')) for cell in first.split(delimiter)]
            if len(names) > 1 and text_column in names and max(map(len, names)) < 30:
                return "csv" if delimiter == "\t" or f"{delimiter} " not in first else None
    return None


def has_sentence_elements(head: bytes) -> bool:
    return bool(_ROOT.match(head)) and b"</s>" in head


def check_is_prose(source: Source, head: bytes) -> None:
    cure = "extract its text first, or give --input-format"
    if other := _OTHER_MARKUP.match(head):
        raise NotTextError(f"{other.lastgroup} markup; {cure} raw")
    root = _ROOT.match(head)
    is_only_html = root and re.fullmatch(f"{BLOCK_TAGS}|{INLINE_TAGS}", root[1].decode().lower())
    is_closed = root and (b"</" + root[1] in head or b"<?xml" in root[0] or len(head) > 60_000)
    if root and is_closed and not is_only_html:
        raise NotTextError(f"XML or SGML that starts with <{root[1].decode()}>; {cure} xml")
    if source.suffix in _MARKUP_SUFFIXES:
        raise NotTextError(f"code or markup, by its suffix; {cure} raw")
    if b"</" in head and len(_CLOSING_TAG.findall(head)) > 2 + len(head) / 500:
        raise NotTextError(f"text with markup in it; {cure} raw")
    first = head[:300].lstrip().partition(b"\n")[0]
    if (b"\t" in first or b" " not in first) and (delimiter := _DELIMITER.search(first)):
        rows = [row for row in head[:20_000].split(b"\n")[:-1][:50] if row.strip()]
        cells = {row.strip(b" ").count(delimiter[0]) for row in rows}
        if len(rows) > 1 and len(cells) == 1 and min(cells) > 1:
            raise NotTextError("a table; give --input-format csv, and name its --text-column")
