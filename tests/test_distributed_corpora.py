"""Corpora as they are distributed: their structure is never read as words."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile

import pyarrow
import pytest
from helpers import add, column, pairs, query, read, sentences, tokens, write

import wsddb
from wsddb.ingest import sources
from wsddb.ingest.formats import markup

WORDS = [("Sailors", "sailor", "nn2"), ("mended", "mend", "vvd_vvn"), *[("@", "@", "ii")] * 10, ("nets", "net", "nn2@"),
         ("<p>", "<p>", "null"), ("We", "we", "ppis2"), ("caught", "catch", "vvd"), ("eels", "eel", "nn2"), (".", ".", "y")]  # fmt: skip


def coca(row, mark):
    rows = [(id, n, *word) for id in (77, 78) for n, word in enumerate([*mark(id), *WORDS])]
    return "".join(row.format(*cells) + "\r\n" for cells in rows)


def named(db):
    return query(
        db,
        "SELECT name, text FROM sentences JOIN documents USING (document_id) ORDER BY sentence_id",
    )


def fields(db):
    rows = wsddb.sql(
        db, "SELECT * EXCLUDE (document_id, file, folder) FROM documents ORDER BY document_id"
    )
    return [{key: value for key, value in row.items() if value is not None} for row in rows]


@pytest.mark.parametrize(
    "text",
    [
        coca("{2}\t{3}\t{4}", lambda id: [(f"##{id}", "", "")]),
        coca("{0}\t{2}\t{3}\t{4}", lambda id: [(f"@@{id}", "", "")]),
        coca("{0}\t{1}\t{2}\t{3}\t{4}", lambda id: []),
        "".join(f"\n@@{id} " + " ".join(word for word, *_ in WORDS) for id in (77, 78)),
        "".join(f"##{id}\n\n" + " ".join(word for word, *_ in WORDS) + "\n" for id in (77, 78)),
    ],
)
def test_coca_and_coha_in_each_layout(db, text):
    add(db, text)
    texts = ["Sailors mended", "nets", "We caught eels"]
    assert [(name, text.rstrip(" .")) for name, text in named(db)] == [
        (id, text) for id in ("77", "78") for text in texts
    ]
    assert pairs(db) == {("catch", "eel"): 2}


@pytest.mark.parametrize("id", ["1 001", "1\xa0001", "1\u202f001", "1,001", "1001.0", "１００１"])
@pytest.mark.parametrize("row", ["{id}\t{id}\t{word}", "{id}\t{word}", "{word}"])
def test_a_respelt_coca_id_is_the_same_id(db, row, id):
    # A row's own ids may be respelt in one place, and plain or missing in the next.
    words = ["\t".join(word) for word in [(f"##{id}", "##", "fo"), *WORDS]]
    ids = [id] * (len(words) - 3) + ["", "1001", "1001"]
    add(db, "".join(row.format(id=a, word=b) + "\n" for a, b in zip(ids, words, strict=True)))
    assert named(db) == [("1001", text) for text in ("Sailors mended", "nets", "We caught eels .")]


def test_the_bnc(db):
    add(db, """<!-- a comment --><bncDoc xml:id="K9"><teiHeader><fileDesc><titleStmt><title> Harbour  talk </title></titleStmt>
