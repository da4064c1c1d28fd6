"""Run the three methods on one verb's labelled lines, and lay their scores out as tables."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from wsddb.arrays import Bools, Floats, Ints
from wsddb.corpus.windows import Neighbour
from wsddb.encoders.corpus.model import ContextModel
from wsddb.errors import UserError
from wsddb.evaluation.metrics import interval
from wsddb.lexicon.entry import RESIDUE, Inventory, Label
from wsddb.methods import niwa
from wsddb.methods.context import classifier
from wsddb.methods.pvn import method as pvn_method
from wsddb.methods.pvn.table import PvnRow
from wsddb.methods.pvn.vectors import Settings
from wsddb.results import Result
from wsddb.senses.disambiguation import METHODS
from wsddb.store.database import Database

NIWA_LABELS = 10
_VERBS_TO_RESAMPLE = 5


@dataclass(frozen=True)
class Trial:
    """One verb's lines. All the sequences are in step."""

    name: str
    inventory: Inventory
    gold: Sequence[str]
    sentences: Sequence[str]
    features: Ints
    around: Sequence[Sequence[Neighbour]]
    sample: Ints  # features of the verb's unlabelled uses

    @cached_property
    def ranks(self) -> Ints:
        """Each line's place in a fixed random order of its sense; the first serve as labels."""
        order, ranks = (
            np.random.default_rng(0).permutation(len(self.gold)),
            np.zeros(len(self.gold), int),
        )
        for sense in set(self.gold):
            own = order[np.array(self.gold)[order] == sense]
            ranks[own] = np.arange(len(own))
        return ranks


@dataclass
class Outcome:
    trial: Trial
    tested: Bools
    answers: dict[str, list[str | None]] = field(default_factory=dict)  # by method; None abstains
    fallback: str | None = None  # what an abstention counts as: the largest sense
    steps: list[int | None] = field(default_factory=list)  # of the pvn method


def check_methods(methods: Sequence[str]) -> Sequence[str]:
    if set(methods) - set(METHODS):
        raise UserError(f"--method is one of {', '.join(METHODS)}.")
    return methods or METHODS


def start(trial: Trial, labels: Sequence[int]) -> Outcome:
    return Outcome(trial, trial.ranks >= max(labels, default=0), fallback=trial.inventory.senses[0])


def context_chances(model: ContextModel, trial: Trial, inventory: Inventory) -> Floats:
    return classifier.fit(model, inventory, trial.sample).probabilities(
        model.features, trial.features
    )


def run_context(outcome: Outcome, model: ContextModel, labels: Sequence[int], closed: bool) -> None:
    trial = outcome.trial
    for count in labels or [0]:
        taught = [
            Label(trial.gold[i], "", 0, trial.features[i].tolist())
            for i in np.flatnonzero(trial.ranks < count).tolist()
        ]
        inventory = replace(trial.inventory, labels=[*trial.inventory.labels, *taught])
        name = f"context, {count} labels" if count else "context"
        chances = context_chances(model, trial, inventory)
        if closed and RESIDUE in inventory.senses:
            chances[:, inventory.senses.index(RESIDUE)] = -1
        outcome.answers[name] = [inventory.senses[best] for best in chances.argmax(axis=1)]


def run_pvn(
    outcome: Outcome,
    db: Database,
    table: Sequence[PvnRow],
    settings: Settings,
    closed: bool,
    backoff: str,
) -> None:
    inventory = outcome.trial.inventory
    decisions = pvn_method.decide(db, table, settings, outcome.trial.around, closed, backoff)
    outcome.answers["pvn"] = [d.sense and inventory.sense_of(d.sense) for d in decisions]
    outcome.steps = [decision.step for decision in decisions]
    if allowed := [row for row in table if not (closed and row.sense == RESIDUE)]:
        outcome.fallback = inventory.sense_of(
            max(allowed, key=lambda row: row.sense_frequency).sense
        )


