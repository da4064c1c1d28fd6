"""Senses by the neural encoder, through the commands and on planted vectors."""

import importlib.util
import json
import shutil

import numpy as np
import pytest
from helpers import add, column, query
from test_neural import available

import wsddb
from wsddb.arrays import unit
from wsddb.corpus.headwords import Headword
from wsddb.encoders import choosing
from wsddb.encoders.neural.encoder import NeuralEncoder
from wsddb.errors import UserError
from wsddb.lexicon.entry import Entry, Group, Sense
from wsddb.lexicon.saving import save
from wsddb.methods.context import tuning
from wsddb.methods.context.neural import grouping

WHO = ["She", "He", "My brother", "The old man", "Our neighbour", "A stranger"]
LINES = {
    "money": [
        "{} paid the cheque into the bank on Monday.",
        "{} borrowed the money from a bank.",
        "{} says that the bank charges too much interest.",
        "{} has a mortgage with a large bank.",
    ],
    "river": [
        "{} sat on the muddy bank and watched the river.",
        "{} swam to the far bank of the stream.",
        "{} was fishing from the grassy bank.",
    ],
    "kill": ["{} was found guilty of murder.", "{} witnessed the murder of a king."],
    "shoot": ["{} fired the rifle at the target.", "{} fired two shots into the air."],
    "dismiss": ["{} fired the lazy clerk for stealing."],
    "jog": ["{} ran across the field to the gate.", "{} runs five miles in the park."],
    "manage": ["{} runs a small hotel in town.", "{} ran the company for years."],
    "meet": ["{} ran into serious trouble with the law."],
    "other": ["{} shot a deer.", "{} dismissed the cook.", "{} works at the World Bank."],
}
TOPIC = {line.format(who): topic for topic, own in LINES.items() for line in own for who in WHO}


@pytest.fixture(autouse=True)
def by_default(monkeypatch):
    monkeypatch.delenv("WSDDB_ENCODER")


@pytest.fixture(scope="module")
def small_file(tmp_path_factory):
    available("neural")
    folder = tmp_path_factory.mktemp("neural")
    with wsddb.connect(folder / "small.duckdb") as db:
        add(db, "\n\n".join(TOPIC), folder / "text.txt")
        wsddb.induce(db, ["bank", "murder", "run"], encoder="neural")
    return folder / "small.duckdb"


@pytest.fixture
def small(small_file, tmp_path):
    with wsddb.connect(shutil.copy(small_file, tmp_path / "corpus.duckdb")) as db:
        yield db


@pytest.fixture
def read(monkeypatch):
    """The texts that the model is given."""
    texts, encode = [], NeuralEncoder.encode

    def counting(self, given, *rest, **options):
        texts.extend(given)
        return encode(self, given, *rest, **options)

    monkeypatch.setattr(NeuralEncoder, "encode", counting)
    return texts


def senses_by_topic(db, word):
    found, senses = {}, wsddb.senses_of(db, word)
    names = dict(zip(senses.column("sense_id"), senses.column("sense"), strict=True))
    broad = {row["sense"]: names[row["parent_id"] or row["sense_id"]] for row in senses}
    for text, sense in query(
        db,
        f"SELECT text, sense FROM sense_tags JOIN sentences USING (sentence_id) WHERE word = '{word}'",
    ):
        found.setdefault(TOPIC[text], set()).add(broad[sense])
    return found


def test_a_few_dozen_uses_give_named_senses_and_names_are_left_out(small):
    found = senses_by_topic(small, "bank")
    assert found.keys() == {"money", "river"}
    [money], [river] = found["money"], found["river"]
    assert "financ" in money and ("slope" in river or "river" in river)
    assert "muddy" in wsddb.senses_of(small, "bank")[-1]["modifiers"]


def test_one_meaning_is_one_sense_and_a_phrase_is_listed(small):
    assert wsddb.senses_of(small, "murder").column("sense") == ["murder"]
    found = senses_by_topic(small, "run")
    assert found["meet"] == {"run into"} and not found["jog"] & found["manage"]


