"""The `context` method. Tags, new sentences and evaluations all get their answers from `judge`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar, NamedTuple

import numpy as np

from wsddb.arrays import Bools, Floats, Ints
from wsddb.corpus.scope import CORPUS
from wsddb.corpus.uses import Uses
from wsddb.encoders.interface import Encoder
from wsddb.encoders.neural.caching import CachedEncoder
from wsddb.lexicon.entry import Entry
from wsddb.methods.context.explaining import reason
from wsddb.methods.context.learning import Learnt, learn, side_by_side
from wsddb.methods.context.neural.student import taught_chances
from wsddb.methods.context.overrides import EXCLUDED, FREE, Overrides, overrides_of
from wsddb.methods.interface import Case, Decision
from wsddb.store.database import Database

_BLOCK = 2048


class Verdicts(NamedTuple):
    """For each use of a case."""

    sense: Ints  # an id, or EXCLUDED
    confidence: Floats
    overrides: Overrides
    is_encoded: Bools  # Otherwise the fast classifier decided.


@dataclass(frozen=True)
class Context:
    explain: bool = False
    exact: bool = False  # A neural encoder reads every use, however many there are.
    encoder: Encoder | None = None  # in place of the entries' own

    needs: ClassVar[str] = "senses"
    cure: ClassVar[str] = "Run `wsddb induce {word}`"

    def can_use(self, entry: Entry) -> bool:
        return bool(entry.senses)

    def judge(self, db: Database, cases: Sequence[Case]) -> tuple[list[Learnt], list[Verdicts]]:
        learnt = learn(db, cases, self.encoder)
        overrides = overrides_of(db, cases, [own.patterns for own in learnt])
        jobs, encoders = zip(cases, learnt, overrides, strict=True), (own.encoder for own in learnt)
        return learnt, side_by_side(db, encoders, lambda job: self._verdicts(*job), jobs)

    def decide(self, db: Database, cases: Sequence[Case]) -> list[list[Decision]]:
        def decision(case: Case, learnt: Learnt, own: Verdicts, row: int) -> Decision:
            sense = int(own.sense[row])
            if sense == EXCLUDED:
                return Decision(None, reason="you excluded this line")
            if own.overrides.sense[row] != FREE:
                return Decision(sense, 1.0, "your label")
            why = reason(db, learnt, case.uses[row : row + 1], sense) if self.explain else ""
            return Decision(sense, round(float(own.confidence[row]), 3), why)

        return [
            [decision(case, learnt, own, row) for row in range(len(case.uses))]
            for case, learnt, own in zip(
                cases, *replace(self, exact=True).judge(db, cases), strict=True
            )
        ]

    def _chances(self, learnt: Learnt, uses: Uses) -> tuple[Floats, Bools]:
        encoder, patterns, fitted = learnt
        teacher, enough = (
            partial(fitted.probabilities, patterns=patterns),
            fitted.tuning.sample_size,
        )
        if isinstance(encoder, CachedEncoder):
            if not self.exact and uses.origin == CORPUS and len(uses) > enough:
                has_phrases = fitted.has_phrases(patterns, uses.features)[:, fitted.phrases != ""]
                return taught_chances(encoder, teacher, uses, has_phrases, enough)
            encoder.prepare([uses])
        blocks = (uses[at : at + _BLOCK] for at in range(0, max(len(uses), 1), _BLOCK))
        chances = np.concatenate([teacher(encoder.encode(block)) for block in blocks])
        return chances, np.ones(len(uses), bool)

    def _verdicts(self, case: Case, learnt: Learnt, overrides: Overrides) -> Verdicts:
        (chances, is_encoded), senses = self._chances(learnt, case.uses), learnt.classifier.senses
        if case.closed and (residue := case.entry.residue) and len(senses) > 1:
            chances[:, senses == residue] = 0
            chances /= chances.sum(axis=1, keepdims=True).clip(1e-30)
            overrides.sense[overrides.sense == residue] = FREE
        is_free = overrides.sense == FREE
        return Verdicts(
            np.where(is_free, senses[chances.argmax(axis=1)], overrides.sense),
            np.where(is_free, chances.max(axis=1), 1),
            overrides,
            is_encoded,
        )
