"""DWUG EN 3.0: each use with its sense and period, dwug.csv, and graded change, dwug-change.csv.

DWUG is the folder with data, clusters and stats. Half of its 46 words are taken.
A use that the annotators' graph left as noise has no sense.
"""

from tables import paths, read, write

WORDS = """
afternoon attack chef circle contemplation donkey edge face fiction heel lane pin player prop rag
rally risk savage stab stroke thump tip word
""".split()
CLASSES = {"nn": "NOUN", "vb": "VERB"}
NOISE = "-1"


def headword(lemma):
    word, tag = lemma.split("_")
    return word, CLASSES[tag]


def uses(folder, lemma):
    clusters = read(folder / "clusters" / "opt" / f"{lemma}.csv", "\t")
    senses = {row["identifier"]: row["cluster"] for row in clusters if row["cluster"] != NOISE}
    for row in read(folder / "data" / lemma / "uses.csv", "\t"):
        start, _ = row["indexes_target_token"].split(":")
        yield (
            *headword(lemma),
            senses.get(row["identifier"]),
            start,
            row["grouping"],
            row["context"],
        )


if __name__ == "__main__":
    folder, output = paths(__doc__, "DWUG", "OUTPUT")
    statistics = read(folder / "stats" / "opt" / "stats_groupings.csv", "\t")
    change = {row["lemma"]: float(row["change_graded"]) for row in statistics}
    lemmas = [lemma for lemma in sorted(change) if headword(lemma)[0] in WORDS]
    rows = [row for lemma in lemmas for row in uses(folder, lemma)]
    write(output / "dwug.csv", "word pos sense start period sentence", rows)
    rated = [(*headword(lemma), round(change[lemma], 4)) for lemma in lemmas]
    write(output / "dwug-change.csv", "word pos change", rated)
