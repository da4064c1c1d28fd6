"""Inspect, correct, tag, compare, export."""

import csv
import datetime
from pathlib import Path
from urllib.parse import unquote

import conllu
import duckdb
import numpy as np
import pytest
from helpers import TOPICS, add, column, contents, planted, query, tokens, write
from scipy.stats import chi2

import wsddb
from wsddb.search import relations
from wsddb.senses.comparing.periods import binned
from wsddb.senses.comparing.shares import chi_squared_tail, wilson


@pytest.fixture
def toy(db):
    """`handle`, with its senses renamed after their topics."""
    add(db, planted())
    for row in wsddb.induce(db, "handle"):
        [topic] = [name for name, nouns in TOPICS.items() if row["objects"][0] in nouns]
        wsddb.rename_sense(db, "handle", row["sense"], topic)
    return db


def names(db):
    return set(wsddb.senses_of(db, "handle").column("sense"))


def lines_with(db, noun, **options):
    return wsddb.kwic(db, "handle", relation="object", collocate=noun, limit=0, **options)


def test_kwic_sorts_and_gives_the_true_total(db):
    add(db, "Pay/VB zoos/NNS\nWe/PRP pay/VBP bills/NNS\nAll/DT paid/VBD more/JJR")
    found = wsddb.kwic(db, "Paying", limit=2)
    assert found.rows[0][:5] == ("s1w1", "text.txt", "", "Pay", " zoos")
    assert found.notes == ["2 of 3 lines."]
    assert wsddb.kwic(db, "pay", sort="right").column("right") == [" bills", " more", " zoos"]
    assert wsddb.kwic(db, "pay", sort="left").column("left") == ["", "All ", "We "]


def test_kwic_at_random_and_by_example(speeches):
    def lines(**options):
        return wsddb.kwic(speeches, "meet", **options)

    assert (
        lines(sort="random", seed=1) == lines(sort="random", seed=1) != lines(sort="random", seed=2)
    )
    assert max(len(row["left"] + row["right"]) for row in lines(sort="example")) < 130
    unsure = lines(sort="uncertain").column("confidence")
    assert unsure == sorted(unsure)
    assert min(lines(min_confidence=0.9).column("confidence")) >= 0.9 > max(unsure)


@pytest.mark.parametrize(
    ("word", "options"),
    [("raise", {}), ("duty", {}), ("raise", {"sense": "1"}), ("war", {"where": "year > 1950"})],
)
def test_every_count_of_a_sketch_leads_to_its_lines(speeches, word, options):
    for row in list(wsddb.sketch(speeches, word, limit=1, **options))[::3]:
        lines = wsddb.kwic(
            speeches, word, relation=row["relation"], collocate=row["collocate"], limit=0, **options
        )
        assert len(lines) == row["frequency"], row


def test_a_collocate_leads_to_its_lines(toy):
    [row] = wsddb.collocates(toy, "handle", limit=1)
    assert len(wsddb.kwic(toy, "handle", collocate=row["collocate"], limit=0)) == row["frequency"]


def test_a_sketch_contrasts_two_words(toy):
    objects = [row for row in wsddb.sketch(toy, "eat", vs="sing") if row["relation"] == "object"]
    assert all((row["difference"] > 0) == (row["collocate"] in TOPICS["food"]) for row in objects)
    assert {row["difference"] > 0 for row in objects} == {True, False}


def test_merge_split_undo_and_history(toy):
    wsddb.merge_senses(toy, "handle", ["food", "Music"], name="fun")
    assert names(toy) == {"fun", "money"}
    pieces = wsddb.split_sense(toy, "handle", "fun")
    assert len(pieces) == 3
    assert all(any(set(row["objects"]) <= set(own) for own in TOPICS.values()) for row in pieces)
    wsddb.undo(toy)
    wsddb.undo(toy, "handle")
    assert names(toy) == set(TOPICS)
    assert wsddb.history(toy, "handle").column("undone") == [False] * 4 + [True] * 2
    with pytest.raises(wsddb.UserError, match="edit merge"):
        wsddb.rename_sense(toy, "handle", "food", "money")


def test_an_anchors_sense_can_be_split(db):
    add(db, planted())
    wsddb.cluster(db, "handle", ["pay"], min_mi=0)
    found = wsddb.split_sense(db, "handle", "residue")
    assert sorted(round(3 * share) for share in found.column("share") if share) == [1, 1, 1]


