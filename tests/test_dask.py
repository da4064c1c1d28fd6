import os
import signal
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import pytest
from distributed import Client, LocalCluster
from helpers import add, column, conllu, contents, planted, query, write
from test_neural import available
from test_neural_senses import TOPIC

import wsddb
from wsddb.encoders.neural import caching
from wsddb.encoders.neural.encoder import NeuralEncoder
from wsddb.ingest.formats import parts
from wsddb.ingest.storing import writer
from wsddb.methods.context import tuning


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
    # Stored text is read only for the file that was replaced, and for a new window.
    assert sum("summing: types" in text for text in queries) == 1 + bool(window)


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


SENSE_TAGS = "SELECT word, sentence_id, position, sense, confidence FROM sense_tags ORDER BY ALL"
EVERY_VERB = {"all_verbs": True, "min_frequency": 10, "encoder": "neural"}


@pytest.fixture
def verbs(db, monkeypatch):
    """A corpus, and the tags that it gets with no cluster."""
    available("neural")
    monkeypatch.setattr(caching, "_AT_ONCE", 12)
    monkeypatch.setattr(tuning, "ADAPTED", replace(tuning.ADAPTED, sample_size=15))
    with wsddb.connect("local.duckdb") as local:
        for own in db, local:
            add(own, "\n\n".join(TOPIC))
        wsddb.induce(local, **EVERY_VERB)
        return query(local, SENSE_TAGS)


def test_workers_encode_what_would_be_encoded_here_even_when_one_is_killed(
    db, cluster, verbs, monkeypatch
):
    with Client(cluster, set_as_default=False) as client:
        client.wait_for_workers(2)
        victims = list(client.run(os.getpid).values())[:1]

    def kill_after_a_store(sql):
        if victims and "caching: store\n" in sql:
            os.kill(victims.pop(), signal.SIGKILL)

    db.trace = kill_after_a_store
    monkeypatch.delattr(NeuralEncoder, "run_batch")  # here, but not on the workers
    wsddb.induce(db, **EVERY_VERB, scheduler=cluster.scheduler_address)
    assert not victims
    assert query(db, SENSE_TAGS) == verbs
    assert sum(wsddb.tag(db).column("by_classifier")) > 0
    exact = wsddb.tag(db, exact=True, scheduler=cluster.scheduler_address)
    assert sum(exact.column("by_classifier")) == 0

    definitions = {"money": "a firm that keeps money", "river": "the land beside a river"}
    rows = [f"bank,NOUN,{name},{text}" for name, text in definitions.items()]
    wsddb.add_dictionary(db, write("small.csv", "\n".join(["word,pos,sense,definition", *rows])))
    wsddb.tag(db, dictionary="small", encoder="neural", scheduler=cluster.scheduler_address)
    tagged = query(db, "SELECT text, sense FROM dictionary_tags JOIN sentences USING (sentence_id)")
    assert {text: own for text, own in TOPIC.items() if own in definitions}.items() <= set(tagged)


@pytest.mark.parametrize("on_cluster", [False, True])
def test_an_interrupted_induce_encodes_no_use_twice(db, cluster, verbs, monkeypatch, on_cluster):
    texts, encode = [], NeuralEncoder.encode

    def encode_once_then_stop(self, given, spans, **options):
        if texts and stops:
            raise stops.pop()
        texts.extend(zip(given, spans, strict=True))
        return encode(self, given, spans, **options)

    stops, scheduler = [KeyboardInterrupt], cluster.scheduler_address if on_cluster else None
    monkeypatch.setattr(NeuralEncoder, "encode", encode_once_then_stop)
    with pytest.raises(KeyboardInterrupt):
        wsddb.induce(db, **EVERY_VERB, scheduler=scheduler)
    assert texts and not query(db, "FROM senses")
    wsddb.induce(db, **EVERY_VERB, scheduler=scheduler)
    assert len(texts) == len(set(texts))
    assert query(db, SENSE_TAGS) == verbs


def test_a_scheduler_that_does_not_answer_or_could_not_help_is_refused(db):
    add(db, planted())
    with pytest.raises(wsddb.UserError, match="needs no cluster"):
        wsddb.induce(db, "handle", scheduler="tcp://127.0.0.1:1")
    with pytest.raises(wsddb.UserError, match="No Dask scheduler answers"):
        wsddb.tag(db, scheduler="nonsense://")