def run_niwa(
    outcome: Outcome, vectors: tuple[Ints, Floats], labels: Sequence[int], size: int
) -> None:
    """It cannot work with no labels, so it then takes ten of each sense from the other lines."""
    trial = outcome.trial
    contexts, gold, ranks = (
        niwa.context_vectors(vectors, trial.around, size),
        np.array(trial.gold),
        trial.ranks,
    )
    for count in [count for count in labels if count] or [NIWA_LABELS]:
        answers = []
        for line, context in enumerate(contexts):
            taught = ranks < count + ((gold == gold[line]) & (ranks[line] < count))
            taught[line] = False
            answers.append(niwa.decide(context, contexts[taught], gold[taught].tolist()).sense)
        outcome.answers[f"niwa, {count} labels"] = answers


def _scores(outcome: Outcome) -> dict[str, tuple[Floats, Bools]]:
    """For each method, each line's credit and whether it was answered."""
    gold = np.array(outcome.trial.gold, object)[outcome.tested]
    senses, counts = np.unique(gold, return_counts=True)
    everything = np.ones(len(gold), bool)
    choices = len(set(outcome.trial.inventory.senses) - ({RESIDUE} - set(senses)))
    scores: dict[str, tuple[Floats, Bools]] = {
        "random": (everything / choices, everything),
        "most frequent": ((gold == senses[counts.argmax()]) * 1.0, everything),
    }
    for method, answers in outcome.answers.items():
        given = np.array(answers, object)[outcome.tested]
        answered = np.array([answer is not None for answer in given])
        right = (np.where(answered, given, np.array(outcome.fallback, object)) == gold) * 1.0
        scores[method] = right, answered
        for step, name in (1, "pvn within table"), (2, "pvn without table"):
            if method == "pvn":
                chosen = np.array(outcome.steps, object)[outcome.tested] == step
                scores[name] = right[chosen], answered[chosen]
    return scores


def report(outcomes: Sequence[Outcome], title: str, *notes: str) -> Result:
    """A row for each verb and method, then the totals as the verb `(all)`."""
    outcomes = [outcome for outcome in outcomes if outcome.tested.any()]
    if not outcomes:
        raise UserError(" ".join(["No line is left to test on.", *notes]).strip())
    scored = [(outcome.trial.name, _scores(outcome)) for outcome in outcomes]

    def row(verb: str, method: str, parts: list[tuple[Floats, Bools]]) -> tuple[object, ...]:
        right, answered = (np.concatenate(column) for column in zip(*parts, strict=True))
        if not len(right):
            return verb, method, 0, None, 0.0, None, None, None
        units = right, np.ones(len(right))
        if len(parts) >= _VERBS_TO_RESAMPLE:  # A verb's lines are not independent.
            units = (
                np.array([p.sum() for p, _ in parts]),
                np.array([len(p) for p, _ in parts], float),
            )
        scores = float(answered.mean()), float(right.sum()), float(right.mean())
        return verb, method, len(right), *scores, *interval(*units)

    rows = [row(verb, method, [part]) for verb, scores in scored for method, part in scores.items()]
    for method in dict.fromkeys(method for _, scores in scored for method in scores):
        rows.append(row("(all)", method, [s[method] for _, s in scored if method in s]))
    columns = ["verb", "method", "lines", "coverage", "correct", "accuracy", "low", "high"]
    return Result(columns, rows).described(
        title, "Intervals are 95%. An abstention counts as the largest sense.", *notes
    )


def errors(outcomes: Sequence[Outcome]) -> Result:
    rows = [
        (outcome.trial.name, method, gold, answer, sentence)
        for outcome in outcomes
        for method, answers in outcome.answers.items()
        for gold, answer, sentence, tested in zip(
            outcome.trial.gold, answers, outcome.trial.sentences, outcome.tested, strict=True
        )
        if tested and answer != gold
    ]
    return Result(["verb", "method", "gold", "answer", "sentence"], rows, "Errors and abstentions")
