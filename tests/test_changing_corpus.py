"""Nothing is counted twice, and nothing comes back from the dead."""

import ntpath
import os
import re
import shlex
import shutil
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest
from helpers import add, column, conllu, pairs, query, sentences, write
from hypothesis import given, settings
from hypothesis import strategies as st

import wsddb
from wsddb.ingest.formats import cutting, parts
from wsddb.ingest.storing import places

ROWS = ["We bake bread.", "They sing hymns.", "You owe rent."]
GERMAN = "Der Hund ist nicht in dem Haus, und die Katze ist auch nicht mit den Kindern da."
RUSSIAN = "Вчера мы долго гуляли по старому городу и говорили о книгах."


def table(*texts):
    return "text\n" + "".join(f"{text}\n" for text in texts)


def held(db):
    return sorted(sentences(db))


def described(db, field):
    return dict(
        query(db, f"SELECT text, {field} FROM sentences JOIN documents USING (document_id)")
    )


def test_a_removed_row_stays_out_until_it_is_restored(db):
    write("texts/r.csv", table(*ROWS))
    wsddb.ingest(db, "texts")
    wsddb.remove(db, ["texts/r.csv#2"])
    write("texts/new.txt", "We hum tunes.")
    wsddb.ingest(db, "texts")
    assert "They sing hymns." not in held(db)
    summary = add(db, table("I cook rice.", *ROWS), "texts/r.csv")
    assert summary[0]["documents"] == 3 and "--restore" in " ".join(summary.notes)
    wsddb.ingest(db, "texts", reread=True)
    assert {verb for verb, _ in pairs(db)} == {"bake", "owe", "hum", "cook"}
    wsddb.ingest(db, "texts", restore=True)
    assert held(db) == sorted([*ROWS, "We hum tunes.", "I cook rice."])


def test_of_two_identical_rows_the_one_removed_stays_out(db):
    add(db, "text,who\nYes.,ann\nYes.,bob\n", "r.csv")
    wsddb.remove(db, where="who = 'bob'")
    add(db, "text,who\nNo.,cy\nYes.,ann\nYes.,bob\n", "r.csv")
    assert column(db, "SELECT who FROM documents ORDER BY 1") == ["ann", "cy"]


def test_a_removed_file_comes_back_only_when_it_alone_is_named(db):
    for name, text in zip("ab", ROWS, strict=False):
        write(f"texts/{name}.txt", text)
    wsddb.ingest(db, "texts")
    wsddb.remove(db, ["texts/b.txt"])
    Path("texts/b.txt").rename("texts/c.txt")
    wsddb.ingest(db, "texts")
    write("texts/c.txt", "They sing hymns!")
    wsddb.ingest(db, ["texts/a.txt", "texts/c.txt"])
    assert held(db) == ROWS[:1]
    wsddb.ingest(db, "texts/c.txt")
    assert held(db) == ["They sing hymns!", ROWS[0]]


def test_a_removed_file_that_was_renamed_comes_back_once(db):
    add(db, ROWS[0], "a.txt")
    wsddb.remove(db, ["a.txt"])
    wsddb.ingest(db, Path("a.txt").rename("b.txt"))
    assert column(db, "SELECT name FROM documents") == ["b.txt"]


def test_a_path_means_that_file_and_an_ambiguous_name_is_refused(db, monkeypatch):
    for name, text in zip(
        ["2020/notes.txt", "2021/notes.txt", "2022/notes.txt"], ROWS, strict=True
    ):
        add(db, text, name)
    with pytest.raises(wsddb.UserError, match=r"ambiguous.*2020/notes.txt, 2021/notes.txt"):
        wsddb.remove(db, ["notes.txt"])
    monkeypatch.setattr(db, "path", db.path.absolute())
    monkeypatch.chdir("2021")
    wsddb.remove(db, ["notes.txt"])
    wsddb.remove(db, ["../2022"])
    with pytest.raises(wsddb.UserError, match=r"not in the database.*\.\./2020/notes.txt"):
        wsddb.remove(db, ["notes.txt"])
    assert held(db) == ROWS[:1]


