import os
import signal
from importlib.util import find_spec
from pathlib import Path

import pytest
from distributed import Client, LocalCluster
from helpers import column, conllu, contents, planted, query, write

import wsddb
from wsddb.ingest.formats import parts
from wsddb.ingest.storing import writer


@pytest.fixture(scope="module")
def cluster():
    with LocalCluster(
        host="127.0.0.1",
        n_workers=2,
        threads_per_worker=1,
        dashboard_address=None,
        worker_dashboard_address=None,
        scheduler_kwargs={"dashboard": False},
    ) as started:
        yield started


@pytest.fixture
def expected(monkeypatch):
    monkeypatch.setattr(parts, "PART_BYTES", 20_000)
    for number in range(12):
        write(f"texts/{number}.txt", f"Document {number} pays the tax. We owe rent.\n" * 600)
    write("texts/a.txt", planted())
    write("texts/b.conllu", conllu("# newdoc id = b", "# year = 1990", "1 Go go VERB _ 0 root"))
    write("texts/empty.txt", "")
    with wsddb.connect("local.duckdb", threads=1) as local:
        wsddb.ingest(local, "texts")
        return state(local)


def state(db):
    return contents(db), query(db, "FROM documents ORDER BY 1")


def test_the_result_equals_a_local_ingest_even_when_a_worker_is_killed(
    db, cluster, expected, monkeypatch
):
    with Client(cluster, set_as_default=False) as client:
        victims = list(client.run(os.getpid).values())[:1]
    submit = Client.submit

    def submit_then_kill(*given, **options):
        future = submit(*given, **options)
        if victims and list(Path("shared").glob("*.parquet")):
            os.kill(victims.pop(), signal.SIGKILL)
        return future

    monkeypatch.setattr(Client, "submit", submit_then_kill)
    wsddb.ingest(db, "texts", scheduler=cluster.scheduler_address, work_folder="shared")
    assert not victims
    assert state(db) == expected
    assert not Path("shared").exists()


def test_an_interrupted_run_resumes(db, cluster, expected, monkeypatch):
    def interrupt(sql):
        if "store_sentences" in sql:
            raise KeyboardInterrupt

    db.trace = interrupt
    with pytest.raises(KeyboardInterrupt):
        wsddb.ingest(db, "texts", scheduler=cluster.scheduler_address)
    assert column(db, "SELECT count(*) FROM documents") == [0]
    finished = sorted(Path("corpus.duckdb.work").iterdir())
    assert len(finished) > 10
    finished[0].unlink()

    submitted, submit, db.trace = [], Client.submit, None
    monkeypatch.setattr(
        Client, "submit", lambda *a, **k: submitted.append(a[-1]) or submit(*a, **k)
    )
    wsddb.ingest(db, "texts", scheduler=cluster.scheduler_address)
    assert submitted == [finished[0].absolute()]
    assert state(db) == expected


def test_a_workers_error_names_the_file_and_line(db, cluster):
    with pytest.raises(wsddb.UserError, match=r"bad.conllu, line 2"):
        wsddb.ingest(
            db, write("bad.conllu", "# text\n1 no tabs\n"), scheduler=cluster.scheduler_address
        )


@pytest.mark.parametrize("window", [{}, {"window": 2, "window_side": "before"}])
def test_the_workers_counts_join_those_of_earlier_and_replaced_files(cluster, window, monkeypatch):
    monkeypatch.setattr(writer, "FLUSH_TOKENS", 1)
    states = []
    for scheduler in None, cluster.scheduler_address:
        queries = []
        with wsddb.connect(f"{len(states)}.duckdb") as db:
            wsddb.ingest(db, [write("a.txt", planted(1)), write("b.txt", planted(2))])
            db.trace = queries.append
            files = [write("b.txt", planted(3)), write("c.txt", "The rent rose. Pay the rent.")]
            wsddb.ingest(db, files, scheduler=scheduler, **window)
            states.append(state(db))
    assert states[0] == states[1]
    assert sum("tallied_pairs" in text for text in queries) == 2


@pytest.mark.skipif(not find_spec("en_core_web_sm"), reason="en_core_web_sm is not installed")
def test_spacy_on_the_workers_gives_the_arcs_that_it_gives_here(cluster):
    text = write("a.txt", "She gave up the old house. He left.\nthe tax was paid by them\n")
    states = []
    for scheduler in None, cluster.scheduler_address:
        with wsddb.connect(f"{len(states)}.duckdb") as db:
            wsddb.ingest(db, text, tagger="spacy:en_core_web_sm", lines=True, scheduler=scheduler)
            states.append(state(db))
    assert states[0] == states[1]
    arcs = {(form, head) for _, form, *_, head, _ in states[1][0][0]}
    assert {("house", 2), ("He", 9), ("tax", 4)} <= arcs
