"""Whatever happens, the user's work is in force, or was reported as it lapsed."""

import random
import shutil
from copy import deepcopy
from dataclasses import dataclass, field

import pytest
from helpers import TOPICS, add, column, conllu, planted, query, write

import wsddb

NOUNS = [noun for nouns in TOPICS.values() for noun in nouns]


@dataclass
class Work:
    """What the user has done and not undone."""

    names: dict = field(default_factory=dict)  # by sense id
    shaped: dict = field(default_factory=dict)  # the sentences that a merge or a split gave a sense
    labels: dict = field(default_factory=dict)  # sense ids, by sentence
    rules: dict = field(default_factory=dict)  # sense ids, by object
    deleted: set = field(default_factory=set)

    def forget(self, sense):
        self.names.pop(sense, None)
        self.shaped.pop(sense, None)

    def repoint(self, old, new):
        for own in self.labels, self.rules:
            for key in [key for key, sense in own.items() if sense == old]:
                own.pop(key) if new is None else own.update({key: new})


class User:
    def __init__(self, db, seed):
        self.db, self.chance, self.work, self.earlier = db, random.Random(seed), Work(), []
        self.files, self.count, self.exported = ["text.txt"], 0, None

    def fresh(self, stem):
        self.count += 1
        return f"{stem}{self.count}"

    def senses(self):
        return list(wsddb.senses_of(self.db, "handle"))

    def tags(self):
        wsddb.tag(self.db)
        return dict(
            query(
                self.db, "SELECT text, sense_id FROM sense_tags JOIN sentences USING (sentence_id)"
            )
        )

    def change(self, function, *arguments, **options):
        result = function(self.db, *arguments, **options)
        self.earlier.append(deepcopy(self.work))
        return result

    def shape(self, sense):
        self.work.shaped[sense] = {text for text, own in self.tags().items() if own == sense}

    def induce(self):
        granularity = self.chance.choice(["coarse", "medium", "fine"])
        self.change(wsddb.induce, "handle", seed=self.chance.randrange(9), granularity=granularity)

    def cluster(self):
        anchors = self.chance.sample(["eat", "sing", "pay", "owe"], self.chance.randint(1, 3))
        self.change(wsddb.cluster, "handle", anchors, min_mi=0)

    def rename(self):
        sense, name = self.chance.choice(self.senses()), self.fresh("name")
        self.change(wsddb.rename_sense, "handle", sense["sense"], name)
        self.work.names[sense["sense_id"]] = name

    def merge(self):
        if len(senses := self.senses()) > 1:
            first, second = self.chance.sample(senses, 2)
            self.change(wsddb.merge_senses, "handle", [first["sense"], second["sense"]])
            self.work.forget(second["sense_id"])
            self.work.repoint(second["sense_id"], first["sense_id"])
            self.work.names[first["sense_id"]] = first["sense"]
            self.shape(first["sense_id"])

    def split(self):
        before = self.senses()
        sense = max(before, key=lambda row: row["frequency"])
        try:
            after = self.change(wsddb.split_sense, "handle", sense["sense"])
        except wsddb.UserError as error:
            assert "too few uses" in str(error)
            return
        for row in after:
            if row["sense"] == sense["sense"] or row["sense"] not in [
                own["sense"] for own in before
            ]:
                self.work.names[row["sense_id"]] = row["sense"]
                self.shape(row["sense_id"])

    def labelled_as(self, *lines, **options):
        name = self.chance.choice([self.fresh("new"), self.chance.choice(self.senses())["sense"]])
        [row] = [
            r
            for r in self.change(wsddb.label, "handle", name, *lines, **options)
            if r["sense"] == name
        ]
        self.work.names[row["sense_id"]] = name
        return row["sense_id"]

    def label(self):
        [line] = wsddb.kwic(
            self.db, "handle", sort="random", seed=self.chance.randrange(99), limit=1
        )
        self.work.labels[line["left"] + line["word"] + line["right"]] = self.labelled_as(
            line["line"]
        )
        self.work.shaped.clear()  # The lines like it follow, whatever their sense was.

    def pattern(self):
        noun = self.chance.choice(NOUNS)
        self.work.rules[noun] = self.labelled_as(pattern=f"object={noun}")

    def delete(self):
        if len(senses := self.senses()) > 2:
            sense = self.chance.choice(senses)
            self.change(wsddb.delete_sense, "handle", sense["sense"])
            self.work.forget(sense["sense_id"])
            self.work.repoint(sense["sense_id"], None)
            self.work.deleted.add(sense["sense_id"])

    def undo(self):
        if self.earlier:
            wsddb.undo(self.db)
            self.work = self.earlier.pop()

    def ingest(self):
        name = self.chance.choice([self.fresh("more") + ".txt", *self.files])
        add(self.db, planted(seed=self.chance.randrange(1, 999), size=120), name)
        self.files = list(dict.fromkeys([*self.files, name]))

    def remove(self):
        if len(self.files) > 1:
            wsddb.remove(
                self.db, [self.files.pop(self.chance.randrange(len(self.files)))], labels="keep"
            )

    def export(self):
        wsddb.export(self.db, "senses.json", overwrite=True)
        self.exported = (
            deepcopy(self.work),
            {row["sense_id"]: row["sense"] for row in self.senses()},
        )

    def import_(self):
        if not self.exported:
            self.export()
        before = self.work
        notes = " ".join(self.change(wsddb.import_inventories, "senses.json").notes)
        work, names = deepcopy(self.exported)
        ids = {row["sense"]: row["sense_id"] for row in self.senses()}
        new = {old: ids[name] for old, name in names.items()}
        self.work = Work(
            *({new[id]: own for id, own in part.items()} for part in (work.names, work.shaped)),
            *({key: new[id] for key, id in part.items()} for part in (work.labels, work.rules)),
        )
        for name in set(before.names.values()) - ids.keys():
            assert f"`{name}`" in notes
        for noun in before.rules.keys() - self.work.rules.keys():
            assert f"object={noun}" in notes
        assert "labels of" in notes or before.labels.keys() <= self.work.labels.keys()

    def check(self):
        work, tags = self.work, self.tags()
        names = {row["sense_id"]: row["sense"] for row in self.senses()}
        assert len(set(names.values())) == len(names)
        assert {id: names.get(id) for id in work.names} == work.names
        assert not work.deleted & names.keys()
        assert (
            dict(query(self.db, "SELECT sentence, sense_id FROM labels WHERE pattern IS NULL"))
            == work.labels
        )
        decided = {text: work.labels.get(text, work.rules.get(text.split()[3])) for text in tags}
        assert all(tags[text] == sense for text, sense in decided.items() if sense)
        for sense, texts in work.shaped.items():
            kept = [tags[text] == sense for text in texts if text in tags and not decided[text]]
            assert len(kept) < 10 or sum(kept) >= 0.6 * len(kept), names[sense]


