"""`evaluate senses --withhold`: does the residue catch a sense that has no anchor?"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wsddb.errors import UserError
from wsddb.evaluation import trials
from wsddb.evaluation.metrics import interval
from wsddb.evaluation.trials import Trial
from wsddb.lexicon.entry import RESIDUE
from wsddb.methods.choosing import method_named
from wsddb.results import Result
from wsddb.store.database import Database


def _without(trial: Trial, anchor: str) -> Trial:
    entry, lost = trial.entry, trial.entry.sense_of(anchor)
    groups = [group for group in entry.groups if group.anchor != anchor]
    used = {group.sense for group in groups}
    senses = [own for own in entry.every_sense if own != lost or own.id in used]
    return replace(trial, entry=entry.with_senses(senses, groups=groups, marks=[], rules=[]))


def withheld(db: Database, usable: Sequence[Trial], notes: Sequence[str]) -> Result:
    """Take away each anchor in turn: its lines should now be `residue`, and the others' not."""
    turns = [
        (number, _without(trial, anchor), sense.id)
        for number, trial in enumerate(usable)
        for anchor in trial.entry.anchors
        if len(trial.entry.anchors) > 1 and (sense := trial.entry.sense_of(anchor))
    ]
    found = trials.answers_of(db, method_named("context"), [own for _, own, _ in turns], False)
    # For each word, (withheld, kept) by (lines, residue, right, confidently wrong).
    tallies = np.zeros((len(usable), 2, 4))
    for (number, trial, lost), decisions in zip(turns, found, strict=True):
        answers, residue = (
            np.array([own.sense or 0 for own in decisions]),
            trial.entry.sense_of(RESIDUE),
        )
        is_residue, is_kept = answers == (residue.id if residue else 0), trial.gold != lost
        right = np.where(is_kept, answers == trial.gold, is_residue)
        is_sure = np.array([(own.confidence or 0) >= 0.8 for own in decisions])
        marks = [np.ones_like(right), is_residue, right, ~right & ~is_residue & is_sure]
        np.add.at(tallies[number], is_kept * 1, np.array(marks).T)
    if not tallies[:, :, 0].sum(axis=0).all():
        raise UserError("Withholding needs a word with two anchors or more, and lines for them.")
    rows = [
        (
            name,
            int(own[:, 0].sum()),
            *(own[:, 1:].sum(axis=0) / own[:, 0].sum()).tolist(),
            *interval(own[:, 1], own[:, 0]),
        )
        for name, own in zip(
            ("anchor withheld", "anchor kept"), tallies.transpose(1, 0, 2), strict=True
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
