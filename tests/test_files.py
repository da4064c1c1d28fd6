import datetime
import gzip
import io
import json
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import pytest
from helpers import add, column, contents, pairs, query, read, sentences, write
from hypothesis import given, settings
from hypothesis import strategies as st

import wsddb
from wsddb.ingest import sources

TABLE = 'id,text,year\na,"We pay tax, they say.",1990\nb,"They ""owe""\nthe rent.",2001\n'


def documents(db):
    return sentences(db), query(db, "SELECT id, year FROM documents ORDER BY document_id")


def zipped(**files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(f"inner/{name}.txt", text)
    return content.getvalue()


def test_folders_globs_and_archives(db):
    write("texts/a.txt.gz", gzip.compress(b"We pay tax."))
    write("texts/deep/more.zip", zipped(b="We owe rent."))
    write("loose/c.txt", "We eat bread.")
    wsddb.ingest(db, ["texts", "loose/*.txt"])
    assert query(db, "SELECT name, folder FROM documents ORDER BY document_id") == [
        ("texts/a.txt.gz", "texts"), ("texts/deep/more.zip/inner/b.txt", "inner"), ("c.txt", "loose"),
    ]  # fmt: skip
    assert len(pairs(db)) == 3


def test_standard_input(cli):
    added = [
        cli("ingest", "-", "--format", "json", stdin=text).rows[0]["words"]
        for text in ("We pay.", "We pay.", "Go.")
    ]
    assert added == [2, 0, 1]


def test_other_files_are_skipped_in_a_folder_and_refused_by_name(db):
    for name, content in {
        "a.txt": b"Hi.",
        "b.rtf": b"{\\rtf1",
        "c.png": b"\x89PNG",
        ".DS_Store": b"\0",
    }.items():
        write(f"texts/{name}", content)
    skipped = wsddb.ingest(db, "texts").details["skipped"].column("file")
    assert skipped == ["texts/.DS_Store", "texts/b.rtf", "texts/c.png"]
    with pytest.raises(wsddb.UserError, match=r"b.rtf is RTF"):
        wsddb.ingest(db, "texts/b.rtf")


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16-le"])
def test_another_encoding_must_be_named(db, encoding):
    write("texts/a.txt", "The café closed.".encode(encoding))
    with pytest.raises(wsddb.UserError, match=r"a.txt.*--encoding"):
        wsddb.ingest(db, "texts")
    wsddb.ingest(db, "texts", encoding=encoding)
    assert sentences(db) == ["The café closed."]


@pytest.mark.parametrize("name", ["a.gz", "a.zip"])
def test_damaged_and_overblown_archives_are_refused(db, name, monkeypatch):
    packed = gzip.compress(b"a " * 2_000_000) if name == "a.gz" else zipped(a="a " * 2_000_000)
    with pytest.raises(wsddb.UserError, match=f"Could not read {name}"):
        add(db, packed[:-40], name)
    monkeypatch.setattr(sources, "EXPANSION_FLOOR", 1 << 20)
    with pytest.raises(wsddb.UserError, match="limit of 200 times"):
        add(db, packed, name)


@pytest.mark.parametrize(
    ("name", "variant"),
    [
        ("t.csv", "\ufeff" + TABLE.replace("\n", "\r\n")),
        ("t.csv", 'ID;Text ;Year\na;We pay tax, they say.;1990\n;;\n\nb;"They ""owe""\nthe rent.";2001'),
        ("t.csv", "My corpus,,\n\n" + TABLE + ",,\n"),
        ("t.csv", TABLE.replace("year\n", "year,\n").replace("1990", "1990,")),
        ("t.tsv", 'id\ttext\tyear\na\tWe pay tax, they say.\t1990\nb\tThey "owe" the rent.\t2001\n'),
        ("t.tsv", 'id\ttext\tyear\na\tWe pay tax, they say.\t1990\nb\t"They ""owe""\nthe rent."\t2001\n'),
        ("t.jsonl", '{"id":"a","text":"We pay tax, they say.","year":1990}\n\n'
                    + json.dumps({"year": 2001, "id": "b", "text": 'They "owe" the rent.'})),
    ],
)  # fmt: skip
def test_tables_as_people_save_them(name, variant):
    expected = ["We pay tax, they say.", 'They "owe" the rent.'], [("a", 1990), ("b", 2001)]
    assert read(variant, name, documents) == read(TABLE, "t.csv", documents) == expected


def test_parquet_and_another_text_column(db):
    duckdb.sql("COPY (SELECT 'We pay tax.' AS Body, DATE '2020-01-02' AS day) TO 't.parquet'")
    with pytest.raises(wsddb.UserError, match=r"body, day.*--text-column"):
        wsddb.ingest(db, "t.parquet")
    wsddb.ingest(db, "t.parquet", text_column="Body")
    assert column(db, "SELECT day FROM documents") == [datetime.date(2020, 1, 2)]


@pytest.mark.parametrize(
    ("name", "content"),
    [("t.csv", "id,text\n1,We pay, they say.\n"), ("t.csv", 'id,text\n1,"Open\n2,Next\n'),
     ("t.csv", "text,Text\na,b\n"), ("t.jsonl", '{"text": "Hi."}\n{"text": \n')],
)  # fmt: skip
def test_a_broken_table_is_refused(db, name, content):
    with pytest.raises(wsddb.UserError, match=name):
        add(db, content, name)


def test_metadata_is_typed_and_outlives_a_change_to_the_file(db):
    write("texts/a.txt", "We pay tax.")
    write("texts/b.txt", "We owe rent.")
    table = write(
        "texts/about.csv",
        'File;Year;Code;it\'s "odd";Name\na.txt;1990;007;1.5;x\nB;NA;12;2;y\nc;1;1;1;z\n',
    )
    assert "1 row of" in wsddb.ingest(db, "texts", metadata=table).notes[0]
    add(db, "We pay fees.", "texts/a.txt")
    listed = 'SELECT name, year, code, "it\'s_""odd""", own_name FROM documents ORDER BY name'
    assert query(db, listed) == [
        ("texts/a.txt", 1990, "007", 1.5, "x"),
        ("texts/b.txt", None, "12", 2, "y"),
    ]
    with pytest.raises(wsddb.UserError, match=r"(?s)--where.*year \(BIGINT\)"):
        wsddb.collocates(db, "pay", where="yaer > 1")


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["14/03/1990", "01/02/1991"], datetime.date(1990, 3, 14)),
        (["3/14/1990", "1/2/1991"], datetime.date(1990, 3, 14)),
        (["14 Mar 1990", "1 February 1991"], datetime.date(1990, 3, 14)),
        (["01/02/1990", "03/04/1991"], "01/02/1990"),
        (["1990.0", "NaN"], 1990),
        (["1,5", "2"], 1.5),
        (["1,500", "2"], "1,500"),
    ],
)
def test_dates_and_numbers_as_people_write_them(db, cells, expected):
    notes = add(db, "text;value\n" + "".join(f"Hi.;{cell}\n" for cell in cells), "t.csv").notes
    found = column(db, "SELECT value FROM documents ORDER BY document_id")[0]
    assert (found, type(found)) == (expected, type(expected))
    assert ("day or month first" in "".join(notes)) == (expected == "01/02/1990")


