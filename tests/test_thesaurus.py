import itertools

import numpy as np
import pytest
from helpers import add, column, planted, write

import wsddb
from wsddb.thesaurus import boundaries
from wsddb.thesaurus.settings import SETTINGS

USES = {
    "word-processor": "repair plug-in switch-off buy write-with draft-with sign-with",
    "video-deck": "repair plug-in switch-off buy rewind",
    "television": "repair plug-in switch-off buy watch",
    "pen": "write-with draft-with sign-with lose refill",
    "pencil": "write-with draft-with sign-with lose sharpen",
    "radio": "repair plug-in switch-off hear play enjoy",
    "record": "hear play enjoy scratch collect",
}


@pytest.fixture
def shop(db):
    add(
        db,
        "".join(f"{verb}/VB {noun}/NN\n" for noun, verbs in USES.items() for verb in verbs.split())
        * 5,
    )
    return db


def smallest_node(tree, *words):
    return set(min((row["words"] for row in tree if set(words) <= set(row["words"])), key=len))


@pytest.mark.parametrize("exact", [True, False])
def test_the_papers_examples(shop, exact):
    words = ["word-processor", "video-deck", "television", "pen", "pencil"]
    if exact:
        wsddb.train_exact_thesaurus(shop, words)
    for evidence, joins, not_ in (
        ("television", "video-deck", "pen"),
        ("pencil", "pen", "video-deck"),
    ):
        tree = wsddb.thesaurus_tree(shop, words, together=[["word-processor", evidence]])
        assert not_ not in smallest_node(tree, "word-processor", joins)

    words = ["radio", "record", "television", "pen"]
    if exact:
        wsddb.train_exact_thesaurus(shop, words)
    plain = wsddb.thesaurus_tree(shop, words)
    assert ("Exact" in plain.title) == exact
    assert smallest_node(plain, "radio", "record", "television") == set(words[:3])
    for partner in "record", "television":
        tree = wsddb.thesaurus_tree(shop, words, together=[["radio", partner]], viterbi=True)
        assert smallest_node(tree, "radio", partner) == {"radio", partner}


def test_too_many_words_and_impossible_evidence_are_refused(shop):
    with pytest.raises(wsddb.UserError, match="2 to 12 words"):
        wsddb.train_exact_thesaurus(shop, list("abcdefghijklm"))
    with pytest.raises(wsddb.UserError, match="overlap"):
        wsddb.thesaurus_tree(
            shop, ["pen", "pencil", "radio"], together=[["pen", "pencil"], ["pen", "radio"]]
        )


def test_both_kinds_of_probability_are_open_to_sql(speeches):
    for view, group, value in (
        ("word_classes", "word", "probability"),
        ("class_arcs", "parent", "probability"),
        ("class_arcs", "child", "parent_probability"),
        ("classes", "level", "probability"),
    ):
        totals = column(speeches, f"SELECT sum({value}) FROM {view} GROUP BY {group}")
        assert 0.9 < min(totals) <= max(totals) < 1.001


def test_similarity_depends_on_context(speeches):
    def similarity(other, *given):
        return wsddb.similar(speeches, "bank", other, given=given)[0]["similarity"]

    assert similarity("lake", "river") > max(similarity("lake"), similarity("lake", "loan"))
    assert similarity("bond", "loan") > similarity("bond", "river")
    assert "navy" in wsddb.similar(speeches, "Armies").column("word")


def test_every_word_after_given_is_context(cli, speeches_copy):
    found = cli("similar", "bank", "--given", "river", "lake", "--format", "json").rows
    assert found == cli("similar", "bank", "--given", "river,lake", "--format", "json").rows
    assert found != cli("similar", "bank", "--given", "river", "--format", "json").rows


def test_a_table_of_pairs(cli, speeches_copy):
    table = write("pairs.csv", "word1,word2\nship,vessel\nship,tax\nship,qwerty\n")
    found = [row["similarity"] for row in cli("similar", "--input", table, "--format", "json").rows]
    assert found[0] > found[1]
    assert found[2] is None


