import csv
import subprocess
import sys

import pytest
from helpers import COMMAND, planted, write
from rich.cells import cell_len

import wsddb
from wsddb.spreadsheets import guarded, unguarded

NASTY = "[/b][red]\x1b[31m'\"=1+1"


def test_markup_and_escapes_are_shown_as_text(cli):
    cli("ingest", write("[red]\x1b.txt", planted()))
    cli("induce", "handle")
    cli("edit", "rename", "handle", "1", NASTY)
    for words in (
        ["senses", "handle"],
        ["edit", "history"],
        ["sql", "FROM senses"],
        ["trends", "handle", "--by", "name"],
        ["kwic", "handle", "--sense", "1"],
        ["collocates", NASTY],
    ):
        ran = cli(*words)
        assert "[/b][red]\\x1b[31m" in ran.out + ran.err, words
        assert "\x1b" not in ran.out + ran.err
    assert cli("senses", "handle", "--format", "json").rows[0]["sense"] == NASTY


@pytest.mark.parametrize("cell", ["=1+1", "@x", "-a", "+1+1", "'=1", "\tx"])
def test_formulas_stay_text_in_csv(cli, db, cell):
    db.close()
    quoted = cell.replace("'", "''")
    [_, row] = csv.reader(
        cli("sql", f"SELECT '{quoted}', -1, '-1'", "--format", "csv").out.splitlines()
    )
    assert row == ["'" + cell, "-1", "-1"]
    assert unguarded(guarded(cell)) == cell


def test_concordances_align_wide_and_combining_characters(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    text = (
        "pay/VB x/NN\n"
        + "日本語/NN " * 30
        + "pay/VB x/NN\nq\u0301q\u0301/NN pay/VB "
        + "日本語/NN " * 30
    )
    cli("ingest", write("a.txt", text))
    lines = cli("kwic", "pay").out.splitlines()[1:4]
    assert len({cell_len(line[: line.index("pay")]) for line in lines}) == 1


@pytest.mark.parametrize(
    "command",
    ["collocates take", "cluster take buy spend", "senses meet", "sketch take", "sketch take --vs get", "kwic meet", "info",
     "trends meet --by year", "thesaurus show", "thesaurus fit pay", "thesaurus tree ship boat tax --together ship,tax", "sql FROM+pairs+LIMIT+3"],
)  # fmt: skip
def test_sixty_columns_are_enough(cli, speeches_copy, monkeypatch, command):
    monkeypatch.setenv("COLUMNS", "60")
    ran = cli(*(word.replace("+", " ") for word in command.split()))
    assert ran.status == 0, ran.err
    assert 0 < max(map(cell_len, ran.out.splitlines())) <= 60
    assert "…" not in ran.out


@pytest.mark.parametrize("output_format", ["table", "csv"])
def test_a_closed_pipe_ends_quietly(speeches_copy, output_format):
    words = [*COMMAND, "kwic", "take", "--limit", "0", "--format", output_format]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert b"\x1b" not in process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_errors_are_short_with_the_right_status(cli, speeches_copy):
    for words in (
        ["sql", "SELEC"],
        ["senses", "sail"],
        ["kwic", "take", "--where", "year >"],
        ["info", "--memory-limit", "lots"],
        ["segment", "absent.txt"],
    ):
        ran = cli(*words)
        assert (ran.status, ran.out) == (1, "")
        assert ran.err.count("\n") <= 2
    assert cli("collocates").status == cli("info", "--format", "xml").status == 2


def test_sql_from_a_file_or_standard_input(cli, db):
    db.close()
    assert cli(
        "sql", "--file", write("q.sql", "\ufeffSELECT 1 AS a;"), "--format", "json"
    ).rows == [{"a": 1}]
    assert cli("sql", "--format", "json", stdin="SELECT 'inf'::DOUBLE AS a, 1.5 AS a").rows == [
        {"a": None, "a_1": 1.5}
    ]
    assert cli("sql", "CREATE TABLE t AS FROM range(600)").status == 1
    assert cli("sql", "CREATE TABLE t AS FROM range(600); FROM t", "--write").status == 0
    assert len(cli("sql", "FROM t", "--format", "json").rows) == 600


def test_every_public_view_and_macro_has_a_comment(speeches):
    listed = wsddb.info(speeches)
    assert {
        "documents",
        "sentences",
        "tokens",
        "pairs",
        "pvn",
        "senses",
        "sense_tags",
        "word_classes",
        "class_arcs",
    } <= set(listed.column("name"))
    assert all(listed.column("comment"))


def test_results_become_relations(speeches):
    assert wsddb.collocates(speeches, "take").relation().max("frequency").fetchall() == [(210,)]


def test_help_imports_nothing_heavy():
    script = "import sys, wsddb.commands; print({'duckdb', 'numpy', 'rich'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_the_demo_runs_and_touches_only_its_own_database(cli):
    cli("ingest", write("a.txt", "Hello."))
    ran = cli("demo")
    assert ran.status == 0, ran.err
    assert "* rises" in ran.out
    assert cli("sql", "SELECT words FROM corpus", "--format", "json").rows == [{"words": 1}]
    assert "other texts" in cli("demo", "--db", "corpus.duckdb").err


def test_a_patterns_preview_is_shown_as_a_concordance(cli):
    cli("ingest", write("planted.txt", planted()))
    cli("induce", "handle")
    shown = cli("edit", "label", "handle", "fee", "--pattern", "object=tax", "--preview")
    assert (shown.status, "handle the tax" in shown.out) == (0, True)
