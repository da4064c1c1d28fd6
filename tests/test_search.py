"""Concordances, lists and sketches, with each statistic worked out by hand."""

import shlex
from dataclasses import replace
from math import erfc, log, log2, sqrt
from pathlib import Path

import pytest
from helpers import add, conllu, planted, write

import wsddb
from wsddb.commands import views
from wsddb.search import sketch

TEXTS = {
    "old/a.txt": "red/JJ fox/NN ,/, red/JJ fox/NN runs/VBZ\nthe/DT dog/NN ./.",  # 7 words
    "old/b.txt": "the/DT red/JJ dog/NN",  # 3
    "new/c.txt": "the/DT fox/NN sees/VBZ the/DT dog/NN\nthe/DT dog/NN sees/VBZ the/DT Dogs/NNS",  # 10
}


@pytest.fixture
def zoo(db):
    for name, text in TEXTS.items():
        add(db, text, name)
    return db


def g2(a, b, c, d):
    cells = (a, a + b, a + c), (b, a + b, b + d), (c, c + d, a + c), (d, c + d, b + d)
    return 2 * sum(o * log(o * (a + b + c + d) / row / column) for o, row, column in cells if o)


def test_a_frequency_list_by_hand(zoo):
    found = wsddb.frequency(zoo, limit=4)
    assert (found.column("lemma"), found.total) == (["the", "dog", "fox", "red"], 6)
    fox = found[2]
    assert (fox["frequency"], fox["per_million"], fox["documents"]) == (3, 3 / 20 * 1e6, 2)
    differences = abs(2 / 3 - 7 / 20) + abs(0 - 3 / 20) + abs(1 / 3 - 10 / 20)
    assert fox["dispersion"] == pytest.approx(differences / 2)


def test_ngrams_stop_at_punctuation_and_lead_to_their_lines(zoo):
    found = wsddb.frequency(zoo, ngrams=2, limit=0)
    assert dict(found.select("lemma", "frequency").rows) == {
        "the dog": 4, "red fox": 2, "see the": 2, "fox run": 1, "the red": 1, "red dog": 1,
        "the fox": 1, "fox see": 1, "dog see": 1,
    }  # fmt: skip
    assert all(wsddb.kwic(zoo, row["query"]).total == row["frequency"] for row in found)
    assert wsddb.frequency(zoo, ngrams=5, by="form").total == 2


@pytest.mark.parametrize("pos", ["NOUN", "PUNCT"])
def test_a_list_of_one_class_is_that_of_its_query(zoo, pos):
    add(zoo, "dogs/VBZ red/NNP", "more.txt")
    found = wsddb.frequency(zoo, pos=pos)
    matched = wsddb.frequency(zoo, f'[pos="{pos.replace("NOUN", "NOUN|PROPN")}"]')
    assert list(found.without("query")) == list(matched) != []
    assert all(wsddb.kwic(zoo, row["query"]).total == row["frequency"] for row in found)


def test_matches_by_attribute_and_by_field(zoo):
    found = wsddb.frequency(zoo, "the dog", by="form")
    assert found.select("form", "frequency").rows == [["the dog", 3], ["the Dogs", 1]]
    assert wsddb.kwic(zoo, "the dog", having="form=the Dogs").column("word") == ["the Dogs"]
    new, old = wsddb.frequency(zoo, "red", by="folder")
    assert (new["folder"], new["frequency"], old["per_million"]) == ("new", 0, 3 / 10 * 1e6)
    assert old["dispersion"] == pytest.approx((abs(2 / 3 - 0.7) + abs(1 / 3 - 0.3)) / 2)
    assert wsddb.kwic(zoo, "dog", having="folder=old").total == 2
    assert wsddb.frequency(zoo, by="name").column("frequency") == [7, 3, 10]
    assert wsddb.frequency(zoo, '"red" within <doc folder="old"/>')[0]["per_million"] == 3e5


def test_keywords_by_hand(zoo):
    red, fox = wsddb.keywords(zoo, where="folder = 'old'", min_count=2)
    assert (red["lemma"], red["log_ratio"]) == ("red", pytest.approx(log2(3 / 0.5)))
    assert (fox["frequency"], fox["reference_frequency"], fox["documents"]) == (2, 1, 1)
    assert fox["log_ratio"] == pytest.approx(1)
    assert fox["simple_maths"] == pytest.approx(200_001 / 100_001)
    assert fox["log_likelihood"] == pytest.approx(g2(2, 8, 1, 9))
    assert fox["p"] == pytest.approx(erfc(sqrt(g2(2, 8, 1, 9) / 2)))


@pytest.mark.parametrize("options", [{}, {"ngrams": 2}, {"query": '[pos="ADJ"] []'}])
def test_keywords_against_another_database(zoo, options):
    with wsddb.connect("other.duckdb") as other:
        wsddb.ingest(other, "new/c.txt")
    options |= {"where": "folder = 'old'", "min_count": 1}
    here = wsddb.keywords(zoo, against="folder = 'new'", **options)
    assert here.rows == wsddb.keywords(zoo, reference="other.duckdb", **options).rows != []


