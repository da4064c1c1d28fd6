"""Lines of the corpus: a token with the text on each side of it."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from wsddb.arrays import Ints
from wsddb.corpus.matches import place_arrays
from wsddb.corpus.places import Place
from wsddb.errors import UserError
from wsddb.store.database import Database
from wsddb.store.queries import Queries

SQL = Queries(__name__)


class Line(NamedTuple):
    line: str
    source: str
    left: str
    word: str
    right: str

    @property
    def sentence(self) -> str:
        return self.left + self.word + self.right


def line_id(place: Place) -> str:
    # Not a colon or a dot, which a spreadsheet would turn into a time or a number.
    return f"s{place[0]}w{place[1]}"


def parse_line_id(line: str) -> Place:
    match = re.fullmatch(r"s(\d{1,18})w(\d{1,4})", line.strip().lower())
    if not match:
        raise UserError(f"`{line}` is not the id of a line. `wsddb kwic` shows them, as s120w4.")
    return int(match[1]), int(match[2])


def cut(written: Sequence[str], position: int, last: int | None = None) -> tuple[str, str, str]:
    """The text before a token, the token (with any more up to `last`), and the text after it."""
    last = last or position
    word = "".join(written[position - 1 : last]).lstrip()
    left = "".join(written[:last]).lstrip()
    return left[: len(left) - len(word)], word, "".join(written[last:])


def lines_at(db: Database, places: Sequence[Place], lasts: Sequence[int] = ()) -> list[Line]:
    """With `lasts`, each line's `word` runs up to that position."""
    wanted = db.staged({"sentence_id": place_arrays(places)[0]})
    found = {row[0]: row[1:] for row in db.rows(SQL.written_sentences, sentences=wanted)}
    return [
        Line(line_id(place), found[place[0]][0], *cut(found[place[0]][1], place[1], last))
        for place, last in zip_longest(places, lasts)
    ]


def unrepeated(db: Database, sentences: Ints, limit: int | None = None) -> Ints:
    """The first places in this array whose sentence has a text that no earlier one has."""
    size = 2 * limit if limit else len(sentences)
    while True:
        some = sentences[:size]
        wanted = db.staged({"sentence_id": some, "row": np.arange(len(some))})
        rows = db.arrays(SQL.first_of_each_text, sentences=wanted)["row"]
        if size >= len(sentences) or len(rows) >= (limit or 0):
            return rows[:limit]
        size *= 8


def places_with(db: Database, word: tuple[str, str], places: Sequence[Place]) -> set[Place]:
    """Those of the places that hold this lemma in this word class."""
    sentences, positions = place_arrays(places)
    wanted = db.staged({"sentence_id": sentences, "position": positions})
    return set(db.rows(SQL.places_with, places=wanted, lemma=word[0], word_class=word[1]))


def example_scores(db: Database, sentences: Sequence[int]) -> dict[int, float]:
    """How well each sentence would do in a dictionary: short, whole, and in common words."""
    wanted = db.staged({"sentence_id": np.array(sentences, np.int64)})
    return dict(db.rows(SQL.example_scores, sentences=wanted))