STEPS = "induce cluster rename merge split label pattern delete undo ingest remove export import_"


@pytest.fixture(scope="module")
def induced(tmp_path_factory):
    folder = tmp_path_factory.mktemp("induced")
    with wsddb.connect(folder / "corpus.duckdb") as db:
        add(db, planted(size=200), folder / "text.txt")
        wsddb.induce(db, "handle")
    return folder


@pytest.fixture
def toy(induced):
    shutil.copytree(induced, ".", dirs_exist_ok=True)
    with wsddb.connect() as db:
        yield db


@pytest.mark.parametrize("seed", range(4))
def test_any_sequence_of_commands(toy, seed):
    user = User(toy, seed)
    steps = [*STEPS.split(), "induce", "cluster", *user.chance.choices(STEPS.split(), k=3)]
    user.chance.shuffle(steps)
    for step in steps:
        print(step)
        getattr(user, step)()
        user.check()


def frequencies(db):
    return {row["sense"]: row["frequency"] for row in wsddb.senses_of(db, "handle")}


def test_a_merge_named_as_an_anchor_outlives_cluster_and_induce(toy):
    first, second, _ = frequencies(toy).values()
    wsddb.merge_senses(toy, "handle", ["1", "2"], name="eat")
    wsddb.cluster(toy, "handle", ["eat", "sing", "pay"], min_mi=0)
    assert frequencies(toy)["eat"] == first + second
    wsddb.induce(toy, "handle")
    assert list(frequencies(toy).values()).count(first + second) == 1 == len(frequencies(toy)) - 1
    assert frequencies(toy)["eat"] == first + second


def test_a_split_keeps_its_uses_through_cluster_and_induce(toy):
    pieces = {
        row["sense"]: row["frequency"] for row in list(wsddb.split_sense(toy, "handle", "1"))[:2]
    }
    wsddb.cluster(toy, "handle", ["eat", "sing"], min_mi=0)
    for _ in range(2):
        assert {name: frequencies(toy)[name] for name in pieces} == pytest.approx(pieces, rel=0.25)
        wsddb.induce(toy, "handle", seed=3)


def test_inducing_in_several_turns_is_one_change(toy, monkeypatch):
    monkeypatch.setattr("wsddb.corpus.uses._USES_AT_ONCE", 500)
    assert len(set(wsddb.induce(toy, all_verbs=True, min_frequency=100).column("word"))) == 8
    assert len(wsddb.undo(toy)) == 8
    assert set(column(toy, "SELECT word FROM senses")) == {"handle"}


def test_a_rename_a_definition_and_a_move_touch_no_tag_and_train_nothing(toy):
    before, ran = query(toy, "SELECT sentence_id, sense_id FROM sense_tags ORDER BY ALL"), []
    toy.trace = ran.append
    wsddb.rename_sense(toy, "handle", "1", "first")
    wsddb.define_sense(toy, "handle", "first", "to  be first", register="formal")
    found = wsddb.move_sense(toy, "handle", "first", under="3")
    assert (found[2]["definition"], found[2]["parent_id"]) == ("to be first", found[1]["sense_id"])
    assert (
        query(toy, "SELECT sentence_id, sense_id FROM sense_tags WHERE NOT stale ORDER BY ALL")
        == before
    )
    wsddb.undo(toy)
    assert query(toy, "SELECT DISTINCT stale FROM senses") == [(False,)]
    assert not [text for text in ran if text.startswith(("-- senses/tagging", "-- store/models"))]


