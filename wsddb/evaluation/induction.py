"""`evaluate induction`: how well induced senses match a gold standard's."""

import numpy as np

from wsddb.arrays import Ints
from wsddb.corpus import uses
from wsddb.corpus.headwords import lemmas_of
from wsddb.corpus.uses import Uses
from wsddb.encoders.corpus.loading import model_for
from wsddb.errors import UserError
from wsddb.evaluation import metrics
from wsddb.evaluation.gold import read_gold
from wsddb.ingest.records import Records
from wsddb.methods.choosing import method_named
from wsddb.methods.context import agreement
from wsddb.methods.interface import Case
from wsddb.results import Result
from wsddb.senses.disambiguation import decide
from wsddb.senses.finding.discovery import LEAST_USES, SAMPLE_SIZE, Wanted, drafts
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
    """Induce each word's senses from the corpus alone, and tag the gold sentences with them.

    Nothing is stored. The word `(all)` has the means over words.
    """
    wanted = Wanted(senses, granularity, seed)
    model_for(db, [])
    words, notes = read_gold(db, gold, encoding)
    lemmas = list(lemmas_of(db, [lines.headword for lines in words]).values())
    every = uses.samples(db, lemmas, SAMPLE_SIZE, seed=seed)
    samples = {headword: own for headword, own in every.items() if len(own) >= LEAST_USES}
    found = drafts(db, model_for(db, list(samples.values())), samples, wanted)
    induced = {entry.headword: entry for entry in found}
    asked = {
        id(lines): (Case(induced[word], Uses.none(), pool=samples[word]), lines.located)
        for lines in words
        if (word := lines.headword) in induced
    }
    decided = dict(zip(asked, decide(db, method_named("context"), asked.values()), strict=True))
    scores: dict[str, list[list[float]]] = {"induced": [], "one cluster": [], "random": []}
    rows: list[tuple[object, ...]] = []
    for lines in words:
        headword = lines.headword
        true = np.unique([row.sense for row in lines.rows], return_inverse=True)[1]
        given = np.zeros(len(true), int)
        if own := decided.get(id(lines)):
            given = np.unique([own[i].sense or 0 for i in range(len(true))], return_inverse=True)[1]
        else:
            notes.append(f"{headword.word} has too little data, and counts as one sense.")
        shuffled = np.random.default_rng(seed).integers(len(set(given)), size=len(true))
        for method, labels in zip(scores, (given, 0 * given, shuffled), strict=True):
            scores[method].append(measured := _measured(true, labels))
            sizes = len(true), float(true.max() + 1)
            rows.append((headword.verb, method, *sizes, *measured, None, None, *headword))
    if not rows:
        raise UserError(" ".join(["No line is left to test on.", *notes]))
    total = sum(len(lines.rows) for lines in words)
    gold_senses = float(np.mean([len({row.sense for row in lines.rows}) for lines in words]))
    for method, measures in scores.items():
        _, *bounds = metrics.mean_with_interval([each[0] for each in measures])
        means = np.mean(measures, axis=0).tolist()
        rows.append(("(all)", method, total, gold_senses, *means, *bounds, "(all)", None))
    columns = ["verb", "method", "lines", "gold_senses", *MEASURES, "rand_low", "rand_high"]
    columns += ["word", "pos"]
    advice = "V-measure rewards splitting, and B-cubed and paired F lumping."
    return Result(columns, rows).described("Induction", advice, *notes)
