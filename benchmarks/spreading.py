"""Ingest and encoding through Dask, with a worker on each core of this machine.

A run that finds the workers' part done already shows what no number of them could speed up.
"""

import json
import os
import shutil
from contextlib import contextmanager, suppress
from unittest.mock import patch

import inputs
from ingesting import ingested
from timing import fresh, heading, row, wsddb

VERBS = ["raise", "meet", "serve", "hold"]


@contextmanager
def local_scheduler():
    from distributed import LocalCluster

    # Dask leaves settings for its workers in the environment, which would slow every later run.
    with (
        patch.dict(os.environ),
        LocalCluster(
            host="127.0.0.1",
            threads_per_worker=1,
            dashboard_address=None,
            worker_dashboard_address=None,
            scheduler_kwargs={"dashboard": False},
        ) as cluster,
    ):
        os.environ.pop("MALLOC_TRIM_THRESHOLD_", None)
        yield ["--scheduler", cluster.scheduler_address]


def dask(work, db):
    with local_scheduler() as scheduler:
        _ingest(work, db, scheduler)
    with local_scheduler() as scheduler:
        _induce(work, db, scheduler)


def _ingest(work, db, scheduler):
    text = inputs.write_text(db, "raw", work / "raw.txt")
    heading("Raw English through Dask", "Job", "Seconds", "Words a second")
    runs = {
        "No cluster": ingested(work, text, repeats=1),
        "A worker on each core": ingested(work, text, *scheduler, repeats=1),
    }
    # A table of metadata is read last, so a missing one stops the run with its work done.
    with suppress(RuntimeError):
        ingested(work, text, *scheduler, "--metadata", work / "missing.csv", repeats=1)
    assert any((work / "scratch.duckdb.work").iterdir())
    runs["Every batch finished already"] = ingested(work, text, *scheduler, repeats=1)
    assert len({summary["pairs"] for _, summary in runs.values()}) == 1, "counts differ"
    for name, (timing, summary) in runs.items():
        row(name, timing.seconds, summary["words"] / timing.seconds)


def _induce(work, db, scheduler):
    heading(f"`induce {' '.join(VERBS)}` through Dask", "Job", "Seconds", "Uses encoded a second")
    copy, senses = work / "spread.duckdb", set()
    for name, options, is_fresh in [
        ("No cluster", [], True),
        ("A worker on each core", scheduler, True),
        ("Every use encoded already", scheduler, False),
    ]:
        if is_fresh:
            shutil.copy(db, fresh(copy))
        timing = wsddb(copy, "induce", *VERBS, "--pos", "VERB", *options)
        [read] = json.loads(
            wsddb(copy, "sql", "SELECT count(*) AS n FROM _store.use_vectors").output
        )
        row(name, timing.seconds, read["n"] / timing.seconds)
        if is_fresh:
            senses.add(timing.output)
    assert len(senses) == 1, "senses differ"
