"""Documents, subtitles and workbooks, each written here by a program other than its reader."""

import datetime
import io
import sys
import zipfile

import docx
import pytest
import xlsxwriter
from helpers import add, column, query, read, sentences, write

import wsddb
from wsddb.ingest.formats import documents
from wsddb.ingest.records import records_of

TEXT = ["The harbour", "We caught eels & cod.", "Nets tear."]
ABOUT = [("Eels", "Ann Mate", datetime.date(2001, 2, 3))]


def about(db):
    return query(db, "SELECT title, author, date FROM documents")


def package(**members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


def word():
    document, content = docx.Document(), io.BytesIO()
    document.core_properties.title, document.core_properties.author = "Eels", "Ann Mate"
    document.core_properties.created = datetime.datetime(2001, 2, 3)
    document.sections[0].header.paragraphs[0].text = "A running head"
    document.add_heading("The harbour")
    paragraph = document.add_paragraph("We cau", style="List Number")
    paragraph.add_run("ght").bold = True
    paragraph.add_run("\teels & cod.")
    document.add_table(1, 2).cell(0, 0).text = "Nets tear."
    document.save(content)
    return content.getvalue()


SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "text", "meta", "table", "manifest")
) + ' xmlns:dc="http://purl.org/dc/elements/1.1/"'  # fmt: skip


def open_document(kind, body):
    meta = "<dc:title>Eels</dc:title><dc:creator>Ann Mate</dc:creator><meta:creation-date>2001-02-03T04:05:06</meta:creation-date>"
    return package(**{
        "mimetype": f"application/vnd.oasis.opendocument.{kind}",
        "META-INF/manifest.xml": f"<manifest:manifest {SPACES}/>",
        "meta.xml": f"<office:document-meta {SPACES}><office:meta>{meta}</office:meta></office:document-meta>",
        "content.xml": f"<office:document-content {SPACES}><office:body><office:{kind}>{body}</office:{kind}></office:body></office:document-content>",
    })  # fmt: skip


ODT = open_document("text", """<text:tracked-changes><text:p>Deleted.</text:p></text:tracked-changes><text:h>The harbour</text:h>
<text:p>We <text:span>caught</text:span><text:s text:c="3000000000"/>eels<text:note><text:note-citation>1</text:note-citation><text:note-body><text:p>Nets tear.</text:p>
</text:note-body></text:note> &amp; cod.<office:annotation><text:p>Check this.</text:p></office:annotation></text:p>""")  # fmt: skip
EPUB = package(**{
    "mimetype": "application/epub+zip",
    "META-INF/container.xml": '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles><rootfile full-path="book.opf" media-type="application/oebps-package+xml"/></rootfiles></container>',
    "book.opf": '<package xmlns="http://www.idpf.org/2007/opf" version="3.0"><metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>Eels</dc:title>'
    '<dc:creator>Ann Mate</dc:creator><dc:date>2001-02-03</dc:date></metadata><manifest><item id="a" href="a.xhtml" media-type="application/xhtml+xml"/>'
    '<item id="b" href="b.xhtml" media-type="application/xhtml+xml"/></manifest><spine><itemref idref="b"/><itemref idref="a"/></spine></package>',
    "a.xhtml": "<html><head><title>Two</title></head><body><p>Nets tear.</p></body></html>",
    "b.xhtml": '<html><body><h1>The harbour</h1><p>We <i>caught</i> eels<a epub:type="noteref">1</a> &amp;\ncod.</p></body></html>',
})  # fmt: skip
HTML = """<!DOCTYPE html><html><head><title>Eels</title><meta name="author" content="Ann Mate"><meta name="date" content="2001-02-03">
<script>var menu = 1;</script></head><body><nav><a href="/">Home page</a></nav><article><h2>The harbour</h2><p>We <b>caught</b> eels &amp; cod.</p>
<p>Nets tear.</p></article><footer>Cookies apply.</footer></body></html>"""
MARKDOWN = "---\ntitle: Eels\nauthor: Ann Mate\ndate: 2001-02-03\n---\n# The harbour\n\nWe **caught** [eels](a.html) & cod.\n\n```\nx = 1\n```\n- Nets tear.\n"


def pdf(*pages):
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "",
        "<</Title(Eels)/Author(Ann Mate)/CreationDate(D:20010203040506)>>",
    ]
    font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    for lines in pages:
        text = (
            "BT /F 10 Tf 14 TL 50 750 Td " + " ".join(f"({line}) Tj T*" for line in lines) + " ET"
        )
        objects.append(f"<</Length {len(text)}>>stream\n{text}\nendstream")
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {len(objects)} 0 R{font}>>"
        )
    objects[1] = (
        f"<</Type/Pages/Count {len(pages)}/Kids[{' '.join(f'{5 + 2 * n} 0 R' for n in range(len(pages)))}]>>"
    )
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R/Info 3 0 R>>\n%%EOF\n"


FILES = {
    "a.docx": word(),
    "a.odt": ODT,
    "a.epub": EPUB,
    "a.html": HTML,
    "a.md": MARKDOWN,
    "a.pdf": pdf(TEXT),
}


@pytest.mark.parametrize("name", FILES)
def test_a_document_gives_its_text_and_metadata(db, name):
    add(db, FILES[name], name)
    assert (sentences(db), about(db)) == (TEXT, ABOUT)


