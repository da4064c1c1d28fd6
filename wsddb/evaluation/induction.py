"""`evaluate induction`: how well induced senses match a gold standard's."""

from collections.abc import Sequence

import numpy as np

from wsddb.arrays import Ints
from wsddb.corpus import uses
from wsddb.corpus.headwords import Headword, lemmas_of
from wsddb.corpus.uses import Uses
from wsddb.encoders.choosing import encoder_name
from wsddb.errors import UserError
from wsddb.evaluation import metrics
from wsddb.evaluation.gold import Lines, read_gold
from wsddb.ingest.records import Records
from wsddb.lexicon.entry import Entry
from wsddb.methods.choosing import method_named
from wsddb.methods.context import agreement
from wsddb.methods.interface import Case, Decision
from wsddb.results import Result
from wsddb.senses.disambiguation import decide
from wsddb.senses.finding.discovery import SAMPLE_SIZE, Wanted, drafts, least_uses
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


def _samples(
    db: Database, words: Sequence[Lines], wanted: Wanted, alone: bool
) -> dict[Headword, Uses]:
    if alone:
        pieces: dict[Headword, list[Uses]] = {}
        for lines in words:
            pieces.setdefault(lines.headword, []).extend(lines.located.pieces)
        return {word: Uses.joined(own).sample(SAMPLE_SIZE) for word, own in pieces.items()}
    lemmas = list(lemmas_of(db, [lines.headword for lines in words]).values())
    every = uses.samples(db, lemmas, SAMPLE_SIZE, seed=wanted.seed)
    return {word: own for word, own in every.items() if len(own) >= least_uses(wanted.encoder)}


def _groupings(entry: Entry | None, answers: Sequence[Decision], seed: int) -> dict[str, Ints]:
    finest = [own.sense or 0 for own in answers]
    parents = {own.id: own.parent for own in entry.senses} if entry else {}
    broad, fine = (
        np.unique(ids, return_inverse=True)[1]
        for ids in ([parents.get(id) or id for id in finest], finest)
    )
    shuffled = np.random.default_rng(seed).integers(broad.max() + 1, size=len(broad))
    return {"induced": broad, "with subsenses": fine, "one cluster": 0 * broad, "random": shuffled}


def evaluate_induction(
    db: Database,
    gold: Records,
    *,
    senses: int | None = None,
    granularity: str = "medium",
    seed: int = 0,
    encoding: str = "utf-8",
    alone: bool = False,
    encoder: str | None = None,
) -> Result:
    """Induce each word's senses from the corpus, and tag the gold sentences with them.

    With `alone`, induce from the gold's own sentences instead. No entry is stored. `induced`
    scores the broad senses. The word `(all)` has the means over words, and `(by uses)` over lines.
    """
    wanted = Wanted(senses, granularity, seed, encoder_name(db, encoder))
    words, notes = read_gold(db, gold, encoding, alone)
    if not words:
        raise UserError(" ".join(["No line is left to test on.", *notes]))
    samples = _samples(db, words, wanted, alone)
    induced = {entry.headword: entry for entry in drafts(db, samples, wanted)}
    asked = {
        id(lines): (Case(induced[word], Uses.none(), pool=samples[word]), lines.located)
        for lines in words
        if (word := lines.headword) in induced
    }
    decided = dict(zip(asked, decide(db, method_named("context"), asked.values()), strict=True))
    scores: dict[str, list[list[float]]] = {}
    credits = []
    rows: list[tuple[object, ...]] = []
    for lines in words:
        headword, own = lines.headword, decided.get(id(lines))
        if own is None:
            notes.append(f"{headword.word} has too little data, and counts as one sense.")
        true = np.unique([row.sense for row in lines.rows], return_inverse=True)[1]
        answers = [own[row] if own else Decision(None) for row in range(len(true))]
        groupings = _groupings(induced.get(headword), answers, seed)
        finest = groupings["with subsenses"]
        is_right = agreement.contingency(true, finest).argmax(axis=0)[finest] == true
        credits.append((is_right, np.array([(a.confidence or 0) >= metrics.SURE for a in answers])))
        for method, labels in groupings.items():
            measured = [float(true.max() + 1), *_measured(true, labels)]
            scores.setdefault(method, []).append(measured)
            rows.append((headword.verb, method, len(true), *measured, None, None, *headword))
    sizes = [len(lines.rows) for lines in words]
    for name, weights in ("(by uses)", sizes), ("(all)", None):
        for method, measures in scores.items():
            _, *bounds = (
                [None] * 3 if weights else metrics.mean_with_interval([m[1] for m in measures])
            )
            means = np.average(measures, axis=0, weights=weights).tolist()
            rows.append((name, method, sum(sizes), *means, *bounds, name, None))
    columns = ["verb", "method", "lines", "gold_senses", *MEASURES, "rand_low", "rand_high"]
    share, accuracy = metrics.sure_lines(*map(np.concatenate, zip(*credits, strict=True)))
    if share:
        notes.append(
            f"{share:.1%} of lines have a confidence of {metrics.SURE} or more. Of those, "
            f"{accuracy:.1%} have the gold sense that is commonest in their induced sense."
        )
    advice = "V-measure rewards splitting, and B-cubed and paired F lumping."
    return Result([*columns, "word", "pos"], rows).described("Induction", advice, *notes)
