"""The `context` method. Tags, new sentences and evaluations all get their answers from `judge`."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar, NamedTuple

import numpy as np

from wsddb import parallel
from wsddb.arrays import Bools, Floats, Ints
from wsddb.corpus.scope import CORPUS
from wsddb.corpus.uses import Uses
from wsddb.encoders.interface import Encoder
from wsddb.encoders.neural.caching import CachedEncoder
from wsddb.lexicon.entry import Entry
from wsddb.methods.context.explaining import reason
from wsddb.methods.context.learning import Learnt, learn
from wsddb.methods.context.neural.student import Task, taught_chances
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
        taught = self._read(cases, learnt)

        def verdicts(number: int) -> Verdicts:
            case, own = cases[number], learnt[number]
            chances, is_encoded = taught.get(number) or _chances(own, case.uses)
            return _verdicts(case, own.classifier.senses, chances, is_encoded, overrides[number])

        return learnt, parallel.each(verdicts, range(len(cases)), db.threads)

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

    def _read(
        self, cases: Sequence[Case], learnt: Sequence[Learnt]
    ) -> dict[int, tuple[Floats, Bools]]:
        """Have neural encoders read the cases. For long ones, returns the student's answers."""
        short: dict[CachedEncoder, list[Uses]] = defaultdict(list)
        long: dict[CachedEncoder, dict[int, Task]] = defaultdict(dict)
        for number, ((_, uses, *_), own) in enumerate(zip(cases, learnt, strict=True)):
            if not isinstance(own.encoder, CachedEncoder):
                continue
            fitted, enough = own.classifier, own.classifier.tuning.sample_size
            if self.exact or uses.origin != CORPUS or len(uses) <= enough:
                short[own.encoder].append(uses)
            else:
                has_phrases = fitted.has_phrases(own.patterns, uses.features)[
                    :, fitted.phrases != ""
                ]
                teacher = partial(fitted.probabilities, patterns=own.patterns)
                long[own.encoder][number] = Task(uses, has_phrases, teacher, enough)
        for encoder, sets in short.items():
            encoder.prepare(sets)
        taught: dict[int, tuple[Floats, Bools]] = {}
        for encoder, tasks in long.items():
            taught.update(zip(tasks, taught_chances(encoder, list(tasks.values())), strict=True))
        return taught


def _chances(learnt: Learnt, uses: Uses) -> tuple[Floats, Bools]:
    blocks = (uses[at : at + _BLOCK] for at in range(0, max(len(uses), 1), _BLOCK))
    encoded = map(learnt.encoder.encode, blocks)
    chances = [learnt.classifier.probabilities(own, learnt.patterns) for own in encoded]
    return np.concatenate(chances), np.ones(len(uses), bool)


def _verdicts(
    case: Case, senses: Ints, chances: Floats, is_encoded: Bools, overrides: Overrides
) -> Verdicts:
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
