"""`evaluate induction`: how well induced senses match a gold standard's."""

import numpy as np

from wsddb.arrays import Ints
from wsddb.encoders.corpus.model import context_model
from wsddb.errors import UserError
from wsddb.evaluation import metrics
from wsddb.evaluation.gold import read_gold
from wsddb.ingest.records import Records
from wsddb.lexicon.entry import Inventory
from wsddb.methods.context import agreement, classifier
from wsddb.results import Result
from wsddb.senses.finding.inducing import LEAST_USES, MOST_SENSES, SAMPLE_SIZE, find_senses
from wsddb.store.database import Database

MEASURES = ("adjusted_rand", "mapped_accuracy", "b_cubed", "paired_f", "v_measure", "senses")


def _measured(gold: Ints, found: Ints) -> list[float]:
    table = agreement.contingency(gold, found)
    return [
        agreement.adjusted_rand(table),
        metrics.mapped_accuracy(gold, found),
        metrics.b_cubed(table),
        metrics.paired_f(table),
        metrics.v_measure(table),
        float(table.shape[1]),
    ]


def evaluate_induction(
    db: Database,
    gold: Records,
    *,
    senses: int | None = None,
    granularity: str = "medium",
    seed: int = 0,
    encoding: str = "utf-8",
) -> Result:
    """Induce each verb's senses from the corpus alone, and tag the gold sentences with them.

    Nothing is stored. The verb `(all)` has the means over verbs.
    """
    model = context_model(db)
    groups, notes = read_gold(db, gold, encoding, SAMPLE_SIZE, seed)
    scores: dict[str, list[list[float]]] = {"induced": [], "one cluster": [], "random": []}
    rows: list[tuple[object, ...]] = []
    for group in groups:
        true = np.unique([row.sense for row in group.rows], return_inverse=True)[1]
        found = np.zeros(len(true), int)
        if len(group.sample) >= LEAST_USES:
            induced = find_senses(model, group.verb, group.sample, granularity, senses, seed)
            inventory = Inventory(
                group.verb, "induce", induced.parts([*map(str, range(2 * MOST_SENSES))])
            )
            fitted = classifier.fit(model, inventory, group.sample[: classifier.SAMPLE_SIZE])
            found = fitted.probabilities(model.features, group.features).argmax(axis=1)
        else:
            notes.append(f"{group.verb} has too little data, and counts as one sense.")
        shuffled = np.random.default_rng(seed).integers(len(set(found)), size=len(true))
        for method, labels in zip(scores, (found, 0 * found, shuffled), strict=True):
            scores[method].append(_measured(true, labels))
            rows.append(
                (
                    group.verb,
                    method,
                    len(true),
                    float(true.max() + 1),
                    *scores[method][-1],
                    None,
                    None,
                )
            )
    if not rows:
        raise UserError(" ".join(["No line is left to test on.", *notes]))
    lines = sum(len(group.rows) for group in groups)
    gold_senses = float(np.mean([len({row.sense for row in group.rows}) for group in groups]))
    for method, own in scores.items():
        _, *bounds = metrics.mean_with_interval([measures[0] for measures in own])
        rows.append(("(all)", method, lines, gold_senses, *np.mean(own, axis=0).tolist(), *bounds))
    columns = ["verb", "method", "lines", "gold_senses", *MEASURES, "rand_low", "rand_high"]
    advice = "V-measure rewards splitting, and B-cubed and paired F lumping."
    return Result(columns, rows).described("Induction", advice, *notes)
