"""The corpus a slice at a time, as numbers that choose among spellings, for Arrow to copy."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pyarrow
from pyarrow import compute

from wsddb.arrays import Bools, Ints, compact, offsets
from wsddb.store.arrow import arrow, arrow_strings, integers

Strings = Any  # an Arrow array
Columns = dict[str, Any]  # of Arrow arrays
Choice = tuple[Strings, Ints | Bools]  # spellings, and each token's place among them
Made = TypeVar("Made")

_MOST_THREADS = 3  # One thread reads and writes for them all, and each holds a slice in memory.


class Rows(NamedTuple):
    """A slice as DuckDB gives it."""

    sentences: Columns
    tags: Columns  # in the same range of sentences
    documents: Columns  # in the same range of documents
    previous_document: int


class Slice:
    """Some sentences, with arrays that have a cell for each token."""

    def __init__(self, rows: Rows, all_types: Columns) -> None:
        self.sentences, self._tags, self.documents, self._previous_document = rows
        lists, heads = self.sentences["types"], self.sentences["heads"]
        self.lengths = integers(lists.value_lengths())
        self.starts = offsets(self.lengths)
        size = max(map(len, all_types.values()))
        used, self.places = compact(integers(lists.flatten()) - 1, size)
        self.types = {name: taken(column, used) for name, column in all_types.items()}
        self.positions = np.arange(1, len(self.places) + 1) - self.each(self.starts[:-1])
        self.is_last = np.append(self.positions[1:] == 1, True)
        self.heads = np.full(len(self.places), -1, np.int16)  # -1 where there is none
        if heads.null_count < len(heads):
            self.heads[self.each(_flags(heads.is_valid()))] = integers(heads.flatten())
        self._document_ids = integers(self.sentences["document_id"])
        self.document_places = np.searchsorted(
            integers(self.documents["document_id"]), self._document_ids
        )

    def each(self, of_sentences: Ints | Bools) -> Any:
        return np.repeat(of_sentences, self.lengths)

    def flags(self, name: str) -> Bools:
        return _flags(self.types[name]).take(self.places)

    def of_types(self, name: str) -> Choice:
        return self.types[name], self.places

    def before_sentences(self, texts: Strings) -> Choice:
        return at(texts, self.starts[:-1], len(self.places))

    def tagged(self, name: str, none: str | None) -> Choice:
        ids, wanted = (integers(own["sentence_id"]) for own in (self.sentences, self._tags))
        here = np.flatnonzero(np.isin(wanted, ids))
        firsts = self.starts[np.searchsorted(ids, wanted[here])]
        tokens = firsts + integers(self._tags["position"])[here] - 1
        return at(taken(self._tags[name], here), tokens, len(self.places), none)

    def headings(self, ending: str) -> Strings:
        """For each sentence, what opens its document if it is the first."""
        before = np.insert(self._document_ids[:-1], 0, self._previous_document)
        firsts = np.flatnonzero(self._document_ids != before)
        endings = taken(strings("", ending), before[firsts] > 0)
        texts = joined(endings, taken(self.documents["heading"], self.document_places[firsts]))
        return taken(*at(texts, firsts, len(before)))


def made_in_order(
    make: Callable[[Slice], Made], slices: Iterable[Rows], types: Columns, threads: int
) -> Iterator[Made]:
    """By threads, while the caller's own reads the next slice and writes the last."""
    threads = min(threads, _MOST_THREADS)
    waiting: deque[Future[Made]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for rows in slices:
            waiting.append(pool.submit(lambda own: make(Slice(own, types)), rows))
            if len(waiting) > threads:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def _flags(array: Any) -> Bools:
    return integers(array.cast(pyarrow.uint8())).view(bool)


def strings(*texts: str) -> Strings:
    return arrow_strings(texts).cast(pyarrow.large_string())


def taken(spellings: Any, places: Ints | Bools) -> Any:
    numbers = places.view(np.uint8) if places.dtype == bool else places
    return compute.take(spellings, arrow(numbers), boundscheck=False)


def at(texts: Any, tokens: Ints, size: int, elsewhere: str | None = "") -> Choice:
    places = np.zeros(size, np.int32)
    places[tokens] = np.arange(1, len(tokens) + 1)
    first = pyarrow.nulls(1, texts.type) if elsewhere is None else strings(elsewhere)
    return pyarrow.concat_arrays([first, texts]), places


def woven(*choices: Choice) -> pyarrow.Buffer:
    """The first token's spelling from each choice, then the second's, and so on."""
    firsts = offsets(np.array([len(spellings) for spellings, _ in choices])).astype(np.int32)
    places = np.empty((len(choices[0][1]), len(choices)), np.int32)
    for number, (_, own) in enumerate(choices):
        np.add(own, firsts[number], out=places[:, number], casting="unsafe")
    text = taken(pyarrow.concat_arrays([spellings for spellings, _ in choices]), places.ravel())
    _, ends, content = text.buffers()
    return content[: np.frombuffer(ends, np.int64)[len(text)]]


def joined(*pieces: Strings | str) -> Strings:
    scalars = (strings(each)[0] if isinstance(each, str) else each for each in (*pieces, ""))
    return compute.binary_join_element_wise(*scalars)


def runs(words: Strings, bounds: Ints) -> Strings:
    """The words from each bound to the next, as one text."""
    _, ends, content = words.buffers()
    own = np.frombuffer(ends, np.int64)[bounds]
    buffers = [None, pyarrow.py_buffer(own), content]
    return compute.ascii_trim_whitespace(
        pyarrow.Array.from_buffers(words.type, len(own) - 1, buffers)
    )
