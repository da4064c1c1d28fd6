import numpy as np
import pytest
from helpers import TOPICS, add, planted, query, write
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr
from sklearn import metrics as reference
from test_thesaurus import NAVY, SCHOOL

import wsddb
from wsddb.corpus.features import HOLDS_A_LEMMA
from wsddb.encoders.corpus import training
from wsddb.evaluation import metrics
from wsddb.methods.context import agreement

ANCHORS = {"food": "eat", "music": "sing", "money": "pay"}


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 4)), min_size=2, max_size=30))
def test_metrics_agree_with_scikit_learn(labels):
    gold, found = np.array(labels).T
    table = agreement.contingency(gold, found)
    assert agreement.adjusted_rand(table) == pytest.approx(
        reference.adjusted_rand_score(gold, found)
    )
    assert metrics.v_measure(table) == pytest.approx(
        reference.v_measure_score(gold, found), abs=1e-9
    )
    (_, extra), (missed, both) = reference.pair_confusion_matrix(gold, found)
    assert metrics.paired_f(table) == pytest.approx(
        2 * both / (2 * both + extra + missed) if both + extra + missed else 1
    )
    if len(set(gold)) > 1 < len(set(found)):
        assert metrics.spearman(gold, found) == pytest.approx(
            spearmanr(gold, found).statistic, abs=1e-9
        )


def test_worked_examples():
    # Precision (2/3 + 2/3 + 1/3 + 1) / 4 and recall (1 + 1 + 1/2 + 1/2) / 4.
    assert metrics.b_cubed(agreement.contingency([0, 0, 1, 1], [0, 0, 0, 1])) == pytest.approx(
        12 / 17
    )
    # Of the six pairs two sentences apart, two straddle only one of the boundaries.
    assert metrics.pk([0, 4], [0, 5], 8) == pytest.approx(2 / 6)
    gold = np.arange(40) // 30
    assert metrics.mapped_accuracy(gold, 1 - gold) == 1
    assert metrics.mapped_accuracy(gold, np.arange(40)) == 0.75
    assert metrics.mean_with_interval([0, 1] * 200) == pytest.approx((0.5, 0.451, 0.549), abs=0.008)


@pytest.fixture
def toy(db):
    add(db, planted())
    return db


@pytest.fixture
def gold():
    return [
        {
            "verb": "handle",
            "anchors": "eat sing pay",
            "sense": ANCHORS[topic],
            "sentence": f"We handle the {a} with {b}.",
        }
        for topic, nouns in TOPICS.items()
        for a in nouns[: 4 if topic == "food" else 2]
        for b in nouns[4:]
    ]


def totals(result, measure="accuracy"):
    return {row["method"]: row[measure] for row in result if row["verb"] == "(all)"}


def test_senses_are_scored_beside_their_baselines(toy, gold):
    found = totals(wsddb.evaluate_senses(toy, gold, min_mi=1))
    assert (found["random"], found["most frequent"]) == pytest.approx((1 / 3, 1 / 2))
    assert found["context"] == found["pvn"] == found["pvn within table"] == 1
    assert query(toy, "FROM senses") == []
    gold[0]["sense"] = "pay"
    errors = wsddb.evaluate_senses(toy, gold, methods=["context"], errors=True)
    assert [row[:5] for row in errors.rows] == [
        ("handle", "context", "pay", "eat", gold[0]["sentence"])
    ]


def test_lines_that_teach_are_not_tested(toy, gold):
    assert set(
        totals(
            wsddb.evaluate_senses(toy, gold, labels=[0, 5], methods=["context"]), "lines"
        ).values()
    ) == {32 - 15}
    wsddb.cluster(toy, "handle", ["eat", "sing", "pay"], min_mi=1)
    wsddb.label(toy, table=gold[:2])
    own = wsddb.evaluate_senses(toy, [row | {"anchors": ""} for row in gold], methods=["context"])
    assert totals(own, "lines")["context"] == 30


def test_a_withheld_anchors_lines_become_residue(toy, gold):
    withheld, kept = wsddb.evaluate_senses(toy, gold, withhold=True)
    assert withheld["residue"] > 0.9
    assert kept["residue"] < 0.1


def test_induction_is_scored_beside_its_baselines(toy, gold):
    found = totals(wsddb.evaluate_induction(toy, gold), "adjusted_rand")
    assert (found["induced"], found["one cluster"]) == (1, 0)
    assert abs(found["random"]) < 0.2


def test_pseudowords_are_told_apart_without_a_leak(toy, monkeypatch):
    add(toy, "We/PRP eat/VBP and/CC cook/VBP and/CC sing/VBP\n" * 50, "more.txt")
    hidden = [row[0] for row in query(toy, "FROM _store.lemmas WHERE lemma IN ('eat', 'sing')")]
    trained, train = [], training.train

    def spy(verbs, features, *rest):
        trained.append((verbs, features.copy()))
        return train(verbs, features, *rest)

    monkeypatch.setattr(training, "train", spy)
    found = totals(wsddb.evaluate_pseudowords(toy, ["eat:cook+sing:hum"], min_mi=1))
    assert min(found["context"], found["pvn"]) > 0.85
    [(verbs, features)] = trained
    assert not np.isin(verbs, hidden).any()
    assert not np.isin(features[:, HOLDS_A_LEMMA], hidden).any()


def test_every_report_prints(cli, speeches_copy):
    similar = write(
        "s.txt", "ship\tvessel\t9\ntax\tduty\t8\nship\ttax\t1\nwar\tschool\t0.5\nqwerty\tship\t3\n"
    )
    fits = write(
        "f.csv", "verb;noun;rating\nbuild;ship;9,5\nbuild;duty;1\npay;debt;9\npay;ocean;0\n"
    )
    topics = write("t.ref", f"{NAVY} ========== {SCHOOL}".replace(". ", ".\n").replace("= ", "=\n"))
    [row, *_] = cli("evaluate", "similarity", similar, "--format", "json").rows
    assert row["coverage"] == 0.8
    assert row["spearman"] >= 0.6
    assert cli("evaluate", "preference", fits, "--format", "json").rows[0]["spearman"] >= 0.6
    assert cli("evaluate", "segmentation", topics, "--format", "json").rows[0]["pk"] == 0
    unseen = {
        row["method"]: row["accuracy"]
        for row in cli("evaluate", "preference", "--format", "json").rows
    }
    assert unseen["thesaurus"] > 0.6 > unseen["P(noun | verb)"] == 0.5
    assert "buy:purchase" in cli("evaluate", "pseudowords", "--method", "pvn").out
