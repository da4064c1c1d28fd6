"""`evaluate senses`: the paper's Tables 2 and 3, on labelled sentences."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wsddb.corpus.chosen import choose_counts
from wsddb.corpus.uses import GIVEN
from wsddb.corpus.vocabulary import UnknownWordError, find_verb
from wsddb.corpus.windows import Neighbour, windows
from wsddb.encoders.corpus.model import ContextModel, context_model
from wsddb.errors import UserError
from wsddb.evaluation import trials
from wsddb.evaluation.gold import Group, read_gold
from wsddb.evaluation.metrics import interval
from wsddb.evaluation.trials import Trial
from wsddb.ingest.records import Records
from wsddb.lexicon import entry as inventory
from wsddb.lexicon.entry import RESIDUE, Inventory
from wsddb.methods import niwa
from wsddb.methods.context.classifier import SAMPLE_SIZE
from wsddb.methods.pvn.vectors import Settings, strong_pairs
from wsddb.results import Result, counted
from wsddb.senses.finding.anchoring import anchored_inventory, table_of
from wsddb.senses.tagging.tagger import verbs_in_corpus
from wsddb.store.database import Database


def evaluate_senses(
    db: Database,
    gold: Records,
    *,
    methods: Sequence[str] = (),
    labels: Sequence[int] = (),
    withhold: bool = False,
    errors: bool = False,
    min_count: int = Settings.min_count,
    min_mi: float = Settings.min_mi,
    backoff: str = "deviation",
    context_size: int = 5,
    encoding: str = "utf-8",
) -> Result:
    """Score the methods on a table of `verb`, `sense`, `sentence`, and maybe `anchors` and `start`.

    Without `anchors`, the verb's current inventory is scored. `labels` are numbers of lines of
    each sense to teach with; the test is then on the lines that remain.
    """
    methods = trials.check_methods(methods)
    model = context_model(db) if "context" in methods or withhold else None
    groups, notes = read_gold(db, gold, encoding, SAMPLE_SIZE)
    current = inventory.current(db, [group.verb for group in groups])
    size = max(context_size, db.corpus.window_size)
    around = iter(windows(db, GIVEN, [place for group in groups for place in group.places], size))
    usable = []
    for group in groups:
        nearby = [next(around) for _ in group.places]
        try:
            usable.append(
                _trial(
                    db, group, current.get(group.verb), Settings(min_count, min_mi), nearby, notes
                )
            )
        except UnknownWordError as error:
            notes.append(f"{group.verb} left out. {error}")
    usable = [trial for trial in usable if trial.gold]
    if withhold and model:
        return _withheld(model, usable, notes)

    outcomes = [trials.start(trial, labels) for trial in usable]
    if "niwa" in methods:
        vectors = niwa.stored_vectors(db, [own for trial in usable for own in trial.around])
    for outcome in outcomes:
        senses, closed = outcome.trial.inventory, RESIDUE not in outcome.trial.gold
        if "pvn" in methods and senses.anchors:
            settings = Settings(**senses.settings)
            lemmas = {
                lemma.text: lemma for lemma in verbs_in_corpus(db, [senses.verb, *senses.anchors])
            }
            choose_counts(db, settings.where)
            pairs = strong_pairs(db, settings, [lemma.id for lemma in lemmas.values()])
            table = table_of(pairs, lemmas.pop(senses.verb), list(lemmas.values()))
            trials.run_pvn(outcome, db, table, settings, closed, backoff)
        if "niwa" in methods:
            trials.run_niwa(outcome, vectors, labels, context_size)
        if model:
            trials.run_context(outcome, model, labels, closed)
    return trials.errors(outcomes) if errors else trials.report(outcomes, "Disambiguation", *notes)


def _trial(
    db: Database,
    group: Group,
    current: Inventory | None,
    settings: Settings,
    around: list[list[Neighbour]],
    notes: list[str],
) -> Trial:
    anchors = [find_verb(db, anchor).text for anchor in group.rows[0].anchors]
    if not anchors and not current:
        raise UserError(
            f"The table gives no `anchors` for {group.verb}, and {inventory.no_senses(group.verb)}"
        )
    senses = (
        anchored_inventory(group.verb, anchors, settings) if anchors or not current else current
    )
    # A line that the user has taught would be no test.
    taught = {"".join(label.sentence.split()) for label in senses.labels}
    kept = [i for i, row in enumerate(group.rows) if "".join(row.sentence.split()) not in taught]
    if len(kept) < len(group.rows):
        notes.append(
            f"{counted(len(group.rows) - len(kept), 'labelled line')} of {group.verb} left out."
        )
    return Trial(
        group.verb,
        senses,
        [senses.sense_named(group.rows[i].sense) for i in kept],
        [group.rows[i].sentence for i in kept],
        group.features[kept],
        [around[i] for i in kept],
        group.sample,
    )


def _withheld(model: ContextModel, usable: Sequence[Trial], notes: Sequence[str]) -> Result:
    """Take away each anchor in turn: its lines should now be `residue`, and the others' not."""
    tallies = []
    for trial in usable:
        tally = np.zeros((2, 4))  # (withheld, kept) by (lines, residue, right, confidently wrong)
        for anchor in trial.inventory.anchors if len(trial.inventory.anchors) > 1 else ():
            fewer = replace(
                trial.inventory,
                parts=[p for p in trial.inventory.parts if p.anchor != anchor],
                labels=[],
            )
            chances = trials.context_chances(model, trial, fewer)
            answers, gold = np.array(fewer.senses)[chances.argmax(axis=1)], np.array(trial.gold)
            is_kept = gold != trial.inventory.sense_of(anchor)
            right = answers == np.where(is_kept, gold, RESIDUE)
            marks = [
                np.ones_like(right),
                answers == RESIDUE,
                right,
                ~right & (answers != RESIDUE) & (chances.max(axis=1) >= 0.8),
            ]
            np.add.at(tally, is_kept * 1, np.array(marks).T)
        tallies.append(tally)
    totals = np.array(tallies).reshape(-1, 2, 4)
    if not totals[:, :, 0].sum(axis=0).all():
        raise UserError("Withholding needs a verb with two anchors or more, and lines for them.")
    rows = [
        (
            name,
            int(own[:, 0].sum()),
            *(own[:, 1:].sum(axis=0) / own[:, 0].sum()).tolist(),
            *interval(own[:, 1], own[:, 0]),
        )
        for name, own in zip(
            ("anchor withheld", "anchor kept"), totals.transpose(1, 0, 2), strict=True
        )
    ]
    columns = [
        "lines_with",
        "lines",
        "residue",
        "right",
        "confidently_wrong",
        "residue_low",
        "residue_high",
    ]
    return Result(columns, rows).described(
        "The residue, with each anchor withheld in turn", "Confidently means 0.8 or more.", *notes
    )
