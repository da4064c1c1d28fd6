"""The context method, induction and Niwa's method."""

import math
from collections import Counter

import numpy as np
import pytest
from helpers import TOPICS, add, column, planted, query, write

import wsddb
from wsddb.methods import niwa


@pytest.fixture
def toy(db):
    add(db, planted())
    return db


def sense(db, sentence, **options):
    [row] = wsddb.disambiguate(db, sentence, **options)
    return row["sense"]


def test_induction_finds_planted_senses_and_gives_one_verb_one(toy):
    found = wsddb.induce(toy, ["handle", "sing"])
    assert Counter(found.column("verb")) == {"handle": 3, "sing": 1}
    for row in list(found)[:3]:
        assert any(set(row["objects"]) <= set(nouns) for nouns in TOPICS.values())
        assert row["share"] == pytest.approx(1 / 3, abs=0.07)
    assert "wsddb cluster handle" in wsddb.senses_of(toy, "Handled").notes[0]


def test_a_sentence_repeated_many_times_makes_no_sense_of_its_own(toy):
    add(toy, "Please/UH sing/VB the/DT song/NN for/IN a/DT fee/NN ./.\n" * 1500, "footer.txt")
    assert len(wsddb.induce(toy, "sing")) == 1


def test_the_number_of_senses_can_be_given(toy):
    assert len(wsddb.induce(toy, "handle", senses=2)) == 2


def test_the_same_seed_gives_the_same_senses_on_any_number_of_cores(toy):
    with wsddb.connect("other.duckdb", threads=1) as other:
        wsddb.ingest(other, "text.txt")
        assert wsddb.induce(other, all_verbs=True, seed=3) == wsddb.induce(
            toy, all_verbs=True, seed=3
        )


def test_too_little_data_gives_no_senses(toy):
    add(toy, "We/PRP juggle/VBP cake/NN", "more.txt")
    with pytest.raises(wsddb.UserError, match="Too little data"):
        wsddb.induce(toy, "juggle")
    assert query(toy, "FROM senses") == []


def test_a_use_that_fits_no_anchor_is_residue_unless_closed(toy):
    wsddb.cluster(toy, "handle", ["eat", "sing"], min_mi=0)
    assert sense(toy, "We handle the soup with rice.") == "eat"
    assert sense(toy, "We handle the hymn with melody.") == "sing"
    assert sense(toy, "We handle the tax with rent.") == "residue"
    assert sense(toy, "We handle the tax with rent.", closed=True) in ("eat", "sing")


def test_real_senses_idioms_and_explanations(speeches):
    assert {"take place", "take advantage", "take care"} <= {
        name.removesuffix(" of") for name in wsddb.induce(speeches, "take").column("sense")
    }
    [row] = wsddb.disambiguate(speeches, "The election took place in May.", explain=True)
    assert (row["sense"], row["start"]) == ("take place", 13)
    assert row["reason"].startswith("object=place")
    assert row["confidence"] > 0.9
    assert sense(speeches, "We must raise taxes.") != sense(
        speeches, "This raises a hard question."
    )


def test_new_text_has_the_features_it_would_have_in_the_corpus(speeches):
    found = wsddb.kwic(speeches, "raise", sort="random", limit=200)
    rows = [
        {"verb": "raise", "sentence": r["left"] + r["word"] + r["right"], "start": len(r["left"])}
        for r in found
    ]
    again = wsddb.disambiguate(speeches, table=rows)
    assert again.column("sense") == found.column("sense")
    assert again.column("confidence") == pytest.approx(found.column("confidence"), abs=0.002)


def test_a_table_gives_one_row_for_each_row(cli, speeches_copy):
    write(
        "in.csv",
        "Verb;Sentence;Start\nmeet;We met to meet the cost.;10\nfly;Birds fly.;\nMet;No such word.;\nmeet;We met.;\n",
    )
    rows = cli("disambiguate", "--input", "in.csv", "--format", "json").rows
    assert [(row["start"], row["sense"] is None) for row in rows] == [
        (10, False),
        (6, True),
        (None, True),
        (3, False),
    ]
    write("in.csv", "verb,sentence,start\nmeet,We met.,99\n")
    assert "Row 1" in cli("disambiguate", "--input", "in.csv").err


