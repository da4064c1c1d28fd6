"""The command line as a process."""

import gc
import os

from wsddb.commands import main


def program() -> None:
    gc.set_threshold(200_000, 50, 1000)  # Imports and rows make many objects, but few cycles.
    # NumPy's idle threads would otherwise spin for a tenth of a second, on cores that DuckDB needs.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "18")
    try:
        main()
    finally:
        gc.freeze()  # Python would otherwise search every module for cycles as it ends.
