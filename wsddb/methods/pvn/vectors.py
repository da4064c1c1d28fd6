"""The paper's vectors of thresholded MI: verbs over nouns, and nouns over verbs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wsddb.arrays import Floats
from wsddb.corpus.counts import Counts, counts_in
from wsddb.corpus.scope import scope_of
from wsddb.corpus.vocabulary import find_lemma
from wsddb.errors import UserError
from wsddb.methods.pvn.deviation import Scale, pair_deviation
from wsddb.results import Result
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)


@dataclass(frozen=True)
class Settings:
    """The paper's values are the defaults."""

    min_count: int = 5
    min_mi: float = 3.0
    beta: float = Scale.beta
    gamma: float = Scale.gamma
    adverbs: bool = False
    where: str | None = None

    def __post_init__(self) -> None:
        if self.min_count < 1 or not self.min_mi >= 0:
            raise UserError("--min-count must be at least 1, and --min-mi at least 0.")
        if not (self.beta >= 0 and self.scale(2) > 0):
            raise UserError("--beta and --gamma must make beta * m + gamma positive for m >= 2.")

    @classmethod
    def stored(cls, settings: Mapping[str, Any]) -> "Settings":
        """From an entry's, which also name its encoder."""
        return cls(**{name: own for name, own in settings.items() if name != "encoder"})

    def counts(self, db: Database) -> Counts:
        return counts_in(db, scope_of(db, self.where))

    @property
    def scale(self) -> Scale:
        return Scale(self.beta, self.gamma)

    @property
    def word_class(self) -> str:
        return "ADV" if self.adverbs else "NOUN"


def strong_pairs(
    db: Database,
    counts: Counts,
    settings: Settings,
    verbs: Sequence[int] | None = None,
    collocates: Sequence[str] | None = None,
) -> Result:
    """Eq. 2-3 for some verbs, some collocates or all."""
    return db.result(
        SQL.strong_pairs,
        **counts._asdict(),
        verbs=verbs,
        collocates=collocates,
        word_class=settings.word_class,
        min_count=settings.min_count,
        min_mi=settings.min_mi,
    )


def matrix(pairs: Result, rows: Sequence[object], by: str, over: str) -> Floats:
    """Dense MI, with a row for each of `rows` and the columns in sorted order."""
    row_of = {name: i for i, name in enumerate(rows)}
    column_of = {name: i for i, name in enumerate(sorted(set(pairs.column(over))))}
    places = np.array([row_of.get(name, -1) for name in pairs.column(by)], int)
    columns = np.array([column_of[name] for name in pairs.column(over)], int)
    vectors, wanted = np.zeros((len(rows), len(column_of))), places >= 0
    vectors[places[wanted], columns[wanted]] = np.array(pairs.column("mi"))[wanted]
    return vectors


def distances(first: Floats, second: Floats, scale: Scale) -> Floats:
    """The deviation of each row of `first` with each row of `second`."""
    squares = [np.square(vectors).sum(axis=1) for vectors in (first, second)]
    return pair_deviation(squares[0][:, None], squares[1], first @ second.T, scale)


def similar_by_deviation(db: Database, word: str, settings: Settings, limit: int | None) -> Result:
    """The paper's Table 4."""
    noun = find_lemma(db, word, settings.word_class).text
    pairs = strong_pairs(db, settings.counts(db), settings)
    names, rows = np.unique(np.array(pairs.column("collocate"), str), return_inverse=True)
    if noun not in names:
        raise UserError(f"No verb passes the thresholds with `{noun}`. Lower --min-count.")
    verbs, mi = np.array(pairs.column("verb_id")), np.array(pairs.column("mi"))
    own = int(np.searchsorted(names, noun))
    vector = np.bincount(verbs, mi * (rows == own))
    squares, products = (np.bincount(rows, mi * by).astype(float) for by in (mi, vector[verbs]))
    found = pair_deviation(squares[own], squares, products, settings.scale)
    order = [i for i in np.argsort(found.round(12), kind="stable") if i != own and products[i]]
    listed = [(str(names[i]), float(found[i])) for i in order[: limit or None]]
    return Result(["word", "deviation"], listed, f"Nearest to {noun}, by deviation")
