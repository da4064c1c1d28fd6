"""Set up a worker process. Kept apart so that a worker need not import DuckDB."""

import gc
import os
import signal
import threading
import time
from importlib import import_module

ENVIRONMENT = {
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    # Each batch can then reuse the last one's memory, which glibc would return and fault in again.
    **dict.fromkeys(("MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_"), str(1 << 29)),
    # The caches are bounded, but loky would take them for a leak, warn, and load the tagger again.
    "LOKY_MAX_MEMORY_LEAK_SIZE": str(1 << 40),
}


def start_worker() -> None:
    # Caches of a million strings make each full collection slow, and hold no cycles.
    gc.set_threshold(200_000, 50, 1000)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.
    threading.Thread(target=_end_with_parent, args=[os.getppid()], daemon=True).start()
    for module in "pyarrow.compute", "wsddb.ingest.work.analysis", "wsddb.ingest.formats.tagged":
        import_module(module)
    gc.freeze()  # loky collects after the first task, which would search all of those.


def _end_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)
