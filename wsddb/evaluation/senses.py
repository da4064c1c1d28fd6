"""`evaluate senses`: the paper's Tables 2 and 3, on labelled sentences."""

from collections.abc import Sequence

import numpy as np

from wsddb.corpus.vocabulary import UnknownWordError, find_lemma
from wsddb.encoders.choosing import encoder_name
from wsddb.errors import UserError
from wsddb.evaluation import scoring, trials
from wsddb.evaluation.gold import Lines, read_gold
from wsddb.evaluation.trials import Trial
from wsddb.evaluation.withholding import withheld
from wsddb.ingest.records import Records
from wsddb.lexicon.entry import Entry, no_senses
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
        return withheld(db, usable, notes)
    answers = trials.run(db, chosen, usable, labels, closed)
    if errors:
        return scoring.errors(usable, answers, labels)
    return scoring.report(usable, answers, labels, "Disambiguation", *notes)


def _entry(
    db: Database, lines: Lines, current: Entry | None, settings: Settings, encoder: str | None
) -> Entry:
    headword = lines.headword
    if anchors := [find_lemma(db, own, headword.pos).text for own in lines.rows[0].anchors]:
        return anchored_entry(headword, anchors, settings, encoder_name(db, encoder))
    if not current:
        raise UserError(f"The table gives no `anchors`, and {no_senses(headword)}")
    if encoder:
        return current.with_encoder(encoder_name(db, encoder))
    return current
