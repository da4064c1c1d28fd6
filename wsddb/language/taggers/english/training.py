"""Make `weights.npz`, by teaching the network to tag raw text as spaCy's models do.

python -m wsddb.language.taggers.english.training label MODEL SENTENCES.txt LABELLED.tsv
python -m wsddb.language.taggers.english.training fit ROUGH.tsv FINE.tsv

The last file given to `fit` should be the best teacher's, since the final passes are over it alone.
"""

import sys
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy import sparse, special

from wsddb.arrays import Ints
from wsddb.language.spelling import plain
from wsddb.language.taggers.english import lexicon
from wsddb.language.taggers.english.labelling import ARTICLES, compound
from wsddb.language.taggers.english.network import (
    CONTEXT_WORDS,
    NEIGHBOURS,
    WEIGHTS_FILE,
    Network,
    clues,
    numbered,
)
from wsddb.language.taggers.english.tokenizer import tokenize

WORDS, KINDS, ENDINGS, HIDDEN = 8000, 700, 1000, 64
EPOCHS, FINAL_EPOCHS, BATCH, RATE = 4, 4, 4096, 0.012
BE = frozenset("be been being am 'm m 're re r s ai is are was were".split())
AUXILIARIES = BE | frozenset(
    "'s have has had having 've ve 'd do does did get gets got getting".split()
)

Sentence = list[list[str]]  # form, tag and Universal POS


def label(model: str, paragraphs: str, labelled: str) -> None:
    """Write `form<TAB>tag pos` lines, with a blank line after each sentence."""
    import spacy
    from spacy.tokens import Doc

    nlp = spacy.load(model, exclude=["ner", "lemmatizer"])
    lines = Path(paragraphs).read_text("utf-8").splitlines()
    # Half keep spaCy's tokens, so that text with its hyphens split off is tagged well too.
    texts = (
        line if i % 2 else Doc(nlp.vocab, [t for c in line.split() for t in tokenize(c)])
        for i, line in enumerate(lines)
    )
    with open(labelled, "w", encoding="utf-8") as out:
        for document in nlp.pipe(texts, batch_size=64):
            for sentence in document.sents:
                out.writelines(f"{t.text}\t{t.tag_} {t.pos_}\n" for t in sentence if not t.is_space)
                out.write("\n")


def _sentences(labelled: str) -> list[Sentence]:
    blocks = Path(labelled).read_text("utf-8").split("\n\n")
    rows = ([line.split() for line in block.strip().split("\n")] for block in blocks)
    return [own for own in rows if all(len(row) == 3 for row in own)]


def _follow_universal_dependencies(sentence: Sentence) -> None:
    """The teachers map the Treebank's tags to Universal POS by rules that differ from UD's."""
    for at, row in enumerate(sentence):
        word, tag = plain(row[0]).lower(), row[1]
        following = sentence[at + 1][1] if at + 1 < len(sentence) else ""
        if tag.startswith("VB") and (word in BE or (word == "'s" and following != "VBN")):
            exists = any(near[1] == "EX" for near in sentence[max(at - 3, 0) : at + 2])
            row[2] = "VERB" if exists and following not in ("VBG", "VBN") else "AUX"
        elif tag.startswith("VB") and word not in AUXILIARIES:
            row[2] = "VERB"
        elif tag == "NNP" and following.startswith("NN") and _is_adjective(word):
            row[2] = "ADJ"
        elif word in ("etc", "etc."):
            row[1:] = "FW", "NOUN"


@cache
def _is_adjective(word: str) -> bool:
    usual = lexicon.usual_tag(word) or lexicon.usual_tag(word.title())
    return word == "united" or (usual.startswith("JJ") and word not in ("general", "major", "west"))


def _name_compounds(sentences: list[Sentence]) -> list[str]:
    """Before a noun, an -ing form is a noun too (`running mate`). Returns the exceptions."""
    rows = [
        row
        for sentence in sentences
        for before, row, after in zip(sentence, sentence[1:], sentence[2:], strict=False)
        if row[0].endswith("ing") and before[1] in (*ARTICLES, "JJ") and after[2] == "NOUN"
    ]
    uses, nouns = Counter(row[0] for row in rows), Counter(r[0] for r in rows if r[2] == "NOUN")
    for row in rows:
        if row[2] == "VERB" and nouns[row[0]] >= 0.15 * uses[row[0]]:
            row[1:] = "NN", "NOUN"
    return sorted(word for word, count in uses.items() if count > 3 and nouns[word] < 0.15 * count)


def _compounds(sentences: list[Sentence]) -> list[str]:
    uses = Counter(
        (compound(row[0], after[0]), row[2])
        for sentence in sentences
        for row, after in pairwise(sentence)
        if row[0].endswith("ing") and after[2] == "NOUN"
    )
    nouns = {pair: count for (pair, pos), count in uses.items() if pos == "NOUN"}
    return sorted(pair for pair, count in nouns.items() if count > 1 + 2 * uses[pair, "VERB"])