def test_a_pdf_loses_its_running_heads_and_page_numbers():
    pages = [
        ["The sailors who lived by the har-", "bour mended their"],
        ["nets in the winter."],
        ["They caught eels."],
    ]
    book = pdf(*(["A Year at Sea", *lines, f"Page {n} of 3"] for n, lines in enumerate(pages, 1)))
    assert read(book, "a.pdf", sentences) == [
        "The sailors who lived by the harbour mended their nets in the winter.",
        "They caught eels.",
    ]


def test_a_pdf_with_no_text_needs_ocr(db):
    with pytest.raises(wsddb.UserError, match=r"a.pdf .* OCR"):
        add(db, pdf([], []), "a.pdf")


def test_a_page_is_in_the_encoding_that_it_declares():
    page = '<html><head><meta charset="windows-1252"></head><body><p>The café won’t open.</p></body></html>'
    assert read(page.encode("cp1252"), "saved", sentences) == ["The café won’t open."]


@pytest.mark.parametrize("name", ["a.docx", "a.odt", "a.epub", "a.pdf", "a.xlsx"])
def test_a_damaged_document_is_named(db, name):
    with pytest.raises(wsddb.UserError, match=f"Could not read {name}"):
        add(db, package(other="Hello."), name)


@pytest.mark.parametrize("name", FILES)
def test_a_document_past_its_limit_is_refused(db, name, monkeypatch):
    for limit in "MAX_PACKAGE_BYTES", "MAX_PAGE_BYTES", "MAX_PDF_PAGES":
        monkeypatch.setattr(documents, limit, 0)
    with pytest.raises(wsddb.UserError, match=f"{name} is past the limit"):
        add(db, FILES[name], name)


def test_a_missing_extra_is_named_for_a_file_in_a_folder(db, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    write("texts/a.pdf", FILES["a.pdf"])
    write("texts/b.txt", "Nets tear.")
    with pytest.raises(wsddb.UserError, match=r"texts/a.pdf: .*`documents` extra"):
        wsddb.ingest(db, "texts")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\n<i>We caught</i>\n\n2\n00:00:02,100 --> 00:00:03,000\n{\\an8}Danish eels.\n\n"
         "3\n00:00:03,100 --> 00:00:04,000\n- [gulls cry] But where\n- MATE: In the bay.\n"),
        ("a.vtt", "WEBVTT\n\nNOTE by hand\n\none\n00:01.000 --> 00:02.000 line:0\n<v Ann>We caught\n\ntwo\n00:02.000 --> 00:03.000\n<v Ann>We caught\n<c>Danish</c> eels.\n\n"
         "NOTE again\n\n00:03.100 --> 00:04.000\n<v Bob>But where\n<v Ann>In the bay.\n"),
    ],
)  # fmt: skip
def test_subtitles(name, text):
    assert read(text, name, sentences) == ["We caught Danish eels.", "But where", "In the bay."]


def workbook(far_cell=None):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        book.add_worksheet("Notes").write(0, 0, "Collected in 2001")
        sheet = book.add_worksheet("Log")
        sheet.write(0, 1, "The log")
        sheet.write_row(2, 1, ["Text", "Year", "Day"])
        sheet.write_row(3, 1, ["Nets tear.", 1801])
        sheet.write_datetime(
            3, 3, datetime.date(2001, 2, 3), book.add_format({"num_format": "d/m/yy"})
        )
        if far_cell:
            sheet.write(far_cell, "x")
    return content.getvalue()


def ods_row(*cells):
    return (
        "<table:table-row>"
        + "".join(
            f"<table:table-cell office:value-type={cell}</table:table-cell>" for cell in cells
        )
        + "</table:table-row>"
    )


ODS = open_document("spreadsheet", '<table:table table:name="Log">' + ods_row(*(f'"string"><text:p>{name}</text:p>' for name in ("Text", "Year", "Day")))
    + ods_row('"string"><text:p>Nets tear.</text:p>', '"float" office:value="1801">', '"date" office:date-value="2001-02-03">') + "</table:table>")  # fmt: skip


@pytest.mark.filterwarnings("error::DeprecationWarning")
@pytest.mark.parametrize(
    ("name", "content"), [("a.xlsx", workbook()), ("a.ods", ODS)], ids=["xlsx", "ods"]
)
def test_a_workbook_is_read_wherever_a_table_is(db, name, content):
    add(db, content, name)
    assert (sentences(db), column(db, "SELECT year FROM documents")) == (["Nets tear."], [1801])
    assert records_of(name, ["year"], "utf-8") == [
        {"text": "Nets tear.", "year": "1801", "day": "2001-02-03"}
    ]


ENDLESS = '<table:table><table:table-row table:number-rows-repeated="5000"><table:table-cell table:number-columns-repeated="16000" office:value-type="float" office:value="1"/></table:table-row></table:table>'


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.xlsx", workbook("XFD1048576")), ("a.ods", open_document("spreadsheet", ENDLESS))],
    ids=["xlsx", "ods"],
)
def test_a_small_file_that_spans_an_enormous_sheet_is_refused(db, name, content):
    with pytest.raises(wsddb.UserError, match="limit of 20,000,000 cells"):
        add(db, content, name)