def test_selectional_restriction_reaches_pairs_never_seen(speeches):
    schooner, courage = wsddb.thesaurus_fit(
        speeches, "build", ["schooner", "courage"], slot="object"
    )
    assert schooner["frequency"] == 0
    assert schooner["lift"] > max(courage["lift"], 1)
    assert wsddb.thesaurus_fit(speeches, "build")[0]["slot"] == "object"


def test_the_thesaurus_backs_off_for_pvn(speeches):
    [row] = wsddb.disambiguate(speeches, "They took rifles.", method="pvn", backoff="thesaurus")
    assert (row["step"], row["noun"]) == (2, "rifle")
    assert "nearest to `gun`" in row["reason"]


def test_the_outline_holds_every_class_once(speeches):
    outline = wsddb.thesaurus_classes(speeches, depth=9)
    assert (
        sorted(outline.column("class"))
        == column(speeches, "SELECT class FROM classes ORDER BY 1")[:-1]
    )
    names = ", ".join(wsddb.thesaurus_classes(speeches, "ship").column("name"))
    assert {"vessel", "navy"} & set(names.split(", "))


def test_japanese_nouns_get_a_thesaurus(db):
    topics = {"食べる 焼く 切る": "肉 魚 パン 野菜", "読む 書く 借りる": "本 手紙 小説 雑誌"}
    add(
        db,
        "".join(
            f"{n}を{v}。"
            for verbs, nouns in topics.items()
            for v in verbs.split()
            for n in nouns.split()
        )
        * 3,
    )
    assert set(wsddb.similar(db, "肉", limit=3).column("word")) == {"魚", "パン", "野菜"}


NAVY = "The navy needs more ships. Our vessels guard the coast. The fleet lies in the harbor. New cruisers carry heavy guns. Officers and seamen serve on each ship. Our naval squadron sails soon."
SCHOOL = "Every child needs a good school. Teachers help students learn. Parents want better classrooms. College tuition is too high. Education gives our children skills. Students need good teachers."


def test_segment_finds_the_change_of_topic(cli, speeches_copy):
    for options, text in (
        ((), f"{NAVY} {SCHOOL}"),
        (["--lines"], f"{NAVY} {SCHOOL}".replace(". ", "\n")),
    ):
        rows = cli("segment", write("a.txt", text), *options, "--format", "json").rows
        assert [row["first_sentence"] for row in rows] == [1, 7]
        assert "ship" in rows[0]["key_words"]


def test_segmentation_equals_a_search_of_every_split():
    random = np.random.default_rng(3)
    starts = np.array([0, 3, 5, 5, 9, 12, 14, 18])
    words = random.integers(0, 3, 18) + np.arange(18) // 9 * 4
    passage = boundaries.Passage(
        words, starts, np.full(7, 0.2), np.eye(4)[[0, 0, 1, 1, 2, 2, 3]], np.full(4, 0.25)
    )
    probability, prior, lifts = passage.rates()
    share, base = SETTINGS.repetition, SETTINGS.prior_words

    def gain(tokens):
        kernel = [
            [
                share * (u == w) / probability[w] + (1 - share) * prior @ (lifts[u] * lifts[w])
                for u in tokens[:t]
            ]
            for t, w in enumerate(tokens)
        ]
        return sum(np.log((base + sum(row)) / (base + len(row))) for row in kernel)

    def score(firsts):
        return sum(
            gain(words[starts[a] : starts[b]]) - 0.01 for a, b in itertools.pairwise([*firsts, 7])
        )

    splits = [[0, *cuts] for n in range(7) for cuts in itertools.combinations(range(1, 7), n)]
    found = boundaries.best_segments(boundaries.gains(passage), 0.01)
    assert len(found) > 1
    assert score(found) == pytest.approx(max(map(score, splits)))


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE _store.arrays SET content = 'other'::BLOB WHERE model = 'thesaurus'",
        "UPDATE _store.vectors SET vector = 'x'::BLOB WHERE model = 'thesaurus words'",
    ],
)
def test_a_stored_thesaurus_of_another_shape_is_trained_again(db, damage):
    add(db, planted(size=40))
    before = wsddb.similar(db, "soup")
    db.connection.execute(damage)
    assert wsddb.similar(db, "soup") == before