</fileDesc><profileDesc><creation date="1991">1991</creation></profileDesc></teiHeader><stext type="CONVRSN"><u who="P1">
<s n="1"><w c5="PNP" hw="we" pos="PRON">We</w><w c5="VHB" hw="have" pos="VERB">'ve </w><pause/><w c5="VVN-VVD" hw="catch" pos="VERB">caught </w>
<mw c5="AV0"><w c5="PRP" hw="at" pos="PREP">at </w><w c5="ORD" hw="last" pos="ADJ">last </w></mw><w c5="NN2" hw="eel" pos="SUBST">eels</w><c c5="PUN">!</c></s>
<s n="2"><vocal desc="laugh"/><w c5="ITJ" hw="oh" pos="INTERJ">Oh</w></s></u></stext></bncDoc>""", "K9.xml")  # fmt: skip
    assert sentences(db) == ["We've caught at last eels!", "Oh"]
    assert tokens(db, "lemma, pos, tag")[1:3] == [
        ("have", "AUX", "VHB"),
        ("catch", "VERB", "VVN-VVD"),
    ]
    assert fields(db) == [
        {"name": "K9.xml", "id": "K9", "title": "Harbour talk", "date": 1991, "type": "CONVRSN"}
    ]


def tei(body, title="Log", id=""):
    header = f"<titleStmt><title>{title}</title><author>A. Mate</author></titleStmt><sourceDesc><date when='1801'/></sourceDesc>"
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0" {id}><teiHeader>{header}</teiHeader><text><body>{body}</body></text></TEI>'


def test_tei_gives_the_editors_reading_with_notes_apart():
    body = """<head>The first day</head>
	<p>we <choice><sic>cauhgt</sic><corr>caught</corr></choice> <del>cod</del> <hi>e</hi>els<note>They were small.</note> in the
	har<lb break="no"/>bour<fw>THE LOG 12</fw> &amp;amp; the caf&eacute;.</p><sp><speaker>MATE</speaker><l>Haul</l><l>away.</l></sp>"""
    assert read(tei(body), "a.xml", sentences) == [
        "The first day", "we caught eels in the harbour &amp; the café.", "They were small.", "Haul away.",
    ]  # fmt: skip


@pytest.mark.parametrize("between", ["", "\n  "])
@pytest.mark.parametrize("spelling", ['lemma="{1}" pos="{2}"', 'type="{3}"', ""])
def test_words_in_elements(between, spelling):
    words = [
        ("We", "we", "PRON", "PRP"),
        ("caught", "catch", "VERB", "VBD"),
        ("eels", "eel", "NOUN", "NNS"),
    ]
    body = (
        "<s>"
        + between.join(f"<w {spelling}>{{0}}</w>".format(*word) for word in words)
        + "<pc>.</pc></s>"
    )
    for text in tei(body), f'<?xml version="1.0"?>\n<document>{body}</document>':
        assert read(text, "a.xml", tokens) == [*(word[:3] for word in words), (".", ".", "PUNCT")]


def test_tags_of_no_known_tagset_are_refused_or_made_anew(db):
    text = tei('<s><w ana="#Pp1">We</w> <w ana="#Vmis">caught</w> <w ana="#Ncnp">eels</w></s>')
    with pytest.raises(wsddb.UserError, match=r"Vmis.*--input-format raw"):
        add(db, text, "a.xml")
    add(db, text, "a.xml", input_format="raw")
    assert pairs(db) == {("catch", "eel"): 1}


def test_a_corpus_of_tei_documents_streams_in_its_declared_encoding(db, monkeypatch):
    monkeypatch.setattr(sources, "CHUNK", 300)
    inner = tei("<p>We caught café eels.</p>" * 40, "One", 'xml:id="a"') + tei("<p>Go.</p>", "Two")
    add(
        db,
        f'<?xml version="1.0" encoding="ISO-8859-1"?><teiCorpus>{inner}</teiCorpus>'.encode(
            "latin-1"
        ),
        "c.xml",
    )
    assert named(db) == [("c.xml#a", "We caught café eels.")] * 40 + [("c.xml#2", "Go.")]
    assert query(db, "SELECT title, author, date FROM documents ORDER BY 1") == [
        ("One", "A. Mate", 1801),
        ("Two", "A. Mate", 1801),
    ]


LAUGHS = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10 if n else "ha "}">' for n in range(10))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            '<!DOCTYPE TEI [<!ENTITY x SYSTEM "other.txt">]>' + tei("<p>&x;</p>"),
            "includes other.txt",
        ),
        (f"<!DOCTYPE TEI [{LAUGHS}]>" + tei("<p>&e9;</p>"), "amplification"),
        (tei("<hi>" * (markup.MAX_DEPTH + 1)), "limit of 1,000"),
        (tei("\n<p>Open"), "line 2: the XML is broken"),
    ],
    ids=["outside", "laughs", "deep", "broken"],
)
def test_xml_that_is_refused(db, text, cause):
    write("other.txt", "Private.")
    with pytest.raises(wsddb.UserError, match=cause):
        add(db, text, "a.xml")


@pytest.mark.parametrize("root", ["text", "TEI", "div"])
def test_vertical_text_may_have_any_elements(root):
    rows = "We\tPP\twe\n<w>\ncaught\tVVD\tcatch\n</w>\neels\tNNS\teel\n"
    assert read(
        f'<{root} summary="{"word " * 2000}">\n<s>\n{rows}</s>\n</{root}>\n', "a.xml", sentences
    ) == ["We caught eels"]


def test_wikiextractor(db):
    add(
        db,
        '<doc id="5" title="Eel &amp; cod">\nEel\n\nWe catch eels.\n</doc>\n<doc id="6" title="Net">\nnets tear.\n</doc>\n',
        "wiki_07",
    )
    assert named(db) == [("5", "Eel"), ("5", "We catch eels."), ("6", "nets tear.")]
    assert column(db, "SELECT title FROM documents ORDER BY 1") == ["Eel & cod", "Net"]


LINES = ["Notes on nets", "We sail. We fish.", "and then", "Eels"]


def test_a_line_for_each_sentence():
    numbered = "".join(f"{number}\t{line}\n" for number, line in enumerate(LINES, 1))
    assert (
        read(numbered, view=sentences)
        == read("\n".join(LINES), view=sentences, lines=True)
        == LINES
    )


@pytest.mark.parametrize("row", ["{};{}", "{},{}", '"{}","{}"', '"{}"\t"{}"', "１{}\t{}"])
def test_numbered_lines_as_a_spreadsheet_saves_them(row):
    numbered = "".join(row.format(number, line) + "\n" for number, line in enumerate(LINES, 1))
    assert read(numbered, view=sentences) == LINES


def test_a_gutenberg_book_without_its_licence(db):
    add(db, "Licence first.\n\nTitle: Eels\nAuthor: A. Mate\n\n*** START OF THIS PROJECT GUTENBERG EBOOK EELS ***\n\nProduced by Volunteers\n\n"
        "[Illustration: A\nnet]\n\nWe _caught_ eels.\n\nEnd of the Project Gutenberg EBook of Eels\n\n"
        "*** END OF THIS PROJECT GUTENBERG EBOOK EELS ***\nPay a fee.\n")  # fmt: skip
    assert (sentences(db), fields(db)) == (
        ["We caught eels."],
        [{"name": "text.txt", "title": "Eels", "author": "A. Mate"}],
    )


@pytest.mark.parametrize("encoding", ["utf-16", "utf-32", "utf-8-sig"])
def test_a_byte_order_mark_decides(encoding):
    assert read("Café eels.\r\n".encode(encoding), view=sentences, encoding="cp1252") == [
        "Café eels."
    ]
    table = read("Year\tText\r\n1801\tCafé eels.\r\n".encode(encoding), view=fields)
    assert table == [{"name": "text.txt#1", "year": 1801}]


def tarred(content, name="inner/a.txt"):
    packed, member = io.BytesIO(), tarfile.TarInfo(name)
    member.size = len(content)
    with tarfile.open(fileobj=packed, mode="w") as archive:
        archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


def zipped(content):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("a.txt", content)
    return packed.getvalue()


def zstd(content):
    return pyarrow.compress(content, "zstd", asbytes=True)


PACKINGS = {
    "a.txt.bz2": bz2.compress, "a.txt.xz": lzma.compress, "a.txt.zst": zstd, "a.tar": tarred,
    "a.tgz": lambda text: gzip.compress(tarred(text)), "a.tar.zst": lambda text: zstd(tarred(text)),
    "zips.tar": lambda text: tarred(zipped(text), "a.zip"),
}  # fmt: skip


@pytest.mark.parametrize("name", PACKINGS)
def test_archives_are_read_in_place(db, name):
    packed = PACKINGS[name](b"We caught eels.")
    with pytest.raises(wsddb.UserError, match=f"Could not read {name}"):
        add(db, packed[: min(len(packed) // 2, 520)], name)
    assert [add(db, packed, name)[0]["words"] for _ in range(2)] == [3, 0]


@pytest.mark.parametrize("name", ["a.txt.bz2", "a.txt.zst", "a.tgz"])
def test_an_overblown_archive_is_refused(db, name, monkeypatch):
    monkeypatch.setattr(sources, "EXPANSION_FLOOR", 1 << 18)
    with pytest.raises(wsddb.UserError, match="limit of 200 times"):
        add(db, PACKINGS[name](b"a " * 300_000), name)


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ("{\\rtf1 We sail.}", "RTF"), ("% A note\n\\documentclass{book}\nWe sail.", "LaTeX"),
        ("<mediawiki>\n<page><text>We [[sail]].</text></page></mediawiki>", "<mediawiki>"),
        ("@UTF8\n@Begin\n*CHI:\twe sail .\n", "CHAT"), ("( (S (NP (PRP We)) (VP (VBP sail))) )", "Treebank"),
        ("From: a@example.org\nMIME-Version: 1.0\n\nWe sail.", "MIME"), (b"\xd0\xcf\x11\xe0\xa1\xb1", "Office"),
        ("We <pers>sail</pers> to <place>Rome</place> in <date>May</date>.", "markup"),
        ("who\tsaid\twhen\nAnn\tWe sail at dawn.\tMay\n", "a table"), (b"\x01\x02\x03\x04ab" * 50, "not plain text"),
        ("1\t1\t52\n1\t2\t7\n1\t3\t9\n1\t4\t3\n", "database layout"),
    ],
)  # fmt: skip
def test_anything_else_is_refused_by_name(db, content, kind):
    with pytest.raises(wsddb.UserError, match=f"text.txt.*{kind}"):
        add(db, content)
