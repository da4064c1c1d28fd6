"""A batch of UTF-8 text, cut into words, lines or fields without a Python object for each."""

import re
import sys
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NoReturn

import numpy as np

from wsddb.arrays import Ints, offsets
from wsddb.errors import UserError
from wsddb.language.tokens import MAX_TOKEN_BYTES

_WORTH_IMPORTING_ARROW = 1_000_000  # bytes
_BLOCK = 1 << 17
_WIDE_SPACES = {
    b"\xc2": re.compile(rb"\xc2[\x85\xa0]"),
    b"\xe1": re.compile(rb"\xe1\x9a\x80"),
    b"\xe2": re.compile(rb"\xe2(?:\x80[\x80-\x8a\xa8\xa9\xaf]|\x81\x9f)"),
    b"\xe3": re.compile(rb"\xe3\x80\x80"),
}


class TextError(UserError):
    """A fault at a line of one of a batch's texts. Whoever made the batch knows the file."""

    def __init__(self, problem: str, part: int, line: int) -> None:
        super().__init__(problem, part, line)
        self.problem, self.part, self.line = problem, part, line

    def __str__(self) -> str:
        return self.problem


class Text:
    """Several texts end to end, each followed by a newline."""

    def __init__(self, parts: Sequence[bytes]) -> None:
        self.data = b"\n".join([*parts, b""])
        self.bytes = np.frombuffer(self.data, np.uint8)
        self.part_offsets = offsets(np.fromiter(map(len, parts), int, len(parts)) + 1)

    @cached_property
    def newlines(self) -> Ints:
        return self.find(ord("\n"))

    def find(self, byte: int) -> Ints:
        found = [np.flatnonzero(block == byte) + at for at, block in self.blocks()]
        return np.concatenate(found, dtype=np.int32)

    def blocks(self) -> Iterator[tuple[int, Ints]]:
        """The bytes with their offset, a few at a time, so work stays in the processor's cache."""
        return ((at, self.bytes[at : at + _BLOCK]) for at in range(0, len(self.bytes) + 1, _BLOCK))

    def words(self) -> Ints:
        """The start and the end of each run between white space, alternately."""
        found, was_blank = [], np.ones(1, bool)
        for at, block in self.blocks():
            blank = np.concatenate([was_blank, block <= ord(" ")])
            found.append(np.flatnonzero(blank[1:] != blank[:-1]).astype(np.int32) + at)
            was_blank = blank[-1:]
        edges = np.concatenate(found)
        self.check_lengths(edges)
        return edges

    def lines(self) -> Ints:
        return edges_of(np.insert(self.newlines[:-1] + 1, 0, 0), self.newlines)

    def check_lengths(self, edges: Ints) -> None:
        lengths = edges[1::2] - edges[::2]
        if lengths.max(initial=0) > MAX_TOKEN_BYTES:
            problem = f"a token is longer than the limit of {MAX_TOKEN_BYTES:,} bytes"
            self.fail(edges[2 * lengths.argmax()], problem)

    def distinct(self, edges: Ints) -> tuple[list[str], Ints]:
        """The distinct strings among the spans, and each span's place among them."""
        has_arrow = "pyarrow.compute" in sys.modules or len(self.data) >= _WORTH_IMPORTING_ARROW
        if len(edges) < 200 or not has_arrow:
            numbers: dict[bytes, int] = {}
            spans = map(slice, edges[::2].tolist(), edges[1::2].tolist())
            ids = [numbers.setdefault(self.data[span], len(numbers)) for span in spans]
            return [string.decode() for string in numbers], np.array(ids, np.int32)
        strings, places = self.distinct_in_arrow(edges)
        return strings.to_pylist(), places

    def distinct_in_arrow(self, edges: Ints) -> tuple[Any, Ints]:
        import pyarrow

        # The gaps between spans become nulls, so the text is never copied.
        count = max(len(edges) - 1, 0)
        buffers = [b"\x55" * (count // 8 + 1), edges.astype(np.int32, copy=False), self.data]
        strings = pyarrow.Array.from_buffers(
            pyarrow.string(), count, [*map(pyarrow.py_buffer, buffers)]
        )
        coded = strings.dictionary_encode()
        places = np.frombuffer(coded.indices.buffers()[1], np.int32, count)
        return coded.dictionary, places[::2].copy()

    def fail(self, offset: int | np.integer, problem: str) -> NoReturn:
        part = int(np.searchsorted(self.part_offsets, offset, "right")) - 1
        raise TextError(problem, part, self.data.count(b"\n", self.part_offsets[part], offset))


def edges_of(starts: Ints, ends: Ints) -> Ints:
    return np.stack([starts, ends], axis=1).ravel()


def with_plain_spaces(text: bytes) -> bytes:
    for first_byte, spaces in _WIDE_SPACES.items():
        if first_byte in text:
            text = spaces.sub(b" ", text)
    return text
