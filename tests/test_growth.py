"""A little more text retrains nothing, and only it is tagged."""

import pytest
from helpers import add, column, planted, query

import wsddb

MORE = "They/PRP handle/VBP the/DT soup/NN with/IN bread/NN again/RB ./.\n"
TAGS = "SELECT sentence_id, sense, confidence FROM sense_tags WHERE NOT stale ORDER BY 1"


@pytest.fixture
def handled(db):
    add(db, planted())
    wsddb.induce(db, "handle", senses=3)
    return db


def work_of(db, question=lambda db: wsddb.senses_of(db, "handle")):
    """Which of the costly steps a question takes."""
    queries = []
    db.trace = queries.append
    question(db)
    db.trace = None
    steps = {"train": "models: add_vectors", "fit": "learning: store", "tag": "tagger: store"}
    return {step for step, name in steps.items() if any(f"{name}\n" in text for text in queries)}


def test_only_the_new_lines_are_tagged_and_as_disambiguate_would(handled):
    before = query(handled, TAGS)
    for number in range(3):
        add(handled, MORE * (number + 1), f"{number}.txt")
        assert query(handled, TAGS) == []
        assert work_of(handled) == set()
    *old, last = after = query(handled, TAGS)
    assert (old[:400], len(after)) == (before, 406)
    [decided] = wsddb.disambiguate(handled, "They handle the soup with bread again.")
    assert (decided["sense"], decided["confidence"]) == (last[1], pytest.approx(last[2], abs=0.02))
    counted = "SELECT sense, count(*), count(*) / 406 FROM sense_tags GROUP BY 1 ORDER BY 1"
    assert query(handled, "SELECT sense, frequency, share FROM senses ORDER BY 1") == query(
        handled, counted
    )
    assert work_of(handled, lambda db: wsddb.induce(db, "eat")) == {"fit", "tag"}


def test_growth_adds_up_until_the_word_is_learnt_again(handled):
    add(handled, MORE * 30, "first.txt")
    assert work_of(handled) == set()
    add(handled, MORE * 31, "second.txt")
    assert work_of(handled) == {"train", "fit", "tag"}
    assert len(query(handled, TAGS)) == 461


def test_much_text_without_the_word_or_any_removal_has_it_learnt_again(handled):
    add(handled, MORE.replace("handle", "eat") * 500, "much.txt")
    assert work_of(handled) == {"train", "fit", "tag"}
    add(handled, MORE, "little.txt")
    assert work_of(handled) == set()
    wsddb.remove(handled, ["little.txt"])
    assert work_of(handled) == {"train", "fit", "tag"}
    assert len(query(handled, TAGS)) == 400


def test_an_anchor_that_only_the_new_text_has_is_learnt(handled):
    add(handled, MORE.replace("handle", "stew") * 40, "stew.txt")
    wsddb.cluster(handled, "handle", ["stew", "pay"])
    assert {row["sense"] for row in wsddb.senses_of(handled, "handle")} >= {"stew", "pay"}


def test_a_label_finds_its_line_when_that_is_added(handled):
    sentence = "They handle the soup with bread again."
    wsddb.label(handled, table=[{"verb": "handle", "sense": "odd", "sentence": sentence}])
    assert "the corpus lacks" in " ".join(wsddb.senses_of(handled, "handle").notes)
    add(handled, MORE, "more.txt")
    found = wsddb.senses_of(handled, "handle")
    assert "the corpus lacks" not in " ".join(found.notes)
    assert column(handled, "SELECT sense FROM sense_tags WHERE labelled") == ["odd"]
    assert "again" in next(row["examples"][0] for row in found if row["sense"] == "odd")
