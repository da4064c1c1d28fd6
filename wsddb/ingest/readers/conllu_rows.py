"""The rows of CoNLL-U text and their fields, as arrays."""

import re
from functools import cache

import numpy as np
import pyarrow

from wsddb.arrays import Bools, Ints
from wsddb.language.spans import Text, edges_of
from wsddb.language.tokens import MAX_TOKEN_BYTES

_NUMBER = re.compile(r"(\d{1,9})(?:-(\d{1,9})|(\.\d+))?")
_NO_SPACE = "SpaceAfter=No"
RANGE, _EMPTY_NODE, _BAD = -1, -2, -3


def refuse(text: Text, offsets: Ints, faults: Bools, problem: str) -> None:
    if faults.any():
        text.fail(offsets[faults.argmax()], problem)


class Rows:
    """The lines that are neither comments nor blank, and the bounds of their ten fields."""

    def __init__(self, text: Text) -> None:
        self._marks, last_marks = _separators(text)
        first_marks = np.concatenate([[0], last_marks[:-1] + 1])
        ends = text.newlines = self._marks.take(last_marks)
        starts = np.insert(ends[:-1] + 1, 0, 0)
        first = text.bytes.take(starts)
        is_row = (first != ord("#")) & (first != ord("\n"))
        for line in np.flatnonzero(is_row & (first <= ord(" "))):
            is_row[line] = not text.data[starts[line] : ends[line]].isspace()
        self.text, self.starts, self.ends = text, starts[is_row], ends[is_row]
        self.comments = starts[first == ord("#")]
        self._first_marks = first_marks[is_row]
        self._ends: dict[int, Ints] = {}
        problem = "a line of CoNLL-U needs ten fields, separated by tabs"
        refuse(text, self.starts, (last_marks - first_marks)[is_row] < 9, problem)
        if (self.ends - self.starts).max(initial=0) > MAX_TOKEN_BYTES:
            text.check_lengths(edges_of(self._start(1), self._end(1)))

    def _start(self, field: int) -> Ints:
        return self._end(field - 1) + 1 if field else self.starts

    def _end(self, field: int) -> Ints:
        if field not in self._ends:
            self._ends[field] = self._marks[field:].take(self._first_marks)
        return self._ends[field]

    def fields(self, first: int, last: int) -> tuple[pyarrow.Array, Ints]:
        return self.text.distinct_in_arrow(edges_of(self._start(first), self._end(last)))

    def numbers(self, field: int, meaning: str) -> Ints:
        starts, ends = self._start(field), self._end(field)
        sizes = ends - starts
        pairs = self.text.bytes.take(starts).astype(np.uint16) * (sizes > 1) << 8
        values: Ints = _short_numbers(field).take(pairs | self.text.bytes.take(ends - 1))
        others = np.flatnonzero((values == _BAD) | (sizes > 2))
        strings, ids = self.text.distinct(edges_of(starts[others], ends[others]))
        values[others] = np.array([_number(string, field) for string in strings], int).take(ids)
        refuse(self.text, self.starts, values == _BAD, f"field {field + 1} should be {meaning}")
        return values

    def lack_space_after(self) -> Bools:
        starts = self._start(9)
        rows = np.flatnonzero(self.ends - starts >= len(_NO_SPACE))
        strings, ids = self.text.distinct(edges_of(starts[rows], self.ends[rows]))
        found = np.zeros(len(starts), bool)
        found[rows] = np.array([_NO_SPACE in string for string in strings], bool).take(ids)
        return found


def _separators(text: Text) -> tuple[Ints, Ints]:
    """The offsets of the tabs and newlines, and which of them are the newlines."""
    marks, newlines, count = [], [], 0
    for at, block in text.blocks():
        places = np.flatnonzero(block - ord("\t") <= 1)
        newlines.append(np.flatnonzero(block.take(places) == ord("\n")) + count)
        marks.append(np.add(places, at, dtype=np.int32, casting="unsafe"))
        count += len(places)
    return np.concatenate(marks), np.concatenate(newlines)


@cache
def _short_numbers(field: int) -> Ints:
    """The value of a field of one or two bytes, indexed by those bytes."""
    values = np.full(1 << 16, _BAD, np.int32)
    for string in ("_", *map(str, range(100))):
        values[int.from_bytes(string.encode())] = _number(string, field)
    return values


def _number(string: str, field: int) -> int:
    match = _NUMBER.fullmatch(string.strip())
    if not match:
        return _EMPTY_NODE if field and string == "_" else _BAD
    if match[2] or match[3]:
        return _BAD if field else RANGE if match[2] else _EMPTY_NODE
    return int(match[1]) if field or int(match[1]) else _BAD
