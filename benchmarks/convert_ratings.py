"""Turn SimLex-999 and SCWS, as published, into tables of noun pairs for `evaluate similarity`.

python benchmarks/convert_ratings.py scws ratings.txt > scws.csv
python benchmarks/convert_ratings.py simlex simlex999.csv > simlex.csv
"""

import csv
import sys

# SimLex-999 lists 111 pairs of adjectives, then 666 of nouns, then 222 of verbs.
SIMLEX_NOUNS = slice(111, 777)


def simlex(file):
    yield "word1", "word2", "similarity"
    for row in list(csv.DictReader(file))[SIMLEX_NOUNS]:
        yield row["word1"], row["word2"], row["similarity"]


def scws(file):
    yield "word1", "word2", "context1", "context2", "similarity"
    for _, word1, pos1, word2, pos2, *rest in csv.reader(
        file, delimiter="\t", quoting=csv.QUOTE_NONE
    ):
        if pos1 == pos2 == "n":
            yield word1, word2, *rest[:3]


if __name__ == "__main__":
    with open(sys.argv[2], encoding="utf-8") as source:
        csv.writer(sys.stdout).writerows({"simlex": simlex, "scws": scws}[sys.argv[1]](source))
