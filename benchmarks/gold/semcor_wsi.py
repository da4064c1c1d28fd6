"""SemCor-WSI: semcor-wsi.csv, from the published table of all three word classes, such as test_all.csv."""

from ast import literal_eval

from tables import paths, read, write

CLASSES = {"NN": "NOUN", "VB": "VERB", "JJ": "ADJ"}


def rows(path):
    for row in read(path):
        start, _ = literal_eval(row["position"])
        sentence = row["sentence"].replace("_", " ")
        yield row["lemma"], CLASSES[row["pos"][:2]], row["lexsn"], start, sentence


if __name__ == "__main__":
    table, output = paths(__doc__, "TABLE", "OUTPUT")
    write(output / "semcor-wsi.csv", "word pos sense start sentence", rows(table))
