"""Single edits: what each does, and what it outlives."""

import pytest
from helpers import TOPICS, add, column, conllu, planted, query, write

import wsddb


def frequencies(db):
    return {row["sense"]: row["frequency"] for row in wsddb.senses_of(db, "handle")}


def test_a_merge_named_as_an_anchor_outlives_cluster_and_induce(induced):
    first, second, _ = frequencies(induced).values()
    wsddb.merge_senses(induced, "handle", ["1", "2"], name="eat")
    wsddb.cluster(induced, "handle", ["eat", "sing", "pay"], min_mi=0)
    assert frequencies(induced)["eat"] == first + second
    wsddb.induce(induced, "handle")
    assert (
        list(frequencies(induced).values()).count(first + second)
        == 1
        == len(frequencies(induced)) - 1
    )
    assert frequencies(induced)["eat"] == first + second


def test_a_split_keeps_its_uses_through_cluster_and_induce(induced):
    pieces = {
        row["sense"]: row["frequency"]
        for row in list(wsddb.split_sense(induced, "handle", "1"))[:2]
    }
    wsddb.cluster(induced, "handle", ["eat", "sing"], min_mi=0)
    for _ in range(2):
        assert {name: frequencies(induced)[name] for name in pieces} == pytest.approx(
            pieces, rel=0.25
        )
        wsddb.induce(induced, "handle", seed=3)


def test_inducing_in_several_turns_is_one_change(induced, monkeypatch):
    monkeypatch.setattr("wsddb.corpus.uses._USES_AT_ONCE", 500)
    assert len(set(wsddb.induce(induced, all_verbs=True, min_frequency=100).column("word"))) == 8
    assert len(wsddb.undo(induced)) == 8
    assert set(column(induced, "SELECT word FROM senses")) == {"handle"}


def test_a_rename_a_definition_and_a_move_touch_no_tag_and_train_nothing(induced):
    before, ran = query(induced, "SELECT sentence_id, sense_id FROM sense_tags ORDER BY ALL"), []
    induced.trace = ran.append
    wsddb.rename_sense(induced, "handle", "1", "first")
    wsddb.define_sense(induced, "handle", "first", "to  be first", register="formal")
    found = wsddb.move_sense(induced, "handle", "first", under="3")
    assert (found[2]["definition"], found[2]["parent_id"]) == ("to be first", found[1]["sense_id"])
    assert (
        query(induced, "SELECT sentence_id, sense_id FROM sense_tags WHERE NOT stale ORDER BY ALL")
        == before
    )
    wsddb.undo(induced)
    assert query(induced, "SELECT DISTINCT stale FROM senses") == [(False,)]
    assert not [text for text in ran if text.startswith(("-- senses/tagging", "-- store/models"))]


def test_an_entry_is_finished_and_outlives_induction(induced):
    wsddb.define_sense(induced, "handle", "2", "the second", grammar="transitive")
    wsddb.move_sense(induced, "handle", "2", to=1)
    pinned, rejected, slip = wsddb.senses_of(induced, "handle")[0]["example_lines"][::-1]
    texts = wsddb.senses_of(induced, "handle")[0]["examples"][::-1]
    wsddb.choose_examples(induced, "handle", "1", pinned)
    wsddb.choose_examples(induced, "handle", "1", rejected, reject=True)
    wsddb.exclude_lines(induced, "handle", slip)
    wsddb.delete_sense(induced, "handle", "3")
    before = wsddb.senses_of(induced, "handle")
    after = wsddb.induce(induced, "handle", seed=4)
    for found in before, after:
        assert (len(found), found[0]["grammar"], found[0]["examples"][0]) == (
            2,
            "transitive",
            texts[0],
        )
        assert not set(texts[1:]) & set(found[0]["examples"])
        assert sum(found.column("frequency")) < 200
    assert after.column("sense_id") == before.column("sense_id")
    with pytest.raises(wsddb.UserError, match="under itself"):
        wsddb.move_sense(induced, "handle", "1", under="1")


def test_evaluation_follows_a_pattern(induced):
    wsddb.label(induced, "handle", "baking", pattern="object=cake")
    gold = [{"verb": "handle", "sense": "baking", "sentence": "We handle the cake."}]
    assert not wsddb.evaluate_senses(induced, gold, methods=["context"], errors=True)


