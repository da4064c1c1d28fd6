"""What a release wrote opens whole. `released/make_fixture.py` made the files, with that release."""

import hashlib
import json
import lzma
import os
import signal
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from helpers import TOPICS, add, planted, query, write

import wsddb
from wsddb.store import migration

RELEASED = Path(__file__).with_name("released")
SEEN = json.loads(lzma.decompress((RELEASED / "schema6_seen.json.xz").read_bytes()))
FROZEN = {
    "006_first_release.sql": "60904b961487e7f301ab22e4ffa43f9cd095087aeb076fc0165943c0d6953265"
}


@pytest.fixture
def old():
    return write("corpus.duckdb", lzma.decompress((RELEASED / "schema6.duckdb.xz").read_bytes()))


def plain(rows):
    return json.loads(json.dumps(rows))


def state(db):
    return plain(
        {
            "senses": query(db, "SELECT verb, sense, method, anchors FROM senses"),
            "labels": query(
                db, "SELECT verb, sense, sentence, start, pattern FROM labels ORDER BY ALL"
            ),
        }
    )


def senses_with(db, noun):
    found = wsddb.kwic(db, "handle", relation="object", collocate=noun, limit=0)
    return set(found.column("sense"))


def check_meanings(db):
    assert senses_with(db, "hymn") == senses_with(db, "soup") == {"fun"}
    assert senses_with(db, "cake") == {"baking"}
    money = set().union(*(senses_with(db, noun) for noun in TOPICS["money"]))
    assert money == {"money", "handle tax/bill with", "odd"}


def test_released_migrations_never_change():
    scripts = {path.name: path.read_text("utf-8") for path in migration.migrations().values()}
    assert {name: hashlib.sha256(scripts[name].encode()).hexdigest() for name in FROZEN} == FROZEN


def test_every_view_has_the_same_rows_even_for_a_reader(old):
    with wsddb.connect(read_only=True) as db:
        for name, seen in SEEN["views"].items():
            rows = plain(wsddb.sql(db, f"FROM {name}").rows)
            assert wsddb.sql(db, f"FROM {name}").columns[: len(seen["columns"])] == seen["columns"]
            found = sorted(json.dumps(row[: len(seen["columns"])]) for row in rows)
            assert found == sorted(map(json.dumps, seen["rows"])), name
        assert [row[:4] for row in plain(wsddb.history(db).rows)] == SEEN["history"]


def test_the_upgraded_file_has_the_tables_of_a_new_one(old):
    listed = """SELECT schema_name, table_name, column_name, data_type, is_nullable FROM duckdb_columns()
        WHERE database_name = current_database() AND NOT internal ORDER BY ALL"""
    with wsddb.connect() as upgraded, wsddb.connect("new.duckdb") as new:
        assert query(upgraded, listed) == query(new, listed)


def test_undo_walks_back_through_the_old_history(old):
    with wsddb.connect() as db:
        for seen in reversed(SEEN["states"]):
            assert state(db) == seen
            if "food" in wsddb.senses_of(db, "handle").column("sense"):
                assert senses_with(db, "soup") == {"food"}
            wsddb.undo(db)
        assert query(db, "FROM senses") == []


def test_old_senses_keep_their_meanings_in_a_changed_corpus_and_a_new_induction(old):
    with wsddb.connect() as db:
        add(db, planted(seed=1, size=60), "more.txt")
        check_meanings(db)
        wsddb.induce(db, "handle", seed=2)
        check_meanings(db)
        assert wsddb.similar(db, "soup")[0]["word"] in TOPICS["food"]


def test_an_old_export_imports(db):
    wsddb.import_inventories(db, RELEASED / "schema6.json")
    assert state(db) == SEEN["states"][-1]
    wsddb.export(db, "again.json")
    with wsddb.connect("other.duckdb") as other:
        add(other, planted(seed=4, size=150))
        wsddb.import_inventories(other, "again.json")
        check_meanings(other)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_an_upgrade_that_is_killed_changes_nothing(old):
    script = (
        "import os, signal, wsddb\n"
        "from wsddb.store.database import Database\n"
        "run = Database.run\n"
        "def dying(db, query, **values):\n"
        "    if query.name.endswith(': record'): os.kill(os.getpid(), signal.SIGKILL)\n"
        "    return run(db, query, **values)\n"
        "Database.run = dying\n"
        "wsddb.connect(read_only=True)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == -signal.SIGKILL
    with duckdb.connect(old, read_only=True) as raw:
        assert raw.sql("SELECT schema_version FROM _store.corpus").fetchall() == [(6,)]
        assert len(raw.sql("FROM senses").fetchall()) == len(SEEN["views"]["senses"]["rows"])
    with wsddb.connect() as db:
        assert state(db) == SEEN["states"][-1]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_a_file_that_cannot_be_written_says_so(old):
    before = old.read_bytes()
    old.chmod(0o444)
    # Root may write anything, unless it gives up that power.
    prefix = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    script = "from wsddb.commands import main; main()"
    ended = subprocess.run(
        [*prefix, sys.executable, "-c", script, "info"], capture_output=True, text=True
    )
    assert ended.returncode == 1
    assert "upgrade" in ended.stderr and "cannot be written" in ended.stderr
    assert old.read_bytes() == before


def test_changed_logic_is_installed_and_the_users_own_views_stay(db, monkeypatch):
    add(db, "We pay tax.")
    wsddb.sql(
        db,
        "CREATE VIEW mine AS FROM pairs; CREATE OR REPLACE MACRO mi(a, b, c, d) AS 99",
        write=True,
    )
    db.close()
    monkeypatch.setattr(migration, "logic_digest", lambda: 1)
    with wsddb.connect(read_only=True) as again:
        assert query(again, "SELECT collocate, mi < 99 FROM mine") == [("tax", True)]


def test_no_two_migrations_share_a_version():
    scripts = migration.migrations()
    assert len(scripts) == len(list(scripts[6].parent.glob("*.sql")))
