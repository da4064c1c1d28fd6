"""All-words tagging beside NLTK's Lesk and WordNet's first sense, for accuracy and speed, on the same lines.

gold/raganato.py makes the gold. NLTK must find its own copy of WordNet 3.0, through NLTK_DATA.
"""

import argparse
import csv
import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import heading, row, wsddb

LETTERS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


def cpu_seconds():
    """Of this process and its children, so that more cores give neither side an advantage."""
    return sum(os.times()[:4])


def by_first_sense(lines):
    from nltk.corpus import wordnet

    for line in lines:
        yield wordnet.lemmas(line["word"], LETTERS[line["pos"]])[0].key()


def by_lesk(lines):
    from nltk.corpus import wordnet
    from nltk.wsd import lesk

    for line in lines:
        word, words = line["word"].lower(), line["sentence"].split()
        found = lesk(words, word, synsets=wordnet.synsets(word, LETTERS[line["pos"]]))
        keys = (own.key() for own in found.lemmas() if own.name().lower() == word) if found else ()
        yield next(iter(keys), None)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold")
    parser.add_argument("wordnet", help="the folder of WordNet 3.0")
    options = parser.parse_args()
    with open(options.gold, encoding="utf-8", newline="") as file:
        lines = list(csv.DictReader(file))

    def report(name, answers, seconds):
        right = [own in line["sense"].split("|") for own, line in zip(answers, lines, strict=True)]
        untuned = [
            own
            for own, line in zip(right, lines, strict=True)
            if line.get("source") != "semeval2007"
        ]
        row(
            name,
            100 * sum(right) / len(right),
            100 * sum(untuned) / len(untuned),
            seconds,
            len(lines) / seconds,
        )

    heading(
        "All words", "Method", "F1", "Without SemEval-2007", "CPU seconds", "Words a CPU second"
    )
    # Lesk is first, so that its time includes loading WordNet.
    for name, method in ("NLTK's Lesk", by_lesk), ("WordNet's first sense", by_first_sense):
        started = cpu_seconds()
        report(name, list(method(lines)), cpu_seconds() - started)
    with TemporaryDirectory() as folder:
        db = Path(folder) / "words.duckdb"
        wsddb(db, "dictionary", "add", options.wordnet, "--name", "wordnet")
        for name in "wsddb, reading the definitions", "wsddb, once they are read":
            started = cpu_seconds()
            timed = wsddb(db, "disambiguate", "--input", options.gold, "--dictionary", "wordnet")
            report(
                name, [own["sense"] for own in json.loads(timed.output)], cpu_seconds() - started
            )


if __name__ == "__main__":
    main()
