import random
from pathlib import Path

import pytest
from helpers import add, contents, query, sentences

import wsddb

FOOTER = "Please/UH pay/VB the/DT fee/NN to/TO read/VB more/JJR ./."


def story(seed, size=10):
    chance = random.Random(seed)
    return [
        " ".join(f"w{chance.randrange(500)}/{chance.choice(['NN', 'VB'])}" for _ in range(8))
        + " ./."
        for _ in range(size)
    ]


@pytest.fixture
def news(db):
    add(db, "\n".join([*story(1), FOOTER, "Yes/UH ./."]), "a.txt")
    add(db, "\n".join([*story(2), FOOTER, FOOTER, "Yes/UH ./."]), "b.txt")
    add(db, "\n".join([*story(1)[:9], *story(3, 1)]), "c.txt")
    add(db, "\n".join(story(4)), "d.txt")
    return db


def test_repeats_are_reported_and_left_alone(news):
    before = contents(news)
    assert wsddb.dedupe(news).rows == [
        ("document", "c.txt", 1, 80, 0.9, "a.txt"),
        ("sentence", "Please pay the fee to read more .", 2, 14, 1, "s11w1"),
    ]
    assert wsddb.dedupe(news, overlap=0.95, min_words=8).column("repeats") == [1] * 9
    assert contents(news) == before


def test_removal_counts_as_if_they_had_never_been_there_and_is_undone(news):
    before, lines = contents(news), wsddb.kwic(news, "fee").rows
    wsddb.dedupe(news, remove=True)
    with wsddb.connect("clean.duckdb") as clean:
        add(clean, "\n".join([*story(1), FOOTER, "Yes/UH ./.", *story(2), "Yes/UH ./.", *story(4)]))
        assert (contents(news), news.corpus.words) == (contents(clean), clean.corpus.words)
    assert not wsddb.dedupe(news)
    wsddb.ingest(news, ["a.txt", "b.txt", "c.txt"])
    wsddb.export(news, "all.conllu")
    assert Path("all.conllu").read_text("utf-8").count("\tfee\tfee") == 1
    assert wsddb.dedupe(news, restore=True).rows == [(12, 94)]
    assert (contents(news), wsddb.kwic(news, "fee").rows) == (before, lines)
    ids = query(news, "SELECT sentence_id FROM _store.sentences")
    assert ids == sorted(ids)


def test_a_removed_document_does_not_come_back(news, cli):
    news.close()
    assert "Took out 1 near-duplicate document and 2" in cli("dedupe", "--remove").out
    assert cli("remove", "b.txt").status == cli("dedupe", "--restore").status == 0
    with wsddb.connect("corpus.duckdb") as db:
        assert len(sentences(db)) == 32


def test_ingest_mentions_many_repeats(db):
    assert "dedupe" not in " ".join(add(db, "\n".join([*story(1), FOOTER, FOOTER]), "a.txt").notes)
    assert "About 29 sentences" in " ".join(add(db, "\n".join([FOOTER] * 30), "b.txt").notes)