def test_a_name_with_a_wildcard_in_it_is_a_glob_only_if_no_file_has_it(db):
    for name, text in zip(["why?.txt", "whys.txt", "whyt.txt"], ROWS, strict=True):
        add(db, text, name)
    assert wsddb.remove(db, ["why?.txt"])[0]["documents"] == 1
    assert wsddb.remove(db, ["why*"])[0]["documents"] == 2


def test_a_renamed_file_keeps_its_lines_and_metadata_under_its_new_name(db):
    write("texts/a.txt", ROWS[0])
    wsddb.ingest(db, "texts", metadata=write("m.csv", "file,year\na.txt,1990\n"))
    Path("texts/a.txt").rename("texts/z.txt")
    write("texts/a.txt", ROWS[1])
    assert wsddb.ingest(db, "texts")[0]["documents"] == 1
    found = "SELECT sentence_id, name, year FROM sentences JOIN documents USING (document_id) ORDER BY 1"
    assert query(db, found) == [(1, "texts/z.txt", 1990), (2, "texts/a.txt", None)]


@pytest.mark.parametrize("moved", ["database", "folder", "database of the first release"])
def test_a_file_that_is_edited_after_a_move_is_replaced(moved):
    write("texts/a.txt", ROWS[0])
    write("texts/b.txt", ROWS[1])
    with wsddb.connect("c.db") as db:
        wsddb.ingest(db, "texts")
        if "first release" in moved:
            db.connection.execute("UPDATE _store.sources SET location = ''")
    Path("elsewhere").mkdir()
    shutil.move("texts" if moved == "folder" else "c.db", "elsewhere")
    edited = write(Path("elsewhere" if moved == "folder" else ".", "texts/a.txt"), ROWS[2])
    with wsddb.connect("c.db" if moved == "folder" else "elsewhere/c.db") as db:
        wsddb.ingest(db, edited.parent if moved == "folder" else edited)
        assert held(db) == sorted(ROWS[1:])


def test_a_namesake_of_a_file_that_was_deleted_does_not_replace_it(db):
    add(db, ROWS[0], "2020/texts/a.txt")
    shutil.rmtree("2020")
    add(db, ROWS[1], "2021/texts/a.txt")
    assert held(db) == sorted(ROWS[:2])


def test_rows_that_the_first_release_removed_stay_out(db):
    add(db, table(*ROWS), "texts/r.csv")
    wsddb.remove(db, ["r.csv#1"])
    db.connection.execute("DELETE FROM _store.removals; UPDATE _store.sources SET digest = ''")
    for _ in range(2):
        wsddb.ingest(db, "texts")
        assert held(db) == sorted(ROWS[1:])


@pytest.mark.parametrize("suffix", ["conllu", "vrt", "csv", "parquet"])
def test_an_export_in_the_folder_adds_nothing(db, suffix):
    write("texts/a.txt", ROWS[0])
    write("texts/r.csv", table(*ROWS[1:]))
    wsddb.ingest(db, "texts")
    wsddb.export(db, f"texts/all.{suffix}")
    wsddb.remove(db, ["texts/r.csv#1"])
    write("texts/a.txt", "We bake cakes.")
    wsddb.ingest(db, "texts")
    assert held(db) == ["We bake cakes.", ROWS[2]]
    assert set(pairs(db)) == {("bake", "cake"), ("owe", "rent")}


@pytest.mark.parametrize("suffix", ["conllu", "vrt", "csv", "parquet"])
def test_removed_text_is_in_no_view_and_no_export(db, suffix):
    add(db, conllu("# sent_id = hush", "1 Hush hush VERB _ 0 root", "2 hush hush NOUN _ 1 obj"), "a.conllu",
        metadata=write("m.csv", "file,hushed\na,hush\n"))  # fmt: skip
    add(db, ROWS[0], "b.txt")
    wsddb.remove(db, ["a.conllu"])
    for view in column(
        db,
        "SELECT view_name FROM duckdb_views() WHERE schema_name = 'main' AND NOT internal AND NOT temporary",
    ):
        rows = wsddb.sql(db, f"FROM {view}")
        assert "hush" not in f"{rows.columns} {rows.rows}".lower()
    wsddb.export(db, f"out.{suffix}")
    assert b"hush" not in Path(f"out.{suffix}").read_bytes().lower()


