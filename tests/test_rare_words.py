"""The index of rare words gives what a scan gives, whatever happens to the corpus."""

import random
import subprocess
import sys

import pytest
from helpers import add, column, query

import wsddb
from wsddb.search import rare_words
from wsddb.search.matching import stretches

WORDS = [f"w{letter}" for letter in "abcdefghijkl"]


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    limits = {"RARE": 1, "LISTED": 1, "MOST_UNINDEXED": 25, "SLICE": 20, "MOST_LISTED": 5}
    for name, value in limits.items():
        monkeypatch.setattr(rare_words, name, value)
    monkeypatch.setattr(stretches, "READS_BEFORE_KEEPING", 1000)


def text(seed, size):
    chance, weights = random.Random(seed), [1 / rank**2 for rank in range(1, len(WORDS) + 1)]
    lines = ("/NN ".join(chance.choices(WORDS, weights, k=7)) + "/NN\n" for _ in range(size))
    return "".join(lines)


def indexed(db):
    return column(db, "SELECT last_indexed FROM _store.corpus")[0]


def check(db):
    for word in WORDS:
        places = f"SELECT sentence_id, position FROM tokens WHERE form = '{word}' ORDER BY ALL"
        if expected := [f"s{sentence}w{position}" for sentence, position in query(db, places)]:
            assert wsddb.kwic(db, word, limit=0).column("line") == expected
        assert wsddb.kwic(db, f'"{word}"', limit=0).column("line") == expected


def test_the_index_follows_the_corpus(db):
    add(db, text(0, 40), "a.txt")
    add(db, text(0, 10) + text(1, 10), "b.txt")
    wsddb.dedupe(db, remove=True)
    check(db)
    assert indexed(db) == 60
    wsddb.dedupe(db, restore=True)
    add(db, text(2, 10), "c.txt")
    check(db)
    assert indexed(db) == 60
    wsddb.remove(db, ["a.txt"])
    assert column(db, "SELECT min(sentence_id) FROM _store.rare_types")[0] > 40
    add(db, text(3, 30), "c.txt")
    check(db)
    assert indexed(db) == 100


def test_a_reader_does_without_the_index_and_a_command_builds_it_if_it_can(db, cli, monkeypatch):
    add(db, text(0, 60))
    db.close()
    with wsddb.connect(read_only=True) as reader:
        check(reader)
        expected = wsddb.kwic(reader, '"wd"').column("line")
    monkeypatch.setattr("wsddb.store.opening.PATIENCE", 0)
    holding = "import sys, duckdb; db = duckdb.connect('corpus.duckdb', read_only=True); print(flush=True); sys.stdin.read()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}

    def search():
        lines = [row["line"] for row in cli("kwic", '"wd"', "--format", "json").rows]
        with wsddb.connect(read_only=True) as reader:
            return lines, indexed(reader)

    with subprocess.Popen([sys.executable, "-c", holding], **pipes) as other:
        other.stdout.readline()
        assert search() == (expected, 0)
    assert search() == (expected, 60)
