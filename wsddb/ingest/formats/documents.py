"""PDF, Word, OpenDocument, EPUB, HTML, Markdown and subtitles, each through its library."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from wsddb.errors import UserError, import_extra
from wsddb.ingest.decoding import cleaned
from wsddb.ingest.formats import layouts
from wsddb.ingest.formats.markup import html_prose
from wsddb.ingest.formats.passages import Heading, Passages, fields
from wsddb.ingest.readers.pages import joined_pages
from wsddb.ingest.readers.tidying import escaped, unescaped
from wsddb.ingest.sources import NotTextError, Source, reading
from wsddb.language.taggers.layout import BREAK

MAX_PACKAGE_BYTES = 64 << 20  # unpacked, without pictures
MAX_PAGE_BYTES = 16 << 20
MAX_PDF_BYTES = 1 << 30
MAX_PDF_PAGES = 20_000
_PAUSE = 4000  # milliseconds between two cues, which no sentence spans
_MENUS = "//nav|//aside|//footer|//body/header|//*[@role='navigation']|//sup[@class='reference']"
_CHARSET = re.compile(rb"""(?i)<meta[^<>]*charset=["']?([\w-]+)""")
_SOUNDS = re.compile(r"\[[^\[\]]*\]|\([^()]*\)|[♪♫]")
_TURN = re.compile(r"^\s*(?:[-–—]+|>>+)\s*(?:[A-Z][A-Z\d .]+:)?|^\s*[A-Z][A-Z\d .]+:")

Converted = tuple[dict[str, Any], bytes]  # metadata, and prose


def document_passages(source: Source, kind: str, encoding: str) -> Passages:
    with reading(source.name), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of oddities in the file, or in the libraries' imports
        metadata, text = _CONVERTERS[kind](source, encoding)
    if date := re.match(r"(?:D:)?(\d{4})(?:-?(\d\d)-?(\d\d))?", str(metadata.get("date") or "")):
        metadata["date"] = "-".join(filter(None, date.groups()))
    heading = Heading("", fields(metadata))
    if layouts.is_gutenberg(text):
        text = b"".join(book for _, book in layouts.gutenberg([text]))
    yield heading, text


def _library(module: str) -> Any:
    return import_extra(module, "documents")


def _blocks(paragraphs: Iterable[str]) -> bytes:
    return BREAK.join(escaped(" ".join(text.split())) for text in paragraphs if text.strip())


def _text(source: Source, encoding: str) -> str:
    return b"".join(cleaned([source.whole(MAX_PAGE_BYTES)], source.name, encoding)).decode()


def _pdf(source: Source, _: str) -> Converted:
    document = _library("pypdfium2").PdfDocument(source.whole(MAX_PDF_BYTES))
    try:
        if len(document) > MAX_PDF_PAGES:
            raise UserError(f"{source.name} is past the limit of {MAX_PDF_PAGES:,} pages.")
        about, pages = document.get_metadata_dict(), []
        for page in document:
            pages.append(page.get_textpage().get_text_range().replace("\f", " "))
            page.close()
    finally:
        document.close()
    # PDFium puts a mark of its own for a hyphen at the end of a line.
    text = re.sub("[\ufffe\x02]", "-\n", "\f".join(pages).replace("\r\n", "\n"))
    text = joined_pages(text) if len(pages) > 1 else re.sub(r"\n\s*\d{1,4}\s*$", "", text)
    if not re.search(r"[^\W\d_]", text):
        raise UserError(f"{source.name} has no text, only pictures of pages. It needs OCR first.")
    metadata = {"title": about["Title"], "author": about["Author"], "date": about["CreationDate"]}
    return metadata, escaped(text)


def _docx(source: Source, _: str) -> Converted:
    library, package = _library("docx2python"), source.package(MAX_PACKAGE_BYTES)
    with library.docx2python(package, duplicate_merged_cells=False) as document:
        document.docx_reader.file_of_type("officeDocument")  # It fails for any other zip.
        about = document.core_properties
        stories = [document.body_pars, document.footnotes_pars, document.endnotes_pars]
        paragraphs = [_words_of(paragraph.elem) for paragraph in _flattened(stories)]
    metadata = {"title": "title", "author": "creator", "date": "created"}
    return {field: about.get(key) for field, key in metadata.items()}, _blocks(paragraphs)


def _flattened(nested: Any) -> Iterator[Any]:
    for each in nested:
        yield from _flattened(each) if isinstance(each, list) else [each]


def _words_of(paragraph: Any) -> str:
    """The library's own text has placeholders for pictures, links, bullets and footnotes."""
    if paragraph is None or _is_within(paragraph, "{*}Fallback"):  # a second copy of a text box
        return ""
    return "".join(
        {"t": node.text or "", "noBreakHyphen": "-"}.get(node.tag.rpartition("}")[2], " ")
        for node in paragraph.iter("{*}t", "{*}tab", "{*}br", "{*}noBreakHyphen")
        if next(node.iterancestors("{*}p")) is paragraph and not _is_within(node, "{*}moveFrom")
    )


def _is_within(node: Any, tag: str) -> bool:
    return next(node.iterancestors(tag), None) is not None


