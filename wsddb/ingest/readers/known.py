"""The types that a reader has worked out, so that Python sees each distinct token only once."""

from collections.abc import Callable
from functools import cache

import numpy as np
import pyarrow

from wsddb.arrays import Ints
from wsddb.language.tokens import MEMO_SIZE
from wsddb.store.arrow import arrow, arrow_strings, integers

Entry = tuple[str, int]  # a type's key, and its flags


class Known:
    """Held in arrays: a dictionary of this size misses the processor's cache at every look-up."""

    def __init__(self) -> None:
        self._forget()

    def _forget(self) -> None:
        self._tokens = self._keys = arrow_strings([])
        self._flags = np.zeros(0, np.uint16)

    def entries(
        self, tokens: pyarrow.Array, entry: Callable[[str], Entry]
    ) -> tuple[list[str], Ints]:
        """The keys and the flags of some distinct tokens. `entry` is asked only for new ones."""
        from pyarrow import compute

        if len(self._tokens) > MEMO_SIZE:
            self._forget()
        met = compute.index_in(self._tokens, value_set=tokens)
        places = np.full(len(tokens), -1)
        places[integers(met.drop_null())] = integers(compute.indices_nonzero(met.is_valid()))
        new = np.flatnonzero(places < 0)
        places[new] = len(self._tokens) + np.arange(len(new))
        new_tokens = tokens.take(arrow(new))
        found = list(map(entry, new_tokens.to_pylist()))
        self._tokens, self._keys, self._flags = (
            pyarrow.concat_arrays([self._tokens, new_tokens]),
            pyarrow.concat_arrays([self._keys, arrow_strings([key for key, _ in found])]),
            np.append(self._flags, np.array([flags for _, flags in found], np.uint16)),
        )
        return self._keys.take(arrow(places)).to_pylist(), self._flags.take(places)


@cache
def known_to(reader: object) -> Known:
    return Known()
