"""`thesaurus train`: from counts to the stored model."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wsddb import models, parallel
from wsddb.arrays import Floats, Ints, offsets
from wsddb.collocation.relations import ensure_relations
from wsddb.database import Database
from wsddb.errors import UserError
from wsddb.results import Result
from wsddb.thesaurus import counts, em, layered, space
from wsddb.thesaurus.counts import Counts
from wsddb.thesaurus.em import Classes
from wsddb.thesaurus.layered import RUNS, STEPS, TRIAL_STEPS, Shape, Trial
from wsddb.thesaurus.model import MODEL, SLOTS, WORDS, Runs

_NEIGHBOUR_BETA, _NEIGHBOUR_STEPS = 0.85, 14
_LEAST_STORED = 1e-3
_ROWS_AT_ONCE = 4000
_MEGABYTES_PER_THREAD, _WORDS_THAT_FIT = 150, 20_000_000


@dataclass(frozen=True)
class SlotRuns:
    runs: list[Classes]
    shape: Shape
    trials: list[Trial]
    likelihoods: list[float]  # of the first run, at each step


def fit_slots(
    db: Database,
    found: Counts,
    classes: int | None = None,
    beta: float | None = None,
    seed: int = 0,
) -> SlotRuns:
    shapes = layered.candidates(found.cells, classes, beta)
    trials: list[Trial] = []
    if len(shapes) > 1:
        with db.progress("Choosing the size and temperature", len(shapes) * TRIAL_STEPS) as advance:
            trials = layered.try_shapes(found.cells, shapes, seed, min(db.threads, RUNS), advance)
    shape, table = trials[0].shape if trials else shapes[0], layered.damped(found.cells)
    steps = STEPS - TRIAL_STEPS * bool(trials)
    starts = dict(enumerate(trial.classes for trial in trials[:RUNS]))
    trials = [Trial(trial.shape, trial.held_out, None) for trial in trials]
    with db.progress("Learning the classes", RUNS * steps) as advance:

        def first(number: int) -> Classes:
            # Taken out, so that its memory is free after the first step.
            return starts.pop(number, None) or layered.start(table, shape.classes, seed + number)

        def run(number: int) -> tuple[Classes, list[float]]:
            return em.fit(table, first(number), shape.beta, steps, advance)

        fitted = parallel.each(run, range(RUNS), db.threads)
    return SlotRuns([own for own, _ in fitted], shape, trials, fitted[0][1])


def _fit_neighbours(db: Database, seed: int) -> tuple[Ints, Floats, Floats]:
    """The content words, P(class | word), and the classes' shares of running text."""
    with db.progress("Learning topics", _NEIGHBOUR_STEPS) as advance:
        found, frequencies = counts.neighbour_counts(db)
        if not found.cells.nnz:
            return found.words, np.ones((len(found.words), 1), np.float32), np.ones(1, np.float32)
        table = layered.damped(found.cells)
        first = layered.start(table, layered.first_guess(found.cells).classes, seed)
        fitted, _ = em.fit(table, first, _NEIGHBOUR_BETA, _NEIGHBOUR_STEPS, advance)
    memberships = fitted.memberships
    return (
        found.words,
        memberships,
        (frequencies / frequencies.sum()).astype(np.float32) @ memberships,
    )


def train_thesaurus(
    db: Database,
    *,
    nouns: int = counts.MOST_WORDS,
    classes: int | None = None,
    beta: float | None = None,
    seed: int = 0,
) -> Result:
    """Learn the layered model. `details` has the held-out `trials` and the `likelihood`."""
    ensure_relations(db)
    # DuckDB's share of memory is kept small for EM's sake.
    megabytes = int(_MEGABYTES_PER_THREAD * np.clip(db.corpus.words / _WORDS_THAT_FIT, 1, 5))
    with db.bounded_memory(megabytes), db.transaction():
        found = counts.slot_counts(db, nouns)
        if min(found.cells.shape) < 4:
            raise UserError(
                "Too few nouns share contexts to learn a thesaurus from. Add more text."
            )
        topic_words, of_topics, topic_prior = _fit_neighbours(db, seed)
        fitted = fit_slots(db, found, classes, beta, seed)
        levels = [layered.fit_levels(run, seed) for run in fitted.runs]
        priors = [*(run.prior for run in fitted.runs), topic_prior]
        runs = Runs(offsets(np.array(list(map(len, priors)))), np.concatenate(priors))
        ids = np.concatenate([found.words, np.setdiff1d(topic_words, found.words)])
        memberships = np.zeros((len(ids), len(runs.prior)), np.float32)
        for span, run in zip(runs.spans, fitted.runs, strict=False):
            memberships[: len(found.words), span] = run.memberships
        order = np.argsort(ids)
        memberships[order[np.searchsorted(ids[order], topic_words)], runs.spans[-1]] = of_topics
        arcs = space.arcs(fitted.runs[0], levels[0])
        totals = found.cells.sum(axis=1)
        arrays = {
            "bounds": runs.bounds,
            "prior": runs.prior,
            "nouns": found.words,
            "noun_shares": totals / totals.sum(),
            "slots": found.slots,
            "arcs": arcs,
            **{
                f"kinship {i}": space.kinship(*own)
                for i, own in enumerate(zip(fitted.runs, levels, strict=True))
            },
            **space.reduced(runs, memberships[: len(found.words)]),
        }
        models.save(
            db, MODEL, {"nouns": nouns, "classes": classes, "beta": beta, "seed": seed}, arrays
        )
        _save_rows(db, WORDS, ids, [memberships])
        _save_rows(db, SLOTS, np.arange(len(found.slots)), [run.slots for run in fitted.runs])
        _save_classes(db, found.words, fitted.runs[0], levels[0], arcs)
    return _summary(found, fitted, levels[0])