def test_an_entry_is_finished_and_outlives_induction(toy):
    wsddb.define_sense(toy, "handle", "2", "the second", grammar="transitive")
    wsddb.move_sense(toy, "handle", "2", to=1)
    pinned, rejected, slip = wsddb.senses_of(toy, "handle")[0]["example_lines"][::-1]
    texts = wsddb.senses_of(toy, "handle")[0]["examples"][::-1]
    wsddb.choose_examples(toy, "handle", "1", pinned)
    wsddb.choose_examples(toy, "handle", "1", rejected, reject=True)
    wsddb.exclude_lines(toy, "handle", slip)
    wsddb.delete_sense(toy, "handle", "3")
    before = wsddb.senses_of(toy, "handle")
    after = wsddb.induce(toy, "handle", seed=4)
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
        wsddb.move_sense(toy, "handle", "1", under="1")


def test_evaluation_follows_a_pattern(toy):
    wsddb.label(toy, "handle", "baking", pattern="object=cake")
    gold = [{"verb": "handle", "sense": "baking", "sentence": "We handle the cake."}]
    assert not wsddb.evaluate_senses(toy, gold, methods=["context"], errors=True)


@pytest.mark.parametrize(
    "pattern", ["handle the cake", '[lemma="handle"] [] "ca.e"', "handle the c?ke"]
)
def test_a_query_labels_lines_and_new_sentences_after_a_preview(toy, pattern):
    expected = wsddb.kwic(toy, "handle", relation="object", collocate="cake", limit=0).column(
        "line"
    )
    assert wsddb.label(toy, "handle", pattern=pattern, preview=True).column("line") == expected
    assert len(wsddb.history(toy)) == 1
    wsddb.label(toy, "handle", "baking", pattern=pattern)
    assert wsddb.kwic(toy, "handle", sense="baking", limit=0).column("line") == expected
    found = wsddb.disambiguate(toy, "We handle the cake, and handle the tax.").column("sense")
    assert found[0] == "baking" != found[1]
    with pytest.raises(wsddb.UserError, match="must take in the word"):
        wsddb.label(toy, "handle", "baking", pattern="the cake")


def test_a_sheet_may_give_senses_by_number(toy):
    names = list(frequencies(toy))
    rows = [{"verb": "handle", "sense": n, "sentence": f"We handle {n} fish."} for n in ("1", 2.0)]
    assert wsddb.label(toy, table=rows).column("sense") == names
    assert column(toy, "SELECT sense FROM labels ORDER BY sentence") == names[:2]
    with pytest.raises(wsddb.UserError, match="no sense `7`"):
        wsddb.label(toy, table=[rows[0] | {"sense": "7"}])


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


def test_many_labels_all_hold(toy, monkeypatch):
    monkeypatch.setattr("wsddb.methods.context.learning.MOST_TEACHING_LABELS", 10)
    rows = [
        row | {"sense": f"s{i % 2}"} for i, row in enumerate(wsddb.sample(toy, "handle", size=60))
    ]
    wsddb.label(toy, table=rows)
    tagged = "SELECT DISTINCT text, sense FROM sense_tags JOIN sentences USING (sentence_id) WHERE labelled"
    assert set(query(toy, tagged)) == {row["sentence"]: row["sense"] for row in rows}.items()


def test_removed_text_leaves_every_view_and_export(toy):
    secret = "Zork/NNP handle/VBP the/DT soup/NN with/IN quux/NN ./.\n"
    add(toy, secret + planted(seed=5, size=300).replace("./.", "today/NN ./."), "secret.txt")
    wsddb.induce(toy, "handle")
    for row in wsddb.senses_of(toy, "handle"):
        wsddb.rename_sense(
            toy,
            "handle",
            row["sense"],
            next(t for t, own in TOPICS.items() if row["objects"][0] in own),
        )
    wsddb.label(toy, "handle", "food", wsddb.kwic(toy, "handle", collocate="quux").column("line"))
    with pytest.raises(wsddb.UserError, match=r"(?s)Zork handle.*--labels keep"):
        wsddb.remove(toy, ["secret.txt"])
    wsddb.remove(toy, ["secret.txt"], labels="drop")
    for _ in range(2):
        wsddb.export(toy, "senses.json", overwrite=True)
        seen = write(
            "views.txt", repr([query(toy, f"FROM {view}") for view in ("senses", "labels")])
        )
        for text in seen.read_text(), seen.with_name("senses.json").read_text():
            assert "Zork" not in text and "today ." not in text
        found = wsddb.kwic(toy, "handle", collocate="hymn", limit=0)
        assert set(found.column("sense")) == {"music"}


def test_a_model_of_another_shape_is_built_again(toy):
    expected = wsddb.disambiguate(toy, "We handle the soup.")
    for damage in (
        "vectors SET vector = vector[:9]",
        "arrays SET content = 'x'",
        "classifiers SET content = 'x'",
    ):
        toy.connection.execute(f"UPDATE _store.{damage}")
        assert wsddb.disambiguate(toy, "We handle the soup.") == expected
