"""Fukumoto and Tsujii's method."""

import math

import numpy as np
import pytest
from helpers import add, column, query, write
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import wsddb
from wsddb.methods.pvn.clustering import overlapping_clusters
from wsddb.methods.pvn.deviation import Scale, deviation, fit_scale, lump, split
from wsddb.methods.pvn.vectors import distances

# The paper's Table 1: f(n), f(v, n), Mu(v, n) and Mu(v_i, n). It prints the last two the wrong way
# round for `note` and `part`.
TABLE_1 = {
    "buy": {
        "columbia": (418, 5, 3.543, 7.330), "equity": (510, 6, 3.519, 7.306),
        "lot": (610, 8, 3.676, 7.463), "note": (936, 14, 3.866, 7.653),
        "option": (640, 7, 3.414, 7.201), "order": (1004, 9, 3.127, 6.914),
        "part": (1664, 27, 3.983, 7.770), "property": (505, 7, 3.756, 7.543),
        "stake": (1081, 28, 4.658, 8.445), "thrift": (494, 9, 4.150, 7.937),
    },
    "spend": {
        "hour": (443, 9, 4.307, 7.759), "lot": (610, 8, 3.676, 7.127),
        "minute": (197, 5, 4.628, 8.080), "money": (1569, 19, 3.561, 7.012),
        "month": (3546, 39, 3.422, 6.874), "time": (2866, 45, 3.936, 7.387),
        "week": (2647, 26, 3.259, 6.710),
    },
    "obtain": {"drug": (1164, 11, 3.203, 9.374), "loan": (1369, 12, 3.095, 9.265)},
    "residue": {"account": (375, 33, 6.422, 6.704), "action": (560, 52, 6.500, 6.782)},
}  # fmt: skip
SENSE_FREQUENCIES = {"buy": 214, "spend": 270, "obtain": 41, "residue": 2429}
WORDS, TAKE, RESIDUE_PAIRS = 2_878_688, 2954, 1356


