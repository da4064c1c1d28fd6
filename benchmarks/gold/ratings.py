"""Ratings of similarity: simlex-noun.csv, simlex-verb.csv, simlex-adj.csv, and SCWS's nouns, scws.csv.

SIMLEX is SimLex-999.txt, or simlex999.csv from vecto-ai/word-benchmarks, which has the same pairs
with other ratings. SCWS is that set's ratings.txt.
"""

from tables import paths, read, write

# Both files list the pairs in this order, and only the first names their classes.
CLASSES = {"adj": slice(111), "noun": slice(111, 777), "verb": slice(777, None)}


def simlex_pairs(path):
    delimiter, rating = (",", "similarity") if path.suffix == ".csv" else ("\t", "SimLex999")
    return [(row["word1"], row["word2"], row[rating]) for row in read(path, delimiter)]


def scws_nouns(path):
    for line in path.read_text("utf-8").strip().split("\n"):
        _, word1, pos1, word2, pos2, context1, context2, mean, *_ = line.split("\t")
        if pos1 == pos2 == "n":
            yield word1, word2, context1, context2, mean


if __name__ == "__main__":
    simlex, scws, output = paths(__doc__, "SIMLEX", "SCWS", "OUTPUT")
    pairs = simlex_pairs(simlex)
    for name, rows in CLASSES.items():
        write(output / f"simlex-{name}.csv", "word1 word2 similarity", pairs[rows])
    write(output / "scws.csv", "word1 word2 context1 context2 similarity", scws_nouns(scws))