def test_a_label_always_wins_and_a_few_teach_the_lines_like_them(toy):
    lines = lines_with(toy, "fish").column("line")
    wsddb.label(toy, "handle", "money", lines[0])
    assert (lines_with(toy, "fish")[0]["sense"], lines_with(toy, "fish")[0]["confidence"]) == (
        "money",
        1,
    )
    wsddb.label(toy, "handle", "angling", lines[:5])
    assert lines_with(toy, "fish").column("sense").count("angling") > 0.8 * len(lines)
    assert set(lines_with(toy, "hymn").column("sense")) == {"music"}
    with pytest.raises(wsddb.UserError, match="s1w1 is not a use of handle"):
        wsddb.label(toy, "handle", "money", "s1w1")


def test_a_pattern_labels_lines_and_new_sentences(toy):
    wsddb.label(toy, "handle", "baking", pattern="object = cakes")
    assert set(lines_with(toy, "cake").column("sense")) == {"baking"}
    assert wsddb.disambiguate(toy, "We handle the cake.").column("sense") == ["baking"]


def test_a_sample_is_labelled_in_a_spreadsheet(cli, toy):
    toy.close()
    cli("sample", "handle", "--size", "6", "-o", "sample.csv")
    rows = list(csv.reader(Path("sample.csv").read_text("utf-8-sig").splitlines()))
    write(
        "sample.csv",
        "\r\n".join(";".join([r[0], r[1] or "mine" * (i < 4), *r[2:]]) for i, r in enumerate(rows)),
    )
    assert cli("edit", "label", "--input", "sample.csv").status == 0
    labelled = cli(
        "kwic",
        "handle",
        "--sense",
        "mine",
        "--min-confidence",
        "1",
        "--limit",
        "0",
        "--format",
        "json",
    )
    assert {row[4] for row in rows[1:4]} <= {row["line"] for row in labelled.rows}
    assert cli("sample", "handle", "-o", "sample.csv").status == 1


def test_the_users_work_survives_everything(toy):
    wsddb.label(toy, "handle", "odd", lines_with(toy, "fee")[0]["line"])
    wsddb.label(toy, "handle", "baking", pattern="object=cake")
    before = query(toy, "FROM labels")

    def check(present=True):
        assert names(toy) >= {*TOPICS, "odd", "baking"}
        assert query(toy, "FROM labels") == before
        assert (
            bool(column(toy, "SELECT 1 FROM sense_tags WHERE labelled AND sense = 'odd'"))
            == present
        )

    add(toy, planted(seed=1, size=40), "more.txt")
    check()
    add(toy, "We/PRP eat/VBP\n" + planted())
    check()
    wsddb.induce(toy, "handle", seed=5)
    check()
    assert set(lines_with(toy, "hymn").column("sense")) == {"music"}
    notes = wsddb.cluster(toy, "handle", ["eat", "sing"], min_mi=0).notes
    assert any("kept" in note and "odd" in note for note in notes)
    check()
    assert set(lines_with(toy, "hymn").column("sense")) == {"music"}
    wsddb.remove(toy, ["text.txt", "more.txt"], labels="keep")
    check(present=False)
    assert "1 label" in " ".join(wsddb.senses_of(toy, "handle").notes)


def test_tag_covers_every_occurrence(speeches):
    summary = wsddb.tag(speeches)
    expected = query(
        speeches,
        "SELECT sentence_id, position FROM tokens WHERE pos = 'VERB' AND lower(lemma) IN ('meet', 'raise', 'take') ORDER BY ALL",
    )
    assert query(speeches, "SELECT sentence_id, position FROM sense_tags ORDER BY ALL") == expected
    assert sum(summary.column("occurrences")) == len(expected)