@pytest.mark.parametrize(
    "pattern", ["handle the cake", '[lemma="handle"] [] "ca.e"', "handle the c?ke"]
)
def test_a_query_labels_lines_and_new_sentences_after_a_preview(induced, pattern):
    expected = wsddb.kwic(induced, "handle", relation="object", collocate="cake", limit=0).column(
        "line"
    )
    assert wsddb.label(induced, "handle", pattern=pattern, preview=True).column("line") == expected
    assert len(wsddb.history(induced)) == 1
    wsddb.label(induced, "handle", "baking", pattern=pattern)
    assert (
        wsddb.kwic(induced, "handle", sense="baking", sort="corpus", limit=0).column("line")
        == expected
    )
    found = wsddb.disambiguate(induced, "We handle the cake, and handle the tax.").column("sense")
    assert found[0] == "baking" != found[1]
    with pytest.raises(wsddb.UserError, match="must take in the word"):
        wsddb.label(induced, "handle", "baking", pattern="the cake")


def test_a_sheet_may_give_senses_by_number(induced):
    names = list(frequencies(induced))
    rows = [{"verb": "handle", "sense": n, "sentence": f"We handle {n} fish."} for n in ("1", 2.0)]
    assert wsddb.label(induced, table=rows).column("sense") == names
    assert column(induced, "SELECT sense FROM labels ORDER BY sentence") == names[:2]
    with pytest.raises(wsddb.UserError, match="no sense `7`"):
        wsddb.label(induced, table=[rows[0] | {"sense": "7"}])


def test_a_sample_comes_back_by_its_line_ids_however_the_corpus_was_tokenised(db):
    rows = [
        "1 We we PRON _ 2 nsubj",
        "2 got get VERB _ 0 root SpaceAfter=No",
        "3 ta to PART _ 4 mark",
    ]
    add(db, conllu(*rows, "4 go go VERB _ 2 xcomp") + conllu("1 Gon get VERB _ 0 root"), "t.conllu")
    filled = [row | {"sense": "must"} for row in wsddb.sample(db, "get")]
    assert wsddb.label(db, table=filled)[0]["frequency"] == 2
    assert column(db, "SELECT labelled FROM sense_tags") == [True, True]


def test_many_labels_all_hold(induced, monkeypatch):
    monkeypatch.setattr("wsddb.methods.context.learning.MOST_TEACHING_LABELS", 10)
    rows = [
        row | {"sense": f"s{i % 2}"}
        for i, row in enumerate(wsddb.sample(induced, "handle", size=60))
    ]
    wsddb.label(induced, table=rows)
    tagged = "SELECT DISTINCT text, sense FROM sense_tags JOIN sentences USING (sentence_id) WHERE labelled"
    assert set(query(induced, tagged)) == {row["sentence"]: row["sense"] for row in rows}.items()


def test_removed_text_leaves_every_view_and_export(induced):
    secret = "Zork/NNP handle/VBP the/DT soup/NN with/IN quux/NN ./.\n"
    add(induced, secret + planted(seed=5, size=300).replace("./.", "today/NN ./."), "secret.txt")
    wsddb.induce(induced, "handle")
    for row in wsddb.senses_of(induced, "handle"):
        wsddb.rename_sense(
            induced,
            "handle",
            row["sense"],
            next(t for t, own in TOPICS.items() if row["objects"][0] in own),
        )
    wsddb.label(
        induced, "handle", "food", wsddb.kwic(induced, "handle", collocate="quux").column("line")
    )
    with pytest.raises(wsddb.UserError, match=r"(?s)Zork handle.*--labels keep"):
        wsddb.remove(induced, ["secret.txt"])
    wsddb.remove(induced, ["secret.txt"], labels="drop")
    for _ in range(2):
        wsddb.export(induced, "senses.json", overwrite=True)
        seen = write(
            "views.txt", repr([query(induced, f"FROM {view}") for view in ("senses", "labels")])
        )
        for text in seen.read_text(), seen.with_name("senses.json").read_text():
            assert "Zork" not in text and "today ." not in text
        found = wsddb.kwic(induced, "handle", collocate="hymn", limit=0)
        assert set(found.column("sense")) == {"music"}


def test_a_model_of_another_shape_is_built_again(induced):
    expected = wsddb.disambiguate(induced, "We handle the soup.")
    for damage in (
        "vectors SET vector = vector[:9]",
        "arrays SET content = 'x'",
        "classifiers SET content = 'x'",
    ):
        induced.connection.execute(f"UPDATE _store.{damage}")
        assert wsddb.disambiguate(induced, "We handle the soup.") == expected
