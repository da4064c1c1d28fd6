"""Whatever happens, the user's work is in force, or was reported as it lapsed."""

import random
from copy import deepcopy
from dataclasses import dataclass, field

import pytest
from helpers import TOPICS, add, planted, query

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


@pytest.mark.parametrize("seed", range(4))
def test_any_sequence_of_commands(induced, seed):
    user = User(induced, seed)
    steps = [*STEPS.split(), "induce", "cluster", *user.chance.choices(STEPS.split(), k=3)]
    user.chance.shuffle(steps)
    for step in steps:
        print(step)
        getattr(user, step)()
        user.check()
