"""Tagging with a dictionary, checking one, and finding change, with the real neural encoder."""

from itertools import product
from pathlib import Path

import numpy as np
import pytest
from helpers import column, query, write
from test_neural import available

import wsddb
from wsddb.methods.definitions.spotting import Token, spots
from wsddb.senses.comparing.divergence import ChangeSettings, divergence
from wsddb.senses.dictionaries import documents

DEFINITIONS = [
    ("bank", "n", "money", "a financial institution that holds deposits and lends money"),
    ("bank", "n", "river", "the sloping land along the side of a river"),
    ("bank", "n", "keys", "a row of switches or keys on a control panel"),
    ("take", "v", "grasp", "to get into one's hands"),
    ("take", "v", "require", "to need an amount of time or effort"),
    ("take off", "v", "undress", "to remove a piece of clothing"),
    ("take place", "v", "happen", "to happen"),
    ("loan", "n", "credit", "money that is lent"),
]
WHO = "The farmer", "My aunt", "A stranger", "The old woman", "Our neighbor"
MONEY = [
    f"{who} {did}."
    for who, did in product(WHO, (
        "asked the bank for a loan", "deposited the money in the bank", "opened an account at the bank",
        "owes the bank interest", "withdrew cash from the bank",
    ))
]  # fmt: skip
RIVER = [
    f"{who} {did}."
    for who, did in product(WHO, (
        "sat on the grassy bank of the river", "swam to the opposite bank", "fished from the muddy bank",
        "climbed the steep bank of the stream",
    ))
]  # fmt: skip


@pytest.fixture(scope="module", autouse=True)
def has_the_model():
    available("neural")


def entries(*senses):
    columns = "word", "pos", "sense", "definition"
    return [
        dict(zip(columns, row, strict=True))
        for row in DEFINITIONS
        if not senses or row[2] in senses
    ]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("banks")
    write(folder / "old.txt", "\n\n".join(RIVER))
    write(folder / "new.txt", "\n\n".join(MONEY))
    with wsddb.connect(folder / "corpus.duckdb") as db:
        wsddb.ingest(db, [folder / "old.txt", folder / "new.txt"])
        wsddb.add_dictionary(db, entries(), name="small")
    return folder


@pytest.fixture
def banks(open_copy, built):
    return open_copy(built)


def test_every_word_of_a_sentence_gets_a_sense_with_no_corpus(cli):
    write(
        "d.csv",
        "word,pos,sense,definition\n" + "".join(",".join(row) + "\n" for row in DEFINITIONS),
    )
    cli("dictionary", "add", "d.csv")
    text = "He took his coat off on the bank of the Nile. The sale took place at a bank with loans."
    rows = cli("disambiguate", text, "--dictionary", "d", "--format", "json").rows
    assert [(row["text"], row["sense"]) for row in rows] == [
        ("took his coat off", "undress"),
        ("bank", "river"),
        ("took place", "happen"),
        ("bank", "money"),
        ("loans", "credit"),
    ]
    assert all(text.startswith(row["text"], row["start"]) for row in rows)
    write(
        "in.csv", "word,sentence\nTake,It takes three hours.\nbank,No such word.\nzebra,A zebra.\n"
    )
    rows = cli("disambiguate", "--input", "in.csv", "--dictionary", "d", "--format", "json").rows
    assert [(row["sense"], row["start"]) for row in rows] == [
        ("require", 3),
        (None, None),
        (None, None),
    ]


def test_a_noun_phrase_takes_its_words_and_a_verb_phrase_only_competes():
    tagged = "go/VERB to/ADP green/ADJ cards/NOUN".split()
    tokens = [
        Token(f" {w}", w, w.rstrip("s"), pos, "") for w, pos in (t.split("/") for t in tagged)
    ]
    entered = {
        ("go", "VERB"),
        ("go to", "VERB"),
        ("green", "ADJ"),
        ("card", "NOUN"),
        ("green card", "NOUN"),
    }
    found = [[own.headword.word for own in its] for its in spots(tokens, entered)]
    assert found == [["go to", "go"], ["green card"]]


def test_tagging_every_word_resumes_after_an_interruption(banks, monkeypatch):
    monkeypatch.setattr(documents, "_SENTENCES_AT_ONCE", 10)
    banks.threads, stored = 2, []

    def stop(sql):
        if "documents: store" in sql:
            stored.append(sql)
        if len(stored) == 2:
            raise KeyboardInterrupt

    banks.trace = stop
    with pytest.raises(KeyboardInterrupt):
        wsddb.tag(banks, dictionary="small")
    banks.trace = None
    assert "25 sentences read" in wsddb.tag(banks, dictionary="small").notes[0]
    tagged = "SELECT text, sense FROM dictionary_tags JOIN sentences USING (sentence_id) WHERE word = 'bank'"
    assert sorted(query(banks, tagged)) == sorted(
        [(t, "money") for t in MONEY] + [(t, "river") for t in RIVER]
    )
    wsddb.export(banks, "all.conllu", dictionary="small")
    assert Path("all.conllu").read_text().count("Sense=credit") == len(WHO)