def test_new_sentences_and_their_reasons(small):
    rows = wsddb.disambiguate(
        small, "The bank refused the loan. Reeds line the bank.", explain=True
    )
    assert rows.column("sense") == wsddb.senses_of(small, "bank").column("sense")
    assert any(word in rows[0]["reason"] for word in ("loan", "refused"))


def test_vectors_outlive_an_ingest_and_go_with_their_sentences(small, read):
    count = "SELECT count(*) FROM _store.use_vectors"
    [before] = column(small, count)
    add(small, "The bank went bankrupt.", "more.txt")
    assert sum(wsddb.senses_of(small, "bank").column("frequency")) == 43
    assert read == ["The bank went bankrupt."] and column(small, count) == [before + 1]
    wsddb.remove(small, ["more.txt"])
    assert column(small, count) == [before]


def test_anchors_give_true_shares_and_a_missing_sense_gets_no_lines(small):
    wsddb.cluster(small, "fire", ["shoot", "dismiss"], min_count=1, min_mi=0)
    assert wsddb.senses_of(small, "fire").column("frequency") == [12, 6, 0]
    pottery = ["The potter fired the vases in a kiln.", "These tiles are fired at high heat."]
    wsddb.label(small, table=[{"verb": "fire", "sense": "bake", "sentence": s} for s in pottery])
    assert wsddb.senses_of(small, "fire").column("frequency") == [12, 6, 0, 0]
    assert (
        wsddb.disambiguate(small, "The potter fired the bowls in her kiln.")[0]["sense"] == "bake"
    )


def test_labels_that_agree_leave_clear_lines_clear(small):
    median = "SELECT median(confidence) FROM sense_tags WHERE word = 'bank' AND NOT labelled"
    [before] = column(small, median)
    lines = wsddb.sql(
        small,
        "SELECT word, pos, sense, text AS sentence FROM sense_tags JOIN sentences USING (sentence_id) WHERE word = 'bank'",
    )
    wsddb.label(small, table=list(lines)[::4])
    wsddb.tag(small)
    assert column(small, median)[0] > before - 0.01 > 0.9


def test_the_fast_classifier_takes_clear_cases_until_exact(small, monkeypatch):
    exact = senses_by_topic(small, "bank")
    small.connection.execute("DELETE FROM _store.use_vectors")
    monkeypatch.setattr(tuning, "ADAPTED", tuning.replace(tuning.ADAPTED, sample_size=20))
    add(small, "Nothing of note.", "more.txt")
    wsddb.remove(small, ["more.txt"])
    assert wsddb.tag(small, ["bank"])[0]["by_classifier"] > 5
    deciders = "SELECT DISTINCT decided_by FROM sense_tags WHERE word = 'bank' ORDER BY ALL"
    assert column(small, deciders) == ["classifier", "encoder"]
    assert senses_by_topic(small, "bank") == exact
    wsddb.tag(small, ["bank"], exact=True)
    assert column(small, deciders) == ["encoder"]


def test_senses_that_have_only_definitions(small):
    definitions = ["a seat for several people", "a firm that lends money", "land beside a river"]
    glosses = [{"words": ["bank"], "definition": own, "examples": []} for own in definitions]
    senses = [Sense(-n, name) for n, name in enumerate(["seat", "money", "river"], 1)]
    groups = [
        Group(own.id, own.id, gloss=json.dumps(g)) for own, g in zip(senses, glosses, strict=True)
    ]
    entry = Entry(
        Headword("bank", "NOUN"), "dictionary", senses, groups, settings={"encoder": "neural"}
    )
    with small.transaction():
        save(small, [entry], "test")
    wsddb.tag(small)
    assert senses_by_topic(small, "bank") == {"money": {"money"}, "river": {"river"}}


def test_induction_from_the_golds_own_sentences(db):
    available("neural")
    gold = [
        {"word": "bank", "pos": "NOUN", "sense": topic, "sentence": text}
        for text, topic in TOPIC.items()
        if topic in ("money", "river")
    ]
    rows = {row["method"]: row for row in wsddb.evaluate_induction(db, gold, alone=True)}
    assert (rows["induced"]["adjusted_rand"], rows["one cluster"]["adjusted_rand"]) == (1, 0)


