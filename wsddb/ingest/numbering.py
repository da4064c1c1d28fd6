"""Number strings in the order in which they are first met."""

import numpy as np
import pyarrow

from wsddb.arrays import Ints
from wsddb.store.arrow import arrow, arrow_strings, integers


class Numbering:
    """A hash table of them all would miss the processor's cache at every look-up.

    So it is each new set that is hashed, and the old strings are sought in that, in one sweep.
    """

    def __init__(self) -> None:
        self.strings = arrow_strings([])

    def __len__(self) -> int:
        return len(self.strings)

    def add(self, distinct: pyarrow.Array) -> tuple[Ints, pyarrow.Array]:
        """The number of each, and those that are new."""
        from pyarrow import compute

        met = compute.index_in(self.strings, value_set=distinct)
        numbers = np.full(len(distinct), -1, np.int32)
        numbers[integers(met.drop_null())] = integers(compute.indices_nonzero(met.is_valid()))
        places = np.flatnonzero(numbers < 0)
        numbers[places] = len(self) + np.arange(len(places))
        new = distinct.take(arrow(places))
        self.strings = pyarrow.concat_arrays([self.strings, new])
        return numbers, new
