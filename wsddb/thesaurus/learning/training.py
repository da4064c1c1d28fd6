"""`thesaurus train`: from counts to the stored model."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wsddb import parallel
from wsddb.arrays import Floats, Ints, offsets
from wsddb.errors import UserError
from wsddb.results import Result
from wsddb.search.relations import ensure_relations
from wsddb.store import models
from wsddb.store.database import Database
from wsddb.thesaurus import space
from wsddb.thesaurus.learning import counts, em, layered
from wsddb.thesaurus.learning.counts import Counts
from wsddb.thesaurus.learning.em import Classes
from wsddb.thesaurus.learning.layered import Shape, Trial
from wsddb.thesaurus.learning.storing import save_classes, save_rows
from wsddb.thesaurus.runs import MODEL, SLOTS, WORDS, Runs
from wsddb.thesaurus.settings import SETTINGS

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
        with db.progress(
            "Choosing the size and temperature", len(shapes) * SETTINGS.trial_steps
        ) as advance:
            trials = layered.try_shapes(
                found.cells, shapes, seed, min(db.threads, SETTINGS.runs), advance
            )
    shape, observed = trials[0].shape if trials else shapes[0], layered.damped(found.cells)
    steps = SETTINGS.steps - SETTINGS.trial_steps * bool(trials)
    starts = dict(enumerate(trial.classes for trial in trials[: SETTINGS.runs]))
    trials = [Trial(trial.shape, trial.held_out, None) for trial in trials]
    with db.progress("Learning the classes", SETTINGS.runs * steps) as advance:

        def first(number: int) -> Classes:
            # Taken out, so that its memory is free after the first step.
            return starts.pop(number, None) or layered.start(observed, shape.classes, seed + number)

        def run(number: int) -> tuple[Classes, list[float]]:
            return em.fit(observed, first(number), shape.beta, steps, advance)

        fitted = parallel.each(run, range(SETTINGS.runs), db.threads)
    return SlotRuns([own for own, _ in fitted], shape, trials, fitted[0][1])


def _fit_neighbours(db: Database, seed: int) -> tuple[Ints, Floats, Floats]:
    """The content words, P(class | word), and the classes' shares of running text."""
    with db.progress("Learning topics", SETTINGS.neighbour_steps) as advance:
        found, frequencies = counts.neighbour_counts(db)
        if not found.cells.nnz:
            return found.words, np.ones((len(found.words), 1), np.float32), np.ones(1, np.float32)
        observed = layered.damped(found.cells)
        first = layered.start(observed, layered.first_guess(found.cells).classes, seed)
        fitted, _ = em.fit(
            observed, first, SETTINGS.neighbour_beta, SETTINGS.neighbour_steps, advance
        )
    memberships = fitted.memberships
    return (
        found.words,
        memberships,
        (frequencies / frequencies.sum()).astype(np.float32) @ memberships,
    )


def train_thesaurus(
    db: Database,
    *,
    nouns: int = SETTINGS.most_words,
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
        save_rows(db, WORDS, ids, [memberships])
        save_rows(db, SLOTS, np.arange(len(found.slots)), [run.slots for run in fitted.runs])
        save_classes(db, found.words, fitted.runs[0], levels[0], arcs)
    return _summary(found, fitted, levels[0])


def _summary(found: Counts, fitted: SlotRuns, levels: Sequence[Classes]) -> Result:
    change = abs(fitted.likelihoods[-1] - fitted.likelihoods[-2])
    converged = change < SETTINGS.converged
    sizes = [level.slots.shape[1] for level in (fitted.runs[0], *levels)]
    row = *found.cells.shape, found.cells.nnz, sizes, fitted.shape.beta, converged
    trials = [(trial.shape.classes, trial.shape.beta, trial.held_out) for trial in fitted.trials]
    steps = [
        (step, value)
        for step, value in enumerate(
            fitted.likelihoods, SETTINGS.steps + 1 - len(fitted.likelihoods)
        )
        if step % 4 == 0
    ]
    state = "converged" if converged else "had not converged"
    return Result(["nouns", "slots", "pairs", "classes", "beta", "converged"], [row]).described(
        "Thesaurus",
        f"EM {state} after {SETTINGS.steps} steps: "
        f"the last changed the likelihood by {change:.4f}.",
        trials=Result(
            ["classes", "beta", "held_out_log_likelihood"], trials, "Tried on held-out pairs"
        ),
        likelihood=Result(["step", "tempered_log_likelihood"], steps, "Training"),
    )