def test_pseudowords_are_refused_for_a_pretrained_encoder(db):
    with pytest.raises(UserError, match="would read the real verb"):
        wsddb.evaluate_pseudowords(db, encoder="neural")


def test_without_the_extra_the_corpus_encoder_serves_and_says_so(speeches, monkeypatch):
    monkeypatch.setattr(choosing, "find_spec", lambda name: name != "onnxruntime")
    for word, evidence in ("party.n", "modifiers"), ("hard.a", "modifies"), ("fully.r", "modifies"):
        found = wsddb.induce(speeches, word)
        assert "[neural]" in found.notes[-1] and found[0][evidence] and found[0]["examples"]
    assert column(speeches, "SELECT count(*) FROM _store.use_vectors") == [0]


def test_japanese_with_a_multilingual_model(db):
    if not importlib.util.find_spec("fugashi"):
        pytest.skip("needs the extra `ja`")
    model = available("google-bert/bert-base-multilingual-cased").model
    people = ["母", "兄", "先生", "友達", "医者", "社長"]
    body = [f"{who}は冷たい水で手を洗った。" for who in people] + [
        f"子どもは{who}の手を握った。" for who in people
    ]
    means = [f"{who}は問題を解決する良い手を考えた。" for who in people]
    add(db, "\n".join(body + means), language="ja")
    with pytest.raises(UserError, match="only English"):
        wsddb.induce(db, "手", encoder="neural")
    assert wsddb.induce(db, "手", encoder=model, senses=2).column("frequency") == [12, 6]
    rows = wsddb.disambiguate(db, "彼は石けんで手を洗う。交渉に勝つ良い手を探す。")
    assert rows.column("sense") == wsddb.senses_of(db, "手").column("sense")


@pytest.mark.parametrize("sizes", [[1], [2], [200], [150, 40, 10], [20, 20]])
def test_planted_senses_come_back_whole(sizes):
    chance = np.random.default_rng(0)
    planted = np.repeat(np.arange(len(sizes)), sizes)
    points = unit(np.eye(64)[planted] + 0.04 * chance.normal(size=(len(planted), 64)))
    everything, settings = np.arange(len(planted)), grouping.WITHOUT_MEANINGS
    for nodes in (
        grouping.group_uses(points, everything, [], points[:0], "medium", settings),
        grouping.exactly(points, points[:0], len(sizes), settings),
    ):
        assert sorted(planted[node.rows].tolist() for node in nodes) == [
            [n] * size for n, size in enumerate(sizes)
        ]
        assert not any(node.children for node in nodes)


def test_edits_of_nested_senses_outlive_another_induction_and_encoder(speeches):
    available("neural")
    before = wsddb.induce(speeches, "party.n")
    child = next(row for row in before if row["parent_id"])
    wsddb.rename_sense(speeches, "party", child["sense"], "mine")
    after = {row["sense"]: row for row in wsddb.induce(speeches, "party", seed=1)}
    assert after["mine"]["sense_id"] == child["sense_id"] and after["mine"]["parent_id"]
    assert 0.7 < after["mine"]["frequency"] / child["frequency"] < 1.4
    assert "mine" in wsddb.induce(speeches, "party", encoder="corpus").column("sense")


def test_senses_from_labels_alone_and_a_split(small):
    lines = {"gun": "The soldiers fired their guns.", "job": "The manager was fired on Friday."}
    wsddb.label(
        small, table=[{"verb": "fire", "sense": s, "sentence": t} for s, t in lines.items()]
    )
    assert senses_by_topic(small, "fire") == {"shoot": {"gun"}, "dismiss": {"job"}}
    assert wsddb.split_sense(small, "murder", "murder").column("frequency") == [6, 6]


def test_an_anchor_takes_its_nearest_meaning_though_no_dictionary_links_them(small):
    times = [f"{who} took three hours to finish the letter." for who in WHO]
    others = [f"{who} took the children to school." for who in WHO]
    add(small, "\n\n".join([*times, *others, "They spend money and carry bags."]), "take.txt")
    wsddb.cluster(small, "take", ["spend", "carry"], min_count=1, min_mi=0)
    assert [wsddb.disambiguate(small, own[0])[0]["sense"] for own in (times, others)] == [
        "spend",
        "carry",
    ]
