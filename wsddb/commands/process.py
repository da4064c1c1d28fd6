"""The command line as a process, which starts and ends sooner than Python usually does."""

import atexit
import gc
import os
import sys

from wsddb.commands import main


def program() -> None:
    gc.set_threshold(200_000, 50, 1000)  # Imports and rows make many objects, but few cycles.
    # NumPy's idle threads would otherwise spin for a tenth of a second, on cores that DuckDB needs.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "18")
    succeeded = False

    @atexit.register  # Being first, it runs after every other clean-up.
    def leave_without_freeing_each_object() -> None:
        if succeeded:
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(0)

    try:
        main()
    except SystemExit as ended:
        succeeded = not ended.code
        raise
