"""`evaluate senses`: the paper's Tables 2 and 3, on labelled sentences."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wsddb.corpus.vocabulary import UnknownWordError, find_lemma
from wsddb.encoders.choosing import encoder_name
from wsddb.errors import UserError
from wsddb.evaluation import trials
from wsddb.evaluation.gold import Lines, read_gold
from wsddb.evaluation.metrics import interval
from wsddb.evaluation.trials import Trial
from wsddb.ingest.records import Records
from wsddb.lexicon.entry import RESIDUE, Entry, no_senses
from wsddb.lexicon.loading import entries
from wsddb.methods.choosing import method_named
from wsddb.methods.pvn.vectors import Settings
from wsddb.results import Result, counted
from wsddb.senses.finding.anchoring import anchored_entry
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
    closed: bool = False,
    encoder: str | None = None,
) -> Result:
    """Score the methods on a table of `word` and `pos` (or `verb`), `sense` and `sentence`.

    It may have `start` and `anchors`. Without the latter, the word's entry is scored. `labels` are
    numbers of lines of each sense to teach with; the test is then on the lines that remain.
    `closed` keeps `context` from answering `residue`. `encoder` replaces the entry's own.
    """
    chosen = {
        name: method_named(name, backoff=backoff, context_size=context_size)
        for name in trials.check_methods(methods)
    }
    words, notes = read_gold(db, gold, encoding)
    current, usable = entries(db, {lines.headword for lines in words}), []
    for lines in words:
        try:
            entry = _entry(
                db, lines, current.get(lines.headword), Settings(min_count, min_mi), encoder
            )
        except UnknownWordError as error:
            notes.append(f"{lines.headword.word} left out. {error}")
            continue
        # A line that the user has taught would be no test.
        taught = {mark.quote.key[0] for mark in entry.marks if mark.kind != "rejected"}
        own = lines.only([i for i, row in enumerate(lines.rows) if row.quote.key[0] not in taught])
        if lost := len(lines.rows) - len(own.rows):
            notes.append(f"{counted(lost, 'labelled line')} of {lines.headword.word} left out.")
        if own.rows:
            ids = np.array([entry.sense_named(row.sense).id for row in own.rows])
            usable.append(Trial(entry, ids, [row.quote for row in own.rows], own.located))
    if withhold:
        return _withheld(db, usable, notes)
    answers = trials.run(db, chosen, usable, labels, closed)
    if errors:
        return trials.errors(usable, answers, labels)
    return trials.report(usable, answers, labels, "Disambiguation", *notes)


def _entry(
    db: Database, lines: Lines, current: Entry | None, settings: Settings, encoder: str | None
) -> Entry:
    headword = lines.headword
    if anchors := [find_lemma(db, own, headword.pos).text for own in lines.rows[0].anchors]:
        return anchored_entry(headword, anchors, settings, encoder_name(db, encoder))
    if not current:
        raise UserError(f"The table gives no `anchors`, and {no_senses(headword)}")
    if encoder:
        return current.changed(settings={**current.settings, "encoder": encoder_name(db, encoder)})
    return current


def _without(trial: Trial, anchor: str) -> Trial:
    entry, lost = trial.entry, trial.entry.sense_of(anchor)
    groups = [group for group in entry.groups if group.anchor != anchor]
    used = {group.sense for group in groups}
    senses = [own for own in entry.every_sense if own != lost or own.id in used]
    return replace(trial, entry=entry.with_senses(senses, groups=groups, marks=[], rules=[]))


def _withheld(db: Database, usable: Sequence[Trial], notes: Sequence[str]) -> Result:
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