def test_a_copy_of_a_file_that_is_changing_is_kept(db):
    add(db, "We pay tax.", "texts/new/a.txt")
    write("texts/backup/a.txt", "We pay tax.")
    write("texts/new/a.txt", "We pay rent.")
    wsddb.ingest(db, "texts")
    assert pairs(db) == {("pay", "tax"): 1, ("pay", "rent"): 1}


def test_metadata_that_could_mean_two_files_is_refused(db):
    write("texts/x/a.txt", "One.")
    write("texts/y/a.txt", "Two.")
    with pytest.raises(wsddb.UserError, match="could be 2 files"):
        wsddb.ingest(db, "texts", metadata=write("m.csv", "file,year\na.txt,1\n"))


def test_the_same_file_is_not_counted_twice_even_when_moved(db):
    add(db, "We pay tax.", "texts/a.txt")
    Path("texts").rename("moved")
    assert wsddb.ingest(db, ["moved", "moved/a.txt"])[0]["words"] == 0
    add(db, "We pay rent.", "moved/a.txt")
    assert pairs(db) == {("pay", "rent"): 1}


def test_remove_by_name_folder_or_metadata(db):
    add(db, TABLE, "t.csv")
    add(db, "We eat bread.", "texts/a.txt")
    with pytest.raises(wsddb.UserError, match="No document is named nothing"):
        wsddb.remove(db, ["texts", "nothing"])
    wsddb.remove(db, where="year < 2000")
    wsddb.remove(db, ["texts/"])
    assert column(db, "SELECT name FROM documents") == ["t.csv#b"]
    wsddb.ingest(db, "t.csv", restore=True)
    assert column(db, "SELECT name FROM documents ORDER BY 1") == ["t.csv#a", "t.csv#b"]


TEXTS = ["pay/VB tax/NN", "pay/VB tax/NN now/RB ./.\nowe/VB Tax/NNP", "", "eat/VB rice/NN"]


@settings(max_examples=10)
@given(
    st.lists(
        st.tuples(st.sampled_from("abc"), st.sampled_from([*TEXTS, None])), min_size=3, max_size=8
    )
)
def test_any_history_ends_as_one_fresh_ingest(steps):
    def state(db):
        tokens, *counts = contents(db)
        return (
            sorted(tokens, key=str),
            counts,
            query(db, "SELECT words FROM corpus"),
            sorted(column(db, "SELECT name FROM documents")),
        )

    with (
        TemporaryDirectory() as folder,
        wsddb.connect(f"{folder}/a.db") as db,
        wsddb.connect(f"{folder}/b.db") as fresh,
    ):
        for name, text in steps:
            path = Path(folder, f"{name}.txt")
            if text is not None:
                add(db, text, path)
            elif path.exists():
                wsddb.remove(db, [path.name])
                path.unlink()
        if files := sorted(Path(folder).glob("*.txt")):
            wsddb.ingest(fresh, files)
        assert state(db) == state(fresh)


def test_merging_equals_ingesting_together(db):
    files = [write("a.txt", "We pay tax."), write("t.csv", TABLE), write("c.txt", "They pay rent.")]
    for name, own in ("one.db", files[:2]), ("two's.db", files[1:]), ("all.db", files):
        with wsddb.connect(name) as other:
            wsddb.ingest(other, own)
            expected = (
                contents(other),
                query(other, "SELECT * EXCLUDE (document_id) FROM documents ORDER BY name"),
            )
    assert "1 file" in wsddb.merge(db, ["one.db", "two's.db"]).notes[0]
    assert (
        contents(db),
        query(db, "SELECT * EXCLUDE (document_id) FROM documents ORDER BY name"),
    ) == expected
    assert wsddb.ingest(db, files)[0]["words"] == 0


def test_lemma_ids_do_not_depend_on_the_number_of_workers(speeches, sotu):
    with wsddb.connect("one.duckdb", threads=1) as one:
        wsddb.ingest(one, sotu / "speeches")
        listed = "FROM _store.lemmas ORDER BY lemma_id"
        assert query(one, listed) == query(speeches, listed)