def fit(*labelled: str) -> None:
    taught = [_sentences(path) for path in labelled]
    sentences = [sentence for own in taught for sentence in own]
    for sentence in sentences:
        _follow_universal_dependencies(sentence)
    participles = _name_compounds(sentences)
    forms = [row[0] for sentence in sentences for row in sentence]
    answers = [f"{row[1]} {row[2]}" for sentence in sentences for row in sentence]
    starts = np.cumsum([0, *map(len, sentences)])
    frequency = Counter(forms)
    form_clues = [clues(plain(form) or form) for form in frequency]

    def commonest(column: int, size: int, cap: int) -> list[str]:
        totals: Counter[str] = Counter()
        for found, count in zip(form_clues, frequency.values(), strict=True):
            totals[found[column]] += min(count, cap)
        return [name for name, _ in totals.most_common(size)]

    shapes = sorted({kind.split()[0] for _, kind, _ in form_clues})
    labels = [name for name, count in Counter(answers).most_common() if count >= 100]
    words, endings = commonest(0, WORDS, len(forms)), commonest(2, ENDINGS, 20)
    names = [
        labels,
        words,
        shapes + commonest(1, KINDS, 200),
        endings,
        _compounds(sentences),
        participles,
    ]
    empty = np.zeros(0, np.float32)
    own_words, kinds, own_endings = map(numbered, names[1:4])
    network = Network(
        labels,
        own_words,
        kinds,
        own_endings,
        frozenset(),
        frozenset(),
        np.zeros(0, int),
        empty,
        empty,
    )

    form_number, label_number = numbered(list(frequency)), numbered(labels)
    tokens = np.array([form_number[form] - 1 for form in forms])
    gold = np.array([label_number.get(answer, 0) - 1 for answer in answers])
    codes = np.array([network.encode(found) for found in form_clues])
    seen = np.zeros((WORDS + 1, 2, len(labels)))
    spelling = codes[tokens, 0], codes[tokens, 4]
    np.add.at(seen, (*spelling, gold), gold >= 0)
    # The teacher slips too, so a word counts as certain a little short of always.
    sure = seen.max(axis=2) >= 0.99 * (seen.sum(axis=2) + 0.5)
    certain = np.where(sure, seen.argmax(axis=2), -1).astype(np.int32)

    known = replace(network, certain=certain).certain_labels(codes, tokens, starts)
    chosen = np.flatnonzero((gold >= 0) & (known < 0))
    print(f"{len(chosen) / len(gold):.0%} of the tokens need the network")
    rows = np.stack(network.input_rows(codes, tokens, starts, chosen), axis=1)
    # With each neighbour taken for its kind alone, so that rare neighbours are learnt as well.
    codes[:, 3] = codes[:, 1] - len(words) + CONTEXT_WORDS
    vague = np.stack(network.input_rows(codes, tokens, starts, chosen), axis=1)
    first_fine = int(np.searchsorted(chosen, starts[-1 - len(taught[-1])]))
    network = _descend(network, rows, vague, gold[chosen], first_fine)
    scale = np.abs(network.inputs).max(axis=1, keepdims=True) / 127
    np.savez(
        WEIGHTS_FILE,
        names=np.frombuffer("\n\n".join(map("\n".join, names)).encode(), np.uint8),
        certain=certain,
        inputs=np.round(network.inputs / scale).astype(np.int8),
        scale=scale,
        outputs=network.outputs,
    )


def _descend(network: Network, rows: Ints, vague: Ints, gold: Ints, first_fine: int) -> Network:
    """Minimise cross-entropy with RMSprop."""
    random = np.random.default_rng(0)
    size = network.own_rows + len(NEIGHBOURS) * network.contexts
    inputs = random.standard_normal((size, HIDDEN), np.float32) * 0.05
    outputs = random.standard_normal((HIDDEN, len(network.labels)), np.float32) * 0.1
    network = replace(network, inputs=inputs, outputs=outputs)
    squares = [np.ones_like(inputs), np.ones_like(outputs)]
    firsts = [0] * EPOCHS + [first_fine] * FINAL_EPOCHS
    order = np.concatenate([first + random.permutation(len(gold) - first) for first in firsts])
    for at in range(0, len(order), BATCH):
        batch = order[at : at + BATCH]
        active = np.where(random.random((len(batch), 9)) < 0.15, vague[batch], rows[batch])
        active[random.random(len(batch)) < 0.15, 0] = 0  # So that rare words are tagged well.
        hidden = network.hidden(list(active.T))
        error = special.softmax(hidden @ outputs, axis=1)
        error[np.arange(len(batch)), gold[batch]] -= 1
        spread = sparse.csc_array(
            (np.ones(active.size, np.float32), active.ravel(), np.arange(0, active.size + 1, 9)),
            shape=(size, len(batch)),
        )
        gradients = spread @ ((error @ outputs.T) * (hidden > 0)), hidden.T @ error
        rate = RATE * (1 - at / len(order))
        for weights, gradient, square in zip((inputs, outputs), gradients, squares, strict=True):
            square += 0.01 * (gradient**2 - square)
            weights -= rate * (gradient / (np.sqrt(square) + 0.05) + 0.02 * weights)
    return network


if __name__ == "__main__":
    if sys.argv[1] == "label":
        label(*sys.argv[2:])
    else:
        fit(*sys.argv[2:])
