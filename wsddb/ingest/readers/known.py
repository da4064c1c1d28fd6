"""The types that a reader has worked out, so that Python sees each distinct token only once."""

from collections.abc import Callable
from functools import cache

import numpy as np
import pyarrow

from wsddb.arrays import Ints
from wsddb.ingest.numbering import Numbering
from wsddb.language.tokens import MEMO_SIZE
from wsddb.store.arrow import arrow, arrow_strings

Entry = tuple[str, int]  # a type's key, and its flags


_SWEEP = 200  # So many known tokens are swept in the time that one is worked out.


class Known:
    def __init__(self) -> None:
        self._forget()

    def _forget(self) -> None:
        self._tokens, self._keys = Numbering(), arrow_strings([])
        self._flags = np.zeros(0, np.uint16)

    def entries(
        self, tokens: pyarrow.Array, entry: Callable[[str], Entry]
    ) -> tuple[list[str], Ints]:
        """The keys and the flags of some distinct tokens. `entry` is asked only for new ones."""
        if len(self._tokens) > _SWEEP * len(tokens):
            return _worked_out(tokens, entry)
        if len(self._tokens) > MEMO_SIZE:
            self._forget()
        numbers, new = self._tokens.add(tokens)
        try:
            keys, flags = _worked_out(new, entry)
            self._keys = pyarrow.concat_arrays([self._keys, arrow_strings(keys)])
            self._flags = np.append(self._flags, flags)
        except BaseException:  # After Ctrl-C, a program may read on.
            self._forget()
            raise
        return self._keys.take(arrow(numbers)).to_pylist(), self._flags.take(numbers)


def _worked_out(tokens: pyarrow.Array, entry: Callable[[str], Entry]) -> tuple[list[str], Ints]:
    found = list(map(entry, tokens.to_pylist()))
    return [key for key, _ in found], np.array([flags for _, flags in found], np.uint16)


@cache
def known_to(reader: object) -> Known:
    return Known()