@pytest.mark.parametrize("order", [1, -1])
def test_merging_after_a_partial_removal(db, order):
    write("r.csv", table(*ROWS))
    for name, removed in ("one.db", ["r.csv#1", "r.csv#3"]), ("two.db", ["r.csv#3"]):
        with wsddb.connect(name) as other:
            wsddb.ingest(other, "r.csv")
            wsddb.remove(other, removed)
    wsddb.merge(db, ["one.db", "two.db"][::order])
    assert (held(db), len(pairs(db))) == (sorted(ROWS[:2]), 2)
    wsddb.remove(db, ["r.csv#1"])
    wsddb.merge(db, "two.db")
    add(db, table(*ROWS, "I cook rice."), "r.csv")
    assert held(db) == ["I cook rice.", ROWS[1]]


def test_metadata_stays_with_its_row_when_another_is_put_before_it(db):
    about = write("m.csv", "row,year\nr.csv#1,1990\nr.csv#2,1991\n")
    add(db, table(*ROWS[:2]), "r.csv", metadata=about)
    for options in {}, {"metadata": about}:
        add(db, table(ROWS[2], *ROWS[:2]), "r.csv", **options)
        assert described(db, "year") == dict(zip(ROWS, [1990, 1991, None], strict=True))


@pytest.mark.parametrize("by_merging", [False, True])
def test_identical_answers_with_their_own_metadata_are_both_kept(db, by_merging):
    for who in "ann", "bob", "ann":
        about = write(f"{who}.csv", f"file,who\nanswer.txt,{who}\n")
        if by_merging:
            with wsddb.connect(f"{who}.db") as other:
                add(other, "Yes.", f"{who}/answer.txt", metadata=about)
            wsddb.merge(db, f"{who}.db")
        else:
            add(db, "Yes.", f"{who}/answer.txt", metadata=about)
    add(db, "Yes.", "backup/answer.txt")
    assert query(db, "SELECT folder, who FROM documents ORDER BY 1") == [
        ("ann", "ann"),
        ("bob", "bob"),
    ]


def test_the_advice_on_a_folder_of_mixed_encodings_garbles_nothing(cli):
    texts = ["We don’t bake.", "They can’t sing.", "The naïve won’t."]
    write("texts/a.txt", texts[0])
    write("texts/b c.txt", ("\n" + texts[1]).encode("cp1252"))
    write("texts/d.txt", texts[2].encode("cp1252"))
    refusal = cli("ingest", "texts").err
    assert "b c.txt, line 2" in refusal and "d.txt, line 1" in refusal
    assert "a.txt is UTF-8" in cli("ingest", "texts", "--encoding", "cp1252").err
    advice = shlex.split(re.search(r"wsddb (ingest .*)", refusal)[1])
    for command in advice, ["ingest", "texts"], ["ingest", "texts", "--encoding", "latin-1"]:
        assert cli(*command).status == 0
    with wsddb.connect() as db:
        assert held(db) == sorted(texts)


def test_files_in_other_languages_are_listed_and_the_user_chooses(db):
    french = conllu(
        *(
            f"{n} {w} {w} X"
            for n, w in enumerate("il est dans la rue et elle est sur le pont".split(), 1)
        )
    )
    files = {
        "a.txt": GERMAN,
        "b.txt": ROWS[0],
        "c.txt": RUSSIAN,
        "d.vrt": "Er\tPPER\nzahlt\tVVFIN\n",
        "e.conllu": french,
    }
    for name, text in files.items():
        write(f"texts/{name}", text)
    with pytest.raises(
        wsddb.UserError,
        match=r"(?s)4 files.*a.txt.*c.txt.*d.vrt looks German.*French.*--skip-unreadable",
    ):
        wsddb.ingest(db, "texts")
    assert not held(db)
    assert len(wsddb.ingest(db, "texts", skip_unreadable=True).details["skipped"]) == 4
    assert held(db) == ROWS[:1]
    wsddb.ingest(db, "texts/a.txt", language="en")
    assert GERMAN in held(db)


def test_formulas_and_names_do_not_make_english_foreign(db):
    add(db, ROWS[0], "a.txt")
    add(db, "α = 5 μM; β = 7 μM; γ = 9 μM; " * 8, "b.txt")
    add(db, "Guests: Charles de la Tour, Ludwig van der Meer.", "c.txt")
    with pytest.raises(wsddb.UserError, match="looks foreign"):
        add(db, "Wczoraj długo spacerowaliśmy po mieście, rozmawiając o książkach. " * 4, "d.txt")


