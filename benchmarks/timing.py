"""Time whole processes, and print the figures as Markdown."""

import os
import statistics
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

WSDDB = str(Path(sys.executable).with_name("wsddb"))
IMPORT = [sys.executable, "-c", "import duckdb, numpy, typer, rich.table"]


class Timing(NamedTuple):
    seconds: float
    megabytes: float  # the peak, over the process and its children together
    output: str


def run(*words, watch=True):
    """Watching memory takes a little time, so the quickest commands are timed without."""
    started, peak, done = time.perf_counter(), [0], threading.Event()
    process = subprocess.Popen(
        list(map(str, words)), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )

    def look():
        while not done.wait(0.1):
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                family = [parent, *parent.children(recursive=True)]
                peak[0] = max(peak[0], sum(member.memory_info().rss for member in family))

    if watch:
        threading.Thread(target=look, daemon=True).start()
    output, errors = process.communicate()
    done.set()
    if process.returncode:
        raise RuntimeError(f"{words} failed: {errors}")
    return Timing(time.perf_counter() - started, peak[0] / 1e6, output)


def wsddb(db, *words, **options):
    return run(WSDDB, *words, "--db", db, "--format", "json", **options)


def peer(name, *arguments):
    return run(sys.executable, Path(__file__).with_name("peers.py"), name, *arguments)


def median_of(measure, repeats):
    return sorted(measure() for _ in range(repeats))[repeats // 2]


def optional_peer(name, path):
    try:
        return peer(name, path)
    except RuntimeError as error:
        print(f"\n{name} did not run: {str(error)[-600:]}")


def against_import(measure, repeats=9):
    """The median time, and its median ratio to the import timed just before it."""
    pairs = [(run(*IMPORT, watch=False).seconds, measure().seconds) for _ in range(repeats)]
    return statistics.median(t for _, t in pairs), statistics.median(t / base for base, t in pairs)


def fresh(path):
    for suffix in "", ".wal":
        with suppress(FileNotFoundError):
            os.remove(f"{path}{suffix}")
    return path


def heading(title, *columns):
    print(f"\n## {title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}", flush=True)


def row(*cells):
    shown = (
        f"{cell:,.{0 if cell >= 100 else 2}f}" if isinstance(cell, float) else str(cell)
        for cell in cells
    )
    print(f"| {' | '.join(shown)} |", flush=True)
