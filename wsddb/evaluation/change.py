"""`evaluate change`: how well `change` ranks words, and how often it finds change in none."""

import numpy as np

from wsddb.corpus.headwords import Headword, split_name
from wsddb.encoders.choosing import CORPUS_ENCODER, encoder_name, points_of
from wsddb.errors import UserError
from wsddb.evaluation.gold import read_gold
from wsddb.evaluation.metrics import spearman
from wsddb.ingest.records import Records, records_of
from wsddb.results import Result
from wsddb.senses.comparing.divergence import ChangeSettings, divergence
from wsddb.store.database import Database

_HALVINGS = 5  # of each period of each word


def evaluate_change(
    db: Database,
    gold: Records,
    uses: Records,
    *,
    encoder: str | None = None,
    encoding: str = "utf-8",
) -> Result:
    """`gold` has `word`, `pos` and `change`; `uses` has `word`, `pos`, `period` and `sentence`.

    `details` has each word's `change` beside the gold's.
    """
    name = encoder_name(db, encoder)
    settings, rated = ChangeSettings().for_encoder(name == CORPUS_ENCODER), {}
    for number, row in enumerate(records_of(gold, ["word", "pos", "change"], encoding), 1):
        try:
            word, pos = split_name(row["word"], row["pos"])
            rated[Headword(word, pos or "")] = float(str(row["change"]).replace(",", "."))
        except ValueError as error:
            raise UserError(f"Row {number} of the gold: `change` is not a number.") from error
    # The period takes the place of the sense, which is not needed.
    labelled = [{**row, "sense": row["period"]} for row in records_of(uses, ["period"], encoding)]
    words, notes = read_gold(db, labelled, encoding, alone=name != CORPUS_ENCODER)
    random, found, false = np.random.default_rng(0), [], []
    for lines in (own for own in words if own.headword in rated):
        headword, located = lines.headword, lines.located
        periods, side = np.unique([lines.rows[i].sense for i in located.rows], return_inverse=True)
        if len(periods) != 2:
            raise UserError(
                f"The uses of {headword.title} are from {len(periods)} periods, not two."
            )
        points = np.concatenate([points_of(db, own, headword, name) for own in located.pieces])
        own = divergence(points, side == 1, np.arange(len(side)), settings)
        found.append((*headword, rated[headword], own.change, settings.is_change(own)))
        for period in np.repeat([0, 1], _HALVINGS):
            lots = random.permutation(np.count_nonzero(side == period))
            halves = divergence(points[side == period], lots % 2 == 1, lots, settings)
            false.append(settings.is_change(halves))
    if len(found) < 3:
        raise UserError("This needs three words that both tables have.")
    each = Result(["word", "pos", "gold", "change", "changed"], sorted(found, key=lambda r: -r[3]))
    correlation = spearman(np.array(each.column("gold")), np.array(each.column("change")))
    columns = ["words", "spearman", "halvings", "halves_changed"]
    return Result(
        columns, [(len(found), correlation, len(false), float(np.mean(false)))]
    ).described(
        "Change of meaning",
        "`halves_changed` is how often two random halves of one period were said to differ.",
        *notes,
        words=each.described("Each word"),
    )
