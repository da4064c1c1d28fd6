"""What edits cost: a rename, many labels, and one more file."""

import csv
import json
import shutil
import statistics
from itertools import count

from inputs import SOTU
from timing import IMPORT, against_import, fresh, heading, row, run, wsddb


def added_then_asked(work, db, word, repeats=7):
    """Median ratios to the import: of adding a speech, and of then asking for a word's senses."""
    speeches, timings = sorted((SOTU / "speeches").iterdir()), []
    for speech in speeches[-repeats:]:
        new = work / f"{word}-{speech.name}"
        new.write_text(f"{new.name}. {speech.read_text('utf-8')}", "utf-8")
        bare = run(*IMPORT, watch=False).seconds
        both = [
            wsddb(db, *words, watch=False).seconds for words in (["ingest", new], ["senses", word])
        ]
        timings.append([*both, *(seconds / bare for seconds in both)])
    adding, asking, *ratios = map(statistics.median, zip(*timings, strict=True))
    return (adding, ratios[0]), (asking, ratios[1])


def editing(work, db):
    # The training section leaves its models, which saves building them again.
    built = work / "models.duckdb" if (work / "models.duckdb").exists() else db
    copy, names = shutil.copy(built, fresh(work / "editing.duckdb")), count()
    heading("Edits", "Job", "Seconds", "Times the import")
    for encoder, word in ("corpus", "serve"), ("neural", "raise"):
        wsddb(copy, "induce", word, "--encoder", encoder)
        adding, asking = added_then_asked(work, copy, word)
        row("Adding one file", *adding)
        row(f"Then `senses {word}`, with the `{encoder}` encoder", *asking)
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