def test_trends_mark_only_real_differences(toy):
    wsddb.remove(toy, ["text.txt"])
    lines = planted(size=900).splitlines()
    for year in range(1900, 2000, 2):
        dropped = TOPICS["music"] if year < 1950 else TOPICS["food"]
        kept = [line for line in lines[year // 2 % 50 :: 50] if line.split()[3][:-3] not in dropped]
        write(f"texts/{year}.txt", "\n".join(kept))
    table = "file,year\n" + "".join(f"{year},{year}\n" for year in range(1900, 2000, 2))
    wsddb.ingest(toy, "texts", metadata=write("m.csv", table))
    found = wsddb.trends(toy, "handle", "Year", bins=4)
    assert {row["sense"]: row["trend"] for row in found} == {
        "music": "rises",
        "food": "falls",
        "money": None,
    }
    assert found[0]["group"] == "1900–1924"
    assert all(row["low"] <= row["share"] <= row["high"] for row in found)


def test_bins_and_intervals():
    days = [datetime.date(2020, month, day) for month in (1, 2) for day in range(1, 9)]
    assert binned(days, np.ones(16), 12)[0] == ["2020-01", "2020-02"]
    assert binned([0.1, 0.25, 0.3, 0.95], np.ones(4), 2)[0] == ["0–0.5", "0.5–1"]
    assert binned(["b", "a", "b"], np.ones(3), 12)[0] == ["a", "b"]
    assert np.ravel(wilson(np.array([10.0]), np.array([100.0]))) == pytest.approx(
        [0.0552, 0.1744], abs=1e-4
    )


def test_inventories_move_to_another_database(toy):
    wsddb.label(toy, "handle", "odd", lines_with(toy, "fee")[0]["line"], pattern="object=cake")
    wsddb.export(toy, "senses.json")
    with wsddb.connect("other.duckdb") as other:
        add(other, planted(seed=7), "other.txt")
        wsddb.import_inventories(other, "senses.json")
        assert query(other, "FROM labels") == query(toy, "FROM labels")
        wsddb.tag(other)
        assert set(lines_with(other, "hymn").column("sense")) == {"music"}
        with pytest.raises(wsddb.UserError, match="not a file of inventories"):
            wsddb.import_inventories(other, write("bad.json", '{"format": "wsddb inventories"}'))
        with pytest.raises(wsddb.UserError, match="line 2: this is not JSON"):
            wsddb.import_inventories(other, write("bad.json", """{"format": 1,\n}"""))


@pytest.mark.parametrize("name", ["out.conllu", "out.vrt"])
def test_exported_text_comes_back_the_same(speeches, name):
    add(speeches, "We raise <b> & _ # =1+1, don't we?", "odd.txt")
    wsddb.remove(speeches, where="year < 2020")
    wsddb.rename_sense(speeches, "raise", "1", "a|b = 5%")
    wsddb.export(speeches, name)
    with wsddb.connect("again.duckdb") as again:
        wsddb.ingest(again, name)
        assert contents(again) == contents(speeches)
        assert query(again, "SELECT name, year FROM documents ORDER BY 1") == query(
            speeches, "SELECT name, year FROM documents ORDER BY 1"
        )
    if name.endswith("conllu"):
        parsed = [t for sentence in conllu.parse(Path(name).read_text("utf-8")) for t in sentence]
        assert [t["form"] for t in parsed] == [form for form, *_ in tokens(speeches)]
        found = [unquote(t["misc"]["Sense"]) for t in parsed if "Sense" in (t["misc"] or {})]
        assert found == column(
            speeches, "SELECT sense FROM sense_tags ORDER BY sentence_id, position"
        )


def test_csv_guards_formulas_and_parquet_is_exact(db):
    add(db, "=1+1/NN -5/CD -x/NN")
    for name, forms in {"o.csv": ["'=1+1", "-5", "'-x"], "o.parquet": ["=1+1", "-5", "-x"]}.items():
        wsddb.export(db, name)
        assert [row[0] for row in duckdb.sql(f"SELECT form FROM '{name}'").fetchall()] == forms
    with pytest.raises(wsddb.UserError, match="--overwrite"):
        wsddb.export(db, "o.csv")


def test_relations_counted_in_slices_add_up(db, monkeypatch):
    monkeypatch.setattr(relations, "_SENTENCES_AT_ONCE", 700)
    add(db, planted())
    stored = wsddb.sketch(db, "handle", limit=0)
    assert stored.rows == wsddb.sketch(db, "handle", limit=0, where="true").rows
    assert sum(row["frequency"] for row in stored if row["relation"] == "object") == 400


def test_the_tail_of_chi_squared_is_scipys():
    for freedom in 1, 2, 3, 4, 11, 200, 3001:
        for value in 0, 0.01, freedom, 1.2 * freedom + 30, 1e5:
            assert chi_squared_tail(value, freedom) == pytest.approx(chi2.sf(value, freedom))
