"""What edits cost: a rename, many labels, and one more file."""

import csv
import json
import shutil
from itertools import count

from inputs import SOTU
from timing import IMPORT, against_import, fresh, heading, median_of, row, run, wsddb


def editing(work, db):
    copy = shutil.copy(db, fresh(work / "editing.duckdb"))
    wsddb(copy, "induce", "raise")
    names, files = count(), count()
    heading("Edits", "Job", "Seconds", "Times the import")
    row(
        "A rename",
        *against_import(
            lambda: wsddb(copy, "edit", "rename", "raise", "1", f"n{next(names)}", watch=False)
        ),
    )

    def after_a_file():
        text = max((SOTU / "speeches").iterdir()).read_text("utf-8")
        (new := work / f"more{next(files)}.txt").write_text(f"{new.name}. {text}", "utf-8")
        return wsddb(copy, "ingest", new, watch=False).seconds, wsddb(
            copy, "senses", "raise", watch=False
        ).seconds

    adding, asking = median_of(after_a_file, 3)
    bare = median_of(lambda: run(*IMPORT, watch=False).seconds, 5)
    row("Adding one file", adding, adding / bare)
    row("Then a word's senses", asking, asking / bare)

    wsddb(copy, "induce", "make.v")
    lines = json.loads(wsddb(copy, "sample", "make.v", "--size", "10000").output)
    heading("Labels from a table, with the tagging that follows", "Labels", "Seconds", "MB")
    for size in sorted({min(size, len(lines)) for size in (1000, 2500, 5000, 10_000)}):
        with open(work / "labels.csv", "w", encoding="utf-8", newline="") as file:
            table = csv.DictWriter(file, lines[0])
            table.writeheader()
            table.writerows(
                line | {"sense": f"made up {i % 3}"} for i, line in enumerate(lines[:size])
            )
        trial = shutil.copy(copy, fresh(work / "labelled.duckdb"))
        timed = wsddb(trial, "edit", "label", "--input", work / "labels.csv")
        row(f"{size:,}", timed.seconds, timed.megabytes)