def _save_rows(db: Database, model: str, codes: Ints, parts: Sequence[Floats]) -> None:
    """As square roots, so that small probabilities survive rounding to a byte."""
    db.run("models/clear_vectors", model=model)
    for at in range(0, len(codes), _ROWS_AT_ONCE):
        rows = np.hstack([part[at : at + _ROWS_AT_ONCE] for part in parts])
        models.save_vectors(db, model, codes[at : at + _ROWS_AT_ONCE], np.sqrt(rows))


def _save_classes(
    db: Database, nouns: Ints, leaves: Classes, levels: Sequence[Classes], arcs: Floats
) -> None:
    sizes = [*(level.slots.shape[1] for level in (leaves, *levels)), 1]
    prior, words = np.zeros(len(arcs)), np.zeros((len(arcs), len(nouns)), np.float32)
    prior[-1], words[: sizes[0]] = 1, leaves.words.T
    for parent in range(len(arcs) - 1, sizes[0] - 1, -1):
        prior += prior[parent] * arcs[parent]
    for parent in range(sizes[0], len(arcs)):
        words[parent] = arcs[parent] @ words
    # Typical words are both common in the class and particular to it.
    typical = np.argsort(-words * words / words[-1].clip(1e-12) ** 0.8, axis=1, kind="stable")[
        :, :4
    ]
    db.stage(
        "new_names",
        {
            "class": np.arange(len(arcs)).repeat(typical.shape[1]),
            "rank": np.arange(typical.size),
            "lemma_id": nouns[typical].ravel(),
        },
    )
    db.stage(
        "new_classes",
        {
            "class": np.arange(len(arcs)),
            "level": np.repeat(np.arange(len(sizes)), sizes),
            "probability": prior,
        },
    )
    memberships = leaves.memberships
    word, leaf = np.nonzero(memberships >= _LEAST_STORED)
    db.stage(
        "new_memberships",
        {
            "lemma_id": nouns[word],
            "class": leaf,
            "probability": memberships[word, leaf],
            "word_probability": leaves.words[word, leaf],
        },
    )
    upward = arcs * prior[:, None] / prior.clip(1e-12)
    above, below = np.nonzero(
        (np.maximum(arcs, upward) >= _LEAST_STORED) & ~np.eye(len(arcs), dtype=bool)
    )
    db.stage(
        "new_arcs",
        {
            "parent": above,
            "child": below,
            "probability": arcs[above, below],
            "parent_probability": upward[above, below],
        },
    )
    db.run("thesaurus/store_classes")


def _summary(found: Counts, fitted: SlotRuns, levels: Sequence[Classes]) -> Result:
    change = abs(fitted.likelihoods[-1] - fitted.likelihoods[-2])
    converged = change < layered.CONVERGED
    sizes = [level.slots.shape[1] for level in (fitted.runs[0], *levels)]
    row = *found.cells.shape, found.cells.nnz, sizes, fitted.shape.beta, converged
    trials = [(trial.shape.classes, trial.shape.beta, trial.held_out) for trial in fitted.trials]
    steps = [
        (step, value)
        for step, value in enumerate(fitted.likelihoods, STEPS + 1 - len(fitted.likelihoods))
        if step % 4 == 0
    ]
    state = "converged" if converged else "had not converged"
    return Result(["nouns", "slots", "pairs", "classes", "beta", "converged"], [row]).described(
        "Thesaurus",
        f"EM {state} after {STEPS} steps: the last changed the likelihood by {change:.4f}.",
        trials=Result(
            ["classes", "beta", "held_out_log_likelihood"], trials, "Tried on held-out pairs"
        ),
        likelihood=Result(["step", "tempered_log_likelihood"], steps, "Training"),
    )
