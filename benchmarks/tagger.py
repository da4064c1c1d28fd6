"""The built-in tagger's F1 on a treebank's own tokens: python benchmarks/tagger.py FILE.conllu"""

import sys
from pathlib import Path

import numpy as np

from wsddb.language.spelling import plain
from wsddb.language.taggers.english import labelling, lexicon, network


def main(path):
    blocks = Path(path).read_text("utf-8").strip().split("\n\n")
    sentences = [
        [row for row in (line.split("\t") for line in block.split("\n")) if row[0].isdigit()]
        for block in blocks
    ]
    rows = [row for sentence in sentences for row in sentence]
    tagger = network.trained()
    codes = np.array([tagger.encode(network.clues(plain(row[1]))) for row in rows])
    starts = np.cumsum([0, *map(len, sentences)])
    numbers = labelling.labels_of(codes, np.arange(len(rows)), starts, lambda i: plain(rows[i][1]))
    labels = [labelling.label_names()[i].split() for i in numbers]
    found, gold = np.array([label[1] for label in labels]), np.array([row[3] for row in rows])
    print(f"all tokens: accuracy {(found == gold).mean():.3f}")
    for pos in "VERB", "NOUN", "PROPN", "ADJ", "ADV":
        right = np.flatnonzero((found == pos) & (gold == pos))
        f1 = 2 * len(right) / ((found == pos).sum() + (gold == pos).sum())
        lemmas = np.mean(
            [
                (
                    "".join(labels[i][2:])
                    or lexicon.lemmatize(plain(rows[i][1]), pos, labels[i][0])
                ).lower()
                == rows[i][2].lower()
                for i in right
            ]
        )
        print(f"{pos}: F1 {f1:.4f}, lemma accuracy {lemmas:.4f}")


if __name__ == "__main__":
    main(sys.argv[1])
