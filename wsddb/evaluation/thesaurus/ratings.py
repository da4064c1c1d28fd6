"""People's ratings of pairs of words, and how well some scores agree with them."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from wsddb.arrays import Floats
from wsddb.errors import UserError
from wsddb.evaluation.metrics import spearman_with_interval
from wsddb.ingest.sources import PathLike
from wsddb.ingest.tables import read_table
from wsddb.results import Result


def read_ratings(
    path: PathLike, columns: Sequence[str], encoding: str
) -> tuple[list[dict[str, str]], Floats]:
    """The last column is the rating. A file with no header has just these columns, in order."""
    rows = read_table(path, columns, encoding, headerless=True)
    ratings = []
    for number, row in enumerate(rows, 1):
        if not re.fullmatch(r"\s*-?\d*[.,]?\d+([eE][-+]?\d+)?\s*", row[columns[-1]]):
            raise UserError(f"Row {number} of {path}: `{row[columns[-1]][:30]}` is not a number.")
        ratings.append(float(row[columns[-1]].replace(",", ".")))
    return rows, np.array(ratings)


def agreement(title: str, ratings: Floats, scores: Mapping[str, Floats], total: int) -> Result:
    rows = [
        (name, len(ratings), len(ratings) / total, *spearman_with_interval(ratings, own))
        for name, own in scores.items()
    ]
    return Result(["method", "pairs", "coverage", "spearman", "low", "high"], rows).described(
        title, "Only pairs that the thesaurus knows are scored. Intervals are 95%."
    )


def check_enough(known: Sequence[int]) -> None:
    if len(known) < 3:
        raise UserError("The thesaurus knows fewer than three of these pairs. Add more text.")
