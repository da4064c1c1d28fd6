"""The pvn table, and the two steps that choose a sense with it (the paper's eq. 12-14)."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wsddb.arrays import Bools, Floats, Ints
from wsddb.lexicon.entry import RESIDUE

_LEAST_DISTANCE = 1e-3


class PvnRow(NamedTuple):
    sense: str
    noun: str
    noun_frequency: int
    pair_frequency: int
    mi: float
    sense_frequency: float
    sense_mi: float


@dataclass(frozen=True)
class Collocates:
    """The nouns that pass the thresholds with one verb."""

    verb_frequency: int
    words: int
    nouns: Sequence[str]
    noun_frequency: Ints
    pair_frequency: Ints
    mi: Floats


def pvn_table(verb: Collocates, shared: Mapping[str, Bools]) -> list[PvnRow]:
    """A sense holds the nouns that the verb shares with its anchor; the rest are the residue."""
    members = {**shared, RESIDUE: ~np.any(list(shared.values()), axis=0)}
    pairs = {sense: int(verb.pair_frequency[held].sum()) for sense, held in members.items()}
    rows = []
    for sense, held in members.items():
        frequency = verb.verb_frequency * pairs[sense] / max(sum(pairs.values()), 1)  # eq. 12, 13
        for i in np.flatnonzero(held).tolist():
            noun, pair = int(verb.noun_frequency[i]), int(verb.pair_frequency[i])
            mi = float(np.log2(pair * verb.words / (frequency * noun)))
            rows.append(PvnRow(sense, verb.nouns[i], noun, pair, float(verb.mi[i]), frequency, mi))
    return rows


class Choice(NamedTuple):
    step: int
    noun: str
    row: PvnRow
    score: float


def look_up(table: Mapping[str, list[PvnRow]], nouns: Sequence[str]) -> Choice | None:
    """Step 1: of the rows for these nouns, the one with the highest Mu(v_i, n)."""
    rows = [row for noun in nouns for row in table.get(noun, ())]
    best = max(rows, key=lambda row: row.sense_mi, default=None)
    return best and Choice(1, best.noun, best, best.sense_mi)


def nearest(
    rows: Sequence[PvnRow], nouns: Sequence[str], distances: Callable[[str], Floats | None]
) -> Choice | None:
    """Step 2, eq. 14. `distances` gives Dis from a noun to each row's, if it has a vector."""
    mi = np.array([row.sense_mi for row in rows])
    choices = []
    for noun in nouns:
        if rows and (distance := distances(noun)) is not None:
            relatedness = mi / np.maximum(distance, _LEAST_DISTANCE)
            best = int(relatedness.argmax())
            choices.append(Choice(2, noun, rows[best], float(relatedness[best])))
    return max(choices, key=lambda choice: choice.score, default=None)
