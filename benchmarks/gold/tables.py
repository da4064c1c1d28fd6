"""What the scripts here share."""

import argparse
import csv
from pathlib import Path


def paths(description, *names):
    """The command line's arguments, which are all paths."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    for name in names:
        parser.add_argument(name, type=Path)
    return vars(parser.parse_args()).values()


def read(path, delimiter=","):
    """Rows by their header. No published file with tabs quotes its cells."""
    quoting = csv.QUOTE_NONE if delimiter == "\t" else csv.QUOTE_MINIMAL
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter, quoting=quoting))


def write(path, columns, rows):
    rows = list(rows)
    if not rows:
        raise SystemExit(f"Found nothing to put in {path}. See --help for the files to give.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([columns.split(), *rows])
    print(f"{path}: {len(rows):,} rows")


def marked_tokens(sentence):
    """Each token of an XML sentence, with its offset and the whole text."""
    forms = [(token.text or "").replace("_", " ") for token in sentence]
    text, start = " ".join(forms), 0
    for token, form in zip(sentence, forms, strict=True):
        yield token, start, text
        start += len(form) + 1
