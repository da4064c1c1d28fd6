"""What edits cost: a rename, many labels, and one more file."""

import csv
import json
import shutil
import sys
from itertools import count

import numpy as np
from inputs import SOTU
from timing import IMPORT, against_import, fresh, heading, row, run, wsddb

IN_ONE_PROGRAM = """
import sys, wsddb
with wsddb.connect(sys.argv[1]) as db:
    wsddb.ingest(db, sys.argv[2])
    wsddb.senses_of(db, sys.argv[3])
"""


def added_then_asked(work, db, word, repeats=7):
    """Median times and ratios to the import: of adding a speech, of then asking for a word's senses,
    and of a program that does both."""
    speeches, timings = sorted((SOTU / "speeches").iterdir()), []
    for speech in speeches[-repeats:]:
        first, second = (work / f"{word}-{number}-{speech.name}" for number in (1, 2))
        for new in first, second:
            new.write_text(f"{new.name}. {speech.read_text('utf-8')}", "utf-8")
        bare = run(*IMPORT, watch=False).seconds
        jobs = [
            wsddb(db, "ingest", first, watch=False),
            wsddb(db, "senses", word, watch=False),
            run(sys.executable, "-c", IN_ONE_PROGRAM, db, second, word, watch=False),
        ]
        timings.append([(job.seconds, job.seconds / bare) for job in jobs])
    return np.median(timings, axis=0).tolist()


def editing(work, db):
    # The training section leaves its models, which saves building them again.
    built = work / "models.duckdb" if (work / "models.duckdb").exists() else db
    copy, names = shutil.copy(built, fresh(work / "editing.duckdb")), count()
    heading("Edits", "Job", "Seconds", "Times the import")
    for encoder, word in ("corpus", "serve"), ("neural", "raise"):
        wsddb(copy, "induce", word, "--encoder", encoder)
        adding, asking, both = added_then_asked(work, copy, word)
        row("Adding one file", *adding)
        row(f"Then `senses {word}`, with the `{encoder}` encoder", *asking)
        row("Both in one Python program", *both)
    row(
        "A rename",
        *against_import(
            lambda: wsddb(copy, "edit", "rename", "raise", "1", f"n{next(names)}", watch=False)
        ),
    )

    wsddb(copy, "induce", "make.v")
    lines = json.loads(wsddb(copy, "sample", "make.v", "--size", "10000").output)
    heading("Labels from a table, with the tagging that follows", "Labels", "Seconds", "MB")
    for size in sorted({min(size, len(lines)) for size in (1000, 10_000)}):
        with open(work / "labels.csv", "w", encoding="utf-8", newline="") as file:
            table = csv.DictWriter(file, lines[0])
            table.writeheader()
            table.writerows(
                line | {"sense": f"made up {i % 3}"} for i, line in enumerate(lines[:size])
            )
        trial = shutil.copy(copy, fresh(work / "labelled.duckdb"))
        timed = wsddb(trial, "edit", "label", "--input", work / "labels.csv")
        row(f"{size:,}", timed.seconds, timed.megabytes)
