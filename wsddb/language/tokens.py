"""Analysed text as every reader and tagger delivers it: distinct types, and arrays of them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from wsddb.arrays import Bools, Ints, offsets
from wsddb.language.spelling import plain, visible

MAX_TOKEN_BYTES = 100_000
MAX_SENTENCE_TOKENS = 5_000
MEMO_SIZE = 500_000

Key = TypeVar("Key")
Value = TypeVar("Value")


class Type(NamedTuple):
    """A distinct token. Joined by tabs it is a key, which hashes and travels quickly."""

    form: str
    lemma: str
    pos: str
    tag: str
    relation: str
    written: str
    feats: str = ""
    continues: bool = False  # It is a later word of a multiword token.

    @classmethod
    def of(cls, key: str) -> "Type":
        form, lemma, pos, tag, relation, written, *more = key.split("\t")
        written = " " + form if written == " " else written
        feats, continues = more or ("", "")
        return cls(form, lemma or form, pos, tag, relation, written, feats, bool(continues))


def type_key(
    form: str,
    lemma: str,
    pos: str,
    tag: str,
    relation: str = "",
    written: str | None = None,
    feats: str = "",
    continues: bool = False,
) -> str:
    """`written` is the token as it stands in the text, with the space before it, if any."""
    usual = written is None or written == " " + form
    if not (form.isascii() and lemma.isascii()):
        written = visible(" " + form if written is None else written)
        form, lemma = plain(form) or form, plain(lemma)
        usual = written == " " + form
    lemma = "" if lemma == form else lemma
    key = f"{form}\t{lemma}\t{pos}\t{tag}\t{relation}\t{' ' if usual else written}"
    return f"{key}\t{feats}\t{'+' * continues}" if feats or continues else key


class Opening(NamedTuple):
    """A document that the text itself opens, as with `<doc>` or `# newdoc`."""

    sentence: int
    name: str
    metadata: dict[str, str]
    element: str = "doc"  # Documents of different elements may nest.
    closes: bool = False


@dataclass(frozen=True)
class Tokens:
    types: list[str]  # keys, not always distinct
    ids: Ints  # (tokens,) places in `types`
    starts: Ints  # (sentences + 1,) each sentence's first token, then the total
    part_starts: Ints  # (parts + 1,) the first sentence of each text analysed, then the total
    heads: Ints | None = None  # (tokens,) from 1 within the sentence; 0 for a root, -1 for none
    openings: list[tuple[int, Opening]] = field(default_factory=list)  # with their part
    untagged: int = 0
    cut_sentences: int = 0
    names: bytes = b""  # a line for each sentence, if the text names any


def sentence_starts(ends: Bools, part_bounds: Ints) -> tuple[Ints, Ints, int]:
    """`starts` and `part_starts` from the tokens that end sentences, and how many had to be cut."""
    first = np.concatenate([[True], ends])
    first[part_bounds] = True
    starts = np.flatnonzero(first)
    overlong = np.flatnonzero(np.diff(starts) > MAX_SENTENCE_TOKENS)
    for sentence in overlong:
        first[starts[sentence] : starts[sentence + 1] : MAX_SENTENCE_TOKENS] = True
    if len(overlong):
        starts = np.flatnonzero(first)
    return starts, np.searchsorted(starts, part_bounds), len(overlong)


def followed_by(marked: Bools, part_bounds: Ints) -> Bools:
    """Whether the next token is marked, and in the same part: no text may affect another."""
    found = np.append(marked[1:], False)[: len(marked)]
    found[part_bounds[part_bounds > 0] - 1] = False
    return found


def past_closers(stops: Ints, closer: Bools, part_bounds: Ints) -> Ints:
    """Move sentence ends past the quotation marks and brackets that follow them."""
    moves = followed_by(closer, part_bounds)
    for _ in range(3):
        stops = stops + moves.take(stops)
    return stops


def from_sentences(
    parts: Iterable[Iterable[Sequence[str]]], heads: Sequence[int] | None = None
) -> Tokens:
    """Tokens from the keys of each sentence of each part, for taggers that work token by token."""
    numbers: dict[str, int] = {}
    ids: list[int] = []
    lengths: list[int] = []
    part_starts = [0]
    for sentences in parts:
        for keys in filter(None, sentences):
            ids += [numbers.setdefault(key, len(numbers)) for key in keys]
            lengths.append(len(keys))
        part_starts.append(len(lengths))
    return Tokens(
        list(numbers),
        np.array(ids, np.int32),
        offsets(np.array(lengths, int)),
        np.array(part_starts),
        None if heads is None else np.array(heads, np.int16),
    )


class Memo(dict[Key, Value], Generic[Key, Value]):
    """A function's results, so that string work is done once for each type; of bounded size."""

    def __init__(self, function: Callable[[Key], Value]) -> None:
        self._function = function

    def __missing__(self, key: Key) -> Value:
        value = self[key] = self._function(key)
        return value

    def each(self, keys: Iterable[Key]) -> list[Value]:
        if len(self) > MEMO_SIZE:
            self.clear()
        return list(map(self.__getitem__, keys))