def test_standard_input_is_still_there_after_a_model_is_built(cli, speeches_copy):
    ran = cli(
        "disambiguate",
        "--input",
        "-",
        "--closed",
        "--format",
        "json",
        stdin="verb,sentence\ntake,It takes time.\n",
    )
    [row] = ran.rows
    assert row["sense"] in ("spend", "buy", "obtain")


def test_a_model_is_rebuilt_when_the_corpus_changes_even_for_a_reading_command(cli):
    cli("ingest", write("a.txt", planted()))
    cli("induce", "handle")
    cli("ingest", write("b.txt", planted(seed=1, size=100)))
    assert cli("sql", "SELECT DISTINCT stale FROM sense_tags", "--format", "json").rows == [
        {"stale": True}
    ]
    assert sum(row["frequency"] for row in cli("senses", "handle", "--format", "json").rows) == 500
    assert cli("sql", "SELECT DISTINCT stale FROM sense_tags", "--format", "json").rows == [
        {"stale": False}
    ]


@pytest.mark.parametrize(
    ("text", "verb", "expected"),
    [
        ("She/PRP gave/VBD him/PRP a/DT red/JJ book/NN", "give", {"subject": "she", "indirect": "he", "object": "book", "object_modifier": "red"}),
        ("Steps/NNS were/VBD quickly/RB taken/VBN by/IN Rome/NNP", "take", {"object": "step", "form": "passive", "adverb": "quickly", "prep_object": "rome"}),
        ("The/DT cost/NN of/IN war/NN went/VBD up/RP", "go", {"subject": "cost", "particle": "up", "object": None}),
        ("We/PRP said/VBD the/DT plan/NN is/VBZ good/JJ", "say", {"object": None, "frame": "noun + clause"}),
        ("the/DT steps/NNS we/PRP took/VBD", "take", {"object": "step", "subject": "we"}),
        ("We/PRP hope/VBP to/TO win/VB", "hope", {"complement": "win", "frame": "infinitive"}),
    ],
)  # fmt: skip
def test_features_from_word_order(db, text, verb, expected):
    add(db, text)
    found = dict(query(db, f"SELECT feature, value FROM features WHERE lemma = '{verb}'"))
    assert {feature: found.get(feature) for feature in expected} == expected


def test_niwas_vectors_equal_a_brute_force_count():
    random = np.random.default_rng(0)
    words, documents = random.integers(-1, 40, 600), np.sort(random.integers(0, 3, 600))
    references = np.array([3, 17])
    found = niwa.word_vectors(words, np.arange(600) + 100 * documents, references, 40)
    for word in 3, 5, 39:
        for column_, reference in enumerate(references):
            places = [np.flatnonzero(words == w) for w in (word, reference)]
            near = sum(
                0 < abs(i - j) <= 50 and documents[i] == documents[j]
                for i in places[0]
                for j in places[1]
            )
            expected = math.log2(max(near * 600 / 100 / len(places[0]) / len(places[1]), 1))
            assert found[word, column_] == pytest.approx(expected, abs=1e-5)


def test_niwa_takes_the_nearest_example(speeches):
    examples = [
        {"verb": "raise", "sense": "money", "sentence": "They raise revenue by taxes and duties."},
        {"verb": "raise", "sense": "children", "sentence": "Parents raise children in families."},
    ]
    assert (
        sense(speeches, "Mothers raise their kids.", method="niwa", examples=examples) == "children"
    )
    assert (
        sense(speeches, "We raise the tariff on imports.", method="niwa", examples=examples)
        == "money"
    )
    with pytest.raises(wsddb.UserError, match="--examples"):
        sense(speeches, "We raise it.", method="niwa")
    assert "niwa" in column(speeches, "SELECT model FROM _store.models")
