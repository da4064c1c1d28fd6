"""NumPy arrays as Arrow's, without a copy. `pyarrow.array` would import pandas, which is slow."""

import numpy as np
import pyarrow

from wsddb.arrays import Ints


def arrow(values: Ints) -> pyarrow.Array:
    buffers = [None, pyarrow.py_buffer(np.ascontiguousarray(values))]
    return pyarrow.Array.from_buffers(pyarrow.from_numpy_dtype(values.dtype), len(values), buffers)


def arrow_lists(values: Ints, starts: Ints) -> pyarrow.Array:
    items = arrow(values)
    buffers = [None, pyarrow.py_buffer(starts.astype(np.int32))]
    list_type = pyarrow.list_(items.type)
    return pyarrow.Array.from_buffers(list_type, len(starts) - 1, buffers, children=[items])
