"""Lay the answers of some trials out as scores, or as a list of errors."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wsddb.arrays import Bools, Floats
from wsddb.errors import UserError
from wsddb.evaluation.metrics import SURE, interval, sure_lines
from wsddb.evaluation.trials import Answers, Trial
from wsddb.methods.interface import Decision
from wsddb.results import Result

_WORDS_TO_RESAMPLE = 5


class Credit(NamedTuple):
    """For each line."""

    right: Floats
    is_answered: Bools
    is_sure: Bools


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
