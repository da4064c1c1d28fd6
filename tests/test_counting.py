import math
from collections import Counter

import pytest
from helpers import add, column, pairs, query, read
from hypothesis import given
from hypothesis import strategies as st

import wsddb

WORDS = "pay/VERB Owe/VERB tax/NOUN Tax/PROPN fee/NOUN late/ADV the/DET is/AUX ,/PUNCT".split()
corpora = st.lists(
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=14), min_size=1, max_size=8
)


@given(corpora, st.integers(1, 6), st.sampled_from(["after", "before"]))
def test_pairs_and_mi_equal_a_brute_force_count(corpus, size, side):
    expected, frequency = Counter(), Counter()
    for sentence in corpus:
        words = [
            w.lower().replace("propn", "noun").split("/") for w in sentence if "PUNCT" not in w
        ]
        frequency.update(word for word, _ in words)
        for i, (verb, pos) in enumerate(words):
            window = words[i + 1 : i + 1 + size] if side == "after" else words[max(i - size, 0) : i]
            expected.update((verb, w) for w, p in window if pos == "verb" and p in ("noun", "adv"))
    found = read(
        "\n".join(map(" ".join, corpus)),
        view=lambda db: query(db, "SELECT verb, collocate, frequency, mi FROM pairs"),
        window=size,
        window_side=side,
    )
    assert {(verb, noun): n for verb, noun, n, _ in found} == expected
    for verb, noun, n, mi in found:
        assert mi == pytest.approx(
            math.log2(n * frequency.total() / frequency[verb] / frequency[noun])
        )


def test_no_pair_crosses_a_sentence_or_a_document(db):
    add(db, "They/PRP pay/VBP\nTax/NN rises/VBZ\n", "a.txt")
    add(db, "Rent/NN\n", "b.txt")
    assert pairs(db) == {}


def test_a_repeated_noun_counts_twice():
    assert read("pay/VB tax/NN on/IN tax/NN", view=pairs) == {("pay", "tax"): 2}


def test_the_window_counts_words_not_commas():
    text = "pay/VB a/DT ,/, a/DT ,/, a/DT a/DT ,/, fifth/NN sixth/NN"
    assert read(text, view=pairs) == {("pay", "fifth"): 1}


@pytest.mark.parametrize("text", ["", "\n\n", "Hello"])
def test_empty_and_one_word_documents_are_accepted(db, text):
    assert add(db, text)[0]["documents"] == 1
    assert pairs(db) == {}


def test_mi_follows_from_the_printed_counts(cli, speeches_copy):
    ran = cli("collocates", "take", "--format", "json")
    words = int(ran.err.split("N = ")[1].split(".")[0].replace(",", ""))
    for row in ran.rows:
        ratio = row["frequency"] * words / row["verb_frequency"] / row["collocate_frequency"]
        assert row["mi"] == pytest.approx(math.log2(ratio))


def test_log_likelihood_is_finite_when_a_pair_outnumbers_its_words(db):
    add(db, "pay/VB pay/VB tax/NN tax/NN tax/NN\nowe/VB fee/NN")
    [row] = wsddb.collocates(db, "pay")
    # The pair table is [[6, 0], [0, 1]].
    assert row["log_likelihood"] == pytest.approx(2 * (6 * math.log(7 / 6) + math.log(7)))


def test_the_score_macros(db):
    [scores] = query(db, "SELECT mi(8, 16, 32, 256), log_dice(8, 16, 48), t_score(9, 10, 30, 100)")
    assert scores == pytest.approx((2, 12, 2))


def test_counts_past_two_to_the_31_are_exact(db):
    add(db, "pay/VB tax/NN", "a.txt")
    for table in "pair_counts", "lemma_counts":
        db.connection.execute(f"UPDATE _store.{table} SET frequency = 2 ** 40")
    db.connection.execute("UPDATE _store.corpus SET words = 2 ** 42")
    add(db, "pay/VB tax/NN", "b.txt")
    [(frequency, mi)] = query(db, "SELECT frequency, mi FROM pairs")
    assert frequency == 2**40 + 1
    assert mi == pytest.approx(2)


def test_ties_rank_by_name(db):
    add(db, "\n".join(f"pay/VB {noun}/NN" for noun in ["toll", "fee", "rent", "bill"]))
    assert wsddb.collocates(db, "pay").column("collocate") == ["bill", "fee", "rent", "toll"]


def test_changing_the_window_counts_again(db):
    add(db, "pay/VB a/DT tax/NN")
    wsddb.ingest(db, [], window=1)
    assert pairs(db) == {}
    wsddb.ingest(db, [], window=2)
    assert pairs(db) == {("pay", "tax"): 1}
    assert column(db, "SELECT words FROM corpus") == [3]


def test_where_counts_as_if_the_other_documents_were_absent(db):
    add(db, "pay/VB tax/NN and/CC rent/NN", "old/a.txt")
    alone = wsddb.collocates(db, "pay").rows
    add(db, "pay/VB tax/NN\nowe/VB rent/NN", "new/b.txt")
    assert wsddb.collocates(db, "pay", where="folder = 'old'").rows == alone
    assert wsddb.collocates(db, "pay").rows != alone
