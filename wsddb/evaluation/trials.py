"""Run the methods on some words' labelled lines."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from wsddb.arrays import Ints
from wsddb.corpus.places import Quote
from wsddb.corpus.text.quotes import Located
from wsddb.corpus.uses import Uses
from wsddb.errors import UserError
from wsddb.lexicon.entry import Entry, Mark
from wsddb.methods.choosing import METHODS
from wsddb.methods.interface import Case, Decision, Method
from wsddb.methods.niwa import Niwa
from wsddb.senses.disambiguation import decide
from wsddb.store.database import Database

NIWA_LABELS = 10


Answers = dict[str, list[list[Decision]]]  # by method, for each trial and line


@dataclass(frozen=True)
class Trial:
    """One word's lines. `gold` and `quotes` are in step."""

    entry: Entry
    gold: Ints  # senses' ids
    quotes: Sequence[Quote]
    located: Located
    pool: Uses | None = None

    @cached_property
    def ranks(self) -> Ints:
        """Each line's place in a fixed random order of its sense; the first serve as labels."""
        order = np.random.default_rng(0).permutation(len(self.gold))
        ranks = np.zeros(len(self.gold), int)
        for sense in np.unique(self.gold):
            own = order[self.gold[order] == sense]
            ranks[own] = np.arange(len(own))
        return ranks

    @property
    def closed(self) -> bool:
        return self.entry.residue not in self.gold

    def taught(self, count: int, *, alone: bool = False) -> "Trial":
        """With this many lines of each sense as labels, beside the entry's own or `alone`."""
        rows = [row for row in np.argsort(self.ranks, kind="stable") if self.ranks[row] < count]
        marks = [Mark(self.quotes[row], int(self.gold[row])) for row in rows]
        entry = self.entry.changed(marks=[]) if alone else self.entry
        return replace(self, entry=entry.with_marks(marks)) if marks else self


def check_methods(methods: Sequence[str]) -> Sequence[str]:
    if set(methods) - set(METHODS):
        raise UserError(f"--method is one of {', '.join(METHODS)}.")
    return methods or METHODS


def answers_of(
    db: Database, method: Method, trials: Sequence[Trial], closed: bool = True
) -> list[list[Decision]]:
    """As `disambiguate` would give them; none for a word that the method cannot take.

    With `closed`, the residue may not be chosen unless the gold has it.
    """
    usable = [trial for trial in trials if method.can_use(trial.entry)]
    asked = [
        (Case(own.entry, Uses.none(), closed and own.closed, own.pool), own.located)
        for own in usable
    ]
    found = dict(zip(map(id, usable), decide(db, method, asked), strict=True))
    return [[own for _, own in sorted(found.get(id(trial), {}).items())] for trial in trials]


def run(
    db: Database,
    methods: dict[str, Method],
    trials: Sequence[Trial],
    labels: Sequence[int] = (),
    closed: bool = False,
) -> Answers:
    """`closed` is for `context`. The paper tested its own method with the anchors' senses only."""
    answers: Answers = {}
    if "context" in methods:  # first, since it may have to build a model and start again
        for count in labels or [0]:
            taught = [trial.taught(count) for trial in trials]
            name = f"context, {count} labels" if count else "context"
            answers[name] = answers_of(db, methods["context"], taught, closed)
    if isinstance(niwa := methods.get("niwa"), Niwa):
        # It cannot work with no labels, so it then takes ten of each sense from the other lines.
        for count in reversed([count for count in labels if count] or [NIWA_LABELS]):
            taught = [trial.taught(count + 1, alone=True) for trial in trials]
            own = answers_of(db, replace(niwa, others=count), taught)
            answers = {f"niwa, {count} labels": own} | answers
    if "pvn" in methods:
        answers = {"pvn": answers_of(db, methods["pvn"], trials)} | answers
    return answers
