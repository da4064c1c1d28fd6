"""The `context` method. Tags, new sentences and evaluations all get their answers from `judge`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from wsddb import parallel
from wsddb.arrays import Floats, Ints
from wsddb.corpus.features import describe, feature_codes
from wsddb.encoders.corpus.model import ContextModel
from wsddb.lexicon.entry import Entry
from wsddb.methods.context.classifier import Classifier, decisive_features
from wsddb.methods.context.learning import Learnt, learn
from wsddb.methods.context.overrides import EXCLUDED, FREE, Overrides, overrides_of
from wsddb.methods.interface import Case, Decision
from wsddb.store.database import Database


class Verdicts(NamedTuple):
    """For each use of a case."""

    sense: Ints  # an id, or EXCLUDED
    confidence: Floats
    overrides: Overrides


@dataclass(frozen=True)
class Context:
    explain: bool = False
    model: ContextModel | None = None  # in place of the stored one

    needs: ClassVar[str] = "senses"
    cure: ClassVar[str] = "Run `wsddb induce {word}`"

    def can_use(self, entry: Entry) -> bool:
        return bool(entry.senses)

    def judge(self, db: Database, cases: Sequence[Case]) -> tuple[Learnt, list[Verdicts]]:
        learnt = learn(db, cases, self.model)
        overrides = overrides_of(db, cases, learnt.patterns)
        jobs = zip(cases, learnt.classifiers, overrides, strict=True)
        return learnt, parallel.each(lambda job: _verdicts(learnt, *job), jobs, db.threads)

    def decide(self, db: Database, cases: Sequence[Case]) -> list[list[Decision]]:
        learnt, verdicts = self.judge(db, cases)

        def decision(case: Case, fitted: Classifier, own: Verdicts, row: int) -> Decision:
            sense = int(own.sense[row])
            if sense == EXCLUDED:
                return Decision(None, reason="you excluded this line")
            if own.overrides.sense[row] != FREE:
                return Decision(sense, 1.0, "your label")
            features = case.uses.features[row]
            reason = _reason(db, learnt, fitted, features, sense) if self.explain else ""
            return Decision(sense, round(float(own.confidence[row]), 3), reason)

        return [
            [decision(case, fitted, own, row) for row in range(len(case.uses))]
            for case, fitted, own in zip(cases, learnt.classifiers, verdicts, strict=True)
        ]


def _verdicts(learnt: Learnt, case: Case, fitted: Classifier, overrides: Overrides) -> Verdicts:
    chances = fitted.probabilities(learnt.model, learnt.patterns, case.uses.features)
    if case.closed and (residue := case.entry.residue) and len(fitted.senses) > 1:
        chances[:, fitted.senses == residue] = 0
        chances /= chances.sum(axis=1, keepdims=True).clip(1e-30)
        overrides.sense[overrides.sense == residue] = FREE
    is_free = overrides.sense == FREE
    return Verdicts(
        np.where(is_free, fitted.senses[chances.argmax(axis=1)], overrides.sense),
        np.where(is_free, chances.max(axis=1), 1),
        overrides,
    )


def _reason(db: Database, learnt: Learnt, fitted: Classifier, features: Ints, sense: int) -> str:
    decisive = decisive_features(fitted, learnt.model, learnt.patterns, features, sense)[:4]
    codes = feature_codes(features)
    words = describe(db, codes.tolist())
    return ", ".join(
        f"{words[codes[column]].kind}={words[codes[column]].value} ({weight:+.1f})"
        for column, weight in decisive
        if weight > 0.05
    )