def test_collocates_of_a_noun_by_hand(zoo):
    found = wsddb.collocates(zoo, "fox", left=1, right=1)
    assert found.column("collocate") == ["red", "run", "see"]
    assert "1 word to the left and 1 word to the right" in found.title
    # The second `red` is in two windows, and counts once. The windows hold 5 of the 20 words.
    red = found[0]
    assert (red["frequency"], red["word_frequency"], red["verb"]) == (2, 3, None)
    assert red["mi"] == pytest.approx(log2(2 * 20 / (3 * 3)))
    assert red["log_dice"] == pytest.approx(14 + log2(2 * 2 / (3 + 3)))
    assert red["t_score"] == pytest.approx((2 - 3 * 3 / 20) / sqrt(2))
    assert red["log_likelihood"] == pytest.approx(g2(2, 3, 1, 14))
    assert wsddb.kwic(zoo, "fox", collocate="red.a", left=1).total == 2
    [the] = wsddb.collocates(zoo, "see", right=1, collocate_pos="any")
    assert (the["collocate"], the["frequency"]) == ("the", 2)
    assert wsddb.collocates(zoo, "red fox", right=1).column("collocate") == ["run", "red"]


def test_matches_taken_in_pieces_give_the_same(zoo, monkeypatch):
    def answers():
        return [
            wsddb.collocates(zoo, '[pos="NOUN"]', collocate_pos="any", limit=0),
            wsddb.kwic(zoo, '[pos="NOUN"]', collocate="the", left=1),
            wsddb.kwic(zoo, '[pos="NOUN"]', sort="example"),
        ]

    whole = answers()
    monkeypatch.setattr("wsddb.corpus.matches.IN_A_PIECE", 1)
    assert answers() == whole and all(whole)


def test_avoided_words_rank_last_by_log_likelihood(db):
    add(db, "make/VB plan/NN\n" * 3 + "make/VB tax/NN\nmake/VB fee/NN\n" + "pay/VB tax/NN\n" * 60)
    add(db, "make/VB " + "\nmake/VB ".join(f"thing{n}/NN" for n in "abcdefghij"), "b.txt")
    found = wsddb.collocates(db, "make", sort="log_likelihood", limit=0)
    assert found[-1]["collocate"] == "tax"
    assert found[-1]["log_likelihood"] > found[0]["log_likelihood"]


@pytest.mark.parametrize("query", ["dog", '[lemma="dog"%c]'])
@pytest.mark.parametrize("sort", ["corpus", "random", "left", "match", "folder"])
def test_pages_make_up_the_whole(zoo, query, sort):
    whole = wsddb.kwic(zoo, query, sort=sort, limit=0)
    pages = [wsddb.kwic(zoo, query, sort=sort, offset=at, limit=2) for at in (0, 2, 4, 6)]
    assert [row for page in pages for row in page.rows] == whole.rows
    assert {page.total for page in pages} == {len(whole)} == {5}


def test_metadata_sorting_and_sampling(zoo, cli):
    lines = wsddb.kwic(zoo, "dog", sort="folder", show=["folder"])
    assert lines.column("folder") == ["new"] * 3 + ["old"] * 2
    drawn = wsddb.kwic(zoo, "dog", sample=3, seed=1).column("line")
    assert drawn == sorted(wsddb.kwic(zoo, "dog", sort="random", seed=1, limit=3).column("line"))
    zoo.close()
    row = cli("kwic", "red fox", "--show", "folder", "name", "--format", "json").rows[0]
    assert (row["word"], row["folder"], row["name"]) == ("red fox", "old", "a.txt")


def test_context_stays_in_its_document(zoo):
    found = wsddb.context(zoo, "s2w2")
    assert found.select("distance", "word", "start").rows == [[-1, None, None], [0, "dog", 4]]
    assert ("folder", "old") in found.details["source"].rows
    for line in "s2w9", "s99w1", "s2w0":
        with pytest.raises(wsddb.UserError, match="no line"):
            wsddb.context(zoo, line)


def test_samples_and_examples_never_repeat_a_sentence(db):
    add(
        db,
        "the/DT dog/NN barks/VBZ\n" * 30
        + "the/DT dog/NN barks/NNS\na/DT dog/NN meets/VBZ a/DT dog/NN",
    )
    drawn = wsddb.sample(db, "dog")
    assert sorted(drawn.column("sentence")) == ["a dog meets a dog", "the dog barks"]
    assert drawn.select("word", "pos", "verb").rows[0] == ["dog", "NOUN", None]
    for limit in 1, 2, 20:
        assert wsddb.kwic(db, "dog", sort="example", limit=limit).total == 2


