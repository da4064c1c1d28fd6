"""How much of `tag --exact`'s agreement with a gold standard the default tags keep.

    python benchmarks/fast_tags.py CORPUS.duckdb GOLD.csv [--every 3]

The gold's sentences are added to a copy of the corpus, and tagged there with all the other uses.
Its table has `verb`, `sense`, `start` and `sentence`, as gold/semeval2010.py makes it.
"""

import argparse
import csv
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from timing import heading, row

import wsddb
from wsddb.corpus.headwords import Headword
from wsddb.corpus.text.quotes import Quote, locate
from wsddb.lexicon.loading import entries
from wsddb.methods.context.agreement import adjusted_rand, contingency
from wsddb.methods.context.method import Context
from wsddb.methods.interface import Case

TAGS = "SELECT sentence_id, position, sense_id, decided_by FROM sense_tags WHERE verb = ?"


def compare(db, verb, lines):
    wsddb.induce(db, f"{verb}.v", encoder="neural")
    word = Headword(verb, "VERB")
    tags = {own[:2]: own[2:] for own in db.connection.execute(TAGS, [verb]).fetchall()}
    quotes = [Quote(line["sentence"], int(line["start"])) for line in lines]
    located, entry = locate(db, {word: quotes}, search=True)[word], entries(db, [word])[word]
    uses = located.pieces[0]  # those found in the corpus
    gold = np.array([lines[number]["sense"] for number in located.rows[: len(uses)]])
    default, deciders = zip(*(tags[place] for place in uses.places), strict=True)
    [exact] = Context(exact=True).judge(db, [Case(entry, uses)])[1]
    broad = {sense.id: sense.parent or sense.id for sense in entry.senses}
    scores = [
        100 * adjusted_rand(contingency(gold, np.array([broad[id] for id in ids])))
        for ids in (default, exact.sense)
    ]
    return len(tags), 100 * deciders.count("classifier") / len(deciders), *scores


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("gold", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only every nth verb")
    options = parser.parse_args()
    with options.gold.open(newline="", encoding="utf-8") as file:
        table = list(csv.DictReader(file))
    verbs = sorted({line["verb"] for line in table})[:: options.every]
    with TemporaryDirectory() as folder:
        text = Path(folder) / "gold.txt"
        text.write_text("\n\n".join(dict.fromkeys(line["sentence"] for line in table)), "utf-8")
        with wsddb.connect(shutil.copy(options.corpus, f"{folder}/copy.duckdb")) as db:
            wsddb.ingest(db, text)
            heading("Adjusted Rand", "Verb", "Uses", "% by the classifier", "Default", "Exact")
            found = []
            for verb in verbs:
                found.append(compare(db, verb, [line for line in table if line["verb"] == verb]))
                row(verb, *found[-1])
    means = np.mean(found, axis=0).tolist()
    row("Mean", *means)
    print(f"\nThe default tags keep {means[2] / means[3]:.3f} of it.")


if __name__ == "__main__":
    main()