def _odt(source: Source, _: str) -> Converted:
    document = _library("odfdo").Document(source.package(MAX_PACKAGE_BYTES))
    body, about = document.body, document.meta
    for aside in body.get_elements(".//text:tracked-changes | .//office:annotation"):
        aside.delete()
    for spaces in body.get_elements(".//text:s[@text:c]"):  # It may stand for any number.
        spaces.del_attribute("text:c")
    inner = body.get_elements(".//text:note | .//text:p//draw:frame")
    later = [paragraph for each in inner for paragraph in each.get_elements(".//text:p")]
    texts = [paragraph.inner_text for paragraph in later]
    for each in inner:
        each.delete()
    paragraphs = [each.inner_text for each in body.get_elements(".//text:p | .//text:h")]
    author = about.initial_creator or about.creator
    metadata = {"title": about.title, "author": author, "date": about.creation_date}
    return metadata, _blocks([*paragraphs, *texts])


def _epub(source: Source, _: str) -> Converted:
    book = _library("fast_ebook.epub").read_epub(source.package(MAX_PACKAGE_BYTES))
    chapters = filter(None, (book.get_item_with_id(name) for name, _ in book.get_spine()))
    pages = (b"".join(cleaned([each.get_content()], source.name, "utf-8")) for each in chapters)
    metadata = {
        field: "; ".join(value for value, _ in book.get_metadata("DC", key))
        for field, key in {"title": "title", "author": "creator", "date": "date"}.items()
    }
    return metadata, b"".join(html_prose(page.decode()) for page in pages)


def _html(source: Source, encoding: str) -> Converted:
    head = next(source.chunks(), b"")[:4096]
    if b'name="generator" content="wsddb' in head:
        raise NotTextError("a report that wsddb wrote")
    declared = _CHARSET.search(head)
    page = _text(source, declared[1].decode() if declared and encoding == "utf-8" else encoding)
    page = re.sub(r"^\s*<\?xml[^>]*>", "", page)
    article = _library("trafilatura").bare_extraction(
        page if re.search("(?i)<html", page) else f"<html><body>{page}</body></html>",
        with_metadata=True,
        include_comments=False,
        prune_xpath=_MENUS,
        date_extraction_params={"extensive_search": False, "original_date": True, "max_date": None},
    )
    if article is None:
        raise NotTextError("a web page with no article")
    blocks = ("p", "head", "item", "cell", "quote", "lb", "div")
    for node in article.body.iter(*blocks):
        node.text, node.tail = "\x85" + (node.text or ""), "\x85" + (node.tail or "")
    metadata = {"title": article.title, "author": article.author, "date": article.date}
    return metadata | {"url": article.url}, _blocks("".join(article.body.itertext()).split("\x85"))


def _markdown(source: Source, encoding: str) -> Converted:
    from markdown_it import MarkdownIt

    text, metadata = _text(source, encoding), {}
    if front := re.match(r"\s*--- *\n((?:[\w-]+:.*\n|[ -] .*\n)+)--- *\n", text):
        metadata = dict(re.findall(r"""(?m)^(title|author|date): *["']?(.*?)["']? *$""", front[1]))
        text = text[front.end() :]
    page = MarkdownIt().enable("table").render(text)
    return metadata, html_prose(page.replace("<pre><code>", '<pre><code class="language-">'))


def _subtitles(source: Source, encoding: str) -> Converted:
    text, voice = _text(source, encoding), ""

    def turn(match: re.Match[str]) -> str:
        nonlocal voice
        is_new, voice = match[1] != voice, match[1]
        return "- " if is_new else ""

    # Notes and the names of cues would be taken for the end of the cue before them.
    if is_web := text.lstrip().startswith("WEBVTT"):
        cues = re.findall(r"(?m)^.*-->.*(?:\n.+)*", text)
        text = re.sub(r"<v[.\w]* ([^<>]*)>", turn, "\n\n".join(["WEBVTT", *cues, ""]))
    pieces, last_line, last_end = [], "", 0
    for cue in _library("pysubs2").SSAFile.from_string(text):
        pieces += ["\x01"] if cue.start - last_end > _PAUSE else []
        spoken = _SOUNDS.sub("", unescaped(re.sub(r"<[^<>]*>", "", cue.plaintext)))
        lines = [line.strip() for line in spoken.split("\n") if line.strip() and not cue.is_comment]
        # Captions that roll show each line twice.
        rolls = is_web and lines[:1] == [last_line] and cue.start <= last_end
        pieces += [_TURN.sub("\x01", line) for line in lines[rolls:]]
        last_line, last_end = _TURN.sub("", lines[-1]) if lines else last_line, cue.end
    has_stops = sum(bool(re.search("[.!?。]", line)) for line in pieces) > len(pieces) / 20
    return {}, _blocks((" " if has_stops else "\x01").join(pieces).split("\x01"))


_CONVERTERS: dict[str, Callable[[Source, str], Converted]] = {
    "pdf": _pdf, "docx": _docx, "odt": _odt, "epub": _epub, "html": _html, "markdown": _markdown,
    "subtitles": _subtitles,
}  # fmt: skip