def test_a_sense_shows_its_surest_lines_first(induced):
    add(induced, "It/PRP handles/VBZ badly/RB\n" + planted(1, 30), "more.txt")
    [unsure] = wsddb.kwic(induced, "handle", sort="uncertain", limit=1)
    lines = wsddb.kwic(induced, "handle", sense=unsure["sense"], limit=0)
    in_corpus = wsddb.kwic(induced, "handle", sense=unsure["sense"], sort="corpus", limit=0)
    assert list(lines) == sorted(in_corpus, key=lambda row: -row["confidence"])
    assert lines[-1] == unsure != in_corpus[-1]


@pytest.mark.parametrize(
    ("share", "shown"), [(0, "0%"), (0.004, "<1%"), (0.26, "26%"), (0.996, ">99%"), (1, "100%")]
)
def test_a_small_share_is_not_shown_as_none(induced, capsys, share, shown):
    wsddb.move_sense(induced, "handle", "2", under="1")
    found = wsddb.senses_of(induced, "handle")
    views.senses(replace(found, rows=[[*(row | {"share": share}).values()] for row in found]))
    assert f"and {shown} beneath" in capsys.readouterr().out


def test_sketches_of_adjectives_and_adverbs(db):
    add(
        db,
        "Dogs/NNS are/VBP very/RB proud/JJ of/IN bones/NNS\nproud/JJ and/CC tall/JJ\na/DT proud/JJ cat/NN",
    )
    parsed = "1 men man NOUN _ 3 nsubj", "2 so so ADV _ 3 advmod", "3 proud proud ADJ _ 0 root"
    add(db, conllu(*parsed), "b.conllu")
    found = wsddb.sketch(db, "proud", min_count=1)
    assert set(map(tuple, found.select("relation", "collocate").rows)) == {
        ("subject", "dog"), ("adverb", "very"), ("prep:of", "bone"), ("conjunct", "tall"),
        ("adjective_of", "cat"), ("subject", "man"), ("adverb", "so"),
    }  # fmt: skip
    assert wsddb.sketch(db, "very", min_count=1).rows[0][:2] == ["adverb_of", "proud"]
    assert wsddb.kwic(db, "proud", relation="prep:of", collocate="bones").column("line") == ["s1w4"]


def test_a_kept_sketch_follows_the_corpus(db, monkeypatch):
    monkeypatch.setattr(sketch, "WORTH_KEEPING", 1)
    for times in 1, 2:
        add(db, "We/PRP pay/VBP tax/NN\n" * times + "./.", f"{times}.txt")
        for _ in range(2):
            [row] = wsddb.sketch(db, "pay", min_count=1)
            assert row["frequency"] == times * 2 - 1


def test_senses_in_queries_and_lists(db, cli):
    add(db, planted(size=100))
    wsddb.cluster(db, "handle", ["eat", "sing", "pay"])
    senses = wsddb.frequency(db, "handle", by="sense")
    assert sum(senses.column("frequency")) == 100
    wsddb.cluster(db, "cook", ["eat", "bake"])
    every = wsddb.frequency(db, by="sense")
    assert [row for row in every if row["word"] == "handle"] == list(senses)
    assert sum(every.column("frequency")) == 200
    name, frequency = senses.rows[0][:2]
    lines = wsddb.kwic(db, f'[sense="handle.v/{name}"] "the"', limit=0)
    assert (len(lines), set(lines.column("sense"))) == (frequency, {name})
    assert wsddb.kwic(db, f'[lemma="handle" & sense!="handle/{name}"]').total == 100 - frequency
    wsddb.ingest(db, write("more.txt", "We/PRP handle/VBP the/DT soup/NN"))
    db.close()
    with wsddb.connect("corpus.duckdb", read_only=True) as reader:
        assert "out of date" in wsddb.kwic(reader, "handle").notes[-1]
    assert all(row["sense"] for row in cli("kwic", "handle", "--format", "json").rows)


def test_similar_verbs_and_adjectives(db):
    text = planted(size=60)
    for adjective, nouns in {
        "hot": "soup rice",
        "warm": "soup rice",
        "loud": "song hymn",
        "soft": "song hymn",
    }.items():
        text += "".join(f"a/DT {adjective}/JJ {noun}/NN\n" for noun in nouns.split())
    add(db, text)
    assert set(wsddb.similar(db, "eat", limit=2).column("word")) == {"cook", "bake"}
    assert wsddb.similar(db, "loud.a")[0]["word"] == "soft"
    pairs = [{"word1": "sing", "word2": other} for other in ("hum", "pay", "unknown")]
    near, far, unknown = wsddb.similar(db, table=pairs, pos="VERB").column("similarity")
    assert (near > far, unknown) == (True, None)
    assert wsddb.similar(db, "sing", "hum")[0]["similarity"] == pytest.approx(near)


def test_the_examples_in_the_manual(cli, speeches_copy):
    page = (Path(__file__).parent.parent / "docs/search.md").read_text("utf-8")
    for line in page.split("```")[1].splitlines()[1:]:
        assert cli(*shlex.split(line.replace("s2984w4", "s9w1"))[1:], "--format", "json").rows, line