def table_1_corpus():
    nouns = {noun: row[:2] for rows in TABLE_1.values() for noun, row in rows.items()}
    nouns["other"] = (2000, RESIDUE_PAIRS - 33 - 52)
    lines = []
    for noun, (frequency, with_take) in nouns.items():
        anchors = [a for a in ("buy", "spend", "obtain") if noun in TABLE_1[a]]
        lines += [f"take/VB {noun}/NN"] * with_take + [f"{a}/VB {noun}/NN" for a in anchors] * 20
        lines += [f"{noun}/NN"] * (frequency - with_take - 20 * len(anchors))
    lines += ["take/VB"] * (TAKE - sum(pair for _, pair in nouns.values()))
    rest = WORDS - sum(line.count("/") for line in lines)
    return "\n".join([*lines, *["a/DT " * 100] * (rest // 100), "a/DT " * (rest % 100)])


def test_table_1(cli):
    assert cli("ingest", write("wsj.txt", table_1_corpus())).status == 0
    rows = cli("cluster", "take", "spend", "buy", "obtain", "--format", "json").rows
    found = {(row["sense"], row["noun"]): row for row in rows if row["noun"] != "other"}
    assert set(found) == {(sense, noun) for sense, own in TABLE_1.items() for noun in own}
    for (sense, noun), row in found.items():
        frequency, pair, mi, sense_mi = TABLE_1[sense][noun]
        assert (row["noun_frequency"], row["pair_frequency"]) == (frequency, pair)
        assert row["mi"] == pytest.approx(mi, abs=0.001)
        # The paper truncates each sense's frequency before going on.
        assert row["sense_frequency"] == pytest.approx(SENSE_FREQUENCIES[sense], abs=1.5)
        truncation = math.log2(row["sense_frequency"] / SENSE_FREQUENCIES[sense])
        assert row["sense_mi"] + truncation == pytest.approx(sense_mi, abs=0.001)
    coke = "Coke has typically taken a minority stake in such ventures."
    for sentence, expected in {coke: ("buy", "stake"), "It took a lot.": ("buy", "lot")}.items():
        [row] = cli("disambiguate", sentence, "--method", "pvn", "--format", "json").rows
        assert (row["sense"], row["noun"], row["step"]) == (*expected, 1)
    assert "split take" in cli("cluster", "take", "spend", "buy", "obtain").out


def vectors(rows):
    return arrays(float, (rows, 6), elements=st.sampled_from([0, 0, 3, 3.5, 7.25]))


@given(vectors(3))
def test_lump_undoes_split(group):
    assert (lump(*split(*group)) == group[0]).all()


@given(st.integers(2, 6).flatmap(vectors))
def test_deviation_is_equation_1(group):
    m = len(group)
    centroid = [sum(row[j] for row in group) / m for j in range(6)]
    spread = math.sqrt(sum((row[j] - centroid[j]) ** 2 for row in group for j in range(6)))
    length = math.sqrt(sum(value**2 for value in centroid))
    expected = spread / (length * (0.964 * m - 0.495)) if length else math.inf
    assert deviation(group, Scale()) == pytest.approx(expected)
    assert distances(group[:1], group[1:2], Scale()).item() == pytest.approx(
        deviation(group[:2], Scale())
    )


def test_refitting_finds_the_line_for_orthogonal_verbs():
    sizes = np.arange(2, 11)
    scale = fit_scale(np.eye(30))
    assert (scale.beta, scale.gamma) == pytest.approx(
        np.polyfit(sizes, np.sqrt(sizes * (sizes - 1)), 1)
    )


def test_a_polysemous_verb_splits_and_synonyms_lump():
    def actions(**verbs):
        steps = overlapping_clusters(
            {verb: np.array(v, float) for verb, v in verbs.items()}, Scale()
        )
        return [(step.action, step.verb) for step in steps]

    assert actions(take=[4, 5], buy=[4, 0], spend=[0, 5])[:2] == [("join", None), ("split", "take")]
    assert actions(buy=[4, 5], get=[4, 5], win=[4, 5]) == [("join", None), ("lump", "buy")]


@given(st.integers(2, 7).flatmap(vectors))
def test_every_verb_of_any_group_ends_in_a_cluster(group):
    verbs = dict(zip("abcdefg", group, strict=False))
    steps = overlapping_clusters(verbs, Scale())
    assert {name.rstrip("'") for step in steps for own in step.clusters for name in own} == set(
        verbs
    )
    assert all(max(step.apart) < step.together for step in steps if step.action == "split")


@pytest.fixture
def small(db):
    uses = {
        "take": "stake time place",
        "buy": "stake share",
        "spend": "time week",
        "sell": "stake share",
        "lose": "key",
    }
    lines = [f"{verb}/VB {noun}/NN" for verb, nouns in uses.items() for noun in nouns.split()]
    lines += ["take/VB quickly/RB", "buy/VB quickly/RB"]
    add(db, "\n".join(lines * 6 + ["a/DT " * 50] * 40))
    return db


def test_both_steps_and_abstaining(small):
    wsddb.cluster(small, "Took", ["buying", "SPEND"])

    def decide(sentence, **options):
        [row] = wsddb.disambiguate(small, sentence, method="pvn", **options)
        return row["sense"], row["step"]

    assert decide("It takes time.") == ("spend", 1)
    assert decide("It took place.") == ("residue", 1)
    assert decide("It took place.", closed=True)[1] == 2
    assert decide("We took a share.") == ("buy", 2)
    assert decide("We took it.") == decide("We took a zebra.") == (None, None)


def test_what_cluster_says_of_thin_data(small):
    notes = " ".join(wsddb.cluster(small, "take", ["lose"]).notes)
    assert "No split of take" in notes
    assert "Sense lose is empty" in notes
    assert "--min-count" in notes
    with pytest.raises(wsddb.UserError, match=r"Too little data.*--min-count"):
        wsddb.cluster(small, "take", ["buy"], min_count=7)
    with pytest.raises(wsddb.UserError, match="Near spellings: take"):
        wsddb.cluster(small, "taek", ["buy"])


def test_adverbs_in_place_of_nouns(small):
    wsddb.cluster(small, "take", ["buy", "spend"], adverbs=True)
    assert query(small, "SELECT sense, noun FROM pvn") == [("buy", "quickly")]
    assert wsddb.disambiguate(small, "We took it quickly.", method="pvn").column("sense") == ["buy"]


def test_the_table_is_marked_stale_and_then_worked_out_again(small):
    wsddb.cluster(small, "take", ["buy", "spend"])
    add(small, "take/VB week/NN\n" * 6, "more.txt")
    assert set(column(small, "SELECT stale FROM pvn")) == {True}
    assert wsddb.disambiguate(small, "It took weeks.", method="pvn")[0]["step"] == 1
    assert set(column(small, "SELECT stale FROM pvn")) == {False}


def test_noun_distance(small):
    assert wsddb.similar(small, "stake", method="deviation")[0]["word"] == "share"


def test_refitting_on_real_text(speeches):
    assert "beta = 0.9" in wsddb.cluster(speeches, "take", ["buy", "spend"], refit=True).notes[0]


def test_a_pair_passes_the_threshold_on_its_counts_from_several_ingests(db):
    filler = "It/PRP is/VBZ here/RB ./.\n" * 200
    for name in "a.txt", "b.txt":
        lines = "We/PRP take/VBP tea/NN ./.\nWe/PRP drink/VBP tea/NN ./.\n" * 3
        wsddb.ingest(db, write(name, lines + filler))
    found = wsddb.cluster(db, "take", ["drink"], min_count=5)
    assert [(row["noun"], row["pair_frequency"]) for row in found] == [("tea", 6)]
