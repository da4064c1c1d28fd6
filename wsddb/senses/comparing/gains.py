"""The senses that a word gained and lost between two sets of documents."""

from typing import NamedTuple

import numpy as np
from scipy.stats import fisher_exact

from wsddb.corpus.headwords import Headword
from wsddb.corpus.text.lines import example_scores, lines_at
from wsddb.corpus.uses import Uses
from wsddb.lexicon.loading import entries
from wsddb.methods.context.method import Context
from wsddb.methods.interface import Case
from wsddb.results import Result
from wsddb.senses.finding.discovery import Wanted, drafts
from wsddb.store.database import Database

_SIGNIFICANCE = 0.05
_ALMOST_NONE = 0.1  # of the other side's share, under which a sense is gained or lost
_COLUMNS = "word pos sense before after verdict line_before example_before line_after example_after"


class Sides(NamedTuple):
    before: Uses
    after: Uses


def gains_and_losses(
    db: Database, headword: Headword, sides: Sides, encoder: str, seed: int
) -> Result:
    """By the word's entry; if it has none, by senses found in these uses, which are not stored."""
    uses, entry = Uses.joined(list(sides)), entries(db, [headword]).get(headword)
    if is_draft := entry is None:
        [entry] = drafts(db, {headword: uses.sample(len(uses))}, Wanted(seed=seed, encoder=encoder))
    assert entry
    [verdicts] = Context().judge(db, [Case(entry, uses, pool=uses if is_draft else None)])[1]
    reading = example_scores(db, uses.sentence.tolist())
    merit = 8 * verdicts.confidence + [reading[id] for id in uses.sentence.tolist()]
    is_after, totals = (
        np.arange(len(uses)) >= len(sides.before),
        np.array([len(own) for own in sides], float),
    )
    lines, rows = lines_at(db, uses.places), []
    for sense in entry.senses:
        members = [
            np.flatnonzero(
                np.isin(verdicts.sense, list(entry.within(sense.id))) & (is_after == side)
            )
            for side in (0, 1)
        ]
        counts = np.array([len(own) for own in members], float)
        if counts.any():
            best = [lines[own[merit[own].argmax()]] if len(own) else None for own in members]
            shown = [
                cell
                for line in best
                for cell in ((line.line, line.sentence) if line else (None, None))
            ]
            shares, p_value = counts / totals, fisher_exact([counts, totals - counts]).pvalue
            verdict = _verdict(*shares) if p_value < _SIGNIFICANCE else "steady"
            rows.append((*headword, sense.name, *shares.tolist(), verdict, *shown))
    source = "found in these uses" if is_draft else "of its entry"
    return Result(_COLUMNS.split(), rows).described(
        f"{headword.title}: the senses {source}",
        f"Shares of {len(sides.before)} and {len(sides.after)} random uses, with any subsenses.",
    )


def _verdict(before: float, after: float) -> str:
    if after > before:
        return "gained" if before <= _ALMOST_NONE * after else "rises"
    return "lost" if after <= _ALMOST_NONE * before else "falls"
