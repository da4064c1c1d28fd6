import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import duckdb
import pytest
from helpers import COMMAND, add, column, contents, planted, query, write

import wsddb

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


@pytest.fixture
def earlier():
    with wsddb.connect() as db:
        add(db, "We pay tax.", "old.txt")
        write("old.txt", planted(size=3000))
        return contents(db)


def now():
    with wsddb.connect(read_only=True) as db:
        return contents(db)


@posix_only
@pytest.mark.parametrize("stop", ["SIGKILL", "SIGINT"])
@pytest.mark.parametrize(
    "point", ["keyed", "store_sentences", "delete_documents", "documents_view"]
)
def test_an_ingest_that_is_stopped_changes_nothing(earlier, point, stop):
    write("about.csv", "file,year\nold.txt,1990\n")
    # The process signals itself on reaching a query, so the moment does not depend on timing.
    script = (
        "import os, signal, sys, wsddb\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"  # Background jobs ignore it.
        "db = wsddb.connect()\n"
        f"db.trace = lambda sql: ': {point}' in sql and os.kill(os.getpid(), signal.{stop})\n"
        "wsddb.ingest(db, 'old.txt', metadata='about.csv')"
    )
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert ended.returncode == -getattr(signal, stop)
    assert now() == earlier


@posix_only
@pytest.mark.parametrize("copies", [1, 12])
def test_a_full_disk_changes_nothing(earlier, copies):
    import resource

    write("old.txt", planted(size=3000) * copies)

    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    ended = subprocess.run(
        [*COMMAND, "ingest", "old.txt"], preexec_fn=limit_files, capture_output=True, text=True
    )
    assert (ended.returncode, ended.stderr.count("\n")) == (1, 1), ended.stderr
    assert "nothing changed" in ended.stderr
    assert now() == earlier


def test_readers_share_and_a_writer_is_told_plainly(earlier):
    with wsddb.connect(read_only=True):
        assert subprocess.run([*COMMAND, "collocates", "pay"], capture_output=True).returncode == 0
        refused = subprocess.run([*COMMAND, "ingest", "old.txt"], capture_output=True, text=True)
    assert refused.returncode == 1
    assert "in use by another program" in refused.stderr
    assert f"process {os.getpid()}" in refused.stderr


def test_a_database_keeps_its_lock_whatever_else_this_process_opens(db):
    add(db, "Hello.")
    wsddb.ingest(db, ".")
    wsddb.connect(db.path).close()
    assert b"in use" in subprocess.run([*COMMAND, "info"], capture_output=True).stderr


def test_reading_or_failing_creates_no_database(cli):
    ran = cli("collocates", "take")
    assert ran.status == 1
    assert "wsddb ingest" in ran.err
    assert cli("induce", "take").status == cli("ingest", "missing.txt").status == 1
    assert not list(Path().iterdir())


@pytest.mark.parametrize("kind", ["text", "duckdb", "newer"])
def test_a_file_that_is_not_ours_is_refused_untouched(cli, kind):
    path = Path("other.csv" if kind == "text" else "other.duckdb")
    if kind == "text":
        path.write_text("a,b\n1,2\n")
    elif kind == "duckdb":
        with duckdb.connect(path) as other:
            other.execute("CREATE TABLE mine AS SELECT 1")
    else:
        with wsddb.connect(path) as other:
            other.connection.execute("UPDATE _store.corpus SET schema_version = 999")
    before = path.read_bytes()
    ran = cli("ingest", write("a.txt", "Hello."), "--db", path)
    assert ran.status == 1
    assert ("newer wsddb" if kind == "newer" else "not a wsddb database") in ran.err
    assert path.read_bytes() == before


def test_the_file_is_in_the_storage_format_of_duckdb_1_4(speeches):
    [tags] = column(speeches, "SELECT tags FROM duckdb_databases() WHERE database_name = 'corpus'")
    assert tags["storage_version"].startswith("v1.4")


def test_work_past_the_memory_limit_spills_to_disk():
    with wsddb.connect(threads=1, memory_limit="60MB") as db:
        db.connection.execute(
            "CREATE TEMP TABLE big AS SELECT hash(i) AS h FROM range(12000000) AS t(i)"
        )
        assert (db.threads, Path("corpus.duckdb.tmp").is_dir()) == (1, True)


def test_sql_writes_only_when_told_to(db):
    with pytest.raises(wsddb.UserError, match="--write"):
        wsddb.sql(db, "CREATE TABLE mine AS SELECT 1")
    with pytest.raises(wsddb.UserError, match="nothing"):
        wsddb.sql(db, "CREATE TABLE mine AS SELECT 1; FROM nothing", write=True)
    wsddb.sql(db, "CREATE TABLE mine AS SELECT 2", write=True)
    assert query(db, "FROM mine") == [(2,)]


def test_a_project_folder_can_move(db):
    with wsddb.connect(write("project/texts/a.txt", "We pay tax.").parent.parent / "c.db") as moved:
        wsddb.ingest(moved, "project/texts")
    shutil.move("project", "elsewhere")
    with wsddb.connect("elsewhere/c.db") as moved:
        add(moved, "We pay rent.", "elsewhere/texts/a.txt")
        assert column(moved, "SELECT collocate FROM pairs") == ["rent"]


def test_no_output_is_written_over_a_database(cli):
    cli("ingest", write("a.txt", "We pay tax."), "--db", "my.db")
    other = shutil.copy("my.db", "other.csv")
    for target in "my.db", other, "my.db.wal":
        ran = cli("sample", "pay", "--db", "my.db", "-o", target, "--overwrite")
        assert (ran.status, "database" in ran.err) == (1, True)
    assert Path(other).read_bytes() == Path("my.db").read_bytes()


@pytest.mark.parametrize("block", range(4))
def test_a_damaged_file_gets_a_short_error(cli, block):
    cli("ingest", write("a.txt", planted()))
    with open("corpus.duckdb", "r+b") as file:
        file.seek(3 * 4096 + block * 262144)
        file.write(bytes(262144))
    ran = cli("export", "all.csv")
    assert ran.status == 0 or (ran.err.count("\n"), "damaged" in ran.err) == (1, True)


def test_a_command_waits_for_a_program_that_soon_lets_go(earlier):
    with wsddb.connect():
        waiting = subprocess.Popen([*COMMAND, "info"], stdout=subprocess.DEVNULL)
        time.sleep(1.5)
    assert waiting.wait() == 0