def test_a_link_to_itself_is_skipped_and_listed(db):
    write("texts/a.txt", ROWS[0])
    os.symlink("loop", "texts/loop")
    assert wsddb.ingest(db, "texts").details["skipped"].rows == [("texts/loop", "a broken link")]


def test_a_file_that_fails_far_in_is_left_out_whole_and_its_earlier_self_stays(db, monkeypatch):
    monkeypatch.setattr(parts, "PART_BYTES", 500)
    monkeypatch.setattr(cutting, "_REACH", 300)
    good = conllu("1 Pay pay VERB _ 0 root", "2 tax tax NOUN _ 1 obj")
    add(db, good, "texts/b.conllu")
    write("texts/a.conllu", good * 3)
    write("texts/b.conllu", good * 100 + "1 broken\n\n" + good * 100)
    write("texts/c.conllu", (good * 100 + "é\n" + good).encode("latin-1"))
    write("texts/d.conllu", good * 5)
    write("texts/e.zip", b"PK\x03\x04 cut short")
    with pytest.raises(wsddb.UserError, match=r"(?s)3 files.*line 301"):
        wsddb.ingest(db, "texts")
    assert wsddb.ingest(db, "texts", skip_unreadable=True)[0]["sentences"] == 8
    assert (pairs(db), len(held(db))) == ({("pay", "tax"): 9}, 9)


@pytest.mark.parametrize(
    ("place", "stored"),
    [
        ("C:/work/texts/a.txt", "texts/a.txt"),
        ("C:/a.txt", "../a.txt"),
        ("D:/texts/a.zip/b.txt", "D:/texts/a.zip/b.txt"),
    ],
)
def test_windows_paths(monkeypatch, place, stored):
    monkeypatch.setattr(places, "os", SimpleNamespace(path=ntpath))
    assert places.relative(places.slashed(place.replace("/", "\\")), "C:\\work") == stored
    for spelling in stored, stored.replace("/", "\\"):
        assert places.absolute(spelling, "C:\\work") == place


NAMES = st.sampled_from(["x/a.csv", "x/b.csv", "y/a.csv"])
STEPS = st.tuples(
    st.sampled_from(["add", "add", "cut", "rename", "remove", "move", "merge"]), NAMES, NAMES
)


@settings(max_examples=8)
@given(st.lists(STEPS, min_size=6, max_size=10))
def test_after_any_history_each_row_that_was_not_removed_is_counted_once(steps):
    with TemporaryDirectory() as folder:
        texts, home = Path(folder, "texts"), Path(folder, "c.db")
        files, removed, backups = {"x/a.csv": ["Pay tax0."]}, set(), {}
        write(texts / "x/a.csv", table("Pay tax0."))
        for number, (step, name, other) in enumerate([("add", "x/a.csv", ""), *steps], 1):
            rows = files.get(name, [])
            if step in ("add", "cut"):
                files[name] = [f"Pay tax{number}.", *rows[: None if step == "add" else -1]]
                write(texts / name, table(*files[name]))
            elif step == "rename" and rows and other != name:
                files[other] = files.pop(name)
                (texts / name).replace(write(texts / other, ""))
            elif step == "move":
                home = Path(shutil.move(home, write(f"{folder}/{number}/c.db", "")))
            with wsddb.connect(home, threads=1) as db:
                live = [row for row in rows if row not in removed]
                if step == "remove" and len(live) > 1:
                    own = f"SELECT document_id FROM sentences WHERE text = '{live[0]}'"
                    wsddb.remove(db, where=f"document_id = {column(db, own)[0]}")
                    removed.add(live[0])
                elif step == "merge" and (backup := backups.get(repr(files))):
                    wsddb.merge(db, backup)
                wsddb.ingest(db, texts)
                expected = Counter(
                    row for own in files.values() for row in own if row not in removed
                )
                assert Counter(sentences(db)) == expected
                assert column(db, "SELECT words FROM corpus") == [2 * len(expected)]
            backups.setdefault(repr(files), shutil.copy(home, f"{folder}/{number}.db"))
