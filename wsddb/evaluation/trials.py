"""Run the methods on some words' labelled lines, and lay their scores out as tables."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wsddb.arrays import Bools, Floats, Ints
from wsddb.corpus.places import Quote
from wsddb.corpus.quotes import Located
from wsddb.corpus.uses import Uses
from wsddb.errors import UserError
from wsddb.evaluation.metrics import SURE, interval, sure_lines
from wsddb.lexicon.entry import Entry, Mark
from wsddb.methods.choosing import METHODS
from wsddb.methods.interface import Case, Decision, Method
from wsddb.methods.niwa import Niwa
from wsddb.results import Result
from wsddb.senses.disambiguation import decide
from wsddb.store.database import Database

NIWA_LABELS = 10
_WORDS_TO_RESAMPLE = 5


class Credit(NamedTuple):
    """For each line."""

    right: Floats
    is_answered: Bools
    is_sure: Bools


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
        (
            Case(own.entry, Uses.none(), closed and own.closed, own.pool),
            own.located,
        )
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


def _scores(trial: Trial, answers: dict[str, list[Decision]], tested: Bools) -> dict[str, Credit]:
    """For each method, the credit for its answers."""
    gold, entry = trial.gold[tested], trial.entry
    senses, counts = np.unique(gold, return_counts=True)
    everything = np.ones(len(gold), bool)
    choices = len(entry.senses) - (entry.residue is not None and entry.residue not in senses)
    scores: dict[str, Credit] = {
        "random": Credit(everything / choices, everything, ~everything),
        "most frequent": Credit((gold == senses[counts.argmax()]) * 1.0, everything, ~everything),
    }
    guesses = (own.guess for decisions in answers.values() for own in decisions if own.guess)
    largest = next(guesses, entry.senses[0].id)
    for method, decisions in answers.items():
        given = np.array([own.sense or 0 for own in decisions])[tested]
        right = (np.where(given != 0, given, largest) == gold) * 1.0
        is_sure = np.array([(own.confidence or 0) >= SURE for own in decisions])[tested]
        scores[method] = Credit(right, given != 0, is_sure)
        for step, name in (1, "pvn within table"), (2, "pvn without table"):
            if method == "pvn":
                chosen = np.array([own.step == step for own in decisions])[tested]
                scores[name] = Credit(right[chosen], everything[chosen], is_sure[chosen])
    return scores


def _sure(parts: Sequence[Credit]) -> tuple[float | None, float | None]:
    right, _, is_sure = (np.concatenate(column) for column in zip(*parts, strict=True))
    return sure_lines(right, is_sure)


def report(
    trials: Sequence[Trial], answers: Answers, labels: Sequence[int], title: str, *notes: str
) -> Result:
    """A row for each word and method, then the totals as the word `(all)`."""
    scored = [
        (trial, _scores(trial, {m: own[i] for m, own in answers.items() if own[i]}, tested))
        for i, trial in enumerate(trials)
        if (tested := trial.ranks >= max(labels, default=0)).any()
    ]
    if not scored:
        raise UserError(" ".join(["No line is left to test on.", *notes]).strip())

    def row(method: str, parts: list[Credit]) -> tuple[object, ...]:
        right, answered, _ = (np.concatenate(column) for column in zip(*parts, strict=True))
        if not len(right):
            return method, 0, None, 0.0, None, None, None
        units = right, np.ones(len(right))
        if len(parts) >= _WORDS_TO_RESAMPLE:  # A word's lines are not independent.
            units = (
                np.array([own.right.sum() for own in parts]),
                np.array([len(own.right) for own in parts], float),
            )
        scores = float(answered.mean()), float(right.sum()), float(right.mean())
        return method, len(right), *scores, *interval(*units)

    rows = [
        (trial.entry.headword.verb, *row(method, [part]), *trial.entry.headword, *_sure([part]))
        for trial, scores in scored
        for method, part in scores.items()
    ]
    for method in dict.fromkeys(method for _, scores in scored for method in scores):
        parts = [own[method] for _, own in scored if method in own]
        rows.append(("(all)", *row(method, parts), "(all)", None, *_sure(parts)))
    columns = ["verb", "method", "lines", "coverage", "correct", "accuracy", "low", "high"]
    return Result([*columns, "word", "pos", "sure", "sure_accuracy"], rows).described(
        title, "Intervals are 95%. An abstention counts as the largest sense.", *notes
    )


def errors(trials: Sequence[Trial], answers: Answers, labels: Sequence[int] = ()) -> Result:
    rows = []
    for number, trial in enumerate(trials):
        headword = trial.entry.headword
        names = {sense.id: sense.name for sense in trial.entry.senses}
        rows += [
            (
                headword.verb,
                method,
                names[gold],
                names.get(own.sense or 0),
                quote.sentence,
                *headword,
            )
            for method, decisions in answers.items()
            for gold, own, quote, rank in zip(
                trial.gold.tolist(), decisions[number], trial.quotes, trial.ranks, strict=False
            )
            if rank >= max(labels, default=0) and own.sense != gold
        ]
    columns = ["verb", "method", "gold", "answer", "sentence", "word", "pos"]
    return Result(columns, rows, "Errors and abstentions")