def test_a_dictionarys_senses_become_an_entry_like_any_other(banks):
    found = wsddb.use_dictionary(banks, "bank")
    assert [(row["link"], row["frequency"]) for row in found] == [
        ("money", 25),
        ("river", 20),
        ("keys", 0),
    ]
    wsddb.rename_sense(banks, "bank", "river", "shore")
    assert wsddb.kwic(banks, "bank", sense="shore").total == 20
    wsddb.use_dictionary(banks, all_words=True, min_frequency=5)
    assert column(banks, "SELECT sense FROM senses") == ["money", "shore", "keys", "credit"]
    wsddb.remove_dictionary(banks, "small")
    assert wsddb.disambiguate(banks, "Reeds grew on the bank.").column("sense") == ["shore"]


def test_a_check_gives_verdicts_and_a_new_sense_can_be_adopted(banks):
    found = wsddb.check_dictionary(banks, "bank")
    assert found.column("verdict") == ["attested", "attested", "not found"]
    assert found[0]["low"] < found[0]["share"] == 25 / 45 < found[0]["high"]
    wsddb.add_dictionary(banks, entries("money", "keys"), name="small", replace=True)
    [new] = [row for row in wsddb.check_dictionary(banks, "bank") if row["verdict"] == "new"]
    assert set(new["examples"]) <= set(RIVER)
    worklist = wsddb.check_dictionary(banks, all_words=True, min_frequency=5)
    assert (worklist[0]["word"], worklist[0]["new"]) == ("bank", 1)
    assert "farmer" in worklist.details["missing"].column("word")
    adopted = wsddb.adopt_sense(banks, "bank", new["example_lines"], "shore", definition="land")
    assert adopted.column("frequency") == [25, 0, 20]
    assert len(wsddb.history(banks)) == 1


def test_induced_senses_show_the_definition_that_fits_and_none_where_none_does(banks):
    def shown(senses):
        return {
            (row["examples"][0] in MONEY, row["dictionary_sense"])
            for row in senses
            if row["examples"]
        }

    assert shown(wsddb.induce(banks, "bank", encoder="neural")) == {
        (True, "money"),
        (False, "river"),
    }
    wsddb.add_dictionary(banks, entries("money"), name="newer")
    assert shown(wsddb.senses_of(banks, "bank")) == {(True, "money"), (False, None)}


def test_a_dictionary_is_scored_beside_its_baselines(banks):
    gold = [{"word": "bank", "sense": "money|keys", "sentence": text} for text in MONEY[:3]]
    gold += [{"word": "bank", "sense": "river", "sentence": RIVER[0]}]
    totals = {row["method"]: row["accuracy"] for row in wsddb.evaluate_dictionary(banks, gold)}
    assert totals == pytest.approx({"random": 7 / 12, "first sense": 0.75, "wsddb": 1})


def test_change_shows_the_senses_gained_and_lost(banks):
    sides = {"before": "name = 'old.txt'", "after": "name = 'new.txt'", "encoder": "neural"}
    for found in (
        wsddb.change(banks, min_frequency=15, pos="NOUN", **sides),
        wsddb.change(banks, "bank", **sides),
    ):
        assert [(row["word"], row["changed"], row["change"] > 0.8) for row in found] == [
            ("bank", True, True)
        ]
    moved = [row for row in found.details["bank.n"] if row["verdict"] != "steady"]
    assert {row["verdict"] for row in moved} == {"gained", "lost"}
    assert all(row["example_after"] in MONEY for row in moved if row["verdict"] == "gained")
    assert all(row["example_before"] in RIVER for row in moved if row["verdict"] == "lost")
    assert query(banks, "FROM senses") == []
    with pytest.raises(wsddb.UserError, match="share 1 document"):
        wsddb.change(banks, "bank", **sides | {"after": "true"})


@pytest.mark.parametrize("size", [30, 300])
def test_change_is_the_cosine_of_sense_shares_at_any_sample_size(size):
    random, settings = np.random.default_rng(0), ChangeSettings(shuffles=99)

    def measured(before, after):
        senses = np.concatenate([random.choice(3, size, p=shares) for shares in (before, after)])
        return divergence(
            np.eye(3)[senses], np.arange(2 * size) >= size, np.arange(2 * size), settings
        )

    mixed, other = np.array([0.5, 0.3, 0.2]), np.array([0.1, 0.1, 0.8])
    expected = 1 - mixed @ other / np.linalg.norm(mixed) / np.linalg.norm(other)
    assert np.mean([measured(mixed, other).change for _ in range(30)]) == pytest.approx(
        expected, abs=0.06
    )
    assert sum(settings.is_change(measured(mixed, mixed)) for _ in range(40)) <= 2
