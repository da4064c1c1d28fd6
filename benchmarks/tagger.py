"""The built-in tagger beside spaCy's small model, on a treebank's own tokens.

python benchmarks/tagger.py FILE.conllu
"""

import sys
from pathlib import Path

import numpy as np
from timing import heading, row

from wsddb.language.spelling import plain
from wsddb.language.taggers.english import labelling, lexicon, network

CLASSES = "VERB", "NOUN", "PROPN", "ADJ", "ADV"


def by_wsddb(sentences):
    forms, tagger = [plain(form) for own in sentences for form in own], network.trained()
    codes = np.array([tagger.encode(network.clues(form)) for form in forms])
    starts = np.cumsum([0, *map(len, sentences)])
    numbers = labelling.labels_of(codes, np.arange(len(forms)), starts, forms.__getitem__)
    for form, number in zip(forms, numbers, strict=True):
        tag, pos, *lemma = labelling.label_names()[number].split()
        yield pos, "".join(lemma) or lexicon.lemmatize(form, pos, tag)


def by_spacy(sentences):
    import spacy

    model = spacy.load("en_core_web_sm", disable=["ner"])
    for sentence in model.pipe(spacy.tokens.Doc(model.vocab, words=own) for own in sentences):
        yield from ((token.pos_, token.lemma_) for token in sentence)


def main(path):
    sentences = [
        [line.split("\t") for line in block.split("\n") if line.split("\t")[0].isdigit()]
        for block in Path(path).read_text("utf-8").strip().split("\n\n")
    ]
    gold, gold_lemmas = np.array([(token[3], token[2]) for own in sentences for token in own]).T
    heading("Taggers", "Tagger", "Class", "F1, %", "Lemmas right, %")
    for name, tagger in ("wsddb", by_wsddb), ("en_core_web_sm", by_spacy):
        found, lemmas = np.array(list(tagger([[token[1] for token in own] for own in sentences]))).T
        has_lemma = np.char.lower(lemmas) == np.char.lower(gold_lemmas)
        for pos in CLASSES:
            right = (found == pos) & (gold == pos)
            f1 = 2 * right.sum() / ((found == pos).sum() + (gold == pos).sum())
            row(name, pos, f"{100 * f1:.1f}", f"{100 * has_lemma[right].mean():.1f}")


if __name__ == "__main__":
    main(sys.argv[1])
