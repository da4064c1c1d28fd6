"""The words on each side of some matches, within the sentence. Punctuation takes no place."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from wsddb.corpus.vocabulary import Lemma
from wsddb.errors import UserError
from wsddb.results import counted
from wsddb.store.database import Database, Table
from wsddb.store.queries import Queries

if TYPE_CHECKING:
    from wsddb.corpus.matches import Matches

SQL = Queries(__name__)

WIDEST = 100


class Window(NamedTuple):
    left: int
    right: int

    def __str__(self) -> str:
        sides = zip(self, self._fields, strict=True)
        return " and ".join(
            f"{counted(size, 'word')} to the {side}" for size, side in sides if size
        )


def window_of(db: Database, is_verb: bool, left: int | None, right: int | None) -> Window:
    """The user's, in which a side not given is empty; else the corpus's, on one side for a verb."""
    if left is None and right is None:
        size, side = db.corpus.window_size, db.corpus.window_side if is_verb else None
        return Window(size * (side != "after"), size * (side != "before"))
    window = Window(left or 0, right or 0)
    if min(window) < 0 or not 0 < max(window) <= WIDEST:
        raise UserError(f"--left and --right are from 0 to {WIDEST}, and not both 0.")
    return window


def words_around(db: Database, matches: "Matches", window: Window) -> Table:
    """The columns are row (of the match), sentence_id, position and lemma_id."""
    return db.table(SQL.words_around, matches=matches.numbered(db), **window._asdict())


def rows_with(
    db: Database, matches: "Matches", window: Window, lemmas: Sequence[Lemma]
) -> list[int]:
    """The matches that have one of these lemmas in their window."""
    rows, done, ids = [], 0, [lemma.id for lemma in lemmas]
    for piece in matches.pieces() if ids else ():
        found = db.rows(SQL.rows_with, words=words_around(db, piece, window), lemmas=ids)
        rows += [done + row for (row,) in found]
        done += len(piece)
    return rows
