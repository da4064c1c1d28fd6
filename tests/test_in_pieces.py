"""Counts and exports are the same, in however many pieces the text is taken."""

import random
from collections import Counter
from pathlib import Path

import pytest
from helpers import add, column, pairs, planted, query, read, write

import wsddb
from wsddb.corpus import summing
from wsddb.ingest.formats import cutting, parts
from wsddb.ingest.readers import known
from wsddb.ingest.storing import writer
from wsddb.ingest.work import batches
from wsddb.reports import tagged_corpus
from wsddb.store.arrow import arrow_strings

CLASSES = "VERB NOUN PROPN ADV ADJ PUNCT".split()


def random_sentences(chance):
    return [
        [(f"w{chance.randrange(9)}", chance.choice(CLASSES)) for _ in range(chance.randint(1, 12))]
        for _ in range(40)
    ]


def as_conllu(sentences):
    return "".join(
        "".join(f"{n}\t{w}\t{w}\t{pos}\t_\t_\t_\t_\t_\t_\n" for n, (w, pos) in enumerate(own, 1)) + "\n"
        for own in sentences
    )  # fmt: skip


def by_brute_force(sentences, steps):
    found = Counter()
    for sentence in sentences:
        words = dict(enumerate(word for word in sentence if word[1] != "PUNCT"))
        for at, (verb, pos) in words.items():
            near = (words.get(at + step, ("", "")) for step in steps if pos == "VERB")
            found.update((verb, w) for w, kind in near if kind in ("NOUN", "PROPN", "ADV"))
    return found


@pytest.mark.parametrize(("side", "steps"), [("after", [1, 2, 3]), ("before", [-1, -2, -3])])
def test_pairs_are_counted_and_taken_out_over_many_rounds(db, monkeypatch, side, steps):
    monkeypatch.setattr(batches, "MOST_PARTS", 0)  # a batch for each file
    monkeypatch.setattr(writer, "FLUSH_TOKENS", 1200)
    monkeypatch.setattr(summing, "_SENTENCES_AT_ONCE", 7)
    texts = [random_sentences(random.Random(seed)) for seed in range(5)]
    files = [write(f"{n}.conllu", as_conllu(text)) for n, text in enumerate(texts)]
    wsddb.ingest(db, files, language="en", window=3, window_side=side)
    stored = "SELECT (verb, collocate), sum(frequency) FROM pairs GROUP BY ALL"
    assert dict(query(db, stored)) == by_brute_force([s for own in texts for s in own], steps)
    wsddb.remove(db, ["0.conllu", "1.conllu", "3.conllu"])
    assert dict(query(db, stored)) == by_brute_force(texts[2] + texts[4], steps)
    assert db.corpus.words == sum(pos != "PUNCT" for s in texts[2] + texts[4] for _, pos in s)


def test_a_token_is_worked_out_once_until_too_many_are_known(monkeypatch):
    monkeypatch.setattr(known, "MEMO_SIZE", 4)
    memory, asked = known.Known(), []

    def entry(token):
        asked.append(token)
        return token.upper(), ord(token)

    for tokens in "abc", "cda", "é", "ba":
        keys, flags = memory.entries(arrow_strings(tokens), entry)
        assert (keys, flags.tolist()) == ([*tokens.upper()], [*map(ord, tokens)])
    assert asked == [*"abcdéba"]


@pytest.mark.parametrize("where", [None, "name IN ('1.txt', '3.txt')"])
@pytest.mark.parametrize("suffix", [".conllu", ".vrt", ".csv", ".parquet"])
def test_an_export_does_not_depend_on_its_slices(db, monkeypatch, suffix, where):
    wsddb.ingest(db, [write(f"{seed}.txt", planted(seed, 12)) for seed in range(5)])
    wsddb.induce(db, "handle", encoder="corpus")
    found = []
    for size in 10_000, 50:
        monkeypatch.setattr(tagged_corpus, "_SENTENCES_AT_ONCE", size)
        wsddb.export(db, name := f"{size}{suffix}", where=where)
        found.append(
            query(db, f"FROM '{name}'") if suffix == ".parquet" else Path(name).read_text()
        )
    assert found[0] == found[1]
    if suffix in (".csv", ".parquet"):
        tags = f"sense_tags JOIN sentences USING (sentence_id) SEMI JOIN (FROM documents WHERE {where or True}) USING (document_id)"
        written = query(db, f"SELECT sentence_id, position FROM '{name}' WHERE sense IS NOT NULL")
        assert written
        assert written == query(db, f"SELECT sentence_id, position FROM {tags} ORDER BY ALL")


@pytest.mark.parametrize("suffix", [".conllu", ".vrt", ".csv", ".parquet"])
def test_a_corpus_with_no_text_left_exports_no_rows(db, suffix):
    add(db, "We/PRP mend/VBP nets/NNS ./.")
    wsddb.remove(db, ["text.txt"])
    assert not pairs(db)
    wsddb.export(db, name := f"out{suffix}")
    if suffix in (".csv", ".parquet"):
        assert column(db, f"SELECT count(form) FROM '{name}'") == [0]
    else:
        assert Path(name).read_text() == ""


@pytest.mark.parametrize("date", ["5 March 2001", "March 5, 2001", "05-Mar-2001", "2001/3/5"])
def test_a_date_is_not_taken_for_text_at_a_glance(db, date):
    add(db, f'<doc id="a" day="{date}" note="no.1">\nNets\tNNS\tnet\n</doc>\n', "a.vrt")
    assert query(db, "SELECT day::VARCHAR, note FROM documents") == [("2001-03-05", "no.1")]


@pytest.mark.parametrize(("opening", "closing"), [("<s>", ""), ("<sentence>", "</sentence>\n")])
def test_a_long_vertical_file_is_never_cut_within_a_marked_sentence(monkeypatch, opening, closing):
    rows = "Pay\tVB\tpay\n.\t.\t.\nthe\tDT\tthe\ntax\tNN\ttax\n"
    monkeypatch.setattr(parts, "PART_BYTES", 500)
    monkeypatch.setattr(cutting, "_REACH", 200)
    assert read(f"{opening}\n{rows}{closing}" * 100, "long.vrt", pairs) == {("pay", "tax"): 100}
